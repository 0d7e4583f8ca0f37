"""A rough fit that neither outlying responses nor remote covariates can capture."""

import numpy as np

from estimator.fitting.newton import ascend, least_squares
from estimator.fitting.screening import median_dispersion
from estimator.models import Array, Sample

_REMOTE_WEIGHT = 0.02


def robust_start(sample: Sample, remoteness: Array) -> Array:
    """The β that comes closest, in T, to the saturated fit, with remote rows all but ignored.

    That is, β minimises Σ w_i tanh(d_i/4φ) over the half-deviances d_i, so no row can cost more than w_i.
    """
    weights = np.where(remoteness > 1, _REMOTE_WEIGHT / np.maximum(remoteness, 1) ** 2, 1.0)
    beta = least_squares(sample, weights)
    if sample.likelihood.family == "bernoulli":
        return ascend(sample, sample.least_loss, beta, weights=weights, tolerance=0.1, steps=6)[1][0]
    for _ in range(5):  # towards least absolute deviations, which heeds the majority in every level of a factor
        distance = np.abs(sample.guess - beta @ sample.Z)
        beta = least_squares(sample, weights / (distance + (0.02 * distance.sum() / sample.n + 1e-100)))
    dispersion = np.inf
    for _ in range(12):
        previous, dispersion = dispersion, median_dispersion(sample.loss(beta) - sample.least_loss, sample.p)
        if dispersion > 0.7 * previous:
            break
        beta = ascend(sample, sample.least_loss, beta, weights=weights, dispersion=dispersion, tolerance=0.1, steps=8)
        beta = beta[1][0]
        if dispersion < 1.5:
            break
    return beta
