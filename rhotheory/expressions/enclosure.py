"""The value of an expression at a point: exact while it is rational, and an Arb ball from there on."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any

import sympy as sp
from flint import arb, ctx, fmpq

from rhotheory.errors import InputError

Number = Any
"""An ``fmpq``, which is exact, or an ``arb``, which contains the value. A NaN ball says nothing, not even that the
value exists: more precision may settle it."""

MAX_BITS = 400_000
"""No number is written out exactly with more bits than this."""


class UndefinedError(InputError):
    """The expression certainly has no real value."""


@dataclass(frozen=True)
class Enclosure:
    """Two exact fractions with the true value between them."""

    lower: Fraction
    upper: Fraction

    def __float__(self) -> float:
        return float((self.lower + self.upper) / 2)


def enclose(expr: Any, values: Mapping[Any, Any] | None = None, digits: int = 30) -> Enclosure:
    """Enclose ``expr`` at ``values`` (keyed by symbol or name) to about ``digits`` significant digits.

    A rational value comes back exactly. A float stands for the decimal that it prints as.
    """
    expr, given = exact(expr), {str(name): exact(value) for name, value in (values or {}).items()}
    if missing := sorted({str(symbol) for symbol in expr.free_symbols} - set(given)):
        raise InputError(f"no value is given for {', '.join(missing)}")
    bits = math.ceil(digits * math.log2(10)) + 4
    for precision in (bits + 40, 4 * bits + 200, 16 * bits + 2000):
        with ctx.workprec(precision):
            value = value_at(expr, {name: value_at(number, {}) for name, number in given.items()})
        if isinstance(value, fmpq):
            return Enclosure(*[Fraction(int(value.p), int(value.q))] * 2)
        if value.is_finite() and value.rel_accuracy_bits() >= bits:
            break
    if not value.is_finite():
        raise InputError(f"{expr} cannot be evaluated: it is undefined, too close to a singularity, or too large")
    with ctx.workprec(precision):
        return Enclosure(to_fraction(value.lower(), up=False), to_fraction(value.upper(), up=True))


def exact(value: Any) -> sp.Expr:
    """A number or a sympy expression as a sympy expression, a float being read as the decimal that it prints as."""
    if isinstance(value, float | sp.Float):
        if math.isnan(value):
            raise InputError("nan is not a number")
        return sp.sympify(float(value)) if math.isinf(value) else sp.Rational(repr(float(value)))
    try:
        return sp.sympify(value, strict=True)
    except sp.SympifyError:
        raise InputError(f"{value!r} is not a number or a sympy expression") from None


def to_fraction(point: arb, up: bool = False) -> Fraction:
    """A ball of radius zero as a fraction. One too close to zero to write out is rounded up or down."""
    mantissa, exponent = map(int, point.man_exp())
    if exponent > MAX_BITS:
        raise InputError("the value is too large to write out")
    if exponent + mantissa.bit_length() < -MAX_BITS:
        return Fraction(1 if up else -1, 2**MAX_BITS) if up == (mantissa > 0) else Fraction(0)
    return mantissa * Fraction(2) ** exponent


def value_at(expr: sp.Expr, point: Mapping[str, Number]) -> Number:
    """``expr`` as it stands, with no simplification, at the working precision."""
    if expr.is_Symbol:
        if expr.name not in point:
            raise InputError(f"no value is given for {expr}")
        return point[expr.name]
    if expr.is_Rational:
        return fmpq(expr.p, expr.q)
    if expr.is_Float:
        return value_at(exact(expr), point)
    name = type(expr).__name__
    if name not in _OPERATIONS:
        if expr in (sp.nan, sp.zoo, sp.oo, -sp.oo, sp.I):
            raise UndefinedError(f"{expr} is not a real number")
        raise InputError(f"{name} cannot be evaluated rigorously")
    arguments = [value_at(argument, point) for argument in expr.args]
    if any(isinstance(x, arb) and not x.is_finite() for x in arguments):
        return arb.nan()
    if name in _OUTSIDE and _OUTSIDE[name](*arguments):
        raise UndefinedError(f"{expr} is undefined")
    if expr.is_Pow and expr.exp.free_symbols and arguments == [0, 0]:
        raise UndefinedError(f"{expr} is 0^0")
    value = _OPERATIONS[name](*arguments)
    if isinstance(value, fmpq):
        return value if value.height_bits() < MAX_BITS else arb(value)
    return value.fmpq() if value.is_exact() and (value == 0 or _TINY < abs(value) < _HUGE) else value


def _is_integer(x: Number) -> bool:
    return isinstance(x, fmpq) and x.q == 1


def _power(x: Number, y: Number) -> Number:
    if _is_integer(y) and abs(y) < 2**64:
        if isinstance(x, fmpq) and x.height_bits() * abs(y) < MAX_BITS:
            return x ** int(y)
        if y > 0 and arb(x).contains(0):  # Arb's own power of such a ball is NaN.
            return arb(0, arb(x).abs_upper() ** int(y))
    elif isinstance(x, fmpq) and isinstance(y, fmpq) and x >= 0 and y.q < 100:
        root = fmpq(x.p.root(int(y.q)), x.q.root(int(y.q)))
        if y.q > 1 and root ** int(y.q) == x:
            return _power(root, fmpq(y.p))
    return arb(x) ** arb(y)


def _extreme(x: Number, y: Number, largest: bool) -> Number:
    if x >= y or x <= y:
        return x if (x >= y) == largest else y
    return arb(x).max(arb(y)) if largest else arb(x).min(arb(y))


def _gamma(x: Number) -> Number:
    return fmpq(math.factorial(int(x) - 1)) if _is_integer(x) and 0 < x <= 10_000 else arb(x).gamma()


def _binomial(n: Number, k: Number) -> Number:
    if _is_integer(n) and _is_integer(k) and 0 <= n <= 10_000:
        return fmpq(math.comb(int(n), int(k)) if k >= 0 else 0)
    return _gamma(n + 1) * arb(k + 1).rgamma() * arb(n - k + 1).rgamma()


def _method(name: str) -> Callable[[Number], arb]:
    return lambda x: getattr(arb(x), name)()


_TINY, _HUGE = arb(2) ** -1000, arb(2) ** 1000
_IN_ARB = "exp log sin cos tan cot sec csc asin acos atan sinh cosh tanh coth sech asinh acosh atanh erf erfc"
_OPERATIONS: dict[str, Any] = {
    "Add": lambda *terms: sum(terms),
    "Mul": lambda *factors: math.prod(factors),
    "Pow": _power,
    "Pi": arb.pi,
    "Exp1": arb.const_e,
    "EulerGamma": arb.const_euler,
    "Abs": abs,
    "Max": lambda *xs: reduce(lambda x, y: _extreme(x, y, largest=True), xs),
    "Min": lambda *xs: reduce(lambda x, y: _extreme(x, y, largest=False), xs),
    "log_plus": lambda x: arb(_extreme(x, fmpq(1), largest=True)).log() if x >= 0 else arb.nan(),
    "floor": lambda x: fmpq(x.floor()) if isinstance(x, fmpq) else x.floor(),
    "ceiling": lambda x: fmpq(x.ceil()) if isinstance(x, fmpq) else x.ceil(),
    "gamma": _gamma,
    "zeta": lambda x: arb(x).zeta() if abs(x) < 10_000 else arb.nan(),
    "loggamma": _method("lgamma"),
    "factorial": lambda x: _gamma(x + 1),
    "binomial": _binomial,
    "beta": lambda x, y: _gamma(x) * _gamma(y) / _gamma(x + y),
    "besseli": lambda order, x: arb(x).bessel_i(arb(order)),
}
_OPERATIONS.update({name: _method(name) for name in _IN_ARB.split()})

# Where a function is certainly undefined. A comparison of balls is true only if it holds for all their points.
_OUTSIDE: dict[str, Callable[..., bool]] = {
    "Pow": lambda x, y: (x == 0 and y < 0) or (x < 0 and not arb(y).contains_integer()),
    "log": lambda x: x <= 0,
    "log_plus": lambda x: x < 0,
    "asin": lambda x: abs(x) > 1,
    "acos": lambda x: abs(x) > 1,
    "atanh": lambda x: abs(x) >= 1,
    "acosh": lambda x: x < 1,
    "gamma": lambda x: _is_integer(x) and x <= 0,
    "loggamma": lambda x: x <= 0,
    "factorial": lambda x: _is_integer(x) and x < 0,
    "beta": lambda x, y: x <= 0 or y <= 0 or x + y <= 0,
}
