"""How far each row's covariates lie from the bulk, in a way that a cluster of such rows cannot mask."""

from dataclasses import dataclass

import numpy as np

from estimator.models import Array, Sample

REMOTE = 2.6
"""A row is remote beyond this many robust standard deviations."""
_MOST_DIRECTIONS = 4
_QUARTILES = np.array([1, 2])


@dataclass(frozen=True)
class Bulk:
    """The median and the spread of the rows along a few directions."""

    directions: Array
    """Each is divided by the spread along it."""
    middle: Array

    def remoteness(self, Z: Array) -> Array:
        """Each row's greatest distance from the median, over the directions, in units of `REMOTE`."""
        farthest = np.zeros(Z.shape[1])
        for start in range(0, Z.shape[1], 8192):
            block = self.directions @ Z[:, start : start + 8192] - self.middle
            farthest[start : start + 8192] = np.abs(block).max(axis=0, initial=0.0)
        return farthest / REMOTE


def find_bulk(sample: Sample) -> Bulk:
    """Look along the directions of extreme kurtosis and skewness, which is where a cluster or a stray row shows."""
    basis = np.eye(sample.p)[int((sample.Z[0] == 1).all()) :] if sample.measured is None else sample.measured
    if len(basis) == 0:
        return Bulk(basis, np.zeros((0, 1)))
    W = basis @ sample.Z
    axes = np.linalg.eigh((W * (W * W).sum(axis=0)) @ W.T)[1].T
    if len(axes) > _MOST_DIRECTIONS:
        axes = axes[np.arange(_MOST_DIRECTIONS) - _MOST_DIRECTIONS + 2]  # the two flattest and the most peaked
    # Projection pursuit by fixed-point steps: on the fourth cumulant for one copy of the axes, the third for the other.
    k, directions = len(axes), np.concatenate([axes, axes])
    for _ in range(3):
        along = directions @ W
        powers = along * along
        powers[:k] = (powers[:k] - 3) * along[:k]
        directions = powers @ W.T
        directions /= np.sqrt((directions * directions).sum(axis=1, keepdims=True)) + 1e-6
    ordered, n = np.sort(directions @ W, axis=1), sample.n
    middle, spread = _middle_and_spread(ordered, 0, n)
    # A large cluster shifts and widens these, so take them again without the outer rows.
    low, high = (ordered < middle - 2.1 * spread).sum(axis=1), (ordered <= middle + 2.1 * spread).sum(axis=1)
    middle, spread = _middle_and_spread(ordered, low[:, None], high[:, None])
    bulk = Bulk((directions / spread) @ basis, middle / spread)
    if not sample.few_rows:
        return bulk
    # Among few rows some direction sets nearly any of them apart, but the bulk must be the majority.
    excess = max(1.0, (1 + 1e-6) * np.partition(bulk.remoteness(sample.Z), 3 * n // 5)[3 * n // 5])
    return Bulk(bulk.directions / excess, bulk.middle / excess)


def _middle_and_spread(ordered: Array, low: Array | int, high: Array | int) -> tuple[Array, Array]:
    """Of the entries low:high in each sorted row. A cluster widens only its side, so the nearer quartile counts."""
    ranks = (high - low) * _QUARTILES // 4
    rows = np.arange(len(ordered))[:, None]
    from_below, from_above = ordered[rows, low + ranks], ordered[rows, high - 1 - ranks]
    middle = (from_below[:, 1:] + from_above[:, 1:]) / 2
    below, above = middle - from_below[:, :1], from_above[:, :1] - middle
    return middle, np.maximum(np.maximum(np.minimum(below, above), (below + above) / 4) / 0.6745, 1e-3)
