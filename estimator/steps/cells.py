"""Observations grouped by cell, and a Newton iteration that runs in all cells at once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from estimator.models import Array, Data, Likelihood
from estimator.models.distributions import Trials
from estimator.models.floats import Jet

_MOST_STEPS = 200


@dataclass
class Cells:
    """The occupied cells, each a run of consecutive *atoms*. An atom stands for `count` equal observations.

    A step function is an array η with one predictor for each of these cells.
    """

    likelihood: Likelihood
    sizes: Array
    """The number of atoms in each cell."""
    y: Array
    count: Array | None = None
    offset: Array | None = None
    trials: Trials = 1.0

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def starts(self) -> Array:
        return np.cumsum(self.sizes) - self.sizes

    @cached_property
    def n(self) -> int:
        return len(self.y) if self.count is None else int(self.count.sum())

    def by_row(self, values: Array, among: Array | slice = slice(None)) -> Array:
        """The values of these atoms, each as often as it was observed."""
        return values[among] if self.count is None else np.repeat(values[among], self.count[among])

    def total(self, values: Array) -> Array:
        """The sum over each cell's observations, of values given by atom."""
        return np.add.reduceat(values if self.count is None else values * self.count, self.starts)

    def largest(self, values: Array) -> Array:
        return np.maximum.reduceat(values, self.starts)

    def predictor(self, eta: Array) -> Array:
        by_atom = np.repeat(eta, self.sizes)
        return by_atom if self.offset is None else by_atom + self.offset

    def loss(self, eta: Array) -> Array:
        return self.likelihood.loss(self.y, self.predictor(eta), self.trials)

    def derivatives(self, eta: Array) -> Jet:
        return self.likelihood.derivatives(self.y, self.predictor(eta), self.trials)

    @cached_property
    def least_loss(self) -> Array:
        return self.likelihood.distribution.least_loss(self.y, self.trials)

    @cached_property
    def guess(self) -> Array:
        """For each atom, a finite value of its cell that suits it."""
        guess = self.likelihood.guess(self.y, self.trials)
        return guess if self.offset is None else guess - self.offset

    @cached_property
    def median(self) -> Array:
        """The median of each cell's guesses, by which its atoms are sorted."""
        if self.count is None:
            return self.guess[self.starts + (self.sizes - 1) // 2]
        running = np.cumsum(self.count)
        middle = running[self.starts] - self.count[self.starts] + np.add.reduceat(self.count, self.starts) / 2
        return self.guess[np.searchsorted(running, middle)]

    @cached_property
    def unit(self) -> Array:
        """In each cell, the change of η that one typical observation can detect: the scale of every search."""
        return self.largest(self.likelihood.information(self.predictor(self.median), self.trials)) ** -0.5

    def take(self, cells: Array) -> tuple["Cells", Array | slice]:
        """These cells, given by positions that may repeat, and the positions of their atoms."""
        if len(cells) == len(self) and (cells == np.arange(len(self))).all():
            return self, slice(None)
        sizes = self.sizes[cells]
        atoms = np.arange(sizes.sum()) + np.repeat(self.starts[cells] - (np.cumsum(sizes) - sizes), sizes)
        return self.of_atoms(atoms, sizes), atoms

    def keep(self, kept: Array) -> "Cells":
        """The same cells with only the atoms marked, of which each must have one."""
        return self.of_atoms(np.flatnonzero(kept), np.add.reduceat(kept, self.starts, dtype=np.intp))

    def of_atoms(self, atoms: Array, sizes: Array) -> "Cells":
        count, offset = (None if values is None else values[atoms] for values in (self.count, self.offset))
        trials = self.trials[atoms] if isinstance(self.trials, np.ndarray) else self.trials
        return Cells(self.likelihood, sizes, self.y[atoms], count, offset, trials)


@dataclass(frozen=True)
class Grouping:
    """The rows of a data set as atoms."""

    cells: Cells
    occupied: Array
    """The number in the partition of each cell."""
    marked: Callable[[Array], Array]
    """Takes a mark for each atom to a mark for each row."""


def sort_rows(rows: Cells, cell: Array) -> tuple[Cells, Array, Array]:
    """`rows`, all in one cell, regrouped by these cell numbers; the occupied numbers; and the row of each atom."""
    order = np.argsort(rows.guess)
    order = order[np.argsort(cell.astype(np.min_scalar_type(cell.max()))[order], kind="stable")]
    sizes = np.bincount(cell)
    occupied = np.flatnonzero(sizes)
    return rows.of_atoms(order, sizes[occupied]), occupied, order


def group(likelihood: Likelihood, data: Data, cell: Array) -> Grouping:
    """Equal counts in a cell become one atom, so that for them the cost of a search does not grow with n."""
    y, base = data.y, data.y.max() + 1
    alike = data.offset is None and not isinstance(data.trials, np.ndarray)
    if alike and y.min() >= 0 and base * (cell.max() + 1) < 2**53 and (y == np.floor(y)).all():
        key = cell * base + y
        keys, count = np.unique(key, return_counts=True)
        rows = Cells(likelihood, np.array([len(keys)]), keys % base, count, None, data.trials)
        cells, occupied, order = sort_rows(rows, (keys // base).astype(np.intp))
        return Grouping(cells, occupied, lambda marks: np.isin(key, keys[order[marks]]))
    cells, occupied, order = sort_rows(Cells(likelihood, np.array([len(y)]), y, None, data.offset, data.trials), cell)
    return Grouping(cells, occupied, lambda marks: np.bincount(order[marks], minlength=len(y)) > 0)


def find_roots(
    newton: Callable[[Array, Array], tuple[Array, Array, Array]], x: Array, radius: Array, bracketed: bool = False
) -> Array:
    """For many functions of one variable together, a point where each crosses zero upwards.

    `newton(which, x)` gives the values and slopes of the functions numbered `which`, and marks those that are done.
    A step is at most `radius`, which doubles each time, and bisection takes over when a step leaves the bracket.
    With `bracketed`, the bracket starts as x ± radius.
    """
    x, which = x.copy(), np.arange(len(x))
    low, high = (x - radius, x + radius) if bracketed else (np.full_like(x, -np.inf), np.full_like(x, np.inf))
    last = np.full_like(x, np.inf)
    for _ in range(_MOST_STEPS):
        here = x[which]
        value, slope, done = newton(which, here)
        low, high = np.where(value < 0, here, low), np.where(value < 0, high, here)
        with np.errstate(all="ignore"):
            step = np.where(slope > 0, np.clip(-value / slope, -radius, radius), -np.sign(value) * radius)
            # Far from its root Newton's method can creep, by steps that hardly shrink.
            creeping = np.abs(step) > 0.7 * last
            closed = np.isfinite(high - low)
            moved = here + np.where(creeping & ~closed, np.copysign(radius, step), step)
            moved = np.where(closed & (creeping | (moved <= low) | (moved >= high)), (low + high) / 2, moved)
        going = ~done & (moved != here)
        if not going.any():
            break
        which, low, high, radius, last = (a[going] for a in (which, low, high, 2 * radius, np.abs(moved - here)))
        x[which] = moved[going]
    return x
