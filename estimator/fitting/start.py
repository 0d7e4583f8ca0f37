"""Rough fits that neither outlying responses nor remote covariates can capture."""

import numpy as np

from estimator.fitting.newton import ascend, least_squares
from estimator.fitting.screening import median_dispersion
from estimator.models import Array, Sample, t_terms

_REMOTE_WEIGHT = 0.02
_LAD_STEPS = 40
_SUBSETS = 64
_FINALISTS = 4


def leverage_weights(remoteness: Array) -> Array:
    """Remote rows are all but ignored. What weight they keep lets them settle a coefficient that no other row does."""
    return np.where(remoteness > 1, _REMOTE_WEIGHT, 1.0) / np.maximum(remoteness / 2, 1) ** 2


def quick_start(sample: Sample, weights: Array, steps: int = 1) -> Array:
    """Steps from least squares towards least absolute deviations, which heeds the majority in every factor level."""
    beta = least_squares(sample, weights)
    for _ in range(0 if sample.binary else steps):
        distance = np.abs(sample.guess - beta @ sample.Z)
        typical = np.partition(distance, sample.n // 2)[sample.n // 2] + 1e-6 * distance.mean() + 1e-100
        previous, beta = beta, least_squares(sample, weights / (distance + 0.03 * typical))
        if steps > 1 and np.abs((beta - previous) @ sample.Z).max() < 0.2 * typical:
            break
    return beta


def robust_starts(sample: Sample, weights: Array, rng: np.random.Generator) -> Array:
    """The distinct fits that come locally closest, in T, to the saturated fit; the closest first.

    They minimise Σ w_i tanh(d_i/4φ) over the half-deviances d_i, so no row can cost more than its weight.
    The scale φ is a third of their least median dispersion, since outliers inflate that.
    Last comes a start that ignores leverage.
    """
    betas = quick_start(sample, weights, _LAD_STEPS)[None]
    if sample.binary:
        return ascend(sample, sample.least_loss, betas, weights=weights, tolerance=0.1, steps=6)[1]
    betas = np.vstack([betas, _concentrated_subsets(sample, weights, rng)])
    dispersion = np.inf
    for _ in range(12):
        loss = sample.loss(betas)
        least = min(median_dispersion(d, sample.p) for d in loss - sample.least_loss)
        previous, dispersion = dispersion, max(1.0, least / 3)
        if dispersion > 0.7 * previous:
            break
        if len(betas) > _FINALISTS:
            closeness = t_terms(sample.least_loss, loss[1:], dispersion) @ weights
            betas = betas[[0, *1 + np.argsort(-closeness, kind="stable")[: _FINALISTS - 1]]]
        values, betas = ascend(
            sample, sample.least_loss, betas, weights=weights, dispersion=dispersion, tolerance=0.02, steps=10
        )
    order = np.argsort(-values, kind="stable")
    distinct = order[np.diff(values[order], prepend=np.inf) < -0.2][:2]
    return np.vstack([betas[distinct], quick_start(sample, np.ones(sample.n), _LAD_STEPS)])


def subset_fits(sample: Sample, count: int, rng: np.random.Generator, weights: Array | float = 1.0) -> Array:
    """Fits through as many random rows as there are coefficients, or one more."""
    draws = rng.random((count, sample.n))[:, sample.rank] / weights
    sizes = np.minimum(sample.p + np.arange(count) % 2, sample.n)
    chosen = draws <= np.sort(draws, axis=1)[np.arange(count), sizes - 1, None]
    return least_squares(sample, chosen + 1e-4 / sample.n * weights)


def _concentrated_subsets(sample: Sample, weights: Array, rng: np.random.Generator) -> Array:
    """Subset fits, each refitted twice to the half of the rows that it suits best."""
    betas = subset_fits(sample, min(_SUBSETS, max(6, 500_000 // (sample.n * sample.p))), rng, weights)
    half = min((sample.n + sample.p) // 2, sample.n - 1)
    for _ in range(2):
        distance = np.abs(sample.guess - betas @ sample.Z)
        best = distance <= np.partition(distance, half, axis=1)[:, half, None] * (1 + 1e-6)
        betas = least_squares(sample, (best + 1e-4 / sample.n) * weights)
    return betas
