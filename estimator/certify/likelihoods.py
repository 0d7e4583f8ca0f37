"""Concave log-likelihoods in floats, each value with a bound on its rounding error.

The fitting code has its own formulas. These are apart because the error bounds belong to the very operations written
here; docs/certificates.md derives them.

Every covered model is one of three shapes in ζ = sign·η − shift, with a, b ≥ 0 depending on the row:

    a·ζ − b·e^ζ,        a·log s(ζ) − b·s(ζ)  with s(ζ) = log(1 + e^ζ),        −b·ζ².

All three are concave: s is convex, and it is log-concave because s·s″ ≤ s′² reads log(1 + e^ζ) ≤ e^ζ.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from estimator.models import Array

EPS = 2.0**-44
"""The relative error allowed to one short formula: 512 unit roundoffs."""

UNDERFLOW = 1e-300
"""More than a sum of products can lose to underflow."""

LARGEST = 1e50
"""Inputs stay below this size, so that a log-likelihood overflows only where it is truly very negative."""


class Terms(NamedTuple):
    """ℓ = a·F − b·G, and the derivatives of F and G. G is never negative, nor is F′."""

    F: Array | float
    G: Array
    dF: Array | float
    dG: Array


def _exponential_terms(zeta: Array) -> Terms:
    G = np.exp(zeta)
    return Terms(zeta, G, 1.0, G)


def _softplus_terms(zeta: Array) -> Terms:
    # Below −500, s(ζ) is e^ζ to 200 digits; stopping there keeps it from underflowing.
    kept = np.maximum(zeta, -500.0)
    e = np.exp(-np.abs(kept))
    s = np.maximum(kept, 0.0) + np.log1p(e)
    ds = np.where(kept > 0, 1.0, e) / (1 + e)
    return Terms(np.log(s) + (zeta - kept), s, ds / s, ds)


def _square_terms(zeta: Array) -> Terms:
    return Terms(0.0, zeta * zeta, 0.0, 2 * zeta)


@dataclass(frozen=True)
class Shape:
    terms: Callable[[Array], Terms]
    mode: Callable[[Array], Array]
    """The ζ at which G equals a/b, which is where ℓ is largest."""


EXPONENTIAL = Shape(_exponential_terms, np.log)
SOFTPLUS = Shape(_softplus_terms, lambda s: s + np.log(-np.expm1(-s)))
SQUARE = Shape(_square_terms, np.zeros_like)

# (y, σ) -> shape, a, b, sign, shift
_FORMS: dict[tuple[str, str], Callable[[Array, float], tuple]] = {
    ("bernoulli", "logit"): lambda y, sigma: (SOFTPLUS, 0, 1, 1 - 2 * y, 0),
    ("poisson", "log"): lambda y, sigma: (EXPONENTIAL, y, 1, 1, 0),
    ("poisson", "softplus"): lambda y, sigma: (SOFTPLUS, y, 1, 1, 0),
    ("exponential", "log"): lambda y, sigma: (EXPONENTIAL, 1, y, -1, 0),
    ("exponential", "softplus_rate"): lambda y, sigma: (SOFTPLUS, 1, y, 1, 0),
    ("gaussian", "identity"): lambda y, sigma: (SQUARE, 0, 0.5 / sigma**2, 1, y),
}


@dataclass(frozen=True)
class Rows:
    """The functions t_i(ζ) = (ℓ_i(ζ) − base_i)/4, where base_i is at most the fit's log-likelihood of row i.

    Σ tanh t_i is then at least T. A result that is NaN is unknown, and callers fall back on a bound without it.
    """

    shape: Shape
    a: Array
    b: Array
    sign: Array
    shift: Array
    mode: Array
    mode_error: Array
    peak: Array
    """At least the supremum of ℓ_i."""
    base: Array

    @classmethod
    def of(cls, model: tuple[str, str], y: Array, sigma: float) -> Self:
        shape, *columns = _FORMS[model](y, sigma)
        a, b, sign, shift = (np.full(y.shape, column, dtype=float) for column in columns)
        mode = shape.mode(a / b)
        log = np.log(a / b)
        peak = np.where(a > 0, a * (log - 1) + EPS * a * (np.abs(log) + 1), 0.0)
        mode_error = np.where(np.isfinite(mode), EPS * (1 + np.abs(mode)), 0.0)
        return cls(shape, a, b, sign, shift, mode, mode_error, peak, np.zeros_like(a))

    def against(self, eta: Array, size: Array) -> tuple[Self, Array, Array]:
        """The rows measured from a fit, with its ζ and the error of ζ. ``size`` is the sum of |terms| that gave η."""
        zeta, error = self.sign * eta - self.shift, EPS * (size + np.abs(self.shift)) + UNDERFLOW
        left, right = self._log_likelihood(zeta - error), self._log_likelihood(zeta + error)
        base = np.minimum(left[0] - left[1], right[0] - right[1])  # a concave ℓ is least at an end
        return replace(self, base=np.where(base > -(LARGEST**3), base, -np.inf)), zeta, error

    def take(self, index: Array | slice) -> Self:
        return replace(self, **{name: value[index] for name, value in vars(self).items() if name != "shape"})

    def _log_likelihood(self, zeta: Array, terms: Terms | None = None) -> tuple[Array, Array]:
        """ℓ(ζ) and a bound on its error. Where b·G overflows, ℓ is −∞ and the error is left finite."""
        F, G, _, _ = terms or self.shape.terms(zeta)
        gain, loss = self.a * F, self.b * G
        return gain - loss, EPS * np.minimum(np.abs(gain) + loss + (self.a + 1), 1e308)

    def at(self, zeta: Array, terms: Terms | None = None) -> tuple[Array, Array]:
        """A lower and an upper bound on t(ζ)."""
        value, error = self._log_likelihood(zeta, terms)
        t, error = (value - self.base) / 4, error + self._base_error()
        return t - error, t + error

    def tangent(self, zeta: Array) -> tuple[Array, Array, Array]:
        """An upper bound on t(ζ), the slope t′(ζ), and a bound on the slope's error."""
        terms = self.shape.terms(zeta)
        up, down = self.a * terms.dF, self.b * terms.dG
        return self.at(zeta, terms)[1], (up - down) / 4, EPS * (up + np.abs(down)) + LARGEST**-3

    def range(self, lo: Array, hi: Array) -> tuple[Array, Array]:
        """Bounds on t over [lo, hi]: it is least at an end, and largest at the point nearest its mode."""
        (least_lo, most_lo), (least_hi, most_hi) = self.at(lo), self.at(hi)
        top = (self.peak - self.base) / 4 + self._base_error()
        falling, rising = lo > self.mode + self.mode_error, hi < self.mode - self.mode_error
        return np.minimum(least_lo, least_hi), np.fmin(np.where(falling, most_lo, np.where(rising, most_hi, top)), top)

    def _base_error(self) -> Array:
        return EPS * np.abs(self.base)

    def scale(self, zeta: Array) -> Array:
        """Roughly how far ζ must move from ``zeta`` for tanh t to change much. It only guides the search."""
        if self.shape is SQUARE:
            return 1 / np.sqrt(2 * self.b) + np.abs(zeta)
        finite = np.isfinite(self.mode)
        mode = np.where(finite, self.mode, 0.0)
        width = np.where(finite, 1 / (np.sqrt(self.a) * self.shape.terms(mode).dF), 2.0)
        return width + np.abs(zeta - mode)
