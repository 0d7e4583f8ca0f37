"""Arguing by cases: a region is cut along the zeros of any term whose sign an argument asks for."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rhotheory.prover.algebra.terms import Atom, Term
from rhotheory.prover.budget import Stuck, spend
from rhotheory.prover.rules.regions import Goal, Region, Split
from rhotheory.prover.rules.solving import Solution, solve

Argument = Callable[[Region], bool]
"""Proves something at every point of the region that it is given, and reads terms through that region's ``view``."""


class Unsolved(Stuck):
    """The zeros of a term could not be written down."""


def throughout(region: Region, argument: Argument, dense: bool) -> bool:
    """Whether the argument succeeds on parts that cover the region or, if ``dense``, a dense subset of it.

    A dense subset is enough for a continuous function to be nonnegative.
    """
    try:
        return argument(region)
    except Split as split:
        return _on_each_side(region, split, argument, dense)


def under(region: Region, conditions: Sequence[Term], argument: Argument, dense: bool) -> bool:
    """The same, on the part of the region where each condition in turn is positive."""

    def if_met(part: Region) -> bool:
        return part.sign_of_condition(part.view(conditions[0])) <= 0 or under(part, conditions[1:], argument, dense)

    return throughout(region, if_met if conditions else argument, dense)


def in_parts(goal: Goal, split: Split) -> bool:
    return _on_each_side(goal.region, split, partial(holds_in, goal), dense=not goal.strict)


def holds_in(goal: Goal, part: Region) -> bool:
    return part.holds(part.view(goal.term), goal.strict)


def with_value(region: Region, x: Atom, value: Term, new: Atom | None = None) -> tuple[Region, list[Term]]:
    """The points with x = value, as a region and conditions for `under`. The value may use a ``new`` real variable."""
    low, high = region.ends[x]
    conditions = [] if low is None else [x.term - low]
    conditions += [] if high is None else [high - x.term]
    base = region.without(x, keeping=value)
    ends = {**base.ends, new: (None, None)} if new else base.ends
    rest = Region(region.judge, ends, base.facts, {**region.values, x: value})
    return rest, conditions + [fact for fact in region.facts if x in fact.variables]


def _on_each_side(region: Region, split: Split, argument: Argument, dense: bool) -> bool:
    spend(100)
    f = split.term
    try:
        skip_zeros = not split.zeros_matter or (dense and _has_thin_zeros(f, region))
        solved = None if skip_zeros and len(f.variables) > 1 else _solved(f, region)
        if solved is None and not skip_zeros:
            raise Unsolved
        sides = [(sign, _where(region, f * sign, solved and (solved[0], solved[1].times(sign)))) for sign in (1, -1)]
    except Split as first:
        return _on_each_side(region, first, argument, dense)
    guide = region.judge.guide
    if solved and solved[1].root is not None and not dense and not skip_zeros:
        zeros, conditions = with_value(region, solved[0], solved[1].root)
        if not under(zeros, conditions, argument, dense):
            guide.note_failure(zeros)
            return False
    for sign, side in sides:
        if side is None or (not guide.points(side) and region.holds(f * -sign)):
            continue
        if side.key == region.key or not throughout(side, argument, dense):
            return False
    return True


def _solved(f: Term, region: Region) -> tuple[Atom, Solution] | None:
    def difficulty(x: Atom) -> tuple[int, int, Atom]:
        slope = f.derivative(x)
        return x in slope.variables, len(slope.variables), x

    for x in sorted(f.variables, key=difficulty):
        try:
            solution = solve(f, x, region)
        except Stuck:
            continue
        if solution.direction:
            return x, solution
    return None


def _where(region: Region, f: Term, solved: tuple[Atom, Solution] | None) -> Region | None:
    """The part of the region where f > 0, or None if it is seen to be empty. A constant root moves an end."""
    if solved is None:
        return region.with_fact(f)
    x, (direction, root) = solved
    if root is None:
        return region.with_fact(f) if direction > 0 else None
    if root.variables:
        return region.with_fact(f)
    near, far = region.ends[x][::direction]
    if far is not None and region.sign(far - root) * direction <= 0:
        return None
    if near is not None and region.sign(root - near) * direction <= 0:
        return region.with_fact(f)
    return replace(region, ends={**region.ends, x: (root, far) if direction > 0 else (far, root)})


def _has_thin_zeros(f: Term, region: Region) -> bool:
    """An analytic function on a connected set is zero on no open subset, if it is not zero at some point."""
    guards = region.guards(f)
    if not all(g.is_linear for g in guards):
        return _solved(f, region) is not None
    # With linear guards the domain of f in the box is convex.
    convex = Region(region.judge, region.ends, tuple(guards))
    return any(convex.contains(point) and point(f) != 0 for point in region.judge.guide.points(convex))
