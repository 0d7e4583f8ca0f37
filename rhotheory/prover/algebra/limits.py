"""One-sided limits, from asymptotic expansions with exact coefficients and an O(·) remainder.

The variable is written through w → +∞. A *scale* is a monomial in w, its logarithms, and exponentials of larger
scales. The other variables are fixed, so the remainder need not be uniform in them.
"""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cmp_to_key
from typing import NamedTuple, Protocol

from rhotheory.prover.algebra import functions
from rhotheory.prover.algebra.factors import reduced
from rhotheory.prover.algebra.functions import HALF, Signs, Undefined
from rhotheory.prover.algebra.terms import (
    ONE,
    PI,
    ZERO,
    Atom,
    Exponent,
    Monomial,
    Term,
    fraction,
    positive_power,
    raised,
    times,
)
from rhotheory.prover.budget import Stuck, spend

W, Z = Atom.variable(" w"), Atom.variable(" z")


class Parameters(Signs, Protocol):
    """Where the other variables lie."""

    def view(self, term: Term) -> Term: ...


class Series(NamedTuple):
    """Σ coefficient × scale + O(error), by decreasing scale. It is exact if ``error`` is None."""

    terms: list[tuple[Monomial, Term]]
    error: Monomial | None = None

    @property
    def size(self) -> Monomial | None:
        """The whole series is O(size)."""
        return self.terms[0][0] if self.terms else self.error


class _TooShort(Stuck):
    """All the terms that were kept cancel."""


def limit(term: Term, x: Atom, end: Term | None, side: int, region: Parameters) -> Term:
    """The limit as x tends to its upper (``side`` 1) or lower (−1) end, which is infinite if None.

    An infinite limit comes back as 1 or −1: callers need only its sign.
    """
    if end is not None:
        try:
            others = {y: region.view(y.term) for y in term.variables - {x}}
            return functions.substitute(term, {y: v for y, v in others.items() if v != y.term} | {x: end}, region)
        except Undefined:
            pass
    path: list[tuple[Monomial, Term]]
    path = [(((W, 1),), ONE * side)] if end is None else [((), end), (((W, -1),), ONE * -side)]
    for length in (2, 4, 7, 12):
        try:
            return _Expansion(x, path, length, region).limit(term)
        except _TooShort:
            continue
    raise Stuck


class _Expansion:
    def __init__(self, x: Atom, path: list[tuple[Monomial, Term]], length: int, region: Parameters) -> None:
        self.x, self.length, self.region = x, length, region
        self.known: dict[tuple[Atom, Exponent], Series] = {(x, 1): Series([pair for pair in path if pair[1]])}
        self.growths: dict[Monomial, int] = {(): 0}

    def limit(self, term: Term) -> Term:
        large, constant, _ = self.by_growth(self.of_term(term), precise=False)
        return ONE * self.region.sign(large[0][1]) if large else constant

    # Comparing scales

    def growth(self, scale: Monomial) -> int:
        """1 if the scale tends to infinity, −1 if to zero, and 0 if it is 1."""
        if scale and all(atom.kind != "exp" for atom, _ in scale):  # w outgrows log w, which outgrows log log w.
            return 1 if min(scale, key=lambda power: len(power[0]))[1] > 0 else -1
        if scale not in self.growths:
            signs = (self.region.sign(c) for _, c in self.in_order(self.log_of_scale(scale)))
            if not (sign := next(filter(None, signs), 0)):
                raise Stuck
            self.growths[scale] = sign
        return self.growths[scale]

    def compare(self, a: Monomial, b: Monomial) -> int:
        spend(3)
        return self.growth(times(a, raised(b, -1)))

    @staticmethod
    def log_of_scale(scale: Monomial) -> list[tuple[Monomial, Term]]:
        terms = []
        for atom, e in scale:
            (m,) = atom.arg.parts if atom.kind == "exp" else [((Atom.call("log", atom.term), 1),)]
            moving = tuple(p for p in m if W in p[0].variables)
            terms.append((moving, Term.of(times(m, raised(moving, -1))) * e))
        return terms

    @staticmethod
    def exp_of_large(terms: list[tuple[Monomial, Term]]) -> Monomial:
        scale: Monomial = ()
        for s, coefficient in terms:
            for m, c in reduced(coefficient).parts.items():
                is_log = not m and len(s) == 1 and s[0][0].kind == "log" and s[0][1] == 1
                atom = s[0][0].arg.atoms[0] if is_log else Atom.call("exp", Term.of(times(m, s)))
                scale = times(scale, raised(((atom, 1),), fraction(c)))
        return scale

    def in_order(self, terms: Iterable[tuple[Monomial, Term]]) -> list[tuple[Monomial, Term]]:
        total: dict[Monomial, Term] = {}
        for scale, c in terms:
            total[scale] = total[scale] + c if scale in total else c
        return [(s, total[s]) for s in sorted(filter(total.get, total), key=cmp_to_key(self.compare), reverse=True)]

    # Arithmetic

    def series(self, terms: Iterable[tuple[Monomial, Term]], errors: Iterable[Monomial | None]) -> Series:
        error = max((e for e in errors if e is not None), key=cmp_to_key(self.compare), default=None)
        kept = self.in_order(pair for pair in terms if error is None or self.compare(pair[0], error) > 0)
        return Series(kept[: self.length], kept[self.length][0] if len(kept) > self.length else error)

    def add(self, *summands: Series) -> Series:
        return self.series([pair for s in summands for pair in s.terms], [s.error for s in summands])

    def multiply(self, a: Series, b: Series) -> Series:
        errors = [times(e, s) for e, s in ((a.error, b.size), (b.error, a.size)) if e is not None and s is not None]
        return self.series([(times(s, t), c * d) for s, c in a.terms for t, d in b.terms], errors)

    @staticmethod
    def scaled(a: Series, c: Term, scale: Monomial = ()) -> Series:
        if not c:
            return Series([])
        return Series(
            [(times(s, scale), k * c) for s, k in a.terms], None if a.error is None else times(a.error, scale)
        )

    def taylor(self, coefficient: Callable[[int], Term], small: Series) -> Series:
        """Σ coefficient(k) × small^k, with the remainder of a function that has this expansion at 0."""
        powers = [_constant(ONE)]
        if small.size is None:
            return _constant(coefficient(0))
        while len(powers) < self.length:
            powers.append(self.multiply(powers[-1], small))
        remainder = Series([], raised(small.size, self.length))
        return self.add(remainder, *(self.scaled(p, coefficient(k)) for k, p in enumerate(powers)))

    def by_growth(self, a: Series, precise: bool = True) -> tuple[list[tuple[Monomial, Term]], Term, Series]:
        """The terms that tend to infinity, the constant, and the rest. Unless ``precise``, one large term will do."""
        large = [(s, c) for s, c in a.terms if self.growth(s) > 0]
        while large and not precise and not self.region.sign(large[0][1]):
            large.pop(0)
        if a.error is not None and (precise or not large) and self.growth(a.error) >= 0:
            raise _TooShort
        return large, dict(a.terms).get((), ZERO), Series([p for p in a.terms if self.growth(p[0]) < 0], a.error)

    def leading(self, a: Series) -> tuple[Term, Monomial, Series]:
        """c, s and a small u with a = c s (1 + u)."""
        for i, (s, c) in enumerate(a.terms):
            if self.region.sign(c):
                rest = Series(a.terms[i + 1 :], a.error)
                return c, s, self.scaled(rest, functions.power(c, -1, self.region), raised(s, -1))
        raise _TooShort

    # Functions

    def of_term(self, term: Term) -> Series:
        products = []
        for m, c in term.parts.items():
            moving = tuple(p for p in m if self.x in p[0].variables)
            product = _constant(self.region.view(Term.of(times(m, raised(moving, -1)), c)))
            for power in moving:
                product = self.multiply(product, self.of_power(*power))
            products.append(product)
        return self.add(*products)

    def of_power(self, atom: Atom, e: Exponent) -> Series:
        if (atom, e) not in self.known:
            if atom.kind == "exp":
                self.known[atom, e] = self.exp(self.of_term(atom.arg * e))
            elif e == 1:
                self.known[atom, e] = self.call(atom.kind, self.of_term(atom.arg))
            elif e > 0 and e.denominator == 1:
                self.known[atom, e] = self.multiply(self.of_power(atom, e // 2), self.of_power(atom, e - e // 2))
            else:
                self.known[atom, e] = self.power(self.of_power(atom, 1), e)
        return self.known[atom, e]

    def power(self, a: Series, e: Exponent) -> Series:
        c, s, u = self.leading(a)
        binomial = self.taylor(lambda k: ONE * math.prod(Fraction(e - j, j + 1) for j in range(k)), u)
        return self.scaled(binomial, functions.power(c, e, self.region), raised(s, e))

    def exp(self, a: Series) -> Series:
        large, constant, small = self.by_growth(a)
        series = self.taylor(lambda k: ONE * Fraction(1, math.factorial(k)), small)
        return self.scaled(series, functions.exp(constant), self.exp_of_large(large))

    def call(self, kind: str, a: Series) -> Series:
        if kind == "base":
            return a
        if kind == "log":
            c, s, u = self.leading(a)
            series = self.taylor(lambda k: ONE * Fraction(-((-1) ** k), k) if k else functions.log(c, self.region), u)
            return self.add(series, self.series(self.log_of_scale(s), []))
        large, constant, small = self.by_growth(a, precise=False)
        if not large:
            derivatives = [Atom.call(kind, Z.term).term]
            while len(derivatives) < self.length:
                derivatives.append(derivatives[-1].derivative(Z) * Fraction(1, len(derivatives)))
            return self.taylor(lambda k: functions.substitute(derivatives[k], {Z: constant}, self.region), small)
        if kind in ("sin", "cos"):
            return Series([], ())
        sign, inverse = self.region.sign(large[0][1]), self.power(a, -1)
        if kind == "atan":  # atan a = ±π/2 − atan(1/a)
            return self.add(_constant(PI * sign * HALF), self.scaled(self.call("atan", inverse), -ONE))
        # erfc a = 1 ∓ 1 + exp(−a²)/√π × (1/a − 1/(2a³) + 1·3/(4a⁵) − ...)
        tail = self.taylor(lambda k: ONE * (k % 2) * math.prod(Fraction(-j, 2) for j in range(1, k - 1, 2)), inverse)
        tail = self.multiply(tail, self.exp(self.scaled(self.multiply(a, a), -ONE)))
        return self.add(_constant(ONE * (1 - sign)), self.scaled(tail, positive_power(PI, -HALF)))


def _constant(c: Term) -> Series:
    return Series([((), c)] if c else [])
