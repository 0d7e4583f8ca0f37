"""The least υ of a step-function model, and the ρ-estimator nearest a given step function.

In one cell write υ(θ) = max(L(θ), R(θ)), the suprema of T over the challengers below and above θ. For δ > 0,

    T(θ, θ + δ) = Σ_i tanh([δ S(Y_i) − A(θ + δ) + A(θ)]/4)

decreases with θ, as A is convex. So R decreases, and likewise L increases: υ is least where they cross, and
min(L, R) at any point is a lower bound on inf υ. With an offset this argument needs the canonical link.
"""

import numpy as np

from estimator.models import Array, t_terms
from estimator.steps.cells import Cells
from estimator.steps.roots import find_roots
from estimator.steps.search import challenge

_GAP = 1e-6
"""How near to its least υ each cell is brought."""
_FRACTIONS = np.linspace(0, 1, 5)
_UNUSED_SLACK = 0.01


def minimise_upsilon(cells: Cells, start: Array) -> tuple[Array, Array, Array]:
    """In each cell, the η of least υ, that υ, and a lower bound on it."""
    eta, least, floor = start.copy(), np.full(len(cells), np.inf), np.zeros(len(cells))

    def newton(which: Array, here: Array) -> tuple[Array, Array, Array]:
        some, _ = cells.take(which)
        found = challenge(some, here)
        better = found.upsilon < least[which]
        eta[which[better]], least[which[better]] = here[better], found.upsilon[better]
        floor[which] = np.maximum(floor[which], found.value.min(axis=0))
        # A supremum's derivative is that of T at its challenger.
        loss, slope, _ = some.derivatives(here)
        dL, dR = (some.total((1 - t_terms(loss, some.loss(side)) ** 2) * slope) / 4 for side in found.eta)
        L, R = found.value
        return L - R, dL * (L > 0) - dR * (R > 0), least[which] - floor[which] <= _GAP

    find_roots(newton, start, cells.unit / 2)
    return eta, least, floor


def nearest_member(cells: Cells, target: Array, upsilon: Array, slack: float) -> tuple[Array, float]:
    """The step function nearest `target` in h² among those with υ ≤ inf υ + slack, given the target's υ by cell.

    It is nearest among the points of `_spend`'s paths. The lower bound on inf υ that is returned shows it a member.
    """
    if upsilon.sum() <= slack:
        return target, 0.0
    movable = np.flatnonzero(upsilon > _GAP)
    some, _ = cells.take(movable)
    best, least, floor = minimise_upsilon(some, target[movable])
    excess = upsilon.sum() - floor.sum() - slack
    eta = target.copy()
    if excess > 0:
        budget = upsilon[movable].sum() - excess
        eta[movable] = _spend(some, target[movable], upsilon[movable], best, least, budget)
    return eta, float(floor.sum())


def _spend(cells: Cells, target: Array, upsilon: Array, best: Array, least: Array, budget: float) -> Array:
    """Move the cells from `target` towards `best` until Σ υ ≤ budget, those first where h² buys the most υ."""
    if least.sum() >= budget:
        return best
    path = target + _FRACTIONS[:, None] * (best - target)
    value = np.array([upsilon, *(challenge(cells, eta).upsilon for eta in path[1:-1]), least])
    origin = cells.predictor(target)
    distance = np.array(
        [cells.total(cells.likelihood.hellinger(origin, cells.predictor(e), cells.trials)) for e in path]
    )
    column = np.arange(len(cells))

    # Each cell minimises h² + price × υ along its path. Two prices, as close as can be, fall either side of the budget.
    outside, inside = np.zeros(len(cells), dtype=np.intp), np.full(len(cells), len(path) - 1)
    low, high = -40.0, 40.0
    for _ in range(30):
        log_price = (low + high) / 2
        choice = np.argmin(distance + np.exp(log_price) * value, axis=0)
        if value[choice, column].sum() <= budget:
            high, inside = log_price, choice
        else:
            low, outside = log_price, choice

    # The cells on which the two prices disagree use up the rest.
    eta, upsilon = path[inside, column], value[inside, column]
    split = np.flatnonzero(inside != outside)
    some, _ = cells.take(split)
    near, far, others = path[outside[split], split], eta[split], upsilon.sum() - upsilon[split].sum()
    for _ in range(30):
        if budget - upsilon.sum() <= _UNUSED_SLACK:
            break
        middle = (near + far) / 2
        found = challenge(some, middle).upsilon
        if others + found.sum() <= budget:
            far, eta[split], upsilon[split] = middle, middle, found
        else:
            near = middle
    return eta
