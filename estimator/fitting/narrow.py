"""Gaussian data whose σ was not given. The model takes σ = 1, on which scale small data would show no outlier."""

from dataclasses import replace
from math import log, sqrt

import numpy as np

from estimator.fitting.refit import Refit, refit
from estimator.fitting.residuals import Residuals
from estimator.fitting.screening import median_dispersion
from estimator.models import Sample, likelihood

_MOST_ROUNDS = 4


def on_own_scale(sample: Sample, fit: Refit, rng: np.random.Generator) -> Refit:
    """The refit with the rows judged by their own spread, if that is clearly below 1. The refit handles a wider one."""
    freedom, sigma, narrow = sample.n - sample.p, 1.0, fit
    rounding = 1e-9 * float(np.abs(sample.y).mean())
    for _ in range(_MOST_ROUNDS if freedom >= 5 else 0):
        variance = median_dispersion(narrow.residuals.half_deviance, sample.p, at_least=0.0)
        # The logarithm of a median of squares has a standard error of 2.33/√n. Five of them, or a factor of 4, will do.
        if sigma * sqrt(variance) <= rounding or log(variance) > np.clip(-12 / sqrt(freedom), -log(4), -0.3):
            break
        sigma *= sqrt(variance)
        narrow = refit(replace(sample, likelihood=likelihood("gaussian", sigma=sigma)), rng)
    if narrow is fit:
        return fit
    return Refit(Residuals(sample, narrow.beta), narrow.kept, fit.rounds + narrow.rounds, starts=narrow.starts)
