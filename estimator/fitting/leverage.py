"""How far each row's covariates lie from the bulk, in a way that a cluster of such rows cannot mask."""

from dataclasses import dataclass

import numpy as np

from estimator.models import Array, Sample

REMOTE = 2.5
"""A row is remote beyond this many robust standard deviations."""
_MOST_DIRECTIONS = 6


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
    skewed = axes
    for _ in range(3):  # the power method for the third moments
        skewed = np.square(skewed @ W) @ W.T
        skewed /= np.sqrt((skewed * skewed).sum(axis=1, keepdims=True)) + 1e-6
    directions = np.concatenate([axes, skewed])
    along = directions @ W
    middle = _medians(along)
    spread = np.maximum(1.4826 * _medians(np.abs(along - middle)), 1e-3)
    return Bulk((directions / spread) @ basis, middle / spread)


def _medians(rows: Array) -> Array:
    ordered, n = np.sort(rows, axis=1), rows.shape[1]
    return (ordered[:, (n - 1) // 2, None] + ordered[:, n // 2, None]) / 2
