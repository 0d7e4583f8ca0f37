"""Which rules to try on a goal, the likeliest first."""

import itertools
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from rhotheory.prover.algebra.factors import factorise
from rhotheory.prover.algebra.functions import regrouped
from rhotheory.prover.algebra.terms import ONE, ZERO, Atom, Term, positive_power, raised
from rhotheory.prover.algebra.values import Point, enclosure, sign_of
from rhotheory.prover.budget import Stuck
from rhotheory.prover.rules import calculus as rules
from rhotheory.prover.rules.boxes import by_boxes
from rhotheory.prover.rules.coefficients import by_coefficients, is_polynomial
from rhotheory.prover.rules.line import by_taylor_forms
from rhotheory.prover.rules.regions import Goal, Region, Split, Step
from rhotheory.prover.rules.solving import can_unwrap, solve
from rhotheory.prover.search.guesses import closed_forms, likely_roots, root_of, stationary_point, zero_near
from rhotheory.prover.search.samples import Samples
from rhotheory.prover.search.substitutions import straightenings, substitutions


class Strategy(Samples):
    def __init__(self) -> None:
        super().__init__()
        self.failures: list[Region] = []
        self.troubles: list[Point] = []
        self._trouble: dict[Any, Point] = {}
        self._denominators: dict[Term, Term] = {}

    def note_failure(self, region: Region) -> None:
        self.failures.append(region)

    def note_trouble(self, goal: Goal, point: Point) -> None:
        self.troubles.append(point)
        self._trouble[goal.term, goal.region.key] = point
        if point(goal.term) < 0 and goal.region.contains(point):
            self.add(goal.region, point)

    def steps(self, goal: Goal) -> Iterator[Step]:
        term, region, strict = goal
        scale, unit, factors = factorise(term)
        if len(factors) != 1 or factors[0][1] != 1 or unit or abs(scale) != 1:
            if len(factors) == 1:
                self._denominators[factors[0][0] * (1 if scale > 0 else -1)] = Term.of(raised(unit, -1))
            yield Step(rules.by_factors, share=1)
            return
        guess = self.likely_sign(term, region)
        if guess in (None, -1) or (guess == 0 and strict and self.points(region)):
            return
        if guess == 0:
            yield from self._for_identity(goal)
        for x in sorted(region.ends.keys() - term.variables):
            yield Step(rules.by_projecting, (x,), 0.9)
        if len(term.variables) > 1 and is_polynomial(term) and not term.is_linear:
            yield Step(by_coefficients, share=0.1)
            for change in list(straightenings(region))[:1] if len(term.parts) > 8 else ():
                yield Step(rules.by_substituting, ([change],), 0.2)
        exponentials = [atom for atom in term.atoms if atom.kind == "exp" and atom.variables]
        if len(exponentials) > 2 and all(can_unwrap(term, atom) for atom in exponentials):
            yield Step(rules.by_unwrapping, (exponentials[0],))
        calls = [atom for atom in term.atoms if atom.is_call and atom.variables]
        if len(term.variables) > 1 and all(atom.kind == "base" and can_unwrap(term, atom) for atom in calls):
            yield from (Step(rules.by_unwrapping, (atom,), 0.5) for atom in sorted(calls, key=len)[-1:])
        for x in sorted(term.variables):
            if _is_easily_solved(term, x):
                yield Step(rules.by_solving, (x,))
        if len(region.ends) == 1 and guess:
            yield from self._for_line(goal)
        for step in self._for_several(goal) if region.ends else ():
            yield step
            if self.likely_sign(term, region) != guess:  # A step came upon a counterexample.
                return

    def _for_identity(self, goal: Goal) -> Iterator[Step]:
        term = goal.term
        if regrouped(term) != term:
            yield Step(rules.by_regrouping)
        for atom in sorted(term.atoms, key=len, reverse=True):
            if can_unwrap(term, atom):
                yield Step(rules.by_unwrapping, (atom,))
        if logs := [atom for atom in term.atoms if atom.kind == "log"]:
            yield Step(rules.by_exponentiating, (logs,))

    def _for_line(self, goal: Goal) -> Iterator[Step]:
        term, region, _ = goal
        (x,) = region.ends
        for simple in (ZERO, ONE):
            if self.vanishes(term, region, x, simple):
                yield Step(rules.by_cutting, (x.term - simple,), 0.9)
        yield Step(by_taylor_forms, share=0.9)
        if trouble := self._trouble.get((term, region.key)):
            for root in closed_forms(zero_near(term, x, trouble.coordinates[x]), term, region):
                if self.vanishes(term, region, x, root):
                    yield Step(rules.by_cutting, (x.term - root,), 0.9)

    def _for_several(self, goal: Goal) -> Iterator[Step]:
        term, region, _ = goal
        later = []
        for i, fact in enumerate(region.facts):
            wider = replace(region, facts=region.facts[:i] + region.facts[i + 1 :])
            hard = not fact.is_linear and not any(_is_easily_solved(fact, x) for x in fact.variables)
            if hard and fact not in term.guards and self.likely_sign(term, wider) == 1:
                yield Step(rules.by_relaxing, ([j for j in range(len(region.facts)) if j != i],))
        for changes, drops_a_variable in substitutions(term, region):
            if drops_a_variable:
                yield Step(rules.by_substituting, (changes,), 0.9)
            else:
                later.append(Step(rules.by_substituting, (changes,)))
        slopes = sorted(self._slopes(goal), key=lambda entry: _difficulty(entry[2], entry[0]))
        turning = []
        for x, divisor, slope in slopes:
            if (direction := self.likely_sign(slope, region)) is not None:
                yield Step(rules.by_monotony, (x, divisor, direction or 1))
            elif self.likely_sign(slope.derivative(x), region) == -1:
                yield Step(rules.by_concavity, (x, divisor, ONE))
            else:
                turning.append((x, divisor, slope))
        cuts: set[Term] = set()

        def cutting(cut: Term | None) -> Iterator[Step]:
            if cut is not None and cuts.isdisjoint({cut, -cut}):
                cuts.add(cut)
                yield Step(rules.by_cutting, (cut,))

        for x, _, slope in turning:
            changing = [f for f, k in factorise(slope).factors if k % 2 and self.likely_sign(f, region) is None]
            for f in changing[:1]:
                yield from cutting(self._cut_along(f, x, slope, region))
        for x in sorted(term.variables):
            yield from cutting(self._zero_curve(term, x, region))
        for atom in sorted(term.atoms, key=len, reverse=True):
            if atom.variables and can_unwrap(term, atom):
                yield Step(rules.by_unwrapping, (atom,))
        for x, divisor, slope in turning:
            for second in _divisors(slope, x):
                with suppress(Stuck, Split):
                    if self.likely_sign(self._quotient(slope, second, region).derivative(x), region) == -1:
                        yield Step(rules.by_concavity, (x, divisor, second))
        if len(region.ends) > 1:
            lowest = min(self.points(region), key=lambda p: p(term).mid(), default=None)
            yield Step(by_boxes, (lowest and stationary_point(term, lowest, region),), 0.6)
        for change in straightenings(region):
            yield Step(rules.by_substituting, ([change],))
        yield from later[:3]
        for x, y in itertools.combinations(sorted(term.variables), 2):
            if self.likely_sign(x.term - y.term, region) is None:
                yield from cutting(x.term - y.term)
        for x in sorted(term.variables):
            for simple in (ZERO, ONE):
                if self.likely_sign(x.term - simple, region) is None:
                    yield from cutting(x.term - simple)

    def _slopes(self, goal: Goal) -> Iterator[tuple[Atom, Term, Term]]:
        term, region, _ = goal
        for x in sorted(term.variables):
            seen = set()
            for divisor in (ONE, self._denominators.get(term, ONE), *_divisors(term, x)):
                if divisor == ONE or (x in divisor.variables and divisor.variables <= region.ends.keys()):
                    with suppress(Stuck, Split):
                        slope = self._quotient(term, divisor, region).derivative(x)
                        if (key := (factorise(slope).factors)) not in seen:
                            seen.add(key)
                            yield x, divisor, slope

    def _quotient(self, term: Term, divisor: Term, region: Region) -> Term:
        """Like term/|divisor|, with signs taken on trust."""
        _, unit, factors = factorise(divisor)
        term = term * Term.of(raised(unit, -1))
        for f, k in factors:
            sign = self.likely_sign(f, region)
            if sign == 0:
                raise Stuck
            term = term * positive_power(f * (sign or 1), -k)
            if sign is None:
                raise Split(f)
        return term

    def cut(self, term: Term, region: Region) -> Term:
        about = region.about(term)
        for x in sorted(term.variables):
            if self._solves(term, x, about):
                return term
        waves = (atom for atom in term.atoms if atom.kind in ("sin", "cos"))
        if not all(enclosure(atom.arg, about.box).bounded for atom in waves) and term.atoms[0].kind != "variable":
            return term  # It may have no last zero.
        for x in sorted(term.variables):
            if (cut := self._zero_curve(term, x, about)) is not None:
                return cut
        return term

    def _solves(self, term: Term, x: Atom, region: Region) -> bool:
        try:
            solve(term, x, region)
        except Split:
            return True
        except Stuck:
            return False
        return True

    def _cut_along(self, f: Term, x: Atom, slope: Term, region: Region) -> Term | None:
        """A cut at a zero of f, a factor of the slope, that can be solved for x."""
        if x not in f.variables or x not in f.derivative(x).variables:
            return f
        if (root := root_of(f, x, region)) is not None:
            return x.term - root
        if (cut := self._zero_curve(slope, x, region)) is not None:
            return cut
        return f if len(f.parts) < 12 and self._solves(f, x, region) else None

    def _zero_curve(self, term: Term, x: Atom, region: Region) -> Term | None:
        """x − r, for some r at which the term seems to vanish inside the region."""
        for root in likely_roots(term, x, region):
            if self.vanishes(term, region, x, root):
                return x.term - root
        if len(region.ends) == 1:
            points = sorted(self.points(region), key=lambda p: p.coordinates[x])
            for a, b in itertools.pairwise(points):
                if sign_of(a(term)) * sign_of(b(term)) < 0:
                    start = min(a, b, key=lambda p: abs(p(term)).mid()).coordinates[x]
                    for root in closed_forms(zero_near(term, x, start), term, region):
                        if self.vanishes(term, region, x, root):
                            return x.term - root
        return None


def _is_easily_solved(term: Term, x: Atom) -> bool:
    atom, *others = (atom for atom in term.atoms if x in atom.variables)
    once = not others and len(term.in_powers_of(atom).keys() - {0}) == 1
    return once and atom.kind not in ("sin", "cos", "erfc") and len(term.atoms) <= 6


def _divisors(term: Term, x: Atom) -> list[Term]:
    """Coefficients after division by which an atom drops out of the derivative, or becomes a factor of it."""
    found = []
    for atom in term.atoms:
        if x in atom.variables:
            powers = term.in_powers_of(atom)
            top = max(powers)
            if atom.kind in ("log", "atan", "erfc"):
                found.append(powers[top])
            elif atom.kind in ("exp", "base") or top.denominator > 1:
                found += [powers[min(powers)], powers[top] * Term.of(((atom, top),))]
    return [divisor for divisor in dict.fromkeys(found) if x in divisor.variables]


def _difficulty(slope: Term, x: Atom) -> int:
    """Roughly, how hard its sign will be to prove."""
    return sum(
        len(f.parts) * len(f.variables) * (1 + 2 * sum(x in a.variables for a in f.atoms if a.is_call)) ** 2
        for f, k in factorise(slope).factors
        if k % 2
    )
