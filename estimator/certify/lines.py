"""Lines above one row's term of T."""

from typing import NamedTuple

import numpy as np

from estimator.certify.likelihoods import EPS, Rows
from estimator.models import Array

PAIRS_AT_ONCE = 12_000
"""How many pairs of a region and a row go into one array: few enough to stay in the processor's cache."""


class Lines(NamedTuple):
    """For every ζ in a row's interval, tanh t(ζ) ≤ ``ceiling`` and tanh t(ζ) ≤ ``height`` + ``slope``·(ζ − m)."""

    ceiling: Array
    height: Array
    slope: Array
    value: Array
    """About tanh t(m): a guide, not a bound."""


def lines_above(rows: Rows, lo: Array, m: Array, hi: Array) -> Lines:
    """Bound tanh by c + s·t with s ≥ 0 on the range of t, then the concave t by its tangent at m."""
    t_lo, t_hi = rows.range(lo, hi)
    t_m, dt, dt_error = rows.tangent(m)
    ceiling = np.tanh(t_hi) + EPS
    tanh_lo, value = np.tanh(t_lo), np.tanh(t_m)

    # Any s in [0, 1] is sound. The best is the slope at t(m) of tanh's concave envelope, which is a chord from t_lo up
    # to about ½·log(1 − t_lo), and tanh itself from there on.
    joint = np.minimum(0.5 * np.log1p(np.abs(t_lo)), t_hi)
    on_chord = (t_lo < 0) & (t_m <= joint)
    s = np.clip(np.where(on_chord, (np.tanh(joint) - tanh_lo) / (joint - t_lo), 1 - value * value), 0.0, 1.0)

    # tanh t − s·t falls, rises up to the positive root of tanh′ = s, and falls again.
    crest = np.minimum(np.maximum(np.log((1 + np.sqrt(1 - s)) / np.sqrt(s)), t_lo), t_hi)
    c = np.maximum(tanh_lo - s * t_lo, np.tanh(crest) - s * crest)

    error = EPS * (2 + s * (np.abs(t_lo) + np.abs(crest) + np.abs(t_m))) + s * dt_error * np.maximum(hi - m, m - lo)
    height = c + s * t_m + error
    known = np.isfinite(height)
    return Lines(ceiling, np.where(known, height, ceiling), np.where(known, s * dt, 0.0), np.fmin(value, ceiling))


def summing_error(n: int) -> float:
    """The relative error, against the sum of absolute values, of adding n short formulas in any order."""
    return EPS + n * 2.0**-52
