"""Intervals with exact, possibly infinite ends, rounded outward by Arb.

The result of a function holds its values at those points of the argument where it is defined.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from flint import arb, fmpq

INFINITY = arb.pos_inf()
_ZERO, _ONE = arb(0), arb(1)


def _down(x: arb) -> arb:
    return x.lower() if x.is_finite() else -INFINITY


def _up(x: arb) -> arb:
    return x.upper() if x.is_finite() else INFINITY


def _product(x: arb, y: arb) -> arb:
    return _ZERO if x.is_zero() or y.is_zero() else x * y


class Interval:
    """``low`` is never +∞ and ``high`` never −∞."""

    __slots__ = ("high", "low")

    def __init__(self, low: arb, high: arb) -> None:
        self.low, self.high = _down(low), _up(high)

    @staticmethod
    def around(x: Any) -> Interval:
        if isinstance(x, Interval):
            return x
        ball = arb(x)
        return Interval(ball, ball)

    def __repr__(self) -> str:
        return f"[{float(self.low):.6g}, {float(self.high):.6g}]"

    @property
    def bounded(self) -> bool:
        return bool(self.low.is_finite() and self.high.is_finite())

    @property
    def sign(self) -> int:
        """1 or −1 if all its points have that sign, and otherwise 0."""
        return 1 if self.low > 0 else -1 if self.high < 0 else 0

    def ball(self) -> arb:
        return self.low.union(self.high) if self.bounded else arb.nan()

    def __add__(self, other: Any) -> Interval:
        other = Interval.around(other)
        return Interval(self.low + other.low, self.high + other.high)

    def __neg__(self) -> Interval:
        return Interval(-self.high, -self.low)

    def __sub__(self, other: Any) -> Interval:
        return self + -other

    def __mul__(self, other: Any) -> Interval:
        other = Interval.around(other)
        a, b, c, d = self.low, self.high, other.low, other.high
        if c >= 0:
            return Interval(_product(a, c if a >= 0 else d), _product(b, d if b >= 0 else c))
        if d <= 0:
            return Interval(_product(b, c if b >= 0 else d), _product(a, d if a >= 0 else c))
        if a >= 0 or b <= 0:
            return other * self
        return Interval(min(_down(a * d), _down(b * c)), max(_up(a * c), _up(b * d)))

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, e: int | Fraction) -> Interval:
        """A negative or fractional power is taken of the positive part."""
        if e > 0 and e.denominator == 1 and self.low < 0:
            if e % 2 == 0:
                return abs(self) ** e
            return Interval(_odd(self.low, e), _odd(self.high, e))
        ends = [_root(max(end, _ZERO), e) for end in (self.low, self.high)]
        low, high = ends if e > 0 else ends[::-1]
        return Interval(max(_down(low), _ZERO), high)

    def __abs__(self) -> Interval:
        return Interval(max(self.low, -self.high, _ZERO), max(-self.low, self.high))

    def max(self, other: Interval) -> Interval:
        return Interval(max(self.low, other.low), max(self.high, other.high))

    def increasing(self, f: Callable[[arb], arb], least: arb, most: arb) -> Interval:
        """The image under an increasing function whose values lie between ``least`` and ``most``."""
        low = _down(f(self.low)) if self.low.is_finite() else -INFINITY
        high = _up(f(self.high)) if self.high.is_finite() else INFINITY
        return Interval(max(low, _down(least)), min(high, _up(most)))

    def exp(self) -> Interval:
        return self.increasing(arb.exp, _ZERO, INFINITY)

    def log(self) -> Interval:
        return self.increasing(arb.log, -INFINITY, INFINITY)

    def atan(self) -> Interval:
        return self.increasing(arb.atan, -arb.pi() / 2, arb.pi() / 2)

    def erfc(self) -> Interval:
        return (-self).increasing(lambda x: (-x).erfc(), _ZERO, arb(2))

    def sin(self) -> Interval:
        return self._wave(arb.sin, fmpq(1, 2))

    def cos(self) -> Interval:
        return self._wave(arb.cos, fmpq(0))

    def _wave(self, f: Callable[[arb], arb], crest: fmpq) -> Interval:
        """Between its values at the ends, unless a crest (at π × ``crest``, modulo 2π) or a trough may lie inside."""
        if not self.bounded:
            return Interval(-_ONE, _ONE)
        turns, ends = (self.ball() / arb.pi() - crest) / 2, [f(self.low), f(self.high)]
        low = -_ONE if (turns + fmpq(1, 2)).contains_integer() else min(map(_down, ends))
        return Interval(low, _ONE if turns.contains_integer() else max(map(_up, ends)))


def _root(x: arb, e: int | Fraction) -> arb:
    """x^e for an exact x in [0, ∞]."""
    if x.is_zero() or not x.is_finite():
        return _ZERO if x.is_zero() == (e > 0) else INFINITY
    return x ** fmpq(e.numerator, e.denominator)


def _odd(x: arb, e: int | Fraction) -> arb:
    return _root(x, e) if x >= 0 else -_root(-x, e)
