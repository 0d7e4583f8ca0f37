"""Branch and bound for step functions, where T is a sum over cells and each cell is a problem in one variable."""

import time

import numpy as np

from estimator.certify.likelihoods import EPS, Rows
from estimator.certify.lines import PAIRS_AT_ONCE, lines_above, summing_error
from estimator.models import Array

MOST_INTERVALS = 1_000_000
_GROWTH = 4.0
_FARTHEST = 1e100


class StepSearch:
    """Bounds on the sum over cells of the supremum over δ of Σ count_i·tanh t_i(ζ_i + sign_i·δ).

    The rows come sorted by cell, ``sizes`` of them in each. Each ζ_i is known to within ``error``.
    """

    def __init__(self, rows: Rows, sizes: Array, count: Array, zeta: Array, error: Array, deadline: float) -> None:
        self.rows, self.sizes, self.count, self.zeta, self.error = rows, sizes, count, zeta, error
        self.deadline, self.starts = deadline, np.cumsum(sizes) - sizes
        self.totals = np.add.reduceat(count, self.starts).astype(float)
        self.unit = np.add.reduceat(count * rows.scale(zeta) ** -2.0, self.starts) ** -0.5
        # The open intervals of δ, each with its cell and its bound.
        self.cell = np.repeat(np.arange(len(sizes)), 2)
        self.lo, self.hi = np.tile([-np.inf, 0.0], len(sizes)), np.tile([0.0, np.inf], len(sizes))
        self.bound = self.totals[self.cell]
        self.closed = np.zeros(len(sizes))
        self.values, self.step = np.zeros(len(sizes)), np.zeros(len(sizes))
        self.found = 0.0
        self.regions = 0

    @property
    def upper(self) -> float:
        by_cell = self.closed.copy()
        np.maximum.at(by_cell, self.cell, self.bound)
        return float(by_cell.sum() * (1 + summing_error(len(by_cell))))

    def refine(self, level: float) -> bool:
        """Halve the intervals whose bound exceeds their cell's share of ``level``. False if there are none."""
        share = 0.99 * (level - self.values.sum()) / len(self.sizes)
        cut = self._cuts(self.cell, self.lo, self.hi)
        split = (self.bound > self.values[self.cell] + share) & (self.lo < cut) & (cut < self.hi)
        if not split.any() or len(split) + split.sum() > MOST_INTERVALS + 4 * len(self.sizes):
            return False
        cell, bound = np.tile(self.cell[split], 2), np.tile(self.bound[split], 2)
        lo, hi = np.concatenate([self.lo[split], cut[split]]), np.concatenate([cut[split], self.hi[split]])
        edges = np.flatnonzero(np.diff(np.cumsum(self.sizes[cell]) // PAIRS_AT_ONCE)) + 1
        for part in np.split(np.arange(len(cell)), edges):
            if time.monotonic() < self.deadline:
                bound[part] = np.fmin(bound[part], self._bounds(cell[part], lo[part], hi[part]))
        cell, lo, hi, bound = (
            np.concatenate([old[~split], new])
            for old, new in ((self.cell, cell), (self.lo, lo), (self.hi, hi), (self.bound, bound))
        )
        beaten = bound <= self.values[cell]
        np.maximum.at(self.closed, cell[beaten], bound[beaten])
        self.cell, self.lo, self.hi, self.bound = (array[~beaten] for array in (cell, lo, hi, bound))
        self.found = float(self.values.sum())
        return True

    def _cuts(self, cell: Array, lo: Array, hi: Array) -> Array:
        """The middle of each interval. A half-line is cut at a multiple of its end."""
        outward = np.minimum(np.maximum(_GROWTH * np.minimum(np.abs(lo), np.abs(hi)), self.unit[cell]), _FARTHEST)
        return np.where(np.isinf(hi), outward, np.where(np.isinf(lo), -outward, (lo + hi) / 2))

    def _bounds(self, cell: Array, lo: Array, hi: Array) -> Array:
        """The lesser of the bounds by ceilings and by lines on the cell's T in each interval."""
        sizes = self.sizes[cell]
        first = np.cumsum(sizes) - sizes
        index = np.arange(sizes.sum()) + np.repeat(self.starts[cell] - first, sizes)
        rows, zeta, error, count = self.rows.take(index), self.zeta[index], self.error[index], self.count[index]

        def total(values: Array) -> Array:
            return np.add.reduceat(count * values, first)

        point = self._cuts(cell, lo, hi)
        left, right, middle = (
            rows.sign * np.repeat(end, sizes) for end in (lo - EPS * np.abs(lo), hi + EPS * np.abs(hi), point)
        )
        lines = lines_above(
            rows, zeta - error + np.minimum(left, right), zeta + middle, zeta + error + np.maximum(left, right)
        )
        self._note(cell, point, total(lines.value))

        relative, gradient, steepness = (
            summing_error(int(sizes.max())),
            total(rows.sign * lines.slope),
            np.abs(lines.slope),
        )
        rise = np.maximum(gradient * (hi - point), gradient * (lo - point))
        magnitude = total(np.abs(lines.height)) + total(steepness) * (np.abs(lo) + np.abs(hi))
        by_lines = total(lines.height) + rise + 2 * (total(steepness * error) + relative * magnitude)
        by_ceilings = total(lines.ceiling) + 2 * relative * self.totals[cell]
        return np.where(np.isfinite(by_lines), np.minimum(by_lines, by_ceilings), by_ceilings)

    def _note(self, cell: Array, points: Array, values: Array) -> None:
        self.regions += len(cell)
        np.maximum.at(self.values, cell, values)
        best = values == self.values[cell]
        self.step[cell[best]] = points[best]
