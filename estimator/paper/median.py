"""The median-based estimator of Section 5: a minimiser of Σ |Y_i − m(θ(W_i))|, where m(θ) is the median of Q_θ."""

from dataclasses import dataclass

import numpy as np

from estimator.models import Array, Likelihood, Sample
from estimator.models.distributions import Gamma, Gaussian, Poisson
from estimator.models.floats import Jet, capped_exp
from rhotheory.errors import InputError

_MOST_STEPS = 300
_FINAL_SMOOTHING = 1e-10
"""The last ε, as a share of the first."""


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


def fit_median(sample: Sample, median: Median) -> tuple[Array, int]:
    """A local minimiser of the criterion, and the number of Newton steps taken.

    |r| is smoothed to s = √(r² + ε²), and ε falls to 0 as Newton's method follows the minimum. The signs r/s are
    carried as unknowns of their own, w, which keeps the steps long when ε is small.
    """
    beta = _start(sample)
    m, slope, curvature = median.derivatives(sample.predictor(beta))
    r, w = m - sample.y, np.zeros(sample.n)
    epsilon = float(np.median(np.abs(r))) or float(np.abs(r).mean())
    if epsilon == 0:
        return beta, 0
    last = _FINAL_SMOOTHING * epsilon
    for steps in range(1, _MOST_STEPS + 1):  # noqa: B007
        s = np.hypot(r, epsilon)
        sign = r / s
        stiffness = (1 - w * sign) / s
        gradient = sample.Z @ (sign * slope)
        direction = _descent(sample, stiffness * slope * slope, w * curvature, gradient)
        promised = -gradient @ direction

        length = 1.0
        while length > 1e-12:
            trial = median.derivatives(sample.predictor(beta + length * direction))
            r2 = trial[0] - sample.y
            # Σ (s′ − s), in a form where a huge y does not swamp the change.
            if (trial[0] - m) @ ((r2 + r) / (np.hypot(r2, epsilon) + s)) <= -1e-4 * length * promised:
                w = np.clip(sign + stiffness * slope * (direction @ sample.Z), -1 + 0.01 * (w + 1), 1 + 0.01 * (w - 1))
                beta, r, (m, slope, curvature) = beta + length * direction, r2, trial
                break
            length /= 4
        else:
            promised = 0.0
        if promised < sample.p * epsilon:
            if epsilon <= last:
                break
            epsilon /= 10
    return beta, steps


def _start(sample: Sample) -> Array:
    """The constant that suits the middle row."""
    guess = sample.likelihood.guess(sample.y) - (0.0 if sample.offset is None else sample.offset)
    level = np.full(sample.n, np.median(guess))
    return np.linalg.solve(sample.gram(np.ones(sample.n)), sample.Z @ level)


def _descent(sample: Sample, convex: Array, bend: Array, gradient: Array) -> Array:
    """Newton's direction, with the Hessian's eigenvalues made positive, since the criterion is not convex."""
    values, vectors = np.linalg.eigh(sample.gram(convex + bend))
    values = np.maximum(np.abs(values), 1e-15 * np.abs(values).max() + 1e-300)
    return -vectors @ (gradient @ vectors / values)
