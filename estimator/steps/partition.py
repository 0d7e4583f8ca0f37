"""The cells on which a step function is constant."""

from dataclasses import dataclass
from math import prod
from numbers import Integral
from typing import Any

import numpy as np

from estimator.models import Array
from rhotheory.errors import InputError

MOST_CELLS = 10**7


@dataclass(frozen=True)
class Partition:
    """A grid of cells, numbered in row-major order.

    A cell holds its lower edge. The outer cells reach to infinity, so that every point has one.
    """

    edges: tuple[Array, ...]
    """For each covariate, the increasing edges of its cells, both ends included."""
    equal: bool

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(edges) - 1 for edges in self.edges)

    @property
    def size(self) -> int:
        return prod(self.shape)

    def locate(self, X: Array) -> Array:
        """The number of each row's cell."""
        cell = np.zeros(len(X), dtype=np.intp)
        for x, edges, count in zip(X.T, self.edges, self.shape, strict=True):
            if self.equal:
                position = (x - edges[0]) * (count / (edges[-1] - edges[0]))
            else:
                position = np.searchsorted(edges, x, side="right") - 1
            cell = cell * count + np.clip(position, 0, count - 1).astype(np.intp)
        return cell

    def nearest(self, occupied: Array) -> Array:
        """For every cell, the position in `occupied` (increasing cell numbers) of the nearest of those cells."""
        position = np.full(self.size, -1)
        position[occupied] = np.arange(len(occupied))
        if len(occupied) == self.size:
            return position
        from scipy.ndimage import distance_transform_edt

        grid = position.reshape(self.shape)
        return grid[tuple(distance_transform_edt(grid < 0, return_distances=False, return_indices=True))].ravel()


def partition(cells: Any, X: Array) -> Partition:
    """The partition named by a number of equal cells along each covariate, or by the break points of one covariate.

    Equal cells divide the paper's [0, 1] if the data lie in it and span half of it, and the data's range otherwise.
    Break points that enclose the data are all the edges. Otherwise they are the inner ones.
    """
    if X.shape[1] == 0:
        raise InputError("A step function needs a covariate.")
    if isinstance(cells, Integral) and not isinstance(cells, bool):
        count, d = int(cells), X.shape[1]
        if count < 1:
            raise InputError(f"The number of cells must be 1 or more, not {count}.")
        if count**d > MOST_CELLS:
            raise InputError(f"{count} cells along each of {d} covariates pass the limit of {MOST_CELLS:,} in all.")
        return Partition(tuple(np.linspace(*_interval(x), count + 1) for x in X.T), equal=True)
    breaks = np.asarray(cells)
    if breaks.ndim != 1 or breaks.dtype.kind not in "fiu" or len(breaks) == 0:
        raise InputError(f"cells must be a whole number or a list of break points, not {cells!r}.")
    breaks = breaks.astype(float)
    if np.isnan(breaks).any() or not (breaks[1:] > breaks[:-1]).all():
        raise InputError("The break points must increase strictly.")
    if X.shape[1] != 1:
        raise InputError(f"Break points divide one covariate, but X has {X.shape[1]} columns.")
    if len(breaks) == 1 or X.min() < breaks[0] or X.max() > breaks[-1]:
        breaks = np.concatenate([[-np.inf], breaks, [np.inf]])
    return Partition((breaks,), equal=False)


def _interval(x: Array) -> tuple[float, float]:
    low, high = float(x.min()), float(x.max())
    if low >= 0 and high <= 1 and high - low >= 0.5:
        return 0.0, 1.0
    return (low, high) if low < high else (low, low + max(1.0, abs(low)))
