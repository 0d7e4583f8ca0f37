"""Common denominators and factors. FLINT does the factoring, with each atom as an unknown of its own."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly_ctx

from rhotheory.prover.algebra.terms import (
    ONE,
    ZERO,
    Atom,
    Exponent,
    Monomial,
    Term,
    fraction,
    monomial,
    raised,
    times,
)
from rhotheory.prover.budget import spend

# FLINT cannot be interrupted, so a term past these sizes is taken as its own only factor.
MAX_DEGREE, MAX_PARTS, MAX_ATOMS, MAX_BITS = 80, 1500, 24, 4000
MAX_MULTIPLE = 12


class Factors(NamedTuple):
    """``scale`` × ``unit`` × Π factor^multiplicity, where ``unit`` is positive. The scale of zero is 0."""

    scale: fmpq
    unit: Monomial
    factors: tuple[tuple[Term, int], ...]

    def product(self) -> Term:
        return math.prod((f**k for f, k in self.factors), start=Term.of(self.unit) * self.scale)


@lru_cache(maxsize=4096)
def factorise(term: Term) -> Factors:
    content, rest = _without_content(term)
    more, rest = _without_content(_with_one_angle(rest))
    if not rest:
        return Factors(fmpq(0), (), ())
    scale, irreducible = _irreducible(rest)
    powers, factors = times(content, more), []
    for f, k in irreducible:
        lead = f.parts[max(f.parts)]
        scale, f = scale * lead**k, f * (1 / lead)
        if len(f.parts) == 1:
            powers = times(powers, raised(max(f.parts), k))
        elif base := next((a for a, _ in content if a.kind == "base" and a.arg in (f, -f)), None):
            scale, powers = scale * (1 if base.arg == f else -1) ** k, times(powers, ((base, k),))
        else:
            factors.append((f, k))
    unit = tuple((atom, e) for atom, e in powers if atom.positive or e < 0 or e.denominator > 1)
    alone = [(atom.term, int(e)) for atom, e in powers if (atom, e) not in unit]
    return Factors(scale, unit, tuple(alone + sorted(factors, key=lambda pair: (len(pair[0].text), pair[0].text))))


def _without_content(term: Term) -> tuple[Monomial, Term]:
    """Take out the least power of each atom, which clears all denominators."""
    content: Monomial = ()
    while term:
        spend(len(term.parts) * (1 + len(term.atoms)))
        powers = [dict(m) for m in term.parts]
        least = monomial((atom, min(p.get(atom, 0) for p in powers)) for atom in term.atoms)
        if not least:
            break
        inverse = raised(least, -1)
        content, term = times(content, least), Term.sum(Term.of(times(m, inverse), c) for m, c in term.parts.items())
    return content, term


def _irreducible(term: Term) -> tuple[fmpq, list[tuple[Term, int]]]:
    atoms, powers = term.atoms, [dict(m) for m in term.parts]
    if not atoms:
        return term.parts[()], []
    steps = [_step([p.get(atom, 0) for p in powers]) for atom in atoms]
    degrees = {
        tuple(p.get(atom, 0) // step for atom, step in zip(atoms, steps, strict=True)): c
        for p, c in zip(powers, term.parts.values(), strict=True)
    }
    bits = max(c.height_bits() for c in degrees.values())
    if max(map(max, degrees)) > MAX_DEGREE or len(degrees) > MAX_PARTS or len(atoms) > MAX_ATOMS or bits > MAX_BITS:
        return fmpq(1), [(term, 1)]
    spend(50 + 20 * len(degrees))
    scale, factors = fmpq_mpoly_ctx.get(("x", len(atoms))).from_dict(degrees).factor()

    def back(exponents: tuple[int, ...]) -> Monomial:
        return monomial((atom, int(n) * step) for atom, n, step in zip(atoms, exponents, steps, strict=True))

    return scale, [(Term({back(e): c for e, c in f.terms()}), int(k)) for f, k in factors]


def _step(exponents: list[Exponent]) -> Exponent:
    """The power of an atom that serves as the unknown."""
    step = common_measure([*exponents, 1])
    return step if max(exponents) <= MAX_DEGREE * step else common_measure(exponents)


def common_measure(numbers: list[Exponent]) -> Exponent:
    """The largest rational of which all the numbers are whole multiples."""
    top, bottom = math.gcd(*(x.numerator for x in numbers)), math.lcm(*(x.denominator for x in numbers))
    return top if bottom == 1 else Fraction(top, bottom)


def _with_one_angle(term: Term) -> Term:
    """Write sines and cosines of multiples of an angle through that angle, and apply sin² + cos² = 1."""
    angles: dict[Monomial, list[Atom]] = {}
    for atom in term.atoms:
        if atom.kind in ("sin", "cos") and len(atom.arg.parts) == 1:
            angles.setdefault(max(atom.arg.parts), []).append(atom)
    for m, atoms in angles.items():
        multiples: list[Exponent] = [fraction(atom.arg.parts[m]) for atom in atoms]
        step = common_measure(multiples)
        if len(atoms) == 1 or min(multiples) < 0 or max(multiples) > MAX_MULTIPLE * step:
            continue
        sin, cos = (Atom.call(kind, Term.of(m) * step) for kind in ("sin", "cos"))
        for atom, multiple in zip(atoms, multiples, strict=True):
            s, c = ZERO, ONE
            for _ in range(multiple // step):
                s, c = s * cos.term + c * sin.term, c * cos.term - s * sin.term
            term = _with_power_replaced(term, atom, 1, s if atom.kind == "sin" else c)
        gone, kept = (sin, cos) if all(e % 2 == 0 for e in term.in_powers_of(sin)) else (cos, sin)
        term = _with_power_replaced(term, gone, 2, 1 - kept.term**2)
    return term


def _with_power_replaced(term: Term, atom: Atom, n: int, value: Term) -> Term:
    """Put ``value`` for atom^n as often as it goes. The term has no negative exponent."""
    powers = term.in_powers_of(atom).items()
    return Term.sum(c * value ** (e // n) * Term.of(monomial([(atom, e % n)])) for e, c in powers)


def reduced(term: Term) -> Term:
    """The same value in lowest terms and with proper fractions, so that equal exponents tend to read the same."""
    if not any(atom.kind == "base" and e <= -1 for m in term.parts for atom, e in m):
        return term
    groups: dict[Monomial, Term] = {}
    for m, c in term.parts.items():
        logs = tuple(power for power in m if power[0].kind == "log" and power[1] > 0)
        groups[logs] = groups.get(logs, ZERO) + Term.of(times(m, raised(logs, -1)), c)
    return Term.sum(Term.of(logs) * _proper(factorise(group).product()) for logs, group in groups.items())


def _proper(term: Term) -> Term:
    """Long division: beside 1/P, the leading monomial of P is traded for P and its lower terms."""
    for _ in range(MAX_DEGREE):
        before, term = term, Term.sum(_divided(m, c) for m, c in term.parts.items())
        if term == before:
            break
    return term


def _divided(m: Monomial, c: fmpq) -> Term:
    powers = dict(m)
    for base, e in m:
        if base.kind == "base" and e <= -1 and not base.arg.has_base:
            p = base.arg
            lead = max(p.parts, key=lambda k: [dict(k).get(atom, 0) for atom in p.atoms])
            if lead and all(powers.get(atom, 0) >= k > 0 for atom, k in lead):
                rest, k = times(m, raised(lead, -1)), c / p.parts[lead]
                return Term.of(times(rest, ((base, 1),)), k) - Term.of(rest, k) * (p - Term.of(lead, p.parts[lead]))
    return Term({m: c})
