"""Guesses at exact places: where a term may vanish, and which number a decimal may be."""

from collections.abc import Iterator
from fractions import Fraction

import mpmath
from flint import arb, arb_mat

from rhotheory.expressions.enclosure import to_fraction
from rhotheory.prover.algebra.factors import factorise
from rhotheory.prover.algebra.functions import HALF, exp, log, power
from rhotheory.prover.algebra.terms import ONE, PI, ZERO, Atom, Term
from rhotheory.prover.algebra.values import Point, ball
from rhotheory.prover.budget import Stuck
from rhotheory.prover.rules.regions import Region, Split
from rhotheory.prover.rules.solving import solve


def simple_fraction(value: arb) -> Fraction | None:
    if not value.is_finite() or abs(value) > 1e30:
        return None
    x = to_fraction(value.mid())
    guess = x.limit_denominator(10**7) if abs(x) > 1e-3 or abs(x) < 1e-40 else 1 / (1 / x).limit_denominator(10**4)
    return guess if abs(guess - x) <= abs(x) / 10**20 + Fraction(1, 10**40) else None


def closed_forms(value: arb, term: Term, region: Region) -> Iterator[Term]:
    """Simple numbers that agree with ``value`` to twenty digits, some made from the constants in ``term``."""
    inner = {atom for part in term.subterms() for atom in part.atoms if not atom.variables}
    for unit in (ONE, PI, *(atom.term for atom in sorted(inner))):
        if (r := simple_fraction(value / ball(unit))) is not None:
            yield unit * r
    if r := simple_fraction(value * value):
        yield power(Term.number(r), HALF, region) * (1 if value > 0 else -1)
    if 1e-6 < abs(value) < 1e6:
        with mpmath.workdps(24):
            quadratic = mpmath.findpoly(mpmath.mpf(value.str(30, radius=False)), 2, maxcoeff=500, tol=1e-20)
        if quadratic and len(quadratic) == 3:
            a, b, c = quadratic
            root = power(Term.number(b * b - 4 * a * c), HALF, region)
            yield (root * (1 if 2 * a * value + b > 0 else -1) - b) * Fraction(1, 2 * a)
    if r := simple_fraction(value.log()):
        yield exp(Term.number(r))
    if r := simple_fraction(value.exp()):
        yield log(Term.number(r), region)


def zero_near(term: Term, x: Atom, start: arb) -> arb:
    """Newton's method on term/term′, which is fast at a zero of any order."""
    slope = term.derivative(x)
    bend = slope.derivative(x)
    for _ in range(30):
        point = Point({x: start})
        f, g, h = point(term), point(slope), point(bend)
        step = f * g / (g * g - f * h)
        if not step.is_finite() or step.contains(0):
            break
        start = (start - step).mid()
    return start


def stationary_point(term: Term, start: Point, region: Region) -> dict[Atom, Term] | None:
    """Newton's method on the gradient, if it ends at a zero of the term whose coordinates are simple numbers."""
    names, point = list(start.coordinates), start
    slopes = [term.derivative(x) for x in names]
    hessian = [[slope.derivative(x) for x in names] for slope in slopes]
    for _ in range(12):
        matrix = arb_mat([[point(entry) for entry in row] for row in hessian])
        step = matrix.solve(arb_mat([[point(slope)] for slope in slopes]), nonstop=True)
        point = Point({x: (point.coordinates[x] - step[i, 0]).mid() for i, x in enumerate(names)})
    if not abs(point(term)) < 1e-40:
        return None
    found = {x: next(closed_forms(value, term, region), None) for x, value in point.coordinates.items()}
    return None if None in found.values() else {x: value for x, value in found.items() if value is not None}


def root_of(term: Term, x: Atom, region: Region) -> Term | None:
    try:
        return solve(term, x, region).root
    except (Stuck, Split):
        return None


def likely_roots(term: Term, x: Atom, region: Region) -> Iterator[Term]:
    """Values of x at which inequalities tend to be sharp, then the zeros of the term's parts and derivatives."""
    others = [y.term for y in region.ends if y != x]
    yield from (ZERO, ONE, *others, -ONE, ONE * HALF, ONE * 2)
    for y in others:
        yield from (-y, 1 - y)
    for part in term.subterms():
        for atom in part.atoms:
            if atom.is_call and x in atom.variables:
                root = root_of(atom.arg - int(atom.kind in ("log", "base")), x, region)
                yield from [] if root is None else [root]
    for _ in range(3):
        term = term.derivative(x)
        for f, _ in factorise(term).factors:
            if x in f.variables and (root := root_of(f, x, region)) is not None:
                yield from (root, root * 2)
        if len(term.parts) > 40:
            break
