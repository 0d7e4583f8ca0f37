"""Taylor's formula at an edge or a point where a term may be zero, for the boxes that bisection cannot settle."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from flint import arb

from rhotheory.prover.algebra.factors import factorise
from rhotheory.prover.algebra.functions import substitute
from rhotheory.prover.algebra.intervals import Interval
from rhotheory.prover.algebra.terms import Atom, Term
from rhotheory.prover.algebra.values import Point, ball, enclosure
from rhotheory.prover.budget import Stuck
from rhotheory.prover.rules.regions import Goal, Region, Split

Box = dict[Atom, Interval]
MAX_ORDER = 6


def contacts_of(goal: Goal, point: Mapping[Atom, Term] | None) -> list[Callable[[Box], bool]]:
    """Tests, each of which accepts only boxes where the goal holds."""
    term, region, strict = goal
    tests: list[Callable[[Box], bool]] = []
    for x, ends in region.ends.items():
        for end, inward in zip(ends, (1, -1), strict=True):
            with suppress(Stuck, Split):
                if end is not None and (derivative := _first_at_edge(term, x, end, inward, region)):
                    tests.append(partial(_near_edge, term, derivative, {x: ball(end)}))
    if point and not strict and point.keys() == region.ends.keys():
        constants = Region(region.judge, {})
        point = {x: constants.checked(value) for x, value in point.items()}
        slopes = [term.derivative(x) for x in point]
        if all(constants.sign(substitute(t, point, constants)) == 0 for t in (term, *slopes)):
            hessian = [[slope.derivative(x) for x in point] for slope in slopes]
            tests.append(partial(_near_point, term, hessian, {x: ball(value) for x, value in point.items()}))
    return tests


def is_smooth(term: Term, box: Point) -> bool:
    """Whether each atom is analytic on the whole closed box."""
    return all(enclosure(guard, box).low > 0 for guard in term.guards)


def _first_at_edge(term: Term, x: Atom, end: Term, inward: int, region: Region) -> Term | None:
    """If the term is zero all along the edge, the first inward derivative that is not."""
    if region.without(x).facts:
        return None
    for order in range(MAX_ORDER):
        if factorise(substitute(term, {x: end}, region.without(x))).scale:
            return term if order else None
        term = term.derivative(x) * inward
    return None


def _reaching(box: Box, place: dict[Atom, arb]) -> Point:
    return Point(box | {x: Interval(min(box[x].low, c.lower()), max(box[x].high, c.upper())) for x, c in place.items()})


def _near_edge(term: Term, derivative: Term, edge: dict[Atom, arb], box: Box) -> bool:
    hull = _reaching(box, edge)
    return is_smooth(term, hull) and bool(enclosure(derivative, hull).low > 0)


def _near_point(term: Term, hessian: list[list[Term]], point: dict[Atom, arb], box: Box) -> bool:
    """Whether the Hessian is positive definite between the box and the point: all pivots of its elimination are."""
    hull = _reaching(box, point)
    if not is_smooth(term, hull):
        return False
    rows = [[enclosure(entry, hull) for entry in row] for row in hessian]
    while rows:
        (pivot, *first), *rows = rows
        if pivot.sign <= 0:
            return False
        rows = [[b - lead * a * pivot**-1 for a, b in zip(first, row, strict=True)] for lead, *row in rows]
    return True
