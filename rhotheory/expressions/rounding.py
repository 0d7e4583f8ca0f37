"""Decimal strings that stay on the safe side of an exact number."""

from decimal import MAX_EMAX, MIN_EMIN, ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from fractions import Fraction

from rhotheory.errors import InputError


def round_down(x: Fraction, digits: int) -> str:
    """The largest decimal of ``digits`` significant digits that is at most ``x``."""
    return _rounded(Fraction(x), digits, ROUND_FLOOR)


def round_up(x: Fraction, digits: int) -> str:
    """The smallest decimal of ``digits`` significant digits that is at least ``x``."""
    return _rounded(Fraction(x), digits, ROUND_CEILING)


def _rounded(x: Fraction, digits: int, direction: str) -> str:
    if digits < 1:
        raise InputError(f"digits must be at least 1, not {digits}")
    context = Context(prec=digits, rounding=direction, Emin=MIN_EMIN, Emax=MAX_EMAX)
    value = context.divide(Decimal(x.numerator), Decimal(x.denominator)).normalize(context)
    return f"{value:f}" if -5 <= value.adjusted() < max(digits, 6) else f"{value:e}".replace("e+", "e")
