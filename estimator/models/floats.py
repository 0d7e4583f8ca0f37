"""Elementary functions in forms that neither overflow nor cancel."""

from functools import cache
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Jet = tuple[Array, Array, Array]
"""A function's value with its first and second derivatives."""

LARGEST_EXPONENT = 300.0


def capped_exp(t: Array) -> Array:
    """e^t, continued by its tangent beyond e^300: finite and increasing, so absurd fits can still be compared."""
    if t.max(initial=0.0) <= LARGEST_EXPONENT:
        return np.exp(t)
    capped = np.minimum(t, LARGEST_EXPONENT)
    return np.exp(capped) * (1 + (t - capped))


def softplus(t: Array) -> Array:
    """log(1 + e^t)."""
    return np.maximum(t, 0.0) + np.log1p(np.exp(-np.abs(t)))


def inverse_softplus(s: Array) -> Array:
    """log(e^s − 1)."""
    return s + np.log(-np.expm1(-s))


def log_cosh(t: Array) -> Array:
    """log cosh t, to full relative precision near 0."""
    size = np.abs(t)
    near = np.minimum(size, 20.0)
    return np.log1p(2 * np.sinh(near / 2) ** 2) + (size - near)


def x_log_x(x: Array) -> Array:
    """x log x, which is 0 at 0."""
    return x * np.log(np.where(x > 0, x, 1.0))


@cache
def special() -> Any:
    """scipy.special, which is slow to import and which many fits never need."""
    return import_module("scipy.special")
