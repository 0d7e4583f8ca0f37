"""An expression as typed, read as a term on a region. Every domain is checked, and a kink asks for a cut."""

import math
from collections.abc import Callable
from functools import reduce

import sympy as sp
from flint import arb, fmpq

from rhotheory.expressions.enclosure import UndefinedError, exact, value_at
from rhotheory.prover.algebra import functions as f
from rhotheory.prover.algebra.functions import HALF, Undefined
from rhotheory.prover.algebra.terms import ONE, PI, ZERO, Atom, Term, fraction
from rhotheory.prover.algebra.values import enclosure, to_sympy
from rhotheory.prover.budget import Stuck, spend
from rhotheory.prover.rules.regions import Region


class Translation:
    def __init__(self, region: Region) -> None:
        self.region = region
        self._known: dict[sp.Expr, Term] = {}
        self._factorials: list[tuple[Term, Term]] = []

    def __call__(self, expr: sp.Expr) -> Term:
        if expr not in self._known:
            spend(5)
            self._known[expr] = self._read(expr)
        return self._known[expr]

    def _read(self, expr: sp.Expr) -> Term:
        if expr.is_Symbol:
            return self.region.view(Atom.variable(expr.name).term)
        if expr.is_Rational or expr.is_Float:
            return Term.number(exact(expr))
        if expr.is_Pow:
            return self._power(expr)
        name, arguments = type(expr).__name__, [self(argument) for argument in expr.args]
        if name in _FACTORIALS and any(term.variables for term in arguments):
            return self._through_factorials(expr, arguments)
        if name in _MEANINGS:
            return _MEANINGS[name](self, *arguments)
        if not expr.free_symbols:
            return _constant(expr)
        if any(term.variables for term in arguments):
            raise Stuck
        return _constant(expr.func(*map(to_sympy, arguments), evaluate=False))

    def _power(self, expr: sp.Pow) -> Term:
        exponent = self(expr.exp)
        if (e := exponent.rational) is not None and e < 0 and e.q == 1 and (expr.base.is_Mul or expr.base.is_Pow):
            return self._reciprocal(expr.base) ** -int(e)
        base = self(expr.base)
        if e is not None and (e or not expr.exp.free_symbols):
            return self.power(base, fraction(e))
        sign = self.region.sign(base)
        if e is not None and sign:
            return ONE
        if sign > 0:
            return f.exp(exponent * self.log(base))
        if sign < 0:  # It exists only where the exponent is whole.
            raise Undefined("a power of a negative number", everywhere=False) if exponent.variables else Stuck
        if self.region.sign(exponent) <= 0:
            raise Undefined("0 to a power that is not positive")
        return ZERO

    def _reciprocal(self, expr: sp.Expr) -> Term:
        """1/expr, factor by factor, which saves multiplying a denominator out only to factor it again."""
        if expr.is_Mul:
            return math.prod(map(self._reciprocal, expr.args), start=ONE)
        if expr.is_Pow and expr.exp.is_Integer and expr.exp > 0:
            return self.power(self(expr.base), -int(expr.exp))
        return self.power(self(expr), -1)

    def power(self, u: Term, e: f.Exponent) -> Term:
        return f.power(u, e, self.region)

    def over(self, top: Term, bottom: Term) -> Term:
        return f.divide(top, bottom, self.region)

    def log(self, u: Term) -> Term:
        return f.log(u, self.region)

    def larger(self, u: Term, v: Term) -> Term:
        return u if self.region.sign(u - v) >= 0 else v

    def log_plus(self, u: Term) -> Term:
        if self.region.sign(u) < 0:
            raise Undefined("log_plus of a negative number")
        return self.log(self.larger(u, ONE))

    def floor(self, u: Term) -> Term:
        if not (low := enclosure(u, self.region.box).low).is_finite() or abs(low) > 2**100:
            raise Stuck
        whole = int(low.floor().fmpz())
        while self.region.sign(u - (whole + 1)) >= 0:
            whole += 1
        return Term.number(whole)

    def _through_factorials(self, expr: sp.Expr, arguments: list[Term]) -> Term:
        name, u = type(expr).__name__, arguments[0]
        inputs = [*arguments, u - arguments[1]] if name == "binomial" else arguments
        first, *others = map(self._log_factorial, inputs, remainders(expr))
        if name in ("gamma", "loggamma") and self.region.sign(u) <= 0:
            raise Stuck
        logarithm = first - (self.log(u) if "gamma" in name else Term.sum(others))
        return logarithm if name == "loggamma" else f.exp(logarithm)

    def _log_factorial(self, n: Term, remainder: Atom) -> Term:
        """Stirling's series in z = n + 1 > 0, whose error is a share in (0, 1) of the first term left out."""
        z = n + 1
        if self.region.sign(z) <= 0:
            raise Stuck
        if not n.variables:
            return self.log(self.gamma(z))
        for m, known in self._factorials:
            if (gap := (n - m).rational) is not None and gap.q == 1 and abs(gap) <= 12:
                steps = Term.sum(self.log((m if gap > 0 else n) + k + 1) for k in range(abs(int(gap))))
                return known + steps * (1 if gap > 0 else -1)
        share = self.region.view(remainder.term)
        tail = self.power(z, -1) * fmpq(1, 12) - self.power(z, -3) * fmpq(1, 360)
        value = (
            (z - HALF) * self.log(z) - z + self.log(2 * PI) * HALF + tail + share * self.power(z, -5) * fmpq(1, 1260)
        )
        self._factorials.append((n, value))
        return value

    def gamma(self, u: Term) -> Term:
        if (c := u.rational) is not None and c.q == 2 and 0 < c < 1000:
            return self.power(PI, HALF) * math.prod(fmpq(k, 2) for k in range(1, int(c.p), 2))
        return _constant(sp.gamma(to_sympy(u), evaluate=False))


def remainders(expr: sp.Expr) -> list[Atom]:
    """A variable in (0, 1) for each factorial in this function. What holds for all its values is true."""
    return [Atom.variable(f"remainder {i} of {expr}") for i in range(_FACTORIALS.get(type(expr).__name__, 0))]


def _constant(expr: sp.Expr) -> Term:
    """A number that the algebra knows only by its value."""
    try:
        value = value_at(expr, {})
    except UndefinedError as error:
        raise Undefined(str(error)) from None
    if isinstance(value, arb) and not value.is_finite():
        raise Stuck
    return Atom.constant(expr).term if isinstance(value, arb) else Term.number(value)


def _cosh(u: Term) -> Term:
    return (f.exp(u) + f.exp(-u)) * HALF


def _sinh(u: Term) -> Term:
    return (f.exp(u) - f.exp(-u)) * HALF


_FACTORIALS = {"factorial": 1, "gamma": 1, "loggamma": 1, "binomial": 3}
_MEANINGS: dict[str, Callable[..., Term]] = {
    "Add": lambda t, *terms: Term.sum(terms),
    "Mul": lambda t, *terms: math.prod(terms, start=ONE),
    "Pi": lambda t: PI,
    "Exp1": lambda t: f.exp(ONE),
    "exp": lambda t, u: f.exp(u),
    "log": Translation.log,
    "log_plus": Translation.log_plus,
    "Abs": lambda t, u: u * t.region.sign(u),
    "Max": lambda t, *terms: reduce(t.larger, terms),
    "Min": lambda t, *terms: -reduce(t.larger, [-u for u in terms]),
    "sin": lambda t, u: f.sin_cos(u)[0],
    "cos": lambda t, u: f.sin_cos(u)[1],
    "tan": lambda t, u: t.over(*f.sin_cos(u)),
    "cot": lambda t, u: t.over(*f.sin_cos(u)[::-1]),
    "sec": lambda t, u: t.over(ONE, f.sin_cos(u)[1]),
    "csc": lambda t, u: t.over(ONE, f.sin_cos(u)[0]),
    "asin": lambda t, u: f.asin(u, t.region),
    "acos": lambda t, u: PI * HALF - f.asin(u, t.region),
    "atan": lambda t, u: f.atan(u),
    "sinh": lambda t, u: _sinh(u),
    "cosh": lambda t, u: _cosh(u),
    "tanh": lambda t, u: t.over(_sinh(u), _cosh(u)),
    "coth": lambda t, u: t.over(_cosh(u), _sinh(u)),
    "sech": lambda t, u: t.over(ONE, _cosh(u)),
    "asinh": lambda t, u: t.log(u + t.power(u * u + 1, HALF)),
    "acosh": lambda t, u: t.log(u + t.power(u - 1, HALF) * t.power(u + 1, HALF)),
    "atanh": lambda t, u: (t.log(1 + u) - t.log(1 - u)) * HALF,
    "erf": lambda t, u: 1 - f.erfc(u),
    "erfc": lambda t, u: f.erfc(u),
    "floor": Translation.floor,
    "ceiling": lambda t, u: -t.floor(-u),
    "gamma": Translation.gamma,
    "factorial": lambda t, u: t.gamma(u + 1),
}
