"""A `rhotheory` family, derived from its base measure or its log-partition function, as a float model."""

from typing import Any

import numpy as np

from estimator.models.distributions import Distribution, Trials
from estimator.models.floats import Array, Jet
from estimator.models.likelihoods import Likelihood
from estimator.models.links import Direct
from rhotheory.errors import InputError


class Derived(Distribution):
    """The density exp(θ S(y) − A(θ)), with θ a smooth monotone function of t that covers the interval of θ.

    θ is t on the whole line, lies e^(±t) from the end of a half-line, and is logistic in t on a bounded interval.
    If S is affine in y, `mean` is the mean of Y and rises with t. Otherwise it is the mean of S(Y).
    """

    def __init__(self, family: Any) -> None:
        from rhotheory.families.variables import y

        self.name, self.floats = family.name, family.floats
        self.support = "a {}number in [{:g}, {:g}]".format("whole " * family.discrete, *self.floats.support)
        self.counts_trials = family.discrete and np.ptp(self.floats.support) == 1
        self.low, self.high = self.floats.interval
        self.link = ("natural", "log", "logit")[int(np.isfinite(self.floats.interval).sum())]
        scale = family.statistic.diff(y)
        self.scale, self.shift = (float(scale), float(family.statistic.subs(y, 0))) if scale.is_number else (1.0, 0.0)
        self.sign = np.sign(self.scale)
        steps = np.arange(15) + 0.25
        steps = np.sinh(steps) if self.link == "natural" else 1.5 * steps
        self.grid = np.concatenate([self._usable(-steps)[::-1], self._usable(steps)])

    def _usable(self, steps: Array) -> Array:
        """The first steps, as far as A stays moderate and strictly convex in floats."""
        for count, t in enumerate(steps):
            theta = self._theta(np.array(t))[0]
            if not (abs(self.floats.A(theta)) < 1e70 and self.floats.d2A(theta) > 1e-70):
                return steps[:count]
        return steps

    def _theta(self, t: Array) -> Jet:
        u = self.sign * t
        if self.link == "natural":
            return u, np.full_like(u, self.sign), np.zeros_like(u)
        if self.link == "logit":
            share = 1 / (1 + np.exp(-u))
            rise = (self.high - self.low) * share * (1 - share)
            return self.low + (self.high - self.low) * share, self.sign * rise, rise * (1 - 2 * share)
        end, side = (self.low, 1) if np.isfinite(self.low) else (self.high, -1)
        gap = np.exp(side * u)
        return end + side * gap, self.sign * gap, side * gap

    def _clipped(self, t: Array) -> Array:
        return np.clip(t, self.grid[0], self.grid[-1])

    def natural(self, t: Array) -> Array:
        return self._theta(self._clipped(t))[0]

    def contains(self, y: Array, m: Trials) -> Array:
        return self.floats.in_support(y)

    def loss(self, y: Array, t: Array, m: Trials) -> Array:
        if (t != self._clipped(t)).any():
            return self.derivatives(y, t, m)[0]
        theta = self.natural(t)
        return self.floats.A(theta) - theta * self.floats.S(y)

    def derivatives(self, y: Array, t: Array, m: Trials) -> Jet:
        """Beyond the grid a rising loss follows its tangent. Where the loss is concave its curvature is given as 0."""
        inside = self._clipped(t)
        theta, rise, bend = self._theta(inside)
        S = self.floats.S(y)
        residual = self.floats.dA(theta) - S
        loss = self.floats.A(theta) - theta * S + np.maximum(residual * rise * (t - inside), 0.0)
        return loss, residual * rise, np.maximum(self.floats.d2A(theta) * rise**2 + residual * bend, 0.0)

    def least_loss(self, y: Array, m: Trials) -> Array:
        return self.loss(y, self.from_mean(self._statistic(y)), m)

    def information(self, t: Array, m: Trials) -> Array:
        theta, rise, _ = self._theta(self._clipped(t))
        return self.floats.d2A(theta) * rise**2

    def _statistic(self, y: Array) -> Array:
        return (self.floats.S(y) - self.shift) / self.scale

    def mean(self, t: Array) -> Array:
        return (self.floats.dA(self.natural(t)) - self.shift) / self.scale

    def from_mean(self, mean: Array) -> Array:
        """By bisection. A mean out of reach gives the end of the grid."""
        targets, back = np.unique(mean, return_inverse=True)
        cell = np.clip(np.searchsorted(self.mean(self.grid), targets), 1, len(self.grid) - 1)
        low, high = self.grid[cell - 1], self.grid[cell]
        for _ in range(45):
            middle = (low + high) / 2
            below = self.mean(middle) < targets
            low, high = np.where(below, middle, low), np.where(below, high, middle)
        return low[back].reshape(np.shape(mean))

    def log_affinity(self, t: Array, t2: Array, m: Trials) -> Array:
        with np.errstate(divide="ignore"):
            return np.log1p(-self.floats.hellinger(self.natural(t), self.natural(t2)))

    def edge(self, y: Array, m: Trials) -> Array:
        least, greatest = self.mean(self.grid[[0, -1]])
        return 1.0 * (self._statistic(y) >= greatest) - (self._statistic(y) <= least)

    def guess(self, y: Array, m: Trials) -> Array:
        """A response at the edge of the support is moved a quarter of the way to the mean at t = 0."""
        statistic = self._statistic(y)
        return self.from_mean(np.where(self.edge(y, m), 0.75 * statistic + 0.25 * self.mean(np.zeros(1)), statistic))

    def log_base(self, y: Array, m: Trials) -> Array:
        raise InputError(f"Only built-in families give their density, and {self.name} is derived.")

    def sample(self, t: Array, m: Trials, rng: np.random.Generator) -> Array:
        raise InputError(f"Only built-in families can be sampled, and {self.name} is derived.")


def derived_likelihood(family: Any, link: str | None) -> Likelihood:
    if not hasattr(type(family), "floats"):
        raise InputError(f"family must be a family's name or a rhotheory Family, not {family!r}.")
    distribution = Derived(family)
    if link not in (None, distribution.link):
        raise InputError(
            f"The link of this family is {distribution.link!r}, which its interval of θ sets, not {link!r}."
        )
    return Likelihood(f"derived {family.name}", distribution.link, distribution, Direct())
