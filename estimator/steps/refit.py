"""The MLE of a step function, and the refit: the MLE on the observations that the cells' medians explain."""

import numpy as np

from estimator.fitting.screening import excess_level, gross_cut, median_dispersion, pearson_dispersion
from estimator.models import Array
from estimator.steps.cells import Cells
from estimator.steps.roots import find_roots

_BEYOND = 30.0
"""A cell whose best η is infinite gets a value this far beyond its observations' guesses."""
_MOST_ROUNDS = 12
_SUSPECT = 3.0
"""The half-deviance from which an observation may be one outlier among many."""
_OVERDISPERSED = 1.6


def boundary(cells: Cells) -> Array:
    """−1 or +1 in the cells whose likelihood is greatest at η = −∞ or +∞, and 0 elsewhere."""
    edge = cells.likelihood.edge(cells.y, cells.trials)
    return np.trunc((cells.largest(edge) - cells.largest(-edge)) / 2)


def cell_mle(cells: Cells) -> Array:
    side = boundary(cells)
    eta = side * (cells.largest(np.repeat(side, cells.sizes) * cells.guess) + _BEYOND)
    inner = np.flatnonzero(side == 0)
    if len(inner) == 0:
        return eta
    cells, _ = cells.take(inner)

    def newton(which: Array, here: Array) -> tuple[Array, Array, Array]:
        some, _ = cells.take(which)
        slope, curvature = map(some.total, some.derivatives(here)[1:])
        return slope, curvature, slope * slope <= 1e-18 * curvature

    eta[inner] = find_roots(newton, cells.median, cells.unit)
    return eta


def cell_refit(cells: Cells, mle: Array) -> tuple[Array, Array]:
    """The refit, and whether it keeps each atom. `mle` is the fit that keeps them all."""
    n = cells.n
    eta, kept = cells.median, np.zeros(len(cells.y), dtype=bool)
    for round_ in range(_MOST_ROUNDS):
        explained = _explained(cells, eta, kept if round_ else None)
        explained |= np.repeat(~cells.largest(explained), cells.sizes)
        if (explained == kept).all():
            break
        eta, kept = mle.copy(), explained
        trimmed = np.flatnonzero(cells.largest(~kept))
        if len(trimmed):
            some, atoms = cells.take(trimmed)
            eta[trimmed] = cell_mle(some.keep(kept[atoms]))

    # The median of a small cell is often far off, so the likelihood that the cell gains must pay for its outliers.
    if not kept.all():
        gain = cells.total(cells.loss(mle) - np.where(kept, cells.loss(eta), cells.least_loss))
        whole = gain < gross_cut(n) + _SUSPECT * (cells.total(1.0 * ~kept) - 1)
        eta, kept = np.where(whole, mle, eta), kept | np.repeat(whole, cells.sizes)
    return eta, kept


def _explained(cells: Cells, eta: Array, fitted: Array | None) -> Array:
    """The atoms that η explains. `fitted` marks those of which it is the MLE, and is None for a rough start."""
    loss, slope, _ = cells.derivatives(eta)
    half_deviance, cut = loss - cells.least_loss, gross_cut(cells.n)
    if fitted is None:
        return half_deviance <= cut
    # The median alone is misled by small counts, and Pearson's dispersion alone by moderate outliers.
    predictor = cells.predictor(eta)
    squares = slope**2 / (cells.likelihood.information(predictor, cells.trials) + 1e-100)
    dispersion, overdispersed = pearson_dispersion(cells.by_row(squares, fitted), len(cells))
    if overdispersed:
        dispersion = min(dispersion, median_dispersion(cells.by_row(half_deviance), len(cells)))
        if dispersion > _OVERDISPERSED:
            return half_deviance <= cut * dispersion
    explained = half_deviance <= cut
    for side in (slope > 0, slope < 0):
        suspect = explained & side & (half_deviance > _SUSPECT)
        tails = np.ones(len(cells.y))
        trials = cells.trials[suspect] if isinstance(cells.trials, np.ndarray) else cells.trials
        tails[suspect] = cells.likelihood.tail(cells.y[suspect], predictor[suspect], trials)
        explained &= tails > excess_level(cells.by_row(tails, suspect), cells.n)
    return explained
