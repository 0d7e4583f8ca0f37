"""Branch and bound for the supremum of T over a linear model."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from estimator.certify.cones import Cones
from estimator.certify.exact import independent_columns
from estimator.certify.likelihoods import EPS, UNDERFLOW, Rows
from estimator.certify.lines import PAIRS_AT_ONCE, lines_above, summing_error
from estimator.models import Array

MOST_FLOATS = 4_000_000
"""The search gives up when its open cones hold this many floats (32 MB)."""


@dataclass
class Flat:
    """Rows whose covariates lie in a proper subspace, such as those outside one level of a factor.

    Along the directions that leave them unmoved, however narrow a cone is, its far end lets each of these rows take
    any value. So their part of T is bounded once and for all, by a search in fewer dimensions.
    """

    rows: Array
    columns: list[int]
    found: float = 0.0
    upper: float = np.inf


class LinearSearch:
    """Bounds on the supremum over δ of Σ tanh t_i(ζ_i + x_i·δ), where each ζ_i is known to within ``error``.

    It works in v = W⁻¹δ. W is triangular with no zero on its diagonal, so v covers every δ whatever its rounding.
    ``climb`` takes a δ to a local maximum of T and its δ. It speeds up the lower bound and has no part in the upper.
    """

    def __init__(
        self,
        rows: Rows,
        X: Array,
        zeta: Array,
        error: Array,
        deadline: float,
        climb: Callable[[Array], tuple[float, Array]] | None = None,
    ) -> None:
        n, d = X.shape
        self.climb = climb
        self.rows, self.X, self.zeta, self.error, self.deadline = rows, X, zeta, error, deadline
        self.W = _whitening(X / rows.scale(zeta)[:, None])
        self.Z = X @ self.W
        self.sizes = np.abs(self.Z)
        self.length = self.sizes.sum(axis=1)
        # How far a computed z_i·u can be from x_i·Wu, for u in the cube.
        self.blur = EPS * (np.abs(X) @ np.abs(self.W)).sum(axis=1) + UNDERFLOW * X.any(axis=1)
        self.flats: dict[bytes, Flat] = {}
        self.open = Cones.covering(d, float(n))
        self.closed = -np.inf
        self.found, self.step = 0.0, np.zeros(d)
        self.regions = 0

    @property
    def upper(self) -> float:
        return max(self.closed, float(self.open.bound.max(initial=-np.inf)))

    def refine(self, level: float) -> bool:
        """Halve the cones with the highest bounds, and close those below ``level``. False at a dead end."""
        if not 0 < 2 * self.open.half.size + 3 * len(self.open) < MOST_FLOATS:
            return False
        batch = max(1, PAIRS_AT_ONCE // len(self.zeta))
        order = np.argsort(-self.open.bound)
        highest, rest = (self.open[part] for part in np.split(order, [max(batch, 8, len(order) // 4)]))
        self._seek_flat(highest[np.isinf(highest.far)][:1], level)
        splittable = highest.can_split
        self._close(highest[~splittable])
        halves, before = highest[splittable].halves(), self.found
        for start in range(0, len(halves), batch):
            if time.monotonic() < self.deadline:
                cones = halves[start : start + batch]
                np.fmin(cones.bound, self._bounds(cones), out=cones.bound)
        if self.climb and self.found > before:
            self.offer(*self.climb(self.step))
        cones = Cones.joined(rest, halves)
        self._close(cones[cones.bound < level])
        self.open = cones[cones.bound >= level]
        return True

    def offer(self, value: float, step: Array) -> None:
        """Keep this δ if its T is the largest so far."""
        if value > self.found and np.isfinite(step).all():
            self.found, self.step = value, step

    def _close(self, cones: Cones) -> None:
        self.closed = float(cones.bound.max(initial=self.closed))

    def _ranges(self, cones: Cones, block: slice = slice(None)) -> tuple[Array, Array]:
        """For each cone and row, an interval that holds the row's ζ."""
        middle, half = cones.centre @ self.Z[block].T, cones.half @ self.sizes[block].T + self.blur[block]
        least, most, near, far = middle - half, middle + half, cones.near[:, None], cones.far[:, None]
        return (
            self.zeta[block] - self.error[block] + np.where(least < 0, far, near) * least,
            self.zeta[block] + self.error[block] + np.where(most > 0, far, near) * most,
        )

    def _bounds(self, cones: Cones) -> Array:
        """The least of three kinds of bound on T in each cone: by ceilings, by each flat, and by lines."""
        n, points = len(self.zeta), cones.points
        blocks = [self._sums(cones, points, slice(i, i + PAIRS_AT_ONCE)) for i in range(0, n, PAIRS_AT_ONCE)]
        values, ceilings, height, gradient, error = (np.sum(parts, axis=0) for parts in zip(*blocks, strict=True))
        self.offer(float(values.max()), self.W @ points[values.argmax()])
        self.regions += len(cones)

        flats = np.array([0.0, *(flat.upper for flat in self.flats.values())])
        by_ceilings = (ceilings + flats).min(axis=1) + 2 * summing_error(n) * n

        # Σ slope_i·(ζ_i − m_i) is gradient·(v − point), and a linear function is largest at a corner.
        climb = (gradient * cones.centre + np.abs(gradient) * cones.half).sum(axis=1)
        rise = np.where(climb > 0, cones.far, cones.near) * climb - (gradient * points).sum(axis=1)
        by_lines = height + rise + 2 * error
        return np.where(np.isfinite(by_lines), np.minimum(by_lines, by_ceilings), by_ceilings)

    def _sums(self, cones: Cones, points: Array, block: slice) -> tuple[Array, Array, Array, Array, Array]:
        """Over a block of rows: T; the ceilings, of all and outside each flat; the lines' height, gradient, error."""
        Z, (lo, hi) = self.Z[block], self._ranges(cones, block)
        lines = lines_above(self.rows.take(block), lo, self.zeta[block] + points @ Z.T, hi)
        counted = np.array([np.ones(len(Z)), *(~flat.rows[block] for flat in self.flats.values())])
        relative, steepness = summing_error(len(self.zeta)), np.abs(lines.slope)
        error = (
            steepness @ self.error[block]
            + 2 * cones.far * (steepness @ (self.blur[block] + relative * self.length[block]))
            + relative * np.abs(lines.height).sum(axis=1)
        )
        return lines.value.sum(axis=1), lines.ceiling @ counted.T, lines.height.sum(axis=1), lines.slope @ Z, error

    def _seek_flat(self, cone: Cones, level: float) -> None:
        """If the rows that this unbounded cone leaves free lie in a flat, bound that flat's part of T."""
        lo, hi = (end.ravel() for end in self._ranges(cone))
        free, d = np.isinf(lo) & np.isinf(hi), len(self.W)
        if free.sum() < d:
            return
        _, spread, axes = np.linalg.svd(self.Z[free] / self.length[free, None], full_matrices=False)
        still = axes[spread < 1e-9 * spread[0]]
        inside = np.abs(self.Z @ still.T).sum(axis=1) <= 1e-7 * self.length
        if inside.all() or not inside.any():
            return
        # Floats chose the rows, and any choice is sound. The columns must span exactly.
        if (key := inside.tobytes()) not in self.flats:
            self.flats[key] = Flat(inside, independent_columns(self.X[inside]))
        flat = self.flats[key]
        others = float(np.tanh(self.rows.range(lo, hi)[1])[~inside].sum())
        target = level - max(others, 0.0) - 1e-6
        if 0 < len(flat.columns) < d and flat.found < target < flat.upper:
            X = self.X[inside][:, flat.columns]
            search = LinearSearch(self.rows.take(inside), X, self.zeta[inside], self.error[inside], self.deadline)
            while search.found < target <= search.upper and time.monotonic() < self.deadline and search.refine(target):
                pass
            # A search that gave up is not repeated for the same target.
            flat.found = search.found if search.upper < target else max(search.found, target)
            flat.upper = min(flat.upper, search.upper)
            self.regions += search.regions


def _whitening(X: Array) -> Array:
    """An invertible W for which the columns of XW are nearly orthogonal, with entries of about 1."""
    n, d = X.shape
    R = np.linalg.qr(X, mode="r") / np.sqrt(n)
    if R.diagonal().all():
        W = np.triu(np.linalg.inv(R))
        if W.diagonal().all() and (np.abs(W) < 1e100).all():
            return W
    return np.eye(d)
