"""The methods of the paper's Section 5, as its authors ran them: Algorithm 1, its starts, and the median estimator."""

from estimator.paper.algorithm import Run, algorithm_1
from estimator.paper.median import fit_median, median_of

__all__ = ["Run", "algorithm_1", "fit_median", "median_of"]
