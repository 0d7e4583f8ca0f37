"""How far each row's covariates lie from the bulk, in a way that a cluster of such rows cannot mask."""

from dataclasses import dataclass

import numpy as np

from estimator.models import Array, Sample

REMOTE = 2.5
"""A row is remote beyond this many robust standard deviations."""
_MOST_DIRECTIONS = 4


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
    # A cluster widens only its own side, so the spread is the distance to the nearer quartile, unless that is tied.
    middle = (ordered[:, (n - 1) // 2] + ordered[:, n // 2]) / 2
    below, above = middle - ordered[:, n // 4], ordered[:, n - 1 - n // 4] - middle
    spread = np.maximum(np.maximum(np.minimum(below, above), (below + above) / 4) / 0.6745, 1e-3)[:, None]
    return Bulk((directions / spread) @ basis, middle[:, None] / spread)
