"""Models in floating point: families with links, checked data, the whitened design, and the criterion T."""

from estimator.models.criterion import psi, t_statistic, t_terms
from estimator.models.design import Design, whiten
from estimator.models.floats import Array
from estimator.models.inputs import Data, read_data
from estimator.models.likelihoods import LINKS, Likelihood, likelihood
from estimator.models.sample import Sample

__all__ = [
    "LINKS",
    "Array",
    "Data",
    "Design",
    "Likelihood",
    "Sample",
    "likelihood",
    "psi",
    "read_data",
    "t_statistic",
    "t_terms",
    "whiten",
]
