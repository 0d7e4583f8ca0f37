"""From a statement on closed ranges to goals on open regions: faces, integers, side conditions and kinks."""

import itertools
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import sympy as sp

from rhotheory.errors import InputError
from rhotheory.prover.algebra.functions import Undefined
from rhotheory.prover.algebra.terms import ONE, ZERO, Atom, Term
from rhotheory.prover.algebra.values import to_sympy
from rhotheory.prover.budget import Stuck, attempt, remaining, spend
from rhotheory.prover.rules.cases import Unsolved, throughout
from rhotheory.prover.rules.kinks import branches, domain_conditions, is_continuous
from rhotheory.prover.rules.regions import Ends, Judge, Region, Split
from rhotheory.prover.rules.translation import Translation, remainders
from rhotheory.prover.statement import Comparison, Statement

Cell = dict[Atom, Ends | Term]
"""For each variable an open interval, or one value."""


class _Place(NamedTuple):
    """What is known of how a part lies in the whole."""

    on_end: bool
    widened: bool
    """Whether it may hold points that the statement is not about."""
    tight: tuple[Comparison, ...] = ()
    """The inequalities among the conditions that are equalities here."""


class Cover:
    """Proves the claims wherever the conditions hold, and that they are defined there except perhaps on an end."""

    def __init__(self, statement: Statement, judge: Judge) -> None:
        self.statement, self.judge = statement, judge
        self.claims = [branch for claim in statement.claims for branch in branches(claim)]
        self.integers = [Atom.variable(name) for name, span in statement.ranges.items() if span.integer]
        parts = (
            p
            for c in (*statement.claims, *statement.conditions)
            for p in sp.preorder_traversal(c.difference)
            if p.is_Function
        )
        self.remainders = {x: (ZERO, ONE) for part in parts for x in remainders(part)}
        self.reached = False
        """Whether any point was left to prove the claims at."""
        self.undefined: str | None = None
        """Why and where an expression has no value inside the ranges, if that was seen."""

    def holds(self) -> bool:
        constants = Region(self.judge, {})
        choices: dict[Atom, list[Ends | Term]] = {}
        ends: set[tuple[Atom, Term]] = set()
        for name, span in self.statement.ranges.items():
            x = Atom.variable(name)
            low, high = (None if end in (sp.oo, -sp.oo) else Translation(constants)(end) for end in span[:2])
            if low is not None and high is not None and constants.sign(high - low) <= 0:
                choices[x] = [low]
            else:
                choices[x] = [(low, high), *(end for end in (low, high) if end is not None)]
                ends |= {(x, end) for end in (low, high) if end is not None}
        closure = self._is_closure({x: options[0] for x, options in choices.items()})
        if closure and not self.integers:
            choices = {x: options[:1] for x, options in choices.items()}
        for values in itertools.product(*choices.values()):
            spend(1)
            cell = dict(zip(choices, values, strict=True))
            at_ends = {x for x, _ in ends & cell.items()}
            if closure and at_ends and at_ends.isdisjoint(self.integers):
                continue
            if not self._on_integers(cell, bool(at_ends), closure):
                return False
        return True

    def _is_closure(self, inside: Cell) -> bool:
        """Whether continuity carries the claims from the inside to the ends: none is strict, and the inside dense."""
        claims, conditions = self.statement.claims, self.statement.conditions
        if not all(0 in claim.signs and is_continuous(claim) for claim in claims):
            return False
        if not conditions:
            return True
        if self.integers:
            return False
        region = self._region(inside)
        if not all(len(c.signs - {0}) == 1 for c in conditions):
            return False
        try:
            terms = [Translation(region)(c.difference) * sum(c.signs) for c in conditions]
        except (Split, Stuck):
            return False
        convex = replace(region, facts=tuple(terms))
        return all(t.is_linear for t in terms) and any(map(convex.contains, self.judge.guide.points(convex)))

    def _region(self, cell: Cell) -> Region:
        values = {x: value for x, value in cell.items() if isinstance(value, Term)}
        ends = {x: ends for x, ends in cell.items() if not isinstance(ends, Term)}
        return Region(self.judge, {**ends, **self.remainders}, (), values)

    def _on_integers(self, cell: Cell, on_end: bool, closure: bool) -> bool:
        """Take the integers for reals; failing that, cut the range of one at an integer."""
        spend(50)
        spans = {x: _whole(ends) for x in self.integers if not isinstance(ends := cell[x], Term)}
        counts = {x: high - low - 1 for x, (low, high) in spans.items()}
        if 0 in counts.values():
            return True
        on_reals = partial(self._on_reals, cell, _Place(on_end, widened=bool(spans)), closure)
        if not spans:
            return on_reals()
        if min(counts.values()) > 3 and attempt(on_reals, remaining() / 3):
            return True
        x = min(spans, key=lambda y: (counts[y], min(map(abs, spans[y]))))
        cut, (first, last) = Term.number(_integer_between(*spans[x])), self._region(cell).ends[x]
        return all(self._on_integers(cell | {x: part}, on_end, closure) for part in (cut, (first, cut), (cut, last)))

    def _on_reals(self, cell: Cell, place: _Place, closure: bool) -> bool:
        def where_met(conditions: tuple[Comparison, ...], place: _Place, region: Region) -> bool:
            if not conditions:
                return self._claims_hold(region, place)
            first = conditions[0]
            sign_of = region.sign if 0 in first.signs and not closure else region.sign_of_condition
            try:
                sign = sign_of(Translation(region)(first.difference))
            except Undefined as error:
                return self._is_left_out(error, region, place)
            if sign == 0 and 1 in first.signs:
                place = place._replace(tight=(*place.tight, first))
            return sign not in first.signs or given(conditions[1:], place, region)

        def given(conditions: tuple[Comparison, ...], place: _Place, region: Region) -> bool:
            try:
                return throughout(region, partial(where_met, conditions, place), dense=False)
            except Unsolved:  # Do without a condition whose boundary cannot be solved for.
                return bool(conditions) and given(conditions[1:], place._replace(widened=True), region)

        return given(self.statement.conditions, place, self._region(cell))

    def _claims_hold(self, whole: Region, place: _Place) -> bool:
        def in_part(claim: Comparison, region: Region) -> bool:
            try:
                term = Translation(region)(claim.difference)
            except Undefined as error:
                return self._is_left_out(error, region, place)
            self.reached = True
            at_kink = len(region.ends) < len(whole.ends) and not place.on_end and not place.tight
            if at_kink and 0 in claim.signs and is_continuous(claim):
                return True  # It is the limit of the parts beside it, of which none is left out.
            if _has_sign(term, claim.signs, region):
                return True
            self.judge.guide.note_failure(region)
            return False

        def holds(claim: Comparison) -> bool:
            try:
                return throughout(whole, partial(in_part, claim), dense=False)
            except Unsolved:  # A kink that cannot be solved for may be passed over, once all is known to be defined.
                return (
                    0 in claim.signs
                    and is_continuous(claim)
                    and all(map(holds, domain_conditions(claim.difference)))
                    and throughout(whole, partial(in_part, claim), dense=True)
                )

        return all(map(holds, self.claims))

    def _is_left_out(self, error: Undefined, region: Region, place: _Place) -> bool:
        if place.on_end or any(_crosses_zero(condition, region) for condition in place.tight):
            return error.everywhere
        if not place.widened and self.judge.guide.points(region):
            self.undefined = _described(error, region)
        return False


def _crosses_zero(condition: Comparison, region: Region) -> bool:
    """Whether a condition that holds with equality here fails next door. y ≤ x does, and x² ≥ 0 does not."""
    real = {s: sp.Symbol(s.name, real=True) for s in condition.difference.free_symbols}
    for x in sorted(real.values(), key=str):
        with suppress(Stuck, InputError):
            slope = condition.difference.xreplace(real).diff(x)
            if not slope.has(sp.sign, sp.Heaviside) and region.sign(Translation(region)(slope)):
                return True
    return False


def _described(error: Undefined, region: Region) -> str:
    places = [f"{x.source} = {to_sympy(value)}" for x, value in region.values.items()]
    for x, ends in region.ends.items():
        low, high = ("" if end is None else str(to_sympy(end)) for end in ends)
        places += [" < ".join(filter(None, [low, x.source, high]))] if low or high else []
    places += [f"{to_sympy(fact)} > 0" for fact in region.facts]
    return f"it is undefined{' where ' * bool(places)}{' and '.join(places)} ({error})"


def _has_sign(term: Term, signs: frozenset[int], region: Region) -> bool:
    if 0 in signs:
        return region.holds(term) and (1 in signs or region.holds(-term))
    return region.sign(term) != 0 if -1 in signs else region.holds(term, strict=True)


def _whole(ends: Ends) -> tuple[float, float]:
    low, high = (None if end is None else end.rational for end in ends)
    if (low is None, high is None) != (ends[0] is None, ends[1] is None):
        raise Stuck
    return -float("inf") if low is None else int(low), float("inf") if high is None else int(high)


def _integer_between(low: float, high: float) -> int:
    """Strictly between; the middle, or nearer to 0 if the range is wide."""
    if high <= 0:
        return -_integer_between(-high, -low)
    return 0 if low < 0 else int(2 * low + 1 if high > 4 * low + 2 else (low + high) // 2)
