"""The built-in exponential families in floating point.

Each is written in a *working parameter* t that ranges over the whole line: the mean of a Gaussian, the log-odds of a
binomial, the log of the mean otherwise. ``m`` is the number of trials, which only the binomial reads.
The *loss* is −log q_t(y), less a term that depends on y alone.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from estimator.models.floats import Array, Jet, capped_exp, log_cosh, softplus, special, x_log_x

Trials = Array | float


class Distribution(ABC):
    """A one-parameter exponential family, vectorised over y and t."""

    support: str
    """The values of y, in words."""
    counts_trials = False
    """Whether a trial has just two outcomes."""

    @abstractmethod
    def contains(self, y: Array, m: Trials) -> Array:
        """Whether each y lies in the support."""

    @abstractmethod
    def loss(self, y: Array, t: Array, m: Trials) -> Array: ...

    @abstractmethod
    def derivatives(self, y: Array, t: Array, m: Trials) -> Jet:
        """The loss with its first two derivatives in t."""

    @abstractmethod
    def least_loss(self, y: Array, m: Trials) -> Array:
        """The infimum of the loss over t."""

    @abstractmethod
    def log_base(self, y: Array, m: Trials) -> Array:
        """log q_t(y) + loss, for the density with respect to the counting or Lebesgue measure."""

    @abstractmethod
    def information(self, t: Array, m: Trials) -> Array:
        """The Fisher information about t."""

    @abstractmethod
    def mean(self, t: Array) -> Array:
        """The mean of one trial."""

    @abstractmethod
    def from_mean(self, mean: Array) -> Array:
        """The inverse of `mean`."""

    @abstractmethod
    def natural(self, t: Array) -> Array:
        """The θ of exp(θy − A(θ))."""

    @abstractmethod
    def log_affinity(self, t: Array, t2: Array, m: Trials) -> Array:
        """log(1 − h²) = A((θ + θ′)/2) − (A(θ) + A(θ′))/2, as in (34)."""

    @abstractmethod
    def sample(self, t: Array, m: Trials, rng: np.random.Generator) -> Array: ...

    @abstractmethod
    def guess(self, y: Array, m: Trials) -> Array:
        """A finite t that suits each y, to start an iteration from."""

    def edge(self, y: Array, m: Trials) -> Array:
        """−1 or +1 where the loss of y is least at t = −∞ or +∞, and 0 elsewhere."""
        return np.zeros_like(y)

    def tail(self, y: Array, t: Array, m: Trials) -> Array:
        """The chance of y or beyond, away from the mean, or a bound on it. Chernoff's bound holds in every family."""
        return np.exp(self.least_loss(y, m) - self.loss(y, t, m))


@dataclass(frozen=True)
class Gaussian(Distribution):
    sigma: float = 1.0
    support = "a real number"

    def contains(self, y: Array, m: Trials) -> Array:
        return np.isfinite(y)

    def loss(self, y: Array, t: Array, m: Trials) -> Array:
        return (t - y) ** 2 * (0.5 / self.sigma**2)

    def derivatives(self, y: Array, t: Array, m: Trials) -> Jet:
        residual = t - y
        slope = residual / self.sigma**2
        return 0.5 * residual * slope, slope, self.information(residual, m)

    def least_loss(self, y: Array, m: Trials) -> Array:
        return np.zeros_like(y)

    def log_base(self, y: Array, m: Trials) -> Array:
        return np.full(np.shape(y), -np.log(self.sigma * np.sqrt(2 * np.pi)))

    def information(self, t: Array, m: Trials) -> Array:
        return np.full_like(t, 1 / self.sigma**2)

    def mean(self, t: Array) -> Array:
        return t

    def from_mean(self, mean: Array) -> Array:
        return mean

    def natural(self, t: Array) -> Array:
        return t / self.sigma**2

    def log_affinity(self, t: Array, t2: Array, m: Trials) -> Array:
        return -(((t - t2) / self.sigma) ** 2) / 8

    def sample(self, t: Array, m: Trials, rng: np.random.Generator) -> Array:
        return rng.normal(t, self.sigma)

    def guess(self, y: Array, m: Trials) -> Array:
        return y

    def tail(self, y: Array, t: Array, m: Trials) -> Array:
        return special().ndtr(-np.abs(y - t) / self.sigma)


def _softplus_gap(t: Array, t2: Array) -> Array:
    """The mean of softplus(t) and softplus(t2), less softplus of their mean."""
    half_gap, middle = np.abs(t - t2) / 2, np.abs(t + t2) / 2
    # It is ½ log(1 + r²) with r = sinh(half_gap / 2) / cosh(middle / 2).
    with np.errstate(divide="ignore"):
        log_r = (half_gap - middle) / 2 + np.log(-np.expm1(-half_gap)) - np.log1p(np.exp(-middle))
    return softplus(2 * log_r) / 2


@dataclass(frozen=True)
class Binomial(Distribution):
    """Successes among m trials. One trial gives the Bernoulli family."""

    support: str = "a whole number from 0 to the number of trials"
    counts_trials = True

    def contains(self, y: Array, m: Trials) -> Array:
        return (y >= 0) & (y <= m) & (y == np.floor(y))

    def loss(self, y: Array, t: Array, m: Trials) -> Array:
        return (m * np.maximum(t, 0.0) - y * t) + m * np.log1p(np.exp(-np.abs(t)))

    def derivatives(self, y: Array, t: Array, m: Trials) -> Jet:
        odds = np.exp(-np.abs(t))  # of the rarer outcome
        total = 1 + odds
        rare = m * odds / total
        limit = m * (t >= 0) - y  # the slope at t = ±∞
        return limit * t + m * np.log(total), limit - np.copysign(rare, t + 0.0), rare / total

    def least_loss(self, y: Array, m: Trials) -> Array:
        return x_log_x(np.asarray(m)) - x_log_x(y) - x_log_x(m - y)

    def log_base(self, y: Array, m: Trials) -> Array:
        return special().gammaln(m + 1) - special().gammaln(y + 1) - special().gammaln(m - y + 1)

    def information(self, t: Array, m: Trials) -> Array:
        odds = np.exp(-np.abs(t))
        return m * odds / (1 + odds) ** 2

    def mean(self, t: Array) -> Array:
        return np.exp(-softplus(-t))

    def from_mean(self, mean: Array) -> Array:
        return np.log(mean) - np.log1p(-mean)

    def natural(self, t: Array) -> Array:
        return t

    def log_affinity(self, t: Array, t2: Array, m: Trials) -> Array:
        return -m * _softplus_gap(t, t2)

    def sample(self, t: Array, m: Trials, rng: np.random.Generator) -> Array:
        return np.asarray(rng.binomial(np.asarray(m, dtype=np.int64), self.mean(t)), dtype=float)

    def guess(self, y: Array, m: Trials) -> Array:
        return np.log((y + 0.25) / (m - y + 0.25))

    def edge(self, y: Array, m: Trials) -> Array:
        return 1.0 * (y == m) - (y == 0)

    def tail(self, y: Array, t: Array, m: Trials) -> Array:
        failures_above = y < m * self.mean(t)
        k, chance = np.where(failures_above, m - y, y), self.mean(np.where(failures_above, -t, t))
        return special().betainc(k, m - k + 1, chance)


class _LogMean(Distribution):
    """A family whose working parameter is the log of its mean."""

    def mean(self, t: Array) -> Array:
        return np.exp(t)

    def from_mean(self, mean: Array) -> Array:
        return np.log(mean)


class _Counts(_LogMean):
    support = "a whole number, 0 or more"

    def contains(self, y: Array, m: Trials) -> Array:
        return (y >= 0) & (y == np.floor(y))

    def guess(self, y: Array, m: Trials) -> Array:
        return np.log(y + 0.5)

    def edge(self, y: Array, m: Trials) -> Array:
        return -1.0 * (y == 0)


@dataclass(frozen=True)
class Poisson(_Counts):
    def loss(self, y: Array, t: Array, m: Trials) -> Array:
        return capped_exp(t) - y * t

    def derivatives(self, y: Array, t: Array, m: Trials) -> Jet:
        mean = capped_exp(t)
        return mean - y * t, mean - y, mean

    def least_loss(self, y: Array, m: Trials) -> Array:
        return y - x_log_x(y)

    def log_base(self, y: Array, m: Trials) -> Array:
        return -special().gammaln(y + 1)

    def information(self, t: Array, m: Trials) -> Array:
        return capped_exp(t)

    def natural(self, t: Array) -> Array:
        return t

    def log_affinity(self, t: Array, t2: Array, m: Trials) -> Array:
        return -capped_exp(np.maximum(t, t2)) * np.expm1(-np.abs(t - t2) / 2) ** 2 / 2

    def sample(self, t: Array, m: Trials, rng: np.random.Generator) -> Array:
        return np.asarray(rng.poisson(np.exp(t)), dtype=float)

    def tail(self, y: Array, t: Array, m: Trials) -> Array:
        mean = capped_exp(t)
        return np.where(y > mean, special().gammainc(y, mean), special().gammaincc(y + 1, mean))


@dataclass(frozen=True)
class NegativeBinomial(_Counts):
    """Counts of variance μ + μ²/shape. Its loss is a binomial's, with y + shape trials and log-odds t − log shape."""

    shape: float

    def loss(self, y: Array, t: Array, m: Trials) -> Array:
        return Binomial().loss(y, t - np.log(self.shape), y + self.shape)

    def derivatives(self, y: Array, t: Array, m: Trials) -> Jet:
        return Binomial().derivatives(y, t - np.log(self.shape), y + self.shape)

    def least_loss(self, y: Array, m: Trials) -> Array:
        return Binomial().least_loss(y, y + self.shape)

    def log_base(self, y: Array, m: Trials) -> Array:
        return special().gammaln(y + self.shape) - special().gammaln(y + 1) - special().gammaln(self.shape)

    def information(self, t: Array, m: Trials) -> Array:
        return self.shape * np.exp(self.natural(t))

    def natural(self, t: Array) -> Array:
        return -softplus(np.log(self.shape) - t)

    def log_affinity(self, t: Array, t2: Array, m: Trials) -> Array:
        # With q = e^θ it is −shape/2 · log(1 + (√q − √q′)² / ((1 − q)(1 − q′))).
        high, low = np.maximum(t, t2) - np.log(self.shape), np.minimum(t, t2) - np.log(self.shape)
        with np.errstate(divide="ignore"):
            theta_gap = softplus(np.log(-np.expm1(low - high)) - low - softplus(-high))
            log_ratio = high + softplus(low) + 2 * np.log(-np.expm1(-theta_gap / 2))
        return -self.shape / 2 * softplus(log_ratio)

    def sample(self, t: Array, m: Trials, rng: np.random.Generator) -> Array:
        return np.asarray(rng.poisson(rng.gamma(self.shape, np.exp(t) / self.shape)), dtype=float)

    def tail(self, y: Array, t: Array, m: Trials) -> Array:
        chance, beta = np.exp(self.natural(t)), special().betainc
        return np.where(y > capped_exp(t), beta(y, self.shape, chance), beta(self.shape, y + 1, 1 - chance))


@dataclass(frozen=True)
class Gamma(_LogMean):
    """Shape 1 gives the exponential family."""

    shape: float = 1.0
    support = "a positive number"

    def contains(self, y: Array, m: Trials) -> Array:
        return y > 0

    def loss(self, y: Array, t: Array, m: Trials) -> Array:
        return self.shape * (y * capped_exp(-t) + t)

    def derivatives(self, y: Array, t: Array, m: Trials) -> Jet:
        ratio = (self.shape * y) * capped_exp(-t)
        return ratio + self.shape * t, self.shape - ratio, ratio

    def least_loss(self, y: Array, m: Trials) -> Array:
        return self.shape * (1 + np.log(y))

    def log_base(self, y: Array, m: Trials) -> Array:
        return self.shape * np.log(self.shape * y) - np.log(y) - special().gammaln(self.shape)

    def information(self, t: Array, m: Trials) -> Array:
        return np.full_like(t, self.shape)

    def natural(self, t: Array) -> Array:
        return -self.shape * np.exp(-t)

    def log_affinity(self, t: Array, t2: Array, m: Trials) -> Array:
        return -self.shape * log_cosh((t - t2) / 2)

    def sample(self, t: Array, m: Trials, rng: np.random.Generator) -> Array:
        return np.asarray(rng.gamma(self.shape, np.exp(t) / self.shape))

    def guess(self, y: Array, m: Trials) -> Array:
        return np.log(y)

    def tail(self, y: Array, t: Array, m: Trials) -> Array:
        lower = special().gammainc(self.shape, self.shape * y * capped_exp(-t))
        return np.minimum(lower, 1 - lower)
