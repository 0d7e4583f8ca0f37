"""The median-based estimator, with the interface of the other regressors."""

from typing import Any

from estimator.models import Array, Design, Sample
from estimator.paper.median import fit_median, median_of
from estimator.regressors.base import LinearRegressor


class MedianRegressor(LinearRegressor):
    """Section 5's minimiser of Σ |Y_i − m(θ(W_i))|, where m(θ) is the median of Q_θ. `predict` gives the mean.

    It is for the Poisson, exponential, gamma and Gaussian families, with the options of `RhoRegressor`.
    `poisson_median` is "printed", the paper's μ + 1/3 − 0.02/μ, which is ½ too high, or "corrected", μ − 1/6.
    """

    def __init__(
        self,
        family: Any = "gaussian",
        link: str | None = None,
        *,
        poisson_median: str = "printed",
        sigma: float | None = None,
        shape: float | None = None,
        fit_intercept: bool = True,
        missing: str = "raise",
    ) -> None:
        self.family = family
        self.link = link
        self.poisson_median = poisson_median
        self.sigma = sigma
        self.shape = shape
        self.fit_intercept = fit_intercept
        self.missing = missing

    def _solve(self, sample: Sample, design: Design) -> Array:
        return fit_median(sample, median_of(self.likelihood_, self.poisson_median))
