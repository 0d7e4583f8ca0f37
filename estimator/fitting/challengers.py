"""The search for υ(θ) = sup T(θ, θ′). What it finds is a lower bound."""

from dataclasses import dataclass

import numpy as np

from estimator.fitting.newton import ascend, ridged
from estimator.fitting.refit import Refit
from estimator.fitting.start import subset_fits
from estimator.models import Array, Sample, t_statistic

_MOST_WORK = 10**9
"""Restarts are cut down so that one Newton step from each takes about this many multiplications in all."""


@dataclass(frozen=True)
class Challenge:
    """The local maxima of T(θ, ·) that a search reached, the highest first."""

    values: Array
    betas: Array

    @property
    def value(self) -> float:
        return float(self.values[0])

    @property
    def beta(self) -> Array:
        return self.betas[0]


def climb(sample: Sample, beta: Array, starts: Array, steps: int = 60, tolerance: float = 1e-6) -> Challenge:
    """Climb T(β, ·) from each start. β itself, where T is 0, is always a candidate."""
    values, betas = ascend(sample, sample.loss(beta), starts, steps=steps, tolerance=tolerance)
    values, betas = np.append(values, 0.0), np.vstack([betas, beta])
    order = np.argsort(-values, kind="stable")
    return Challenge(values[order], betas[order])


def challenge_refit(refit: Refit) -> Challenge:
    """The local maximum that the discounted rows make. With none, the refit is the MLE: a local maximum at 0."""
    residuals, kept, beta = refit.residuals, refit.kept, refit.beta
    if kept.all():
        return Challenge(np.zeros(1), beta[None])
    sample, slope = residuals.sample, residuals.slope[~kept]
    # A gross outlier gives T all that it can after a short step, so only the side that it lies on matters.
    pull = sample.Z[:, ~kept] @ np.sign(slope)
    direction = np.linalg.solve(ridged(sample.gram(residuals.curvature * kept)), -pull)
    typical = np.sort(np.abs(slope * (direction @ sample.Z)[~kept]))[len(slope) // 2] + 1e-20
    starts = beta + direction * np.array([[3.0], [6.0], [12.0]]) / typical
    best = starts[np.argmax([t_statistic(residuals.loss, sample.loss(start)) for start in starts])]
    values, betas = ascend(sample, residuals.loss, best, tolerance=0.02 + 1e-4 * len(slope))
    return Challenge(values, betas) if values[0] > 0 else Challenge(np.zeros(1), beta[None])


def search_upsilon(
    sample: Sample,
    beta: Array,
    rng: np.random.Generator | None = None,
    *,
    restarts: int = 600,
    hints: Array | None = None,
    tolerance: float = 1e-6,
) -> Challenge:
    """Climb from the hints (or else from β) and from scattered starts, dropping low climbers on the way."""
    rng = rng or np.random.default_rng(0)
    pilot = sample.thinned(rng)
    restarts = min(restarts, max(6, _MOST_WORK // (pilot.p**2 * (pilot.n + 20 * pilot.p))))
    starts = scattered_starts(pilot, beta, restarts, rng)
    for steps in (3, 5, 10) if restarts > 30 else (2,):
        found = climb(pilot, beta, starts, steps, 1e-2)
        distinct = np.diff(found.values, prepend=np.inf) < -1e-3
        starts = found.betas[distinct][: max(2, len(starts) // 3)]
    return climb(sample, beta, np.vstack([beta, starts] if hints is None else [hints, starts]), 200, tolerance)


def scattered_starts(sample: Sample, beta: Array, count: int, rng: np.random.Generator) -> Array:
    """Starts of three kinds, drawn so that neither the order of the rows nor the coordinates matter."""
    eta = beta @ sample.Z
    each = max(1, count // 3)

    # Random steps from β, from a fraction of a standard error to far beyond the data.
    information = np.minimum(sample.information(beta), 1e100)
    information = np.minimum(information, 1e4 * information.mean()) + 1e-3 * information.mean() + 1e-12
    covariance = np.linalg.inv(ridged(sample.gram(information)))
    noise = (rng.standard_normal((each, sample.n))[:, sample.rank] * np.sqrt(information)) @ sample.Z.T @ covariance
    around = beta + noise * np.exp(rng.uniform(np.log(0.3), np.log(30), (each, 1)))

    # The cheapest steps from β towards each of the rows that it fits worst.
    worst = np.argsort(sample.least_loss - sample.loss(beta))[: (each + 1) // 2]
    Z = sample.Z[:, worst].T
    cheapest = Z @ covariance
    towards = cheapest * ((sample.guess - eta)[worst] / ((cheapest * Z).sum(axis=1) + 1e-300))[:, None]
    return np.vstack([subset_fits(sample, each, rng), around, beta + towards, beta + towards / 8])
