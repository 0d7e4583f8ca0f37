"""Numeric arguments as exact numbers, checked against their ranges."""

import numbers
import operator
from fractions import Fraction
from typing import TypeAlias

import sympy

from rhotheory.errors import InputError
from rhotheory.expressions import enclose, parse_expression, round_down

Number: TypeAlias = int | float | Fraction | str | sympy.Expr
"""A float stands for its shortest decimal, so that 0.1 is 1/10. Text may be an expression, such as ``3*sqrt(2)``."""


def exact(
    name: str,
    value: Number,
    *,
    above: int | None = None,
    at_least: int | None = None,
    below: int | None = None,
    at_most: int | None = None,
    whole: bool = False,
) -> sympy.Expr:
    """The argument called ``name`` as an exact real number within the given limits."""
    try:
        if isinstance(value, numbers.Rational):
            number = sympy.Rational(int(value.numerator), int(value.denominator))
        else:
            number = value if isinstance(value, sympy.Expr) and not value.has(sympy.Float) else _parsed(value)
        if number.free_symbols:
            raise InputError("it is not a finite number")
        bounds = enclose(number)
    except InputError as error:
        raise InputError(f"cannot use {name} = {value}: {error}") from None
    for limit, words, end, compare in (
        (above, "above", bounds.lower, operator.gt),
        (at_least, "at least", bounds.lower, operator.ge),
        (below, "below", bounds.upper, operator.lt),
        (at_most, "at most", bounds.upper, operator.le),
    ):
        if limit is not None and not compare(end, limit):
            raise InputError(f"{name} must be {words} {limit}, not {value}")
    if whole and not number.is_Integer:
        raise InputError(f"{name} must be a whole number, not {value}")
    return number


def _parsed(value: object) -> sympy.Expr:
    return parse_expression(str(value)).doit()


def as_typed(value: sympy.Expr) -> str:
    """An exact number as it was most likely typed: 4.74 as a decimal, but 3/8 as a fraction."""
    if value.is_Rational and 10**100 % value.q == 0 and (value.q % 5 == 0 or abs(value.p) > 9) and value.q > 1:
        return round_down(Fraction(value.p, value.q), value.p.bit_length() + value.q.bit_length())
    return str(value)
