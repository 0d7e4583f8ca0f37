"""Least absolute deviations from a smooth function of the linear predictor."""

from collections.abc import Callable

import numpy as np

from estimator.models import Array, Sample
from estimator.models.floats import Jet

_MOST_STEPS = 300
_FINAL_SMOOTHING = 1e-10
"""The last ε, as a share of the first."""


def least_absolute(
    sample: Sample, m: Callable[[Array], Jet], beta: Array, tilt: Array | None = None, ridge: Array | None = None
) -> Array:
    """A local minimiser of Σ |m(η_i) − y_i| + tilt·β + ½ βᵀ ridge β, from the start β.

    Each |r| is smoothed to s = √(r² + ε²), and ε falls to 0 as Newton's method follows the minimum. The signs r/s are
    carried as unknowns of their own, w, which keeps the steps long when ε is small.
    """
    tilt = np.zeros(sample.p) if tilt is None else tilt
    ridge = np.zeros((sample.p, sample.p)) if ridge is None else ridge
    fitted, slope, curvature = m(sample.predictor(beta))
    r, w = fitted - sample.y, np.zeros(sample.n)
    if not r.any():
        return beta
    epsilon = float(np.median(np.abs(r[r != 0])))
    last = _FINAL_SMOOTHING * epsilon
    for _ in range(_MOST_STEPS):
        s = np.hypot(r, epsilon)
        sign = r / s
        stiffness = (1 - w * sign) / s
        smooth = tilt + ridge @ beta
        gradient = sample.Z @ (sign * slope) + smooth
        step = _descent(sample.gram(stiffness * slope * slope + w * curvature) + ridge, gradient)
        promised = -gradient @ step

        for length in 0.25 ** np.arange(20):
            move = length * step
            trial = m(sample.predictor(beta + move))
            r2 = trial[0] - sample.y
            # Σ (s′ − s), in a form where a huge y does not swamp the change.
            change = (trial[0] - fitted) @ ((r2 + r) / (np.hypot(r2, epsilon) + s)) + move @ (smooth + ridge @ move / 2)
            if change <= -1e-4 * length * promised:
                w = np.clip(sign + stiffness * slope * (step @ sample.Z), 0.01 * w - 0.99, 0.01 * w + 0.99)
                beta, r, (fitted, slope, curvature) = beta + move, r2, trial
                break
        else:
            promised = 0.0
        if promised < sample.p * epsilon:
            if epsilon <= last:
                break
            epsilon /= 10
    return beta


def _descent(hessian: Array, gradient: Array) -> Array:
    """Newton's step, with the Hessian's eigenvalues made positive, since the criterion need not be convex."""
    values, vectors = np.linalg.eigh(hessian)
    values = np.maximum(np.abs(values), 1e-15 * np.abs(values).max() + 1e-300)
    return -vectors @ (gradient @ vectors / values)
