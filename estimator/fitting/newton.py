"""Newton's method, for the likelihood and for T."""

import numpy as np

from estimator.models import Array, Sample, t_terms

_MOST_STEPS = 200
_BATCH = 60_000
"""Starts are advanced together while their predictors hold at most this many numbers."""


def ridged(matrix: Array) -> Array:
    """A positive semidefinite matrix (or a stack of them), made invertible in place by the least visible change."""
    diagonal = np.einsum("...ii->...i", matrix)
    diagonal += 1e-15 * diagonal.sum(axis=-1, keepdims=True) + 1e-40
    return matrix


def least_squares(sample: Sample, weights: Array) -> Array:
    """The weighted linear regression of each row's own best predictor. The weights have shape (..., n)."""
    return np.linalg.solve(ridged(sample.gram(weights)), ((weights * sample.guess) @ sample.Z.T)[..., None])[..., 0]


def mle(sample: Sample, weights: Array | None = None, start: Array | None = None) -> Array:
    """The β of greatest weighted likelihood. Where the supremum is at infinity, a finite β within about 10⁻⁵ of it."""
    return counted_mle(sample, weights, start)[0]


def counted_mle(sample: Sample, weights: Array | None = None, start: Array | None = None) -> tuple[Array, int]:
    """`mle`, with its number of Newton steps."""
    weights = np.ones(sample.n) if weights is None else weights.astype(float, copy=False)
    beta = _first_guess(sample, weights) if start is None else start
    loss, slope, curvature = sample.derivatives(beta)
    total, rounding = loss @ weights, 1e-14 * (np.abs(loss) @ weights)
    for steps in range(1, _MOST_STEPS + 1):
        gradient = sample.Z @ (slope * weights)
        step = np.linalg.solve(ridged(sample.gram(curvature * weights)), gradient)
        if step @ gradient < 1e-5 + 1e-20 * abs(total):
            return beta - step, steps
        for _ in range(_MOST_STEPS):
            loss, slope, curvature = sample.derivatives(beta - step)
            if (reached := loss @ weights) <= total + rounding:
                break
            step = step / 4
        else:
            break
        beta, total, rounding = beta - step, reached, 1e-14 * (np.abs(loss) @ weights)
    return beta, steps


def _first_guess(sample: Sample, weights: Array) -> Array:
    """The better of two regressions: one weighs the rows by their information, and the other, alike."""
    eta = sample.guess if sample.offset is None else sample.guess + sample.offset
    guesses = least_squares(sample, np.stack([weights * sample.likelihood.information(eta, sample.trials), weights]))
    return guesses[np.argmin(sample.loss(guesses) @ weights)]


def ascend(
    sample: Sample,
    reference_loss: Array,
    starts: Array,
    *,
    steps: int = 60,
    tolerance: float = 1e-6,
    weights: Array | None = None,
    dispersion: float = 1.0,
) -> tuple[Array, Array]:
    """Climb β ↦ T(reference, β) from each row of `starts`. Returns the values reached, and where.

    The reference is given by its rows' losses, so it may lie in another model. `weights` multiply the terms of T,
    and `dispersion` divides the losses. A climb ends when its next step promises less than `tolerance`.
    """
    betas = np.array(starts, dtype=float, ndmin=2)
    values = np.empty(len(betas))
    size = max(1, _BATCH // sample.n)

    def survey(at: Array) -> tuple[Array, Array, Array]:
        """T, Newton's step with the Hessian's eigenvalues made negative, and T's derivative along that step."""
        loss, slope, curvature = sample.derivatives(at)
        terms = t_terms(reference_loss, loss, dispersion)
        bend = 1 - terms * terms
        if weights is not None:
            bend *= weights
        pull = bend * slope
        hessian = sample.gram(bend * curvature + pull * terms * slope * (0.5 / dispersion))
        eigenvalues, axes = np.linalg.eigh(hessian)
        eigenvalues = np.abs(eigenvalues)
        gradient = (pull @ sample.Z.T)[:, None] @ axes
        move = gradient / (eigenvalues + (1e-15 * eigenvalues[:, -1:] + 1e-12))[:, None]
        value = terms.sum(axis=1) if weights is None else terms @ weights
        return value, -(move @ axes.mT)[:, 0], (move @ gradient.mT)[:, 0, 0] / (4 * dispersion)

    for first in range(0, len(betas), size):
        beta = betas[first : first + size]
        active = np.arange(first, first + len(beta))
        value, step, promise = survey(beta)
        reach = np.ones(len(beta))
        for remaining in range(steps, -1, -1):
            # A step that promises far more than T can give is too long.
            length = np.minimum(reach, sample.n / (promise + 1e-300))
            going = length * promise > (tolerance if remaining else np.inf)
            if not going.all():
                values[active], betas[active] = value, beta
                if not going.any():
                    break
                active, beta, value, step, promise, length = (
                    a[going] for a in (active, beta, value, step, promise, length)
                )
            trial = beta + length[:, None] * step
            new_value, new_step, new_promise = survey(trial)
            better = new_value > value
            if better.all():
                beta, value, step, promise, reach = trial, new_value, new_step, new_promise, np.minimum(1, 4 * length)
            else:
                beta, step = np.where(better[:, None], trial, beta), np.where(better[:, None], new_step, step)
                value, promise = np.maximum(value, new_value), np.where(better, new_promise, promise)
                reach = np.where(better, np.minimum(1, 4 * length), length / 4)
    return values, betas
