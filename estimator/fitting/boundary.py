"""Fits whose best coefficients are infinite: separated classes, or a group of counts that are all zero."""

import numpy as np

from estimator.models import Array, Sample

_FITTED = 1e-4
"""Below this half-deviance, a response at the edge of the support is fitted as well as it can be."""


def free_directions(sample: Sample, beta: Array, kept: Array | bool = True) -> Array:
    """Orthonormal rows spanning the directions that only perfectly fitted edge responses constrain. Usually none."""
    edge = sample.likelihood.edge(sample.y, sample.trials) != 0
    if edge.any():
        edge &= sample.loss(beta) - sample.least_loss < _FITTED
    if not edge.any():
        return np.zeros((0, sample.p))
    eigenvalues, axes = np.linalg.eigh(sample.gram(1.0 * (kept & ~edge)))
    return axes.T[eigenvalues <= 1e-13 * max(sample.n, eigenvalues[-1])]
