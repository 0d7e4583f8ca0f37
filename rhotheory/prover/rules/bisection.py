"""Plain bisection with intervals, on the statement as typed. It needs slack, and says which part is left."""

import heapq
import itertools
import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import reduce

import sympy as sp
from flint import arb

from rhotheory.errors import InputError
from rhotheory.expressions.enclosure import value_at
from rhotheory.prover.algebra.intervals import INFINITY, Interval
from rhotheory.prover.budget import spend
from rhotheory.prover.rules.boxes import halves
from rhotheory.prover.statement import Comparison, Statement

Box = dict[str, Interval]


class _Unknown(Exception):
    """The expression may be undefined somewhere in the box, or has no enclosure here."""


class Bisection:
    """The claims are defined and true outside the boxes that are ``left``."""

    def __init__(self, statement: Statement) -> None:
        self.statement, self._order = statement, itertools.count()
        self.whole = {
            name: Interval(*(arb(float(end)) if end.is_infinite else arb(value_at(end, {})) for end in span[:2]))
            for name, span in statement.ranges.items()
        }
        self.reached = False
        self._queue: list[tuple[int, int, Box]] = [(0, next(self._order), self.whole)]

    @property
    def left(self) -> list[Box]:
        return [box for _, _, box in self._queue]

    def run(self) -> bool:
        """Go on, widest box first, until none is left or the effort is used."""
        while self._queue:
            depth, _, box = self._queue[0]
            parts = [] if self._is_settled(box) else self._parts(box, depth)
            if parts is None:
                return False
            heapq.heappop(self._queue)
            for part in parts:
                heapq.heappush(self._queue, (depth + 1, next(self._order), part))
        return True

    def _is_settled(self, box: Box) -> bool:
        if any(c.signs.isdisjoint(_signs(c, box) or c.signs) for c in self.statement.conditions):
            return True
        if all((signs := _signs(claim, box)) and signs <= claim.signs for claim in self.statement.claims):
            self.reached = True
            return True
        return False

    def _parts(self, box: Box, depth: int) -> list[Box] | None:
        names = [name for name, side in box.items() if side.low < side.high]
        if not names or depth > 200 * len(names):
            return None
        name = names[depth % len(names)]
        first, second = sorted(halves(box[name]), key=lambda side: side.low)
        if self.statement.ranges[name].integer and abs(first.high) < 2**100:
            cut = min(first.high.floor(), box[name].high - 1)
            first, second = Interval(first.low, cut), Interval(cut + 1, second.high)
        return [box | {name: first}, box | {name: second}]


def _signs(comparison: Comparison, box: Box) -> set[int] | None:
    """The signs that left − right may have, if it is defined on the whole box."""
    spend(10 * comparison.size)
    try:
        value = _enclose(comparison.left, box) - _enclose(comparison.right, box)
    except (_Unknown, InputError):
        return None
    return {s for s, possible in ((-1, value.low < 0), (0, not value.sign), (1, value.high > 0)) if possible}


def _enclose(expr: sp.Expr, box: Mapping[str, Interval]) -> Interval:
    if expr.is_Symbol:
        return box[expr.name]
    if not expr.args:
        return Interval.around(value_at(expr, {}))
    if expr.is_Pow and expr.exp.is_Rational:
        return _power(_enclose(expr.base, box), Fraction(expr.exp.p, expr.exp.q))
    name, arguments = type(expr).__name__, [_enclose(argument, box) for argument in expr.args]
    if name in _ON_INTERVALS:
        return _ON_INTERVALS[name](*arguments)
    stand_ins = [sp.Symbol(str(i)) for i in range(len(arguments))]
    value = arb(value_at(expr.func(*stand_ins), {str(i): x.ball() for i, x in enumerate(arguments)}))
    _require(value.is_finite())
    return Interval.around(value)


def _require(condition: bool) -> None:
    if not condition:
        raise _Unknown


def _power(x: Interval, e: Fraction) -> Interval:
    _require((e.denominator == 1 or x.low >= 0) and (e > 0 or x.sign != 0))
    if e == 0:
        return Interval.around(1)
    return (-x) ** e * (-1) ** (e.numerator % 2) if x.sign < 0 else x**e


def _log(x: Interval) -> Interval:
    _require(x.low > 0)
    return x.log()


def _log_plus(x: Interval) -> Interval:
    _require(x.low >= 0)
    return x.max(Interval.around(1)).log()


_ON_INTERVALS: dict[str, Callable[..., Interval]] = {
    "Add": lambda first, *rest: sum(rest, first),
    "Mul": lambda first, *rest: math.prod(rest, start=first),
    "Pow": lambda x, y: (y * _log(x)).exp(),
    "Abs": abs,
    "Max": lambda *xs: reduce(Interval.max, xs),
    "Min": lambda *xs: -reduce(Interval.max, [-x for x in xs]),
    "exp": Interval.exp,
    "log": _log,
    "log_plus": _log_plus,
    "sin": Interval.sin,
    "cos": Interval.cos,
    "atan": Interval.atan,
    "erfc": Interval.erfc,
    "erf": lambda x: -x.erfc() + 1,
    "sinh": lambda x: x.increasing(arb.sinh, -INFINITY, INFINITY),
    "cosh": lambda x: abs(x).increasing(arb.cosh, arb(1), INFINITY),
    "tanh": lambda x: x.increasing(arb.tanh, arb(-1), arb(1)),
}
