"""A polynomial on a box is nonnegative if, once the box is mapped onto the orthant, its coefficients are."""

from typing import Any

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from rhotheory.prover.algebra.terms import Term
from rhotheory.prover.budget import Stuck, spend
from rhotheory.prover.rules.regions import Ends, Goal

MAX_DEGREE = 40
MAX_CUTS = 10


def is_polynomial(term: Term) -> bool:
    return all(a.kind == "variable" and e.denominator == 1 and 0 < e <= MAX_DEGREE for m in term.parts for a, e in m)


def by_coefficients(goal: Goal) -> bool:
    """signs of coefficients"""
    term, region, strict = goal
    if not term or not is_polynomial(term):
        raise Stuck
    names = term.atoms
    ring = fmpq_mpoly_ctx.get(("s", len(names)))
    p = ring.from_dict({tuple(int(dict(m).get(x, 0)) for x in names): c for m, c in term.parts.items()})
    for i, x in enumerate(names):
        p = _on_half_line(p, i, region.ends[x])
    pieces = [(p, 0)]
    while pieces:
        p, cuts = pieces.pop()
        if all(c > 0 for c in p.coeffs()):
            continue
        if strict or cuts == MAX_CUTS:  # A cut loses the points s = 1, which only a weak goal regains by continuity.
            return False
        i = cuts % len(names)
        pieces += [(_moved(half, i, 1, 1), cuts + 1) for half in (p, _inverted(p, i))]
    return True


def _on_half_line(p: fmpq_mpoly, i: int, ends: Ends) -> fmpq_mpoly:
    """A polynomial that has, for s > 0, the signs that p has between the ends."""
    low, high = (None if end is None else end.rational for end in ends)
    if low is not None and high is not None:  # x = low + (high − low)/(1 + s)
        return _moved(_inverted(_moved(p, i, low, high - low), i), i, 1, 1)
    if low is None and high is None:
        raise Stuck
    return _moved(p, i, high, -1) if low is None else _moved(p, i, low, 1)


def _moved(p: fmpq_mpoly, i: int, start: Any, slope: Any) -> fmpq_mpoly:
    """p with start + slope × s for its i-th variable s."""
    spend(10 + len(p) * (1 + int(p.degrees()[i])))
    return p.compose(*(s * slope + start if j == i else s for j, s in enumerate(p.context().gens())))


def _inverted(p: fmpq_mpoly, i: int) -> fmpq_mpoly:
    """s^degree × p(1/s)."""
    spend(2 * len(p))
    degree = p.degrees()[i]
    return p.context().from_dict({(*e[:i], degree - e[i], *e[i + 1 :]): c for e, c in p.terms()})
