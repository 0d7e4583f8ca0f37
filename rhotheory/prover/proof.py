"""`prove`: rounds of proof and of search for a witness, each with more effort than the last."""

import itertools
import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import sympy as sp
from flint import arb, ctx

from rhotheory.errors import InputError
from rhotheory.expressions import round_down, round_up
from rhotheory.expressions.enclosure import to_fraction
from rhotheory.prover.algebra.values import PRECISION
from rhotheory.prover.budget import OutOfTime, attempt, deadline
from rhotheory.prover.rules.bisection import Bisection
from rhotheory.prover.rules.domain import Cover
from rhotheory.prover.rules.regions import Judge
from rhotheory.prover.search.refutation import Refuter
from rhotheory.prover.search.strategy import Strategy
from rhotheory.prover.statement import Statement, read_statement
from rhotheory.verdict import Verdict

FIRST_EFFORT = 300_000
NOWHERE = "there is nothing to prove: no point of the ranges meets the conditions and has the statement defined"


@dataclass(frozen=True)
class Proof:
    """What `prove` found."""

    verdict: Verdict
    method: str
    """What the verdict rests on, or why there is none."""
    witness: dict[str, sp.Expr] | None = None
    """If refuted: an exact value for each variable."""
    region: dict[str, str] | None = None
    """If undecided: a range for each variable. The statement is proved outside that box."""

    def __str__(self) -> str:
        at = ", ".join(f"{name} = {value}" for name, value in (self.witness or {}).items())
        left = ", ".join(f"{name}={span}" for name, span in (self.region or {}).items())
        return f"{self.verdict}{at and ' at ' + at}{left and ' on ' + left}: {self.method}"


def prove(
    statement: str | sp.Rel,
    over: Mapping[Any, Any] | None = None,
    assume: Iterable[Any] | str = (),
    integer: Iterable[Any] | str = (),
    timeout: float = 20,
    let: Mapping[Any, Any] | None = None,
) -> Proof:
    """Prove or refute an inequality, or an identity written with ``==``, within ``timeout`` seconds.

    ``over`` gives each variable a closed range, as ``"0..oo"``, a pair or a sympy Interval; an end where the statement
    is undefined is left out. ``assume`` lists side conditions, ``integer`` the variables that are whole numbers, and
    ``let`` names expressions, each of which may use the earlier ones.
    """
    if not isinstance(timeout, int | float) or not timeout > 0:
        raise InputError(f"the timeout must be a positive number of seconds, not {timeout!r}")
    with ctx.workprec(PRECISION), deadline(timeout):
        problem = read_statement(statement, over or {}, assume, integer, let or {})
        bisection = Bisection(problem)
        try:
            return _decide(problem, bisection)
        except OutOfTime:
            return Proof(Verdict.UNDECIDED, f"no proof and no witness in {timeout:g} s", region=_hull(bisection))


def _decide(problem: Statement, bisection: Bisection) -> Proof:
    strategy = Strategy()
    judge = Judge(strategy)
    cover, refuter = Cover(problem, judge), Refuter(problem, judge, strategy, bisection.whole)
    # A witness is looked for first, so that a fault in a rule would have to get past this too.
    attempt(lambda: refuter.at_plain_points(8), math.inf)
    for effort in (FIRST_EFFORT * 4**k for k in itertools.count()):
        if refuter.witness is not None:
            break
        if attempt(cover.holds, effort):
            if not cover.reached:
                raise InputError(NOWHERE)
            methods = sorted({str(rule.__doc__) for rule in judge.rules_used}, key=str.lower)
            return Proof(Verdict.PROVED, ", ".join(methods) or "exact algebra and Arb")
        if attempt(bisection.run, effort / 8):
            if not bisection.reached:
                raise InputError(NOWHERE)
            return Proof(Verdict.PROVED, "bisection in Arb")
        boxes = bisection.left
        refuter.suspects = [refuter.inside(box) for box in boxes[:: 1 + len(boxes) // 100]]
        if not attempt(refuter.search, effort / 3) and (cover.undefined or not problem.ranges):
            reason = cover.undefined or "the two sides could not be told apart"
            return Proof(Verdict.UNDECIDED, reason, region=_hull(bisection))
    with suppress(OutOfTime):
        attempt(refuter.shorten, FIRST_EFFORT)
    return Proof(Verdict.REFUTED, "checked exactly or with Arb", witness=refuter.witness)


def _hull(bisection: Bisection) -> dict[str, str]:
    def shown(end: arb, up: bool) -> str:
        if not -1e300 < end < 1e300:
            return ("oo" if up else "1e300") if end > 0 else ("-1e300" if up else "-oo")
        return (round_up if up else round_down)(to_fraction(end, up), 6)

    boxes = bisection.left
    return {
        name: f"{shown(min(b[name].low for b in boxes), False)}..{shown(max(b[name].high for b in boxes), True)}"
        for name in bisection.whole
    }
