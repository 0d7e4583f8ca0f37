"""Checking a counterexample, on the statement as typed."""

from collections.abc import Mapping

import sympy as sp
from flint import arb, ctx, fmpq

from rhotheory.expressions.enclosure import Number, UndefinedError, value_at
from rhotheory.prover.algebra.terms import Atom
from rhotheory.prover.algebra.values import PRECISION, sign_of
from rhotheory.prover.budget import attempt, spend
from rhotheory.prover.rules.regions import Judge, Region
from rhotheory.prover.rules.translation import Translation
from rhotheory.prover.statement import Comparison, Statement


def refutes(point: Mapping[str, sp.Expr], statement: Statement, judge: Judge) -> bool:
    """Whether the exact point is in the ranges, meets the conditions, and makes a claim defined and false."""
    limits = []
    for name, (low, high, integer) in statement.ranges.items():
        if integer and not point[name].is_integer:
            return False
        sides = ((sp.Symbol(name), low), (high, sp.Symbol(name)))
        limits += [Comparison(a, b, frozenset({0, 1})) for a, b in sides if a != sp.oo and b != -sp.oo]
    return all(_sign(c, point, judge) in c.signs for c in (*limits, *statement.conditions)) and any(
        _sign(claim, point, judge) not in {None, *claim.signs} for claim in statement.claims
    )


def margin(comparison: Comparison, values: Mapping[str, Number]) -> Number:
    """left − right, and NaN if that is undefined."""
    spend(comparison.size * 3)
    try:
        return value_at(comparison.left, values) - value_at(comparison.right, values)
    except UndefinedError:
        return arb.nan()


def _sign(comparison: Comparison, point: Mapping[str, sp.Expr], judge: Judge) -> int | None:
    """The sign of left − right, or None if it is undefined or could not be shown."""
    for precision in (PRECISION, 2000):
        with ctx.workprec(precision):
            value = margin(comparison, {name: value_at(x, {}) for name, x in point.items()})
        if isinstance(value, fmpq) or sign_of(value):
            return sign_of(value)

    def is_zero() -> bool:
        constants = Region(judge, {})
        values = {Atom.variable(name): Translation(constants)(x) for name, x in point.items()}
        return constants.sign(Translation(Region(judge, {}, (), values))(comparison.difference)) == 0

    return 0 if attempt(is_zero, 20_000) else None
