"""A family with a link: everything that the estimators ask of a model, as functions of the linear predictor."""

from dataclasses import dataclass
from math import inf, log
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from estimator.models.distributions import Binomial, Distribution, Gamma, Gaussian, NegativeBinomial, Poisson, Trials
from estimator.models.floats import Array, Jet
from estimator.models.links import ComplementaryLogLog, Direct, Link, Probit, Softplus, SoftplusRate
from rhotheory.errors import InputError

LINKS = {
    "gaussian": ("identity",),
    "bernoulli": ("logit", "probit", "cloglog"),
    "binomial": ("logit", "probit", "cloglog"),
    "poisson": ("log", "softplus"),
    "negative_binomial": ("log",),
    "exponential": ("log", "softplus_rate"),
    "gamma": ("log", "softplus_rate"),
}
"""Each built-in family's links, the default first. With every one of them the loss is convex in η."""


def _floats(values: ArrayLike) -> Array:
    return np.asarray(values, dtype=float)


@dataclass(frozen=True)
class Likelihood:
    """Methods broadcast, so η may have any batch shape (..., n). η includes the offset."""

    family: str
    link: str
    distribution: Distribution
    to_working: Link

    def loss(self, y: Array, eta: Array, trials: Trials = 1.0) -> Array:
        """−log q_η(y), less a term that depends on y alone."""
        return self.distribution.loss(y, self.to_working(eta), trials)

    def derivatives(self, y: Array, eta: Array, trials: Trials = 1.0) -> Jet:
        """The loss with its first two derivatives in η."""
        if isinstance(self.to_working, Direct):
            return self.distribution.derivatives(y, eta, trials)
        t, dt, ddt = self.to_working.derivatives(eta)
        loss, slope, curvature = self.distribution.derivatives(y, t, trials)
        return loss, slope * dt, curvature * dt * dt + slope * ddt

    def log_density(self, y: Array, eta: Array, trials: Trials = 1.0) -> Array:
        """log q_η(y), with respect to the counting or Lebesgue measure."""
        return self.distribution.log_base(y, trials) - self.loss(y, eta, trials)

    def half_deviance(self, y: Array, eta: Array, trials: Trials = 1.0) -> Array:
        """The loss, less its least value for this y."""
        return np.maximum(self.loss(y, eta, trials) - self.distribution.least_loss(y, trials), 0.0)

    def residual(self, y: Array, eta: Array, trials: Trials = 1.0) -> Array:
        """The deviance residual ±√(2 × half-deviance), positive where y lies above its mean."""
        side = -self.to_working.direction * np.sign(self.derivatives(y, eta, trials)[1])
        return side * np.sqrt(2 * self.half_deviance(y, eta, trials))

    def tail(self, y: Array, eta: Array, trials: Trials = 1.0) -> Array:
        """The chance of y or beyond, away from the mean."""
        return self.distribution.tail(y, self.to_working(eta), trials)

    def information(self, eta: Array, trials: Trials = 1.0) -> Array:
        """The Fisher information about η."""
        if isinstance(self.to_working, Direct):
            return self.distribution.information(eta, trials)
        t, dt, _ = self.to_working.derivatives(eta)
        return self.distribution.information(t, trials) * dt * dt

    def mean(self, eta: ArrayLike, trials: Trials = 1.0) -> Array:
        return trials * self.distribution.mean(self.to_working(_floats(eta)))

    def predictor(self, mean: ArrayLike) -> Array:
        """The link function: the η at which one trial has this mean. It is infinite at the ends of the range."""
        with np.errstate(divide="ignore"):
            return self.to_working.inverse(self.distribution.from_mean(_floats(mean)))

    def natural(self, eta: ArrayLike) -> Array:
        """The θ of exp(θy − A(θ)). For the exponential family it is minus the rate."""
        return self.distribution.natural(self.to_working(_floats(eta)))

    def hellinger(self, eta: ArrayLike, eta2: ArrayLike, trials: Trials = 1.0) -> Array:
        """The squared Hellinger distance h² of (34), to full relative precision for nearby predictors."""
        t, t2 = self.to_working(_floats(eta)), self.to_working(_floats(eta2))
        return -np.expm1(self.distribution.log_affinity(t, t2, trials))

    def sample(self, eta: ArrayLike, rng: np.random.Generator, trials: Trials = 1.0) -> Array:
        """One response for each predictor."""
        return self.distribution.sample(self.to_working(_floats(eta)), trials, rng)

    def guess(self, y: Array, trials: Trials = 1.0) -> Array:
        """A finite η that suits each y."""
        return self.to_working.inverse(self.distribution.guess(y, trials))

    def edge(self, y: Array, trials: Trials = 1.0) -> Array:
        """−1 or +1 where the loss of y is least at η = −∞ or +∞, and 0 elsewhere."""
        return self.to_working.direction * self.distribution.edge(y, trials)


def likelihood(
    family: Any = "gaussian", link: str | None = None, *, sigma: float | None = None, shape: float | None = None
) -> Likelihood:
    """The model named by a family (a name, a `rhotheory` family, or a ready `Likelihood`) and a link.

    `sigma` is the Gaussian's standard deviation (1 unless given). `shape` is the gamma's or the negative binomial's.
    """
    if isinstance(family, Likelihood):
        return family
    if not isinstance(family, str):
        from estimator.models.derived import derived_likelihood

        if sigma is not None or shape is not None:
            raise InputError("sigma and shape go with a family's name. A rhotheory family carries its own constants.")
        return derived_likelihood(family, link)
    name = family.strip().lower().replace("-", "_").replace(" ", "_")
    if name not in LINKS:
        raise InputError(f"Unknown family {family!r}. The families are {', '.join(LINKS)}.")
    link = LINKS[name][0] if link is None else str(link).strip().lower().replace("-", "_")
    if link not in LINKS[name]:
        raise InputError(f"The {name} family has no link {link!r}. Its links are {', '.join(LINKS[name])}.")
    distribution = _distribution(name, sigma, shape)
    links = {
        "probit": Probit(),
        "cloglog": ComplementaryLogLog(),
        "softplus": Softplus(),
        "softplus_rate": SoftplusRate(log(shape or 1.0)),
    }
    return Likelihood(name, link, distribution, links.get(link, Direct()))


def _distribution(name: str, sigma: float | None, shape: float | None) -> Distribution:
    for option, value, takers in (("sigma", sigma, ["gaussian"]), ("shape", shape, ["gamma", "negative_binomial"])):
        if value is not None and name not in takers:
            raise InputError(f"The {name} family takes no {option}: that is for {' and '.join(takers)}.")
        if value is not None and not (isinstance(value, Real) and 0 < float(value) < inf):
            raise InputError(f"{option} must be a positive number, not {value!r}.")
    if name in ("gamma", "negative_binomial"):
        if shape is None:
            raise InputError(f"The {name} family needs its known shape, such as shape=2.")
        return Gamma(float(shape)) if name == "gamma" else NegativeBinomial(float(shape))
    return {
        "gaussian": Gaussian(float(sigma or 1.0)),
        "bernoulli": Binomial("0 or 1"),
        "binomial": Binomial(),
        "poisson": Poisson(),
        "exponential": Gamma(),
    }[name]
