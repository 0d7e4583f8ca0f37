"""The search for υ in a step-function model, where T is a sum over cells and each cell has its own challenger."""

from dataclasses import dataclass

import numpy as np

from estimator.models import Array, t_terms
from estimator.steps.cells import Cells
from estimator.steps.roots import find_roots

NEGLIGIBLE = 1e-8
"""A gain in one cell's T that is not worth another step."""
_RATIO = 2**0.5
_MOST_RUNGS = 240
_FINEST_RUNG = 1e-7


@dataclass(frozen=True)
class Challengers:
    """In each cell, the best challenger found below the centre of the search (row 0) and above it (row 1)."""

    eta: Array
    value: Array

    @property
    def upsilon(self) -> Array:
        return self.value.max(axis=0)

    @property
    def best(self) -> Array:
        return np.where(self.value[1] > self.value[0], self.eta[1], self.eta[0])


def challenge(cells: Cells, centre: Array, reference: Array | None = None) -> Challengers:
    """Maximise T in each cell against `reference`, the atoms' losses under θ. By default θ is `centre` itself.

    T is evaluated on a ladder of distances from the centre that grow by √2 from rung to rung, on both sides. Newton's
    method then climbs every peak of the ladder. The first rung is so near that no observation's ψ has saturated.
    """
    loss, slope, _ = cells.derivatives(centre)
    reference = loss if reference is None else reference
    first = cells.unit / np.clip(cells.largest(np.abs(slope)) * cells.unit, 1, 1 / _FINEST_RUNG)
    at_centre = cells.total(t_terms(reference, loss))
    most = t_terms(reference, cells.least_loss)
    below, above = (_ladder(cells, reference, most, centre, loss, at_centre, side * first) for side in (-1, 1))

    unvisited = np.full(len(cells), -np.inf)
    values = np.array([unvisited, *below[::-1], at_centre, *above, unvisited])
    rung, cell = np.nonzero((values[1:-1] >= values[:-2]) & (values[1:-1] > values[2:]))
    rung = rung - len(below)
    distance = first[cell] * _RATIO ** np.maximum(np.abs(rung) - 1, 0)
    peaks, atoms = cells.take(cell)
    radius = distance * np.where(np.abs(rung) > 1, _RATIO - 1, 1)
    eta, value = _climb(peaks, reference[atoms], centre[cell] + np.sign(rung) * distance, radius)

    found = Challengers(np.array([centre, centre]), np.array([at_centre, at_centre]))
    side = (eta > centre[cell]).astype(np.intp)
    np.maximum.at(found.value, (side, cell), value)
    won = value == found.value[side, cell]
    found.eta[side[won], cell[won]] = eta[won]
    return found


def _ladder(
    cells: Cells, reference: Array, most: Array, centre: Array, loss: Array, best: Array, step: Array
) -> list[Array]:
    """T on the rungs of one side, or −∞ once a cell has nothing left to gain.

    An observation whose loss has begun to rise can only lose from there on, and no other can gain more than `most`.
    """
    rungs: list[Array] = []
    which, size = np.arange(len(cells)), len(cells)
    while len(which) and len(rungs) < _MOST_RUNGS:
        before, loss = loss, cells.loss(centre[which] + step[which] * _RATIO ** len(rungs))
        terms = t_terms(reference, loss)
        rungs.append(np.full(size, -np.inf))
        rungs[-1][which] = value = cells.total(terms)
        best = np.maximum(best, value)
        going = np.flatnonzero(cells.total(np.where(loss > before, terms, most)) > best + NEGLIGIBLE)
        cells, atoms = cells.take(going)
        which, best, reference, most, loss = which[going], best[going], reference[atoms], most[atoms], loss[atoms]
    return rungs


def _climb(cells: Cells, reference: Array, start: Array, radius: Array) -> tuple[Array, Array]:
    """A local maximum of T within `radius` of each start, and its value."""
    eta, best = start.copy(), np.full(len(start), -np.inf)

    def newton(which: Array, here: Array) -> tuple[Array, Array, Array]:
        some, atoms = cells.take(which)
        loss, slope, curvature = some.derivatives(here)
        terms = t_terms(reference[atoms], loss)
        weight = (1 - terms * terms) / 4
        pull = weight * slope
        value = some.total(terms)
        fall, bend = some.total(pull), some.total(weight * curvature + pull * slope * terms / 2)  # −T′ and −T″
        better = value > best[which]
        eta[which[better]], best[which[better]] = here[better], value[better]
        return fall, bend, np.abs(fall) <= np.maximum(np.sqrt(NEGLIGIBLE * np.abs(bend)) * (bend > 0), flat[which])

    flat = NEGLIGIBLE / radius
    find_roots(newton, start, radius, bracketed=True)
    return eta, best
