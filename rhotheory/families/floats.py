"""A family in floats, for fitting and plotting.

Closed forms overflow or cancel in floats, and quadrature is slow. So both are evaluated in high precision at the
Chebyshev points of short cells, each built when a θ first falls into it, and interpolated.
"""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
import sympy
from mpmath import mp, mpf
from numpy.polynomial import chebyshev, legendre
from numpy.typing import ArrayLike, NDArray

from rhotheory.errors import InputError
from rhotheory.families.quadrature import NoConvergence, cumulants
from rhotheory.families.variables import DIGITS, accurate, parameters_of, y

if TYPE_CHECKING:
    from rhotheory.families.family import Family

Array = NDArray[np.float64]
_NODES = chebyshev.chebpts1(18)
_TO_COEFFICIENTS = np.linalg.inv(chebyshev.chebvander(_NODES, len(_NODES) - 1))
_MAX_HALVINGS = 8


class Floats:
    """Vectorised S, A, A′, A″, v and h². A θ outside the interval gives NaN."""

    def __init__(self, family: "Family") -> None:
        formulas = (family.statistic, family.base, family.given, family.support.upper, family.support.lower)
        if symbolic := parameters_of(*(f for f in formulas if f is not None)):
            raise InputError(f"numbers need a value for the constant {symbolic[0]}")
        self._family = family
        self.interval = (float(family.interval.lower), float(family.interval.upper))
        self.support = (float(family.support.lower), float(family.support.upper))
        # The cells' ends, and their coefficients for A, A′ and log A″. The first cell is empty.
        self._cells = (np.array([-np.inf]), np.array([-np.inf]), np.zeros((1, len(_NODES), 3)))

    def __reduce__(self) -> tuple[Any, ...]:
        return object.__new__, (Floats,), {key: value for key, value in vars(self).items() if key != "_statistic"}

    @cached_property
    def _statistic(self) -> Any:
        return sympy.lambdify(y, self._family.statistic, ["scipy", "numpy"])

    def S(self, y: ArrayLike) -> Array:
        with np.errstate(all="ignore"):
            return np.asarray(self._statistic(np.asarray(y, dtype=float)), dtype=float)

    def in_support(self, y: ArrayLike) -> NDArray[np.bool_]:
        y = np.asarray(y, dtype=float)
        inside = (self.support[0] <= y) & (y <= self.support[1]) & np.isfinite(self.S(y))
        return inside & (y == np.round(y)) if self._family.discrete else inside

    def A(self, theta: ArrayLike) -> Array:
        return self._column(theta, 0)

    def dA(self, theta: ArrayLike) -> Array:
        return self._column(theta, 1)

    def d2A(self, theta: ArrayLike) -> Array:
        with np.errstate(over="ignore"):
            return np.exp(self._column(theta, 2))

    def v(self, theta: ArrayLike) -> Array:
        """The map of (27). Without a closed form it is zero at 0, 1 from a half-line's end, or the middle."""
        closed, origin = self._family.stabiliser, float(self._family.interval.point(0))

        def value(t: float) -> float:
            if not self.interval[0] < t < self.interval[1]:
                return np.nan
            if closed is not None:
                with mp.workdps(DIGITS):
                    return float(accurate(closed, t))
            steps = np.arange(0, abs(self._coordinate(t)), 0.25) * np.sign(t - origin)
            ends = np.array([*(float(self._family.interval.point(u)) for u in steps), t])
            nodes, weights = legendre.leggauss(24)
            points = ends[:-1, None] + np.diff(ends)[:, None] * (1 + nodes) / 2
            return float(np.sqrt(self.d2A(points) / 8) @ weights @ np.diff(ends) / 2)

        return np.vectorize(value, otypes=[float])(theta)

    def hellinger(self, theta: ArrayLike, theta2: ArrayLike) -> Array:
        """h² by (34). Where its exponent would cancel, that is integrated from A″."""
        a, b = np.broadcast_arrays(np.asarray(theta, dtype=float), np.asarray(theta2, dtype=float))
        middle, half, mean = (a + b) / 2, (b - a) / 2, (self.A(a) + self.A(b)) / 2
        gap = np.array(mean - self.A(middle))
        close = (gap < 1e-3 * np.abs(mean)) | (gap < 1e-6)
        close &= np.abs(self._coordinate(a) - self._coordinate(b)) < 1
        nodes, weights = legendre.leggauss(24)
        t, m, d = (1 + nodes) / 2, middle[close, None], half[close, None]
        gap[close] = (d**2 * (1 - t) * (self.d2A(m + t * d) + self.d2A(m - t * d))) @ weights / 4
        return -np.expm1(-gap)

    def _coordinate(self, theta: Any) -> Any:
        """The inverse of ``Range.point``."""
        a, b = self.interval
        if np.isinf(a) and np.isinf(b):
            return np.arcsinh(theta)
        with np.errstate(all="ignore"):
            return (np.log(theta - a) if np.isfinite(a) else 0) - (np.log(b - theta) if np.isfinite(b) else 0)

    def _precise(self, theta: Any) -> list[float]:
        family = self._family
        try:
            if family.log_partition is None:
                A, mean, variance = cumulants(family.measure, theta)
            else:
                A, mean, variance = (accurate(f, theta) for f in (family.log_partition, family.mean, family.variance))
        except NoConvergence:
            return [np.nan] * 3
        return [float(A), float(mean), float(mp.log(variance)) if variance >= 0 else np.nan]

    def _column(self, theta: ArrayLike, column: int) -> Array:
        theta = np.asarray(theta, dtype=float)
        inside = (self.interval[0] < theta) & (theta < self.interval[1])
        points, result = theta[inside], np.full(theta.shape, np.nan)
        while True:
            left, right, coefficients = self._cells
            cell = np.searchsorted(left, points, side="right") - 1
            if not (missing := points[points >= right[cell]]).size:
                break
            self._add_cell(missing[0])
        with np.errstate(all="ignore"):
            x = (2 * points - left[cell] - right[cell]) / (right[cell] - left[cell])
            values = chebyshev.chebval(x, coefficients[cell, :, column].T, tensor=False)
        with mp.workdps(DIGITS):
            for i in np.flatnonzero(np.isinf(coefficients[cell, -1, column])):
                values[i] = self._precise(points[i])[column]
        result[inside] = np.where(np.abs(values) < 1e-300, 0, values)
        return result

    def _add_cell(self, theta: float) -> None:
        """Halve the cell around θ until polynomials fit. If none does, infinite coefficients say so."""
        k = np.floor(2 * self._coordinate(theta))
        with mp.workdps(DIGITS):
            ends = np.array([float(self._family.interval.point(mpf(k + j) / 2)) for j in range(-1, 4)])
            a, b = ends[ends <= theta].max(initial=-np.inf), ends[ends > theta].min(initial=np.inf)
            for _ in range(_MAX_HALVINGS):
                if (fit := self._fit(a, b)) is not None:
                    break
                a, b = (a, (a + b) / 2) if theta < (a + b) / 2 else ((a + b) / 2, b)
            else:
                fit = np.full((len(_NODES), 3), np.inf)
        if not np.isfinite(b - a):
            a, b = theta, np.nextafter(theta, np.inf)
        at = np.searchsorted(self._cells[0], a)
        left, right, coefficients = self._cells
        self._cells = np.insert(left, at, a), np.insert(right, at, b), np.insert(coefficients, at, fit, axis=0)

    def _fit(self, a: float, b: float) -> Array | None:
        if not np.isfinite(b - a):
            return None
        values = np.array([self._precise(a + (mpf(b) - a) * (1 + mpf(x)) / 2) for x in _NODES])
        beyond = ~np.isfinite(values).any(axis=0)
        finite = np.where(beyond, 0, values)
        if not np.isfinite(finite).all():
            return None
        with np.errstate(all="ignore"):
            coefficients = _TO_COEFFICIENTS @ finite
        size = np.maximum(np.abs(finite).max(axis=0), [1e-300, 1e-300, 1])
        if not (np.abs(coefficients[-2:]) <= 3e-14 * size).all():
            return None
        coefficients[0, beyond] = values[0, beyond]
        return coefficients
