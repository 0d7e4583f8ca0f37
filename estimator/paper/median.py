"""The median-based estimator of Section 5: a minimiser of Σ |Y_i − m(θ(W_i))|, where m(θ) is the median of Q_θ."""

from dataclasses import dataclass

import numpy as np

from estimator.models import Array, Likelihood, Sample
from estimator.models.distributions import Gamma, Gaussian, Poisson
from estimator.models.floats import Jet, capped_exp
from estimator.paper.absolute import least_absolute
from rhotheory.errors import InputError


@dataclass(frozen=True)
class Median:
    """m = scale × μ + shift − bend/μ, as a function of the predictor η whose mean is μ."""

    likelihood: Likelihood
    scale: float = 1.0
    shift: float = 0.0
    bend: float = 0.0

    def derivatives(self, eta: Array) -> Jet:
        t, dt, ddt = self.likelihood.to_working.derivatives(eta)
        if isinstance(self.likelihood.distribution, Gaussian):
            return t, dt, ddt
        rise = self.scale * capped_exp(t)
        fall = self.bend * capped_exp(-t) if self.bend else 0.0
        return rise - fall + self.shift, (rise + fall) * dt, (rise - fall) * dt * dt + (rise + fall) * ddt

    def __call__(self, eta: Array) -> Array:
        return self.derivatives(eta)[0]


def median_of(likelihood: Likelihood, poisson_median: str = "printed") -> Median:
    """The median function of a family.

    The paper prints μ + 1/3 − 0.02/μ for the Poisson median. It is the floor of this that approximates the median, so
    the printed value is ½ too high on average. The corrected one is μ − 1/6.
    """
    if poisson_median not in ("printed", "corrected"):
        raise InputError(f"poisson_median must be 'printed' or 'corrected', not {poisson_median!r}.")
    distribution = likelihood.distribution
    if isinstance(distribution, Poisson):
        return Median(likelihood, 1, 1 / 3, 0.02) if poisson_median == "printed" else Median(likelihood, 1, -1 / 6)
    if isinstance(distribution, Gamma):
        from scipy.special import gammaincinv

        return Median(likelihood, gammaincinv(distribution.shape, 0.5) / distribution.shape)
    if isinstance(distribution, Gaussian):
        return Median(likelihood)
    raise InputError(
        f"The median estimator is for the poisson, exponential, gamma and gaussian families, not {likelihood.family}."
    )


def fit_median(sample: Sample, median: Median) -> Array:
    """A local minimiser of the criterion, which is not convex, from the constant that suits the middle row."""
    level = np.full(sample.n, np.median(sample.guess))
    return least_absolute(sample, median.derivatives, np.linalg.solve(sample.gram(np.ones(sample.n)), sample.Z @ level))
