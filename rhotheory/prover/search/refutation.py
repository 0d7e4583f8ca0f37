"""Looking for a counterexample: at plain points, where a proof broke down, and downhill from the worst samples."""

import itertools
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

import sympy as sp
from flint import arb, fmpq

from rhotheory.expressions import round_down, round_up
from rhotheory.expressions.enclosure import Number, to_fraction, value_at
from rhotheory.prover.algebra.intervals import INFINITY, Interval
from rhotheory.prover.algebra.terms import Atom, Term
from rhotheory.prover.algebra.values import sign_of, to_sympy
from rhotheory.prover.budget import Stuck
from rhotheory.prover.rules.regions import Judge, Region, Split
from rhotheory.prover.rules.witness import margin, refutes
from rhotheory.prover.search.guesses import simple_fraction
from rhotheory.prover.search.samples import coordinate, spread
from rhotheory.prover.search.strategy import Strategy
from rhotheory.prover.statement import Comparison, Statement

Exact = dict[str, sp.Expr]
Values = dict[str, Number]
_FARTHEST = arb(2) ** 10**12
_PLAIN = [sp.Rational(x) for x in ("1", "0", "1/2", "2", "-1", "10", "1/10", "-1/2", "3", "-10")]


class Refuter:
    def __init__(self, statement: Statement, judge: Judge, strategy: Strategy, sides: dict[str, Interval]) -> None:
        self.statement, self.judge, self.strategy = statement, judge, strategy
        self.sides = sides
        self.witness: Exact | None = None
        self.suspects: list[Values] = []
        """More places to start from."""
        self._tight: list[Values] = []
        self._drawn, self._relative = 0, True

    def at_plain_points(self, count: int) -> bool:
        choices = []
        for name, span in self.statement.ranges.items():
            inside = [
                x
                for x in (*self._landmarks(name), *_PLAIN)
                if self.sides[name].low <= fmpq(x.p, x.q) <= self.sides[name].high
            ]
            ends = [end for end in span[:2] if not end.is_infinite]
            choices.append(
                [x for x in dict.fromkeys(inside[:4] + ends + inside[4:]) if x.is_Integer or not span.integer]
            )
        depth = max(2, round(count ** (1 / max(len(choices), 1))))
        points = itertools.islice(itertools.product(*(options[:depth] for options in choices)), 2 * count)
        return any(self._accept(dict(zip(self.sides, point, strict=True))) for point in points)

    def _landmarks(self, name: str) -> list[sp.Rational]:
        """The c of each x − c in the claims."""
        sums = (part for claim in self.statement.claims for part in sp.preorder_traversal(claim.difference))
        pairs = (part.args for part in sums if part.is_Add and len(part.args) == 2)
        return [
            -c for pair in pairs for x, c in (pair, pair[::-1]) if c.is_Rational and x.is_Symbol and x.name == name
        ][:3]

    def search(self) -> bool:
        """Goes on until it finds a witness or its effort is used."""
        if any(map(self._accept, self._where_proofs_failed())) or self.at_plain_points(300):
            return True
        if any(map(self._accept, self._beside_tight_points())):
            return True
        while self.sides:
            starts = [*self._troubles(), *self.suspects, *self._draw(60 * len(self.sides))]
            self.suspects = []
            self._relative = not self._relative
            scored = sorted(((self._score(v), i) for i, v in enumerate(starts)), key=lambda pair: pair[0])
            for score, i in scored[:2] + scored[2:40:12]:
                if score < INFINITY and self._descend(starts[i], score):
                    return True
        return False

    def shorten(self) -> bool:
        """Replace the witness by one with fewer digits, if there is one."""
        long = self.witness or {}
        values = {name: value_at(x, {}) for name, x in long.items()}
        if any(self._accept(long | nearer) for nearer in _nearer(values)):
            return True
        return any(x.is_Rational and x.q > 1000 for x in long.values()) and any(map(self._accept, _roundings(values)))

    def _accept(self, point: Exact) -> bool:
        values = {name: value_at(x, {}) for name, x in point.items()}
        slack = [(margin(claim, values), claim.signs) for claim in self.statement.claims]
        if all(sign_of(m) in signs for m, signs in slack):
            if any(arb(m).is_finite() and not sign_of(m) for m, _ in slack):
                self._tight.append(values)
            return False
        if found := refutes(point, self.statement, self.judge):
            self.witness = point
        return found

    def _where_proofs_failed(self) -> Iterator[Exact]:
        failures, self.strategy.failures = self.strategy.failures, []
        for region in failures[:12]:
            points = self.strategy.points(region)
            for point in points[:24]:
                if not all(x == 0 or 1e-300 < abs(x) < 1e300 for x in point.coordinates.values()):
                    continue
                chosen = {x: Term.number(_short(value, 30)) for x, value in point.coordinates.items()}
                at = Region(self.judge, {}, (), {**region.values, **chosen})
                with suppress(Stuck, Split):
                    found = {x.source: to_sympy(at.view(x.term)) for x in at.values}
                    yield {name: found.get(name, self._default(name)) for name in self.sides}

    def inside(self, box: dict[str, Interval]) -> Values:
        return {name: self._allowed(name, coordinate(side, 0.55)) for name, side in box.items()}

    def _beside_tight_points(self) -> Iterator[Exact]:
        """A constant that is a little too good shows next to a point of equality."""
        tight, self._tight = self._tight, []
        for values, name, step in itertools.product(tight[:12], self.sides, (1e-3, -1e-3, 1e-9, -1e-9)):
            moved = values | {name: self._allowed(name, values[name] + arb(step))}
            yield {n: _short(arb(x).mid(), 20) for n, x in moved.items()}

    def _default(self, name: str) -> sp.Expr:
        return _short(self._allowed(name, coordinate(self.sides[name], 0.6)), 6)

    def _troubles(self) -> Iterator[Values]:
        troubles, self.strategy.troubles = self.strategy.troubles, []
        for point, filler in zip(troubles[:40], self._draw(min(len(troubles), 40)), strict=True):
            yield {n: self._allowed(n, point.coordinates.get(Atom.variable(n), filler[n])) for n in self.sides}

    def _draw(self, count: int) -> Iterable[Values]:
        for i in range(self._drawn, self._drawn + count):
            reach = (6, 15, 6, 45, 6, 15, 240, 6, 6, 15, 10**7)[i % 11]
            yield {
                name: self._allowed(name, coordinate(side, spread(i, axis), reach))
                for axis, (name, side) in enumerate(self.sides.items())
            }
        self._drawn += count

    def _allowed(self, name: str, x: Number) -> arb:
        x = min(max(arb(x).mid(), -_FARTHEST), _FARTHEST)
        x = (x + 0.5).mid().floor() if self.statement.ranges[name].integer else x
        return min(max(x, self.sides[name].low), self.sides[name].high).mid()

    def _score(self, values: Values) -> arb:
        """Negative at a counterexample, small near one, and infinite where a condition fails."""
        exact = {n: x.fmpq() if self.statement.ranges[n].integer and abs(x) < 1e300 else x for n, x in values.items()}
        for condition in self.statement.conditions:
            if not margin(condition, exact) >= 0 and condition.signs != {-1, 1}:
                return INFINITY
        scores = [INFINITY]
        for claim in self.statement.claims:
            m = arb(margin(claim, exact))
            if self._relative:  # Otherwise a place where both sides are zero draws every descent.
                m /= abs(margin(Comparison(claim.left, sp.S.Zero, claim.signs), exact)) + abs(m)
            if m.is_finite():
                scores.append((m if 1 in claim.signs else -abs(m)).upper())
        return min(scores)

    def _descend(self, values: Values, score: arb) -> bool:
        """A pattern search whose steps grow on success and shrink on failure."""
        steps = {name: (abs(x) / 4).mid() if x != 0 else arb(1) / 4 for name, x in values.items()}
        for _ in range(90):
            if score < 0:
                break
            for name, step in steps.items():
                for move in (step, -step):
                    trial = values | {name: self._allowed(name, values[name] + move)}
                    if abs(trial[name]) < 1e300 and (better := self._score(trial)) < score:
                        values, score, steps[name] = trial, better, move * 2
                        break
                else:
                    steps[name] = step / 4
        if score < 0:
            return any(map(self._accept, _roundings(values)))
        simple = {name: simple_fraction(x) for name, x in values.items()}
        return None not in simple.values() and self._accept({name: sp.Rational(x) for name, x in simple.items()})


def _nearer(values: Values) -> Iterator[Exact]:
    """Modest powers of ten for the coordinates that are very large or very small."""
    far = {name: arb(x) for name, x in values.items() if x != 0 and not 1e-12 < abs(arb(x)) < 1e12}
    for exponent in (1, 2, 3, 4, 6, 8, 12, 20, 40, 100, 300) if far else ():
        if not any(abs(abs(x).log_base(10)) > exponent for x in far.values()):
            return
        yield {name: sign_of(x) * sp.Integer(10) ** (exponent if abs(x) > 1 else -exponent) for name, x in far.items()}


def _roundings(values: Values) -> Iterator[Exact]:
    for digits in (1, 2, 3, 4, 6, 8, 12, 16, 24, 40, 100):
        for up in (False, True):
            yield {name: _short(arb(x).mid(), digits, up) for name, x in values.items()}


def _short(x: arb, digits: int, up: bool = False) -> sp.Expr:
    """A decimal near x; or a power of ten, if x is too far out to write."""
    if x == 0 or 1e-300 < abs(x) < 1e300:
        return sp.Rational(Fraction((round_up if up else round_down)(to_fraction(x), digits)))
    power = sp.Pow(10, int(abs(x).log_base(10).mid().floor().fmpz()) + up, evaluate=False)
    return power if x > 0 else sp.Mul(-1, power, evaluate=False)
