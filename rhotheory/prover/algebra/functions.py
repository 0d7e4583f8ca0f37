"""The elementary functions of terms. Each checks its domain by asking the region for signs."""

import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Protocol

from flint import arb, fmpq, fmpz

from rhotheory.prover.algebra.factors import factorise, reduced
from rhotheory.prover.algebra.terms import (
    ONE,
    PI,
    PI_ATOM,
    ZERO,
    Atom,
    Exponent,
    Monomial,
    Term,
    fraction,
    plain_exp,
    positive_power,
    raised,
    times,
)
from rhotheory.prover.algebra.values import ball
from rhotheory.prover.budget import Stuck

HALF = Fraction(1, 2)
MAX_EXPANDED = 24
"""A higher power of a sum is kept as exp(k log P)."""


class Undefined(Stuck):
    """A function has no value on a dense part of the region, and if ``everywhere`` on all of it."""

    def __init__(self, cause: str, everywhere: bool = True) -> None:
        super().__init__(cause)
        self.everywhere = everywhere


class Signs(Protocol):
    def sign(self, term: Term) -> int:
        """The one sign, 1, 0 or −1, that the term has at every point. It raises if it cannot show one."""


def power(term: Term, e: Exponent, region: Signs) -> Term:
    if e.denominator == 1 and e >= 0 and (e <= MAX_EXPANDED or len(term.parts) < 2):
        return term ** int(e)
    sign = region.sign(term)
    if (sign == 0 and e < 0) or (sign < 0 and e.denominator > 1):
        raise Undefined("a division by zero" if sign == 0 else "a root of a negative number")
    if sign == 0:
        return ZERO
    powers = (_positive_power(f, k * e) for f, k in _positive_factors(term, region))
    return math.prod(powers, start=ONE * sign ** (e.numerator % 2))


def _positive_power(term: Term, e: Exponent) -> Term:
    size = max(e, -e)
    if size > MAX_EXPANDED and (len(term.parts) > 1 or (term.rational is not None and size > 5000)):
        return plain_exp(Atom.call("log", term).term * e)
    return positive_power(term, e)


def _positive_factors(term: Term, region: Signs) -> list[tuple[Term, Exponent]]:
    """|term| as a product of powers of positive terms, for a term that has no zero."""
    scale, unit, factors = factorise(term)
    found: list[tuple[Term, Exponent]] = [(atom.term, e) for atom, e in unit]
    for whole, side in ((abs(scale.p), 1), (scale.q, -1)):
        primes = fmpz(whole).factor(trial_limit=1000) if whole.bit_length() < 64 else _smooth_part(whole)
        found += [(Term.number(p), side * int(k)) for p, k in primes]
    return found + [(f * region.sign(f), k) for f, k in factors]


def _smooth_part(n: fmpz) -> list[tuple[fmpz, int]]:
    """Small prime factors, and what is left as one factor: it may be too large to break up."""
    found: list[tuple[fmpz, int]] = []
    for p in map(fmpz, (2, 3, 5, 7, 11, 13)):
        common = n.gcd(p ** n.bit_length())
        found, n = found + common.factor(), n // common
    return found + [(n, 1)] * (n > 1)


def divide(top: Term, bottom: Term, region: Signs) -> Term:
    return top * power(bottom, -1, region)


def log(term: Term, region: Signs) -> Term:
    if region.sign(term) <= 0:
        raise Undefined("the logarithm of a number that is not positive")
    return Term.sum(_log_of_factor(f) * k for f, k in _positive_factors(term, region))


def _log_of_factor(f: Term) -> Term:
    if f.atoms and f.atoms[0].kind == "exp" and f == f.atoms[0].term:
        return f.atoms[0].arg
    return Atom.call("log", f).term


def exp(term: Term) -> Term:
    result = ONE
    for m, c in reduced(term).parts.items():
        if len(m) == 1 and m[0][0].kind == "log" and m[0][1] == 1:
            result *= _positive_power(m[0][0].arg, fraction(c))
        else:
            result *= plain_exp(Term({m: c}))
    return result


def sin_cos(term: Term) -> tuple[Term, Term]:
    sin, cos = ZERO, ONE
    for m, c in reduced(term).parts.items():
        s, k = _sin_cos(m, abs(c))
        s = s if c > 0 else -s
        sin, cos = sin * k + cos * s, cos * k - sin * s
    return sin, cos


def _sin_cos(m: Monomial, c: fmpq) -> tuple[Term, Term]:
    if m == ((PI_ATOM, 1),) and (12 * c).q == 1:
        root2, root3 = (positive_power(Term.number(n), HALF) for n in (2, 3))
        return _multiple(root2 * (root3 - 1) * fmpq(1, 4), root2 * (root3 + 1) * fmpq(1, 4), int(12 * c) % 24)
    if len(m) == 1 and m[0][0].kind == "atan" and m[0][1] == 1 and c.q == 1 and c <= 8:
        u = m[0][0].arg
        cos = positive_power(1 + u * u, -HALF)
        return _multiple(u * cos, cos, int(c))
    return Atom.call("sin", Term({m: c})).term, Atom.call("cos", Term({m: c})).term


def _multiple(sin: Term, cos: Term, n: int) -> tuple[Term, Term]:
    s, c = ZERO, ONE
    for _ in range(n):
        s, c = s * cos + c * sin, c * cos - s * sin
    return s, c


def atan(term: Term) -> Term:
    term = reduced(term)
    if not term.variables and (k := (12 * ball(term).atan() / arb.pi()).unique_fmpz()) is not None and abs(k) < 6:
        sin, cos = sin_cos(PI * fmpq(k, 12))
        if not factorise(sin - cos * term).scale:
            return PI * fmpq(k, 12)
    return -Atom.call("atan", -term).term if _reads_negative(term) else Atom.call("atan", term).term


def asin(term: Term, region: Signs) -> Term:
    """The angle whose tangent is u/√(1 − u²)."""
    room = region.sign(1 - term * term)
    if room < 0:
        raise Undefined("asin or acos of a number outside [-1, 1]")
    return atan(term * power(1 - term * term, -HALF, region)) if room else PI * term * HALF


def erfc(term: Term) -> Term:
    term = reduced(term)
    if not term:
        return ONE
    return 2 - Atom.call("erfc", -term).term if _reads_negative(term) else Atom.call("erfc", term).term


def _reads_negative(term: Term) -> bool:
    return bool(term) and term.parts[max(term.parts)] < 0


def apply(kind: str, term: Term, region: Signs) -> Term:
    """The function that an atom of this kind stands for."""
    functions: dict[str, Callable[[Term], Term]] = {
        "base": lambda u: u,
        "exp": exp,
        "log": lambda u: log(u, region),
        "sin": lambda u: sin_cos(u)[0],
        "cos": lambda u: sin_cos(u)[1],
        "atan": atan,
        "erfc": erfc,
    }
    return functions[kind](term)


def substitute(term: Term, values: Mapping[Atom, Term], region: Signs) -> Term:
    """Put terms for variables, checking every domain afresh. Where this succeeds the term is continuous."""
    known: dict[tuple[Atom, Exponent], Term] = {}

    def of_power(atom: Atom, e: Exponent) -> Term:
        if atom.variables.isdisjoint(values):
            return Term.of(((atom, e),))
        if (atom, e) not in known:
            if atom.kind == "exp":
                known[atom, e] = exp(of_term(atom.arg) * e)
            elif e != 1:
                known[atom, e] = power(of_power(atom, 1), e, region)
            else:
                known[atom, e] = apply(atom.kind, of_term(atom.arg), region) if atom.is_call else values[atom]
        return known[atom, e]

    def of_term(t: Term) -> Term:
        return Term.sum(math.prod((of_power(*p) for p in m), start=Term({(): c})) for m, c in t.parts.items())

    return term if term.variables.isdisjoint(values) else of_term(term)


def regrouped(term: Term) -> Term:
    """The same value, with products of exponentials made to read the same wherever their exponents are equal."""
    leaders: list[Monomial] = []
    summands = []
    for m, c in term.parts.items():
        own = tuple(p for p in m if p[0].kind == "exp")
        rewritten = Term.of(own)
        for leader in leaders:
            ratio = exp(Term.sum(atom.arg * e for atom, e in times(own, raised(leader, -1))))
            if all(atom.kind != "exp" for atom in ratio.atoms):
                rewritten = Term.of(leader) * ratio
                break
        else:
            leaders.append(own)
        summands.append(rewritten * Term.of(times(m, raised(own, -1)), c))
    return Term.sum(summands)
