"""The value of a term in balls, in intervals, or in power series of balls."""

from collections.abc import Mapping
from typing import Any

import sympy as sp
from flint import arb, arb_series, ctx, fmpq

from rhotheory.expressions.enclosure import value_at
from rhotheory.prover.algebra.intervals import Interval
from rhotheory.prover.algebra.terms import PI_ATOM, Atom, Exponent, Term
from rhotheory.prover.budget import Stuck, spend

PRECISION = 192


class Point:
    """Values for the variables, which keeps the value of each atom once it is known.

    Outside a term's domain a ball or series is NaN. An interval holds the values at the points of the domain.
    """

    def __init__(self, coordinates: Mapping[Atom, Any]) -> None:
        self.coordinates = coordinates
        self._powers: dict[tuple[Atom, Exponent], Any] = {}
        self._cost = 1 if all(isinstance(x, arb) for x in coordinates.values()) else 5

    def __call__(self, term: Term) -> Any:
        """A ball, if the term is constant."""
        spend(self._cost * (2 + 2 * len(term.parts)))
        total, known = arb(0), self._powers
        for m, c in term.parts.items():
            product = arb(c)
            for power in m:
                product = (known[power] if power in known else self._power(*power)) * product
            total = product + total
        return total

    def _power(self, atom: Atom, e: Exponent) -> Any:
        if (atom, e) not in self._powers:
            spend(3 * self._cost)
            self._powers[atom, e] = self._compute(atom, e)
        return self._powers[atom, e]

    def _compute(self, atom: Atom, e: Exponent) -> Any:
        if atom.kind == "exp":
            return (self(atom.arg) * arb(fmpq(e.numerator, e.denominator))).exp()
        if e != 1:
            return _raised(self._power(atom, 1), e)
        if atom.kind == "variable":
            return self.coordinates[atom]
        if atom.kind == "constant":
            return arb.pi() if atom == PI_ATOM else arb(value_at(atom.source, {}))
        argument = self(atom.arg)
        if atom.kind == "base":
            return argument
        if isinstance(argument, arb_series) and not argument[0].is_finite():
            return argument
        return getattr(argument, atom.kind)()


def _raised(x: Any, e: Exponent) -> Any:
    if isinstance(x, Interval):
        return x**e
    if e > 0 and e.denominator == 1 and (e < 2**20 or isinstance(x, arb)):
        half = _raised(x, e // 2) if e > 3 else x
        return half * half * x if e % 2 else half * half
    exponent = arb(fmpq(e.numerator, e.denominator))
    if isinstance(x, arb):
        return x**exponent if x > 0 else arb.nan()
    return (x.log() * exponent).exp()


def ball(constant: Term) -> arb:
    return Point({})(constant)


def enclosure(term: Term, box: Point) -> Interval:
    return Interval.around(box(term))


def sign_of(value: arb) -> int:
    """1 or −1 if the whole ball has that sign, and otherwise 0."""
    return 1 if value > 0 else -1 if value < 0 else 0


def constant_sign(constant: Term) -> int:
    """1 or −1 if some precision shows that sign, and otherwise 0."""
    for precision in (PRECISION, 1000, 8000):
        with ctx.workprec(precision):
            if sign := sign_of(ball(constant)):
                return sign
    return 0


def to_sympy(term: Term) -> sp.Expr:
    def atom_of(atom: Atom) -> sp.Expr:
        if not atom.is_call:
            return sp.Symbol(atom.source) if atom.variables else sp.pi if atom == PI_ATOM else atom.source
        return to_sympy(atom.arg) if atom.kind == "base" else getattr(sp, atom.kind)(to_sympy(atom.arg))

    if any(not -10_000 < e < 10_000 for m in term.parts for _, e in m):  # sympy would work such a power out.
        raise Stuck
    return sp.Add(
        *(
            sp.Mul(sp.Rational(int(c.p), int(c.q)), *(atom_of(atom) ** sp.Rational(e) for atom, e in m))
            for m, c in term.parts.items()
        )
    )
