"""Departures from the model: a contaminated law as in Section 5.4, and planted outliers as in Section 5.3."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from estimator.models import Array
from rhotheory.errors import InputError

Integrand = Callable[[float, Array | float], float]
"""A function of a response y and of the contaminating density r_w(y) at each row."""


@dataclass(frozen=True)
class Contamination(ABC):
    """Each response comes, with probability ``share``, from another law R_w."""

    share: float

    def __post_init__(self) -> None:
        if not 0 <= self.share < 1:
            raise InputError(f"the contaminated share is at least 0 and below 1 (5% is 0.05), not {self.share}")

    @property
    @abstractmethod
    def examples(self) -> Sequence[float]:
        """Values of y such that a family which allows them allows every draw."""

    @abstractmethod
    def sample(self, w: Array, rng: np.random.Generator) -> Array:
        """One draw from R_w for each row."""

    @abstractmethod
    def integrate(self, f: Integrand, w: Array, discrete: bool, peaks: Array) -> float:
        """∫ f(y, r_w(y)) dν(y) over the support of R, where ν is the counting or the Lebesgue measure.

        A part of R that is singular to ν is left out. ``peaks`` says near which y to expect the mass of f.
        """


@dataclass(frozen=True)
class Values(Contamination):
    """R is uniform on a few values."""

    values: Sequence[float]

    @property
    def examples(self) -> Sequence[float]:
        return self.values

    def probabilities(self, w: Array) -> Array:
        """The probability of each value (columns) at each row."""
        return np.full((len(w), len(self.values)), 1 / len(self.values))

    def sample(self, w: Array, rng: np.random.Generator) -> Array:
        passed = rng.random((len(w), 1)) > self.probabilities(w).cumsum(axis=1)[:, :-1]
        return np.asarray(self.values, dtype=float)[passed.sum(axis=1)]

    def integrate(self, f: Integrand, w: Array, discrete: bool, peaks: Array) -> float:
        if not discrete:
            return 0.0
        r = self.probabilities(w)
        return sum(f(y, r[:, np.equal(self.values, y)].sum(axis=1)) for y in sorted(set(self.values)))


@dataclass(frozen=True)
class Interval(Contamination):
    """R is uniform on [lower, upper]."""

    lower: float
    upper: float

    def __post_init__(self) -> None:
        super().__post_init__()
        if not -np.inf < self.lower < self.upper < np.inf:
            raise InputError(f"a uniform contamination needs lower < upper, not [{self.lower}, {self.upper}]")

    @property
    def examples(self) -> Sequence[float]:
        return [self.lower + (self.upper - self.lower) * share for share in (np.sqrt(0.5), 1e-12, 1)]

    def sample(self, w: Array, rng: np.random.Generator) -> Array:
        return rng.uniform(self.lower, self.upper, len(w))

    def integrate(self, f: Integrand, w: Array, discrete: bool, peaks: Array) -> float:
        from scipy.integrate import quad

        inside = peaks[(self.lower < peaks) & (peaks < self.upper)]
        density = 1 / (self.upper - self.lower)
        return quad(f, self.lower, self.upper, (density,), points=inside, epsabs=1e-9, limit=200)[0]


Spoiler = Callable[[Array, Array, np.random.Generator], Array]
"""New responses, from the rows' true means and clean responses."""


@dataclass(frozen=True)
class Outliers:
    """``count`` of the n rows are replaced. Risks are still measured against the law of the other rows."""

    count: int
    y: float | Spoiler
    w: Sequence[float] | None = None
    """Where the rows are moved to. By default they keep their covariates."""
    spread: float = 0.0
    """The standard deviation of the rows around ``w``."""
    every: int = 1
    """The rows replaced are 0, every, 2·every, …"""

    def check(self, n: int, covariates: int) -> None:
        if not 0 <= self.count * self.every < n:
            raise InputError(f"the count of outliers must be from 0 to n − 1, not {self.count} at n = {n}")
        if self.w is not None and len(self.w) != covariates:
            raise InputError(f"the outliers' w has {len(self.w)} numbers, but the design has {covariates} covariates")
        if self.spread < 0 or (self.spread and self.w is None):
            raise InputError("the outliers' spread is a standard deviation around w: it needs w, and is not negative")

    def plant(self, w: Array, y: Array, mean: Callable[[Array], Array], rng: np.random.Generator) -> None:
        """Replace the rows in place."""
        rows = np.arange(self.count) * self.every
        if self.w is not None:
            w[rows] = rng.normal(self.w, self.spread, (self.count, len(self.w)))
        y[rows] = self.y(mean(w[rows]), y[rows], rng) if callable(self.y) else self.y
