"""Terms: sums of products of atoms, with rational coefficients and exponents.

A term is only ever used on an open set where each of its atoms is analytic. On that set

- the argument of a ``base`` or ``log`` atom is positive, and
- so is any atom that has a negative or fractional exponent.

``functions`` checks this whenever it makes an atom.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

from flint import fmpq

from rhotheory.prover.budget import Stuck, spend

MAX_PARTS = 20_000
MAX_BITS = 100_000


class Atom(str):
    """A variable, a named constant, or one function of a term. Atoms are equal when they read the same.

    The kinds of function are exp, log, sin, cos, atan, erfc, and ``base``: the argument itself, there to carry a
    negative or fractional exponent. A ``constant`` holds a sympy number as its ``source``.
    """

    kind: str
    arg: Term
    source: Any
    variables: frozenset[Atom]

    @classmethod
    def variable(cls, name: str) -> Atom:
        atom = cls(repr(name))
        atom.kind, atom.source, atom.variables = "variable", name, frozenset([atom])
        return atom

    @classmethod
    def constant(cls, number: Any) -> Atom:
        atom = cls(f"[{number}]")
        atom.kind, atom.source, atom.variables = "constant", number, frozenset()
        return atom

    @classmethod
    def call(cls, kind: str, arg: Term) -> Atom:
        atom = cls(f"{kind}({arg.text})")
        atom.kind, atom.arg, atom.variables = kind, arg, arg.variables
        return atom

    @property
    def positive(self) -> bool:
        """Whether its kind alone makes it positive."""
        return self.kind in ("exp", "base", "erfc") or self == PI_ATOM

    @property
    def is_call(self) -> bool:
        return self.kind not in ("variable", "constant")

    @cached_property
    def term(self) -> Term:
        return Term.of(((self, 1),))


Exponent = int | Fraction
Monomial = tuple[tuple[Atom, Exponent], ...]
"""Sorted by atom, with no zero exponent."""


def monomial(powers: Iterable[tuple[Atom, Exponent]]) -> Monomial:
    return tuple(sorted((atom, e.numerator if e.denominator == 1 else e) for atom, e in powers if e))


def times(left: Monomial, right: Monomial) -> Monomial:
    if not left or not right:
        return left or right
    powers = dict(left)
    for atom, e in right:
        powers[atom] = powers[atom] + e if atom in powers else e
    return monomial(powers.items())


def raised(m: Monomial, exponent: Exponent) -> Monomial:
    return monomial((atom, e * exponent) for atom, e in m)


def fraction(c: fmpq) -> Fraction:
    if c.height_bits() > MAX_BITS // 20:
        raise Stuck
    return Fraction(int(c.p), int(c.q))


class Term:
    """An immutable sum of monomials. A ``base`` atom's exponent stays below 1, the whole part being multiplied out."""

    def __init__(self, parts: dict[Monomial, fmpq]) -> None:
        self.parts = parts

    @staticmethod
    def number(value: Any) -> Term:
        c = fmpq(value.numerator, value.denominator)
        return Term({(): c} if c else {})

    @staticmethod
    def of(m: Monomial, coefficient: Any = 1) -> Term:
        """``coefficient`` times any monomial."""
        for atom, e in m:
            if atom.kind == "base" and (e >= 1 or (e < 0 and atom.arg.rational is not None)):
                whole = e.numerator // e.denominator
                return Term.of(times(m, ((atom, -whole),)), coefficient) * atom.arg**whole
        return Term({m: fmpq(coefficient)})

    @staticmethod
    def sum(terms: Iterable[Term]) -> Term:
        parts: dict[Monomial, fmpq] = {}
        for term in terms:
            for m, c in term.parts.items():
                parts[m] = parts[m] + c if m in parts else c
        spend(2 + len(parts) // 2)
        return Term({m: c for m, c in parts.items() if c})

    def __add__(self, other: Any) -> Term:
        return Term.sum([self, other if isinstance(other, Term) else Term.number(other)])

    def __neg__(self) -> Term:
        return Term({m: -c for m, c in self.parts.items()})

    def __sub__(self, other: Any) -> Term:
        return self + -other

    def __rsub__(self, other: Any) -> Term:
        return -self + other

    def __mul__(self, other: Any) -> Term:
        if not isinstance(other, Term):
            k = fmpq(other.numerator, other.denominator)
            return Term({m: c * k for m, c in self.parts.items()} if k else {})
        if len(self.parts) * len(other.parts) > 10 * MAX_PARTS:
            raise Stuck
        parts: dict[Monomial, fmpq] = {}
        for left, a in self.parts.items():
            spend(3 * len(other.parts))
            for right, b in other.parts.items():
                m = times(left, right)
                parts[m] = parts[m] + a * b if m in parts else a * b
        if len(parts) > MAX_PARTS:
            raise Stuck
        if self.has_base and other.has_base:
            return Term.sum(Term.of(m, c) for m, c in parts.items() if c)
        return Term({m: c for m, c in parts.items() if c})

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, n: int) -> Term:
        """A whole power, which may be negative only for a rational number."""
        if any((c.height_bits() - 1) * abs(n) > MAX_BITS for c in self.parts.values()):
            raise Stuck
        if n < 0:
            return Term.number(self.parts[()] ** n)
        if len(self.parts) == 1:
            ((m, c),) = self.parts.items()
            return Term.of(raised(m, n), c ** (n if abs(c) != 1 else n % 2))
        return ONE if n == 0 else self if n == 1 else (self * self) ** (n // 2) * self ** (n % 2)

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Term) and self.parts == other.parts

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return self.text

    @cached_property
    def _hash(self) -> int:
        return hash(frozenset(self.parts))

    @cached_property
    def text(self) -> str:
        products = (
            "*".join([str(c), *(atom if e == 1 else f"{atom}^{e}" for atom, e in m)])
            for m, c in sorted(self.parts.items())
        )
        return " + ".join(products) or "0"

    @cached_property
    def atoms(self) -> list[Atom]:
        """Its own atoms, without those inside them."""
        return sorted({atom for m in self.parts for atom, _ in m})

    @cached_property
    def has_base(self) -> bool:
        return any(atom.kind == "base" for m in self.parts for atom, _ in m)

    @cached_property
    def variables(self) -> frozenset[Atom]:
        return frozenset().union(*(atom.variables for atom in self.atoms))

    @property
    def rational(self) -> fmpq | None:
        """Its value, if it is a rational number."""
        return self.parts.get(()) if len(self.parts) == 1 else None if self.parts else fmpq(0)

    @property
    def is_linear(self) -> bool:
        """Whether it is a constant plus constant multiples of variables."""
        moving = ([(atom.kind, e) for atom, e in m if atom.variables] for m in self.parts)
        return all(powers in ([], [("variable", 1)]) for powers in moving)

    def subterms(self) -> Iterator[Term]:
        """The arguments of its atoms at any depth, inner ones first, and then itself."""
        for atom in self.atoms:
            if atom.is_call:
                yield from atom.arg.subterms()
        yield self

    @cached_property
    def guards(self) -> list[Term]:
        """What must be positive for its atoms to be analytic, inner ones first."""
        found = []
        for inner in self.subterms():
            found += [atom.arg for atom in inner.atoms if atom.kind in ("base", "log")]
            found += [a.term for m in inner.parts for a, e in m if (e < 0 or e.denominator > 1) and not a.positive]
        return [guard for guard in dict.fromkeys(found) if guard.variables]

    def in_powers_of(self, atom: Atom) -> dict[Exponent, Term]:
        """The coefficient of each power of ``atom``, by increasing exponent."""
        groups: dict[Exponent, dict[Monomial, fmpq]] = {}
        for m, c in self.parts.items():
            groups.setdefault(dict(m).get(atom, 0), {})[tuple(p for p in m if p[0] != atom)] = c
        return {e: Term(groups[e]) for e in sorted(groups)}

    def derivative(self, x: Atom) -> Term:
        summands = []
        for atom in self.atoms:
            if x in atom.variables:
                lower = () if atom.kind == "exp" else ((atom, -1),)
                outer = {
                    times(m, lower): c * fmpq(e.numerator, e.denominator)
                    for m, c in self.parts.items()
                    if (e := dict(m).get(atom))
                }
                spend(3 * len(self.parts))
                summands.append(Term(outer) * _inner_derivative(atom, x))
        return Term.sum(summands)


def _inner_derivative(atom: Atom, x: Atom) -> Term:
    """The derivative of an atom; for exp, of its logarithm."""
    if atom == x:
        return ONE
    u = atom.arg
    match atom.kind:
        case "log":
            outer = positive_power(u, -1)
        case "sin":
            outer = Atom.call("cos", u).term
        case "cos":
            outer = -Atom.call("sin", u).term
        case "atan":
            outer = positive_power(1 + u * u, -1)
        case "erfc":
            outer = -2 * positive_power(PI, Fraction(-1, 2)) * plain_exp(-u * u)
        case _:
            outer = ONE
    return outer * u.derivative(x)


def positive_power(term: Term, exponent: Exponent) -> Term:
    """Any power of a term that the caller knows to be positive."""
    if term == ONE:
        return ONE
    alone = len(term.atoms) == 1 and term == term.atoms[0].term
    return Term.of(monomial([(term.atoms[0] if alone else Atom.call("base", term), exponent)]))


def plain_exp(term: Term) -> Term:
    """exp(Σ c m) as Π exp(m)^c, with no logarithm cancelled."""
    return Term.of(monomial((Atom.call("exp", Term.of(m)), fraction(c)) for m, c in term.parts.items()))


ZERO, ONE = Term({}), Term({(): fmpq(1)})
PI_ATOM = Atom.constant("pi")
PI = PI_ATOM.term
