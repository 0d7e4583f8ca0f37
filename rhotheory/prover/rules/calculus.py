"""Rules that reduce a goal to simpler ones. Each returns True only if the goal holds, whatever its hints are."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rhotheory.prover.algebra.factors import factorise
from rhotheory.prover.algebra.functions import divide, regrouped
from rhotheory.prover.algebra.limits import limit
from rhotheory.prover.algebra.terms import ONE, Atom, Term
from rhotheory.prover.budget import Stuck
from rhotheory.prover.rules.cases import Argument, holds_in, in_parts, under, with_value
from rhotheory.prover.rules.regions import Goal, Region, Split
from rhotheory.prover.rules.solving import exponentiated, solve, unwrapped, walls


def by_factors(goal: Goal) -> bool:
    """exact factorisation"""
    term, region, strict = goal
    scale, _, factors = factorise(term)
    if not scale:
        return not strict
    needed = [(f, k, region.judge.guide.likely_sign(f, region)) for f, k in factors if k % 2 or strict]
    for f, _, guess in needed:
        if guess == 0 and len(factors) > 1 and region.holds(f) and region.holds(-f):
            return not strict
        if guess is None:
            region.sign(f)  # This asks for a cut.
    sign = 1 if scale > 0 else -1
    for f, k, guess in needed[:-1]:
        side = -1 if guess == -1 else 1
        if not region.holds(f * side, strict):
            return False
        sign *= side**k
    if not needed:
        return sign > 0
    f, k, guess = needed[-1]
    return region.holds(f * sign, strict) if k % 2 else sign > 0 and region.sign(f) != 0


def by_solving(goal: Goal, x: Atom) -> bool:
    """solving for a variable"""
    direction, root = solve(goal.term, x, goal.region)
    if root is None:
        return direction > 0 or (direction == 0 and not goal.strict)
    if root in walls(goal.region, x)[direction < 0]:
        return True
    return _at_end(goal._replace(term=(x.term - root) * direction), x, -direction, strict=False)


def by_monotony(goal: Goal, x: Atom, divisor: Term, direction: int) -> bool:
    """signs of derivatives"""
    term, region, strict = goal
    walls(region, x)  # If these cannot be found, fail before the work on the slope.
    term = _scaled(term, divisor, region)
    direction = 1 if direction > 0 else -1
    slope, at_start = term.derivative(x) * direction, partial(_at_end, goal._replace(term=term), x, -direction)
    if strict and _rises_strictly(slope, x, region):
        return at_start(strict=False)
    return region.holds(slope) and at_start(strict=strict)


def _rises_strictly(slope: Term, x: Atom, region: Region) -> bool:
    """Whether the slope is nonnegative, and zero at isolated values of x at most."""
    whole = factorise(slope)
    rest = tuple((f, k) for f, k in whole.factors if k % 2 or not f.derivative(x).rational)
    return region.holds(slope if rest == whole.factors else whole._replace(factors=rest).product(), strict=True)


def by_concavity(goal: Goal, x: Atom, divisor: Term, second_divisor: Term) -> bool:
    """concavity"""
    term, region, strict = goal
    term = _scaled(term, divisor, region)
    # If a positive multiple of the slope falls, the term rises and then falls, so it is least at an end.
    bend = -_scaled(term.derivative(x), second_divisor, region).derivative(x)
    if strict and region.holds(bend, strict=True):
        strict = False
    return region.holds(bend) and all(_at_end(goal._replace(term=term), x, side, strict) for side in (-1, 1))


def by_unwrapping(goal: Goal, atom: Atom) -> bool:
    """taking powers or logarithms"""
    return goal.region.holds(unwrapped(goal.term, atom, goal.region), goal.strict)


def by_exponentiating(goal: Goal, logs: list[Atom]) -> bool:
    """taking exponentials"""
    return goal.region.holds(exponentiated(goal.term, logs, goal.region), goal.strict)


def by_regrouping(goal: Goal) -> bool:
    """the laws of exponents"""
    return goal.region.holds(regrouped(goal.term), goal.strict)


def by_cutting(goal: Goal, cut: Term) -> bool:
    """cases"""
    return in_parts(goal, Split(goal.region.checked(cut)))


def by_substituting(goal: Goal, changes: Sequence[tuple[Atom, Term, Term]]) -> bool:
    """a change of variable"""

    def change(steps: Sequence[tuple[Atom, Term, Term]], region: Region) -> bool:
        """x = a x′ + b reaches every x if a is not zero."""
        if not steps:
            return holds_in(goal, region)
        (x, a, b), new = steps[0], Atom.variable(steps[0][0].source + "′")
        if x not in region.ends or new in region.ends or new in region.values:
            raise Stuck
        base = region.without(x)
        a, b = base.checked(region.view(a)), base.checked(region.view(b))
        if not base.sign(a):
            raise Stuck
        return under(*with_value(region, x, a * new.term + b, new), partial(change, steps[1:]), not goal.strict)

    return change(changes, goal.region)


def by_projecting(goal: Goal, x: Atom) -> bool:
    """the side conditions"""
    if x in goal.term.variables:
        raise Stuck
    return _on_projection(goal, x, walls(goal.region, x), partial(holds_in, goal))


def by_relaxing(goal: Goal, kept: Sequence[int]) -> bool:
    """the side conditions"""
    wider = replace(goal.region, facts=())
    for fact in (*(goal.region.facts[i] for i in kept), *wider.guards(goal.term)):
        wider = wider.with_fact(fact)
    return wider.holds(goal.term, goal.strict)


def _scaled(term: Term, divisor: Term, region: Region) -> Term:
    """term/|divisor|."""
    if divisor == ONE:
        return term
    divisor = region.checked(divisor)
    return divide(term, divisor * region.sign(divisor), region)


def _at_end(goal: Goal, x: Atom, side: int, strict: bool) -> bool:
    """Whether the term's limit is ≥ 0, or > 0, at the upper (``side`` 1) or lower (−1) end of each line along x."""
    bounds = walls(goal.region, x)

    def at_nearest_wall(base: Region) -> bool:
        end = None
        for wall in map(base.view, bounds[side > 0]):
            if end is None or base.sign(end - wall) == side:
                end = wall
        return base.holds(limit(goal.term, x, end, side, base), strict)

    return _on_projection(goal, x, bounds, at_nearest_wall)


def _on_projection(goal: Goal, x: Atom, bounds: tuple[list[Term], list[Term]], argument: Argument) -> bool:
    gaps = [high - low for low in bounds[0] for high in bounds[1]]
    return under(goal.region.without(x), gaps, argument, dense=not goal.strict)
