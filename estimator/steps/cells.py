"""Observations grouped by cell."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from estimator.models import Array, Data, Likelihood
from estimator.models.distributions import Trials
from estimator.models.floats import Jet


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


def pooled(likelihood: Likelihood, data: Data) -> Cells:
    """One cell, with each row an atom."""
    return Cells(likelihood, np.array([len(data.y)]), data.y, None, data.offset, data.trials)


def tally(rows: Cells, label: Array) -> tuple[Cells, Array]:
    """The pooled rows, with equal counts of equal label merged into one atom, and the atoms' labels.

    For counts, the cost of a search then no longer grows with n. Other data are left as they are.
    """
    y, base = rows.y, rows.y.max() + 1
    alike = rows.offset is None and not isinstance(rows.trials, np.ndarray)
    if not (alike and y.min() >= 0 and base < 2**53 / (label.max() + 1) and (y == np.floor(y)).all()):
        return rows, label
    keys, count = np.unique(label * base + y, return_counts=True)
    atoms = Cells(rows.likelihood, np.array([len(keys)]), keys % base, count, None, rows.trials)
    return atoms, (keys // base).astype(np.intp)


def group(atoms: Cells, cell: Array) -> tuple[Cells, Array, Array]:
    """The pooled atoms grouped by their cell numbers, the numbers that occur, and where each atom was before."""
    order = np.argsort(atoms.guess)
    order = order[np.argsort(cell.astype(np.min_scalar_type(cell.max()))[order], kind="stable")]
    sizes = np.bincount(cell)
    occupied = np.flatnonzero(sizes)
    return atoms.of_atoms(order, sizes[occupied]), occupied, order
