"""Open regions, claims about them, and the judge who accepts a claim only on the word of a rule."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple, Protocol

from rhotheory.prover.algebra.factors import factorise
from rhotheory.prover.algebra.functions import substitute
from rhotheory.prover.algebra.intervals import INFINITY, Interval
from rhotheory.prover.algebra.terms import ZERO, Atom, Term
from rhotheory.prover.algebra.values import Point, ball, constant_sign, enclosure
from rhotheory.prover.budget import Stuck, attempt, remaining, shortfalls, spend

Ends = tuple[Term | None, Term | None]
"""Two constants, None being infinite."""


class Split(Exception):
    """No one sign was shown for ``term``. Whoever catches this argues again on each side of its zeros."""

    def __init__(self, term: Term) -> None:
        self.term = term
        self.zeros_matter = True


@dataclass(frozen=True, eq=False)
class Region:
    """The points of an open box at which each fact is positive. The atoms of a fact exist where the earlier ones hold.

    ``values`` gives variables that were solved for, in terms of those that are left.
    """

    judge: Judge
    ends: Mapping[Atom, Ends]
    facts: tuple[Term, ...] = ()
    values: Mapping[Atom, Term] = field(default_factory=dict)

    @cached_property
    def key(self) -> tuple[Any, ...]:
        return tuple(sorted(self.ends.items())), self.facts

    @cached_property
    def box(self) -> Point:
        return Point(
            {
                x: Interval(-INFINITY if low is None else ball(low), INFINITY if high is None else ball(high))
                for x, (low, high) in self.ends.items()
            }
        )

    def view(self, term: Term) -> Term:
        """The term in the variables that are left."""
        return substitute(term, {x: self.view(self.values[x]) for x in term.variables if x in self.values}, self)

    def checked(self, term: Term) -> Term:
        """A term from any source, with the domain of each function checked here."""
        if not term.variables <= self.ends.keys():
            raise Stuck
        return substitute(term, {x: x.term for x in term.variables}, self)

    def without(self, x: Atom, keeping: Term = ZERO) -> Region:
        """A region that contains the projection along x, and in which the atoms of ``keeping`` that lack x exist."""
        facts = tuple(fact for fact in self.facts if x not in fact.variables)
        base = Region(self.judge, {y: ends for y, ends in self.ends.items() if y != x}, facts)
        for guard in keeping.guards if facts != self.facts else ():
            if x not in guard.variables and not base.holds(guard, strict=True):
                base = base.with_fact(guard)
        return base

    def about(self, term: Term) -> Region:
        """The region without the variables that no fact links to the term."""
        linked = term.variables
        for _ in self.facts:
            linked = linked.union(*(fact.variables for fact in self.facts if fact.variables & linked))
        if len(linked) == len(self.ends) and not self.values:
            return self
        facts = tuple(fact for fact in self.facts if fact.variables & linked)
        return Region(self.judge, {x: self.ends[x] for x in sorted(linked)}, facts)

    def contains(self, point: Point) -> bool:
        """Whether a point of balls is certainly inside."""
        return all(
            (low is None or point(x.term - low) > 0) and (high is None or point(high - x.term) > 0)
            for x, (low, high) in self.ends.items()
        ) and all(point(fact) > 0 for fact in self.facts)

    def guards(self, term: Term) -> list[Term]:
        """Those guards of the term that the box alone does not see to."""
        return [guard for guard in term.guards if not self.shows(guard, strict=True)]

    def with_fact(self, fact: Term) -> Region:
        return replace(self, facts=tuple(dict.fromkeys([*self.facts, *self.guards(fact), fact])))

    def shows(self, term: Term, strict: bool) -> bool:
        """Whether intervals show term ≥ 0, or term > 0, on the box."""
        low = enclosure(term, self.box).low
        if low > 0 or not (strict and low >= 0):
            return bool(low > 0 or (low >= 0 and not strict))
        # The bound 0 is not reached if a monomial moves with a variable, whose ends are left out, or is positive.
        if term.is_linear and any(term.derivative(x).rational for x in term.variables):
            return True
        return all(enclosure(Term({m: c}), self.box).low >= 0 for m, c in term.parts.items()) and any(
            c > 0 and all(a.positive or (a in self.ends and self.box.coordinates[a].low >= 0) for a, _ in m)
            for m, c in term.parts.items()
        )

    def sign(self, term: Term) -> int:
        """The one sign that the term has at every point; or `Split`, naming where to cut."""
        if (c := term.rational) is not None:
            return (c > 0) - (c < 0)
        scale, _, factors = factorise(term)
        sign = (scale > 0) - (scale < 0)
        for f, k in factors:
            sign = sign and sign * self._sign_of_factor(f) ** k
        return sign

    def sign_of_condition(self, term: Term) -> int:
        """`sign`, for a caller who has nothing to prove where the term is zero."""
        try:
            return self.sign(term)
        except Split as split:
            split.zeros_matter = all(split.term != f for f, _ in factorise(term).factors)
            raise

    def _sign_of_factor(self, f: Term) -> int:
        for sign in (1, -1):
            if f * sign in self.facts or self.shows(f * sign, strict=True):
                return sign
        guess = self.judge.guide.likely_sign(f, self)
        if guess == 0 and self.holds(f) and self.holds(-f):
            return 0
        if guess and self.holds(f * guess, strict=True):
            return 1 if guess > 0 else -1
        if guess == 0 or not f.variables:
            raise Stuck
        raise Split(self.checked(cut) if (cut := self.judge.guide.cut(f, self)) != f else f)

    def holds(self, term: Term, strict: bool = False) -> bool:
        """Whether term ≥ 0, or term > 0, was proved at every point. False means only that it was not."""
        return self.judge.holds(Goal(term, self.about(term), strict))


class Goal(NamedTuple):
    """term ≥ 0, or term > 0 if ``strict``, at every point of the region."""

    term: Term
    region: Region
    strict: bool


class Step(NamedTuple):
    """A rule to try on a goal, its further arguments, and its share of the effort that is left.

    A rule's docstring is the phrase by which a proof names it.
    """

    rule: Callable[..., bool]
    hints: tuple[Any, ...] = ()
    share: float = 0.72


class Guide(Protocol):
    """Advice, none of which is believed."""

    def steps(self, goal: Goal) -> Iterable[Step]: ...

    def likely_sign(self, term: Term, region: Region) -> int | None:
        """None if the sign seems to change."""

    def points(self, region: Region) -> list[Point]:
        """Some points that seem to lie in the region."""

    def cut(self, term: Term, region: Region) -> Term:
        """The term, or a simpler one with some of its zeros."""

    def note_failure(self, region: Region) -> None:
        """Be told of a place to look for a witness."""

    def note_trouble(self, goal: Goal, point: Point) -> None:
        """Be told of a point at which bisection gave up."""


class Judge:
    """Runs the rules that the guide suggests, and remembers what they proved."""

    def __init__(self, guide: Guide) -> None:
        self.guide = guide
        self.rules_used: frozenset[Callable[..., bool]] = frozenset()
        self._proved: dict[Any, frozenset[Callable[..., bool]]] = {}
        self._failed: dict[Any, float] = {}

    def holds(self, goal: Goal) -> bool:
        term, region, strict = goal
        if (c := term.rational) is not None:
            return bool(c > 0 if strict else c >= 0)
        if not term.variables and (sign := constant_sign(term)):
            return sign > 0
        key, effort = (term, region.key, strict), remaining()
        if key not in self._proved:
            if term in region.facts or region.shows(term, strict):
                return True
            if self._failed.get(key, 0) > effort / 2:
                shortfalls(self._failed[key] < math.inf)
                return False
            spend(20)
            self._failed[key] = effort  # This also stops a goal from being tried inside its own proof.
            before, used = shortfalls(), self.rules_used
            if attempt(partial(self._try_steps, goal), effort):
                self._proved[key] = self.rules_used
            elif shortfalls() == before:
                self._failed[key] = math.inf
            self.rules_used = used
        self.rules_used |= self._proved.get(key, frozenset())
        return key in self._proved

    def _try_steps(self, goal: Goal) -> bool:
        for step in self.guide.steps(goal):
            self.rules_used = frozenset([step.rule])
            if attempt(partial(_apply, step, goal), step.share * remaining()):
                return True
        return False


def _apply(step: Step, goal: Goal) -> bool:
    from rhotheory.prover.rules.cases import in_parts

    try:
        return step.rule(goal, *step.hints)
    except Split as split:
        return in_parts(goal, split)
