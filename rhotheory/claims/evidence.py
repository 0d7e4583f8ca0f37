"""The kinds of evidence. Each is a function that does no work until its claim is checked.

The kind caps the verdict: only ``holds`` and ``enumerated`` can answer "proved". Nothing here imports sympy before
it runs, because pytest loads this module at every start.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from rhotheory.errors import InputError
from rhotheory.verdict import Verdict

if TYPE_CHECKING:
    from rhotheory.claims.formula import Formula, Relation


@dataclass(frozen=True)
class Finding:
    """What one piece of evidence showed."""

    verdict: Verdict
    basis: str
    """The method, the argument, the reference or the measurement."""
    formula: Formula | None = None
    witness: str = ""


Evidence = Callable[[], list[Finding]]


def holds(
    *relations: Relation,
    over: Mapping[Any, Any] | None = None,
    assume: Sequence[Relation] = (),
    integer: Sequence[Any] = (),
    let: Mapping[str, Any] | None = None,
    timeout: float = 60,
) -> Evidence:
    """Inequalities or identities, given to the prover: proved on the whole domain, refuted, or undecided.

    A relation is text or a sympy relation. ``over``, ``assume`` and ``integer`` are those of ``rhotheory.prove``.
    ``let`` gives names to expressions, in order: each is text, a number or a sympy expression.
    """
    if not relations:
        raise InputError("holds(...) needs a relation to check")

    def run() -> list[Finding]:
        from rhotheory.claims.formula import Formula

        formulas = (Formula.read(relation, over or {}, assume, integer, let or {}) for relation in relations)
        return [formula.decide(timeout) for formula in formulas]

    return run


def holds_at(relation: Relation, at: Mapping[str, Any], let: Mapping[str, Any] | None = None) -> Evidence:
    """A general statement tried at one point, exactly: refuted with that witness, or else only observed."""

    def run() -> list[Finding]:
        (finding,) = holds(relation, let={**at, **(let or {})})()
        if finding.verdict is Verdict.PROVED:
            return [replace(finding, verdict=Verdict.OBSERVED, basis="true at this one point")]
        point = ", ".join(f"{name} = {value}" for name, value in at.items())
        return [replace(finding, witness=f"{point}: {finding.witness}" if finding.witness else "")]

    return run


def enumerated(what: str, cases: Callable[[], Iterable[Any]], test: Callable[[Any], Any]) -> Evidence:
    """Every case of a finite domain, each tested in exact arithmetic: proved, or refuted by the first that fails.

    ``test`` returns a Boolean, or a relation between exact numbers for the prover to decide.
    """
    return lambda: [_try_all(what, cases(), test, Verdict.PROVED)]


def instances(what: str, cases: Callable[[], Iterable[Any]], test: Callable[[Any], Any]) -> Evidence:
    """Like ``enumerated``, for some cases of a larger domain: at best observed."""
    return lambda: [_try_all(what, cases(), test, Verdict.OBSERVED)]


def _try_all(what: str, cases: Iterable[Any], test: Callable[[Any], Any], success: Verdict) -> Finding:
    from rhotheory.claims.formula import decide_case

    count = 0
    for case in cases:
        verdict = decide_case(test(case))
        if verdict is not Verdict.PROVED:
            return Finding(verdict, what, witness=f"{case}, among {what}")
        count += 1
    if count == 0:
        raise InputError(f"there is no case to test in {what!r}")
    return Finding(success, f"{what} ({count} {'case' if count == 1 else 'cases'})")


def simulated(experiment: Callable[[], tuple[bool, str]]) -> Evidence:
    """A seeded computation in floats, which returns whether it agrees and what it measured.

    Floats refute nothing: an experiment that disagrees leaves the claim undecided.
    """

    def run() -> list[Finding]:
        agrees, measured = experiment()
        return [Finding(Verdict.OBSERVED if agrees else Verdict.UNDECIDED, measured)]

    return run


def argued(argument: str) -> Evidence:
    """A written argument, which no machine checks."""
    return lambda: [Finding(Verdict.ARGUED, " ".join(argument.split()))]


def cited(reference: str) -> Evidence:
    """An outside theorem."""
    return lambda: [Finding(Verdict.CITED, " ".join(reference.split()))]


def deferred(build: Callable[[], Evidence]) -> Evidence:
    """Evidence whose formulas take a derivation to write down, so that they are built only when checked."""
    return lambda: build()()
