"""The variables of a family's formulas, and their evaluation in mpmath."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import sympy
from mpmath import mp, mpf

y, theta, theta2, gamma = sympy.symbols("y theta theta2 gamma", real=True)

DIGITS = 20
"""The working precision of every numerical evaluation."""


@dataclass(frozen=True)
class Range:
    """The numbers between two exact ends, which may be infinite."""

    lower: sympy.Expr
    upper: sympy.Expr

    def point(self, u: Any) -> Any:
        """The point with coordinate u, as an mpf. It runs through the open range as u runs through the line."""
        a, b = self.ends()
        if mp.isinf(a):
            return mp.sinh(u) if mp.isinf(b) else b - mp.exp(-u)
        return a + mp.exp(u) if mp.isinf(b) else a + (b - a) / (1 + mp.exp(-u))

    def ends(self) -> tuple[Any, Any]:
        return numeric(self.lower)(), numeric(self.upper)()

    def probes(self) -> list[Any]:
        """Points at which derived formulas are verified: both halves of the range, and close to each end."""
        return [self.point(mpf(u) / 10) for u in (-43, -19, -6, 3, 14, 27, 45)]

    def __str__(self) -> str:
        return f"{self.lower}..{self.upper}"


def parameters_of(*formulas: sympy.Basic) -> list[sympy.Symbol]:
    """The symbols, such as σ, that stand for known constants."""
    return sorted(set().union(*(f.free_symbols for f in formulas)) - {y, theta, theta2, gamma}, key=str)


def sample_value(parameter: sympy.Symbol) -> sympy.Rational:
    """The value that a symbolic constant takes when a formula is verified in numbers."""
    whole = 3 + sum(map(ord, parameter.name)) % 5
    return sympy.Integer(whole) if parameter.is_integer else sympy.Rational(3 * whole + 1, 9)


def _exp(x: Any) -> Any:
    # mpmath would spend hours on exp(exp(1e9)).
    if mp.mag(x) > 5000 and mp.isfinite(x):
        raise OverflowError
    return mp.exp(x)


@lru_cache(maxsize=1024)
def numeric(formula: sympy.Basic, *variables: sympy.Symbol) -> Callable[..., Any]:
    """A formula as a function of mpf arguments. Symbolic constants take their sample values."""
    formula = formula.xreplace({p: sample_value(p) for p in parameters_of(formula)})
    # lambdify would spell binomial(n, y) with the digits of n!.
    formula = formula.replace(sympy.binomial, sympy.Function("choose"))
    function = sympy.lambdify(variables, formula, [{"exp": _exp, "choose": mp.binomial}, "mpmath"], docstring_limit=0)
    return function if isinstance(formula, sympy.Tuple) else lambda *values: mp.convert(function(*values))


def accurate(formula: sympy.Expr, at: Any, variable: sympy.Symbol = theta) -> Any:
    """A formula's value to the working precision, despite cancellation or a removable 0/0. NaN if it is not real."""
    function, previous, value = numeric(formula, variable), mp.nan, mp.nan
    for digits in (30, 45, 100, 250, 700):
        with mp.workdps(digits):
            try:
                value = function(mpf(at))
            except (ArithmeticError, ValueError):
                value = mp.nan
            if not mp.isfinite(value) and digits >= 100:
                value = _beside(function, mpf(at), mpf(10) ** -DIGITS / 1000)
        if mp.isfinite(value) and value and abs(value - previous) <= abs(value) * mpf(10) ** -DIGITS:
            break
        previous = value
    return mp.re(value) if abs(mp.im(value)) <= abs(value) * mpf(10) ** -DIGITS else mp.nan


def _beside(function: Callable[..., Any], at: Any, step: Any) -> Any:
    """The common value on both sides of a point, if there is one."""
    try:
        left, right, further = function(at - step), function(at + step), function(at + 2 * step)
    except (ArithmeticError, ValueError):
        return mp.nan
    return (left + right) / 2 if abs(left - right) + abs(further - right) < 1e-12 * (1 + abs(right)) else mp.nan
