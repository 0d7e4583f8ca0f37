"""Regression functions of the Hölder class ℋ_α(M) on [0, 1], as in Section 4."""

from dataclasses import dataclass

import numpy as np

from estimator.models import Array
from estimator.studies.scenarios.designs import UNIT_INTERVAL
from estimator.studies.scenarios.scenario import Scenario
from estimator.studies.scenarios.truths import Truth

# From γ = v(θ) of (27), up to its sign, to the predictor of each family's default link.
_FROM_STABILISED = {
    "bernoulli": lambda gamma: 2 * np.log(np.tan(np.sqrt(2) * gamma)),
    "poisson": lambda gamma: np.log(2 * gamma**2),
    "exponential": lambda gamma: np.sqrt(8) * gamma,
    "gaussian": lambda gamma: np.sqrt(8) * gamma,
}
_LOWEST_GAMMA = {"bernoulli": 0.3, "poisson": 1.0, "exponential": 0.0, "gaussian": 0.0}
NODES = 2**15
"""Enough to integrate a step function with thousands of cells."""


def _tent(x: Array) -> Array:
    """The distance from x to the nearest integer."""
    return np.abs(x - np.rint(x))


@dataclass(frozen=True)
class Takagi:
    """A function of ℋ_α(M) that is no smoother on any interval. Its least value is ``base``.

    For α < 1 it is a multiple of Σₖ 2^(−αk) tent(2ᵏw), after Takagi and Landsberg. For α = 1 that sum is not Lipschitz,
    and its first term stands alone.
    """

    alpha: float
    M: float = 1.0
    base: float = 0.0

    def __call__(self, w: Array) -> Array:
        x, alpha = w[:, 0], self.alpha
        if alpha == 1:
            return self.base + self.M * _tent(x)
        # Over a step δ, term k moves by at most 2^(−αk) min(2ᵏδ, ½). These are two geometric series, split where
        # 2ᵏδ = s first reaches ½, and their sum over δ^α is largest at s = ½ or s = 1.
        ratio = 2 ** (1 - alpha)
        constant = max(s ** (1 - alpha) / (ratio - 1) + s**-alpha / (2 - ratio) for s in (0.5, 1))
        series = sum((2 ** (-alpha * k) * _tent(2**k * x) for k in range(1, 24)), start=_tent(x))
        return self.base + self.M / constant * series


@dataclass(frozen=True)
class Teeth:
    """The function of ℋ_α(M) that rises from ``base`` as steeply as it can in one cell, and falls in the next.

    Step functions on these ``cells`` then have a bias of the largest order, M² cells^(−2α).
    """

    alpha: float
    cells: int
    M: float = 1.0
    base: float = 0.0

    def __call__(self, w: Array) -> Array:
        return self.base + self.M * (2 / self.cells * _tent(w[:, 0] * self.cells / 2)) ** self.alpha


@dataclass(frozen=True)
class _Stabilised:
    family: str
    gamma: Truth

    def __call__(self, w: Array) -> Array:
        return _FROM_STABILISED[self.family](_LOWEST_GAMMA[self.family] + self.gamma(w))


def holder_scenario(family: str, gamma: Takagi | Teeth, n: int = 500) -> Scenario:
    """W is uniform on [0, 1], and ``gamma`` (plus a constant) is the truth in the stabilised parametrisation."""
    shape = type(gamma).__name__.lower()
    labels = {"alpha": gamma.alpha, "truth": shape}
    name = f"{family} {shape} {gamma.alpha}"
    return Scenario(name, family, UNIT_INTERVAL, _Stabilised(family, gamma), n=n, nodes=NODES, labels=labels)
