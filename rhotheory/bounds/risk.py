"""Theorem 1 by either route: bounds on the loss h²/n of a ρ-estimator."""

import sympy

from rhotheory.arguments import Number, exact
from rhotheory.bounds.bound import Bound
from rhotheory.constants import DIRECT, PAPER, Derivation, derive, direct, paper
from rhotheory.constants.route import COMPLEXITY, bias, c1, c2, c3, delta, n, xi
from rhotheory.errors import InputError
from rhotheory.expressions import enclose

upsilon = sympy.Symbol("upsilon")
AFTER_THE_FACT = (c1 + 1) / 2 * bias + ((c2 * COMPLEXITY + c3 * xi) / 2 + upsilon / direct.b) / n

_LARGEST_N = 10**60


def setting(
    n: Number, V: Number, bias: Number = 0, slack: Number = 1, confidence: Number = "0.95"
) -> dict[str, sympy.Expr]:
    """The exact values of the symbols that the bounds share."""
    return {
        "n": exact("n", n, at_least=1, whole=True),
        "V": exact("V", V, at_least=1),
        "bias": exact("the bias (h²/n)", bias, at_least=0, at_most=1),
        "delta": exact("the slack", slack, at_least=0),
        "xi": -sympy.log(1 - exact("the confidence", confidence, above=0, below=1)),
    }


def derivation_of(route: str | Derivation) -> Derivation:
    return route if isinstance(route, Derivation) else derive(route)


def constants_for(derivation: Derivation, slack: sympy.Expr) -> dict[str, sympy.Expr]:
    """Constants that are valid for an estimator with this slack.

    The direct route has the slack as a term of its bound. The paper's route allows κ/25 (recalled). ψ's variance
    inequality stays true with a larger a2², so a larger slack is paid for by raising a2² until κ/25 reaches it.
    """
    printed = derivation.printed
    if derivation.route is not PAPER or enclose(slack).upper <= derivation["slack"].lower:
        return printed
    (needed,) = sympy.solve(PAPER.links["slack"].formula - delta, paper.a2_squared)
    a2_squared = enclose(needed, {**derivation.inputs, "delta": slack}).upper
    raised = derive("paper", **{**derivation.inputs, "a2_squared": a2_squared}).printed
    return {name: max(value, raised[name]) for name, value in printed.items()}


def _evaluate(formula: sympy.Expr, derivation: Derivation, values: dict[str, sympy.Expr]) -> Bound:
    return Bound.above(formula, {**constants_for(derivation, values["delta"]), **values}, derivation.route.rests_on)


def deviation_bound(
    n: Number,
    V: Number,
    confidence: Number = 0.95,
    *,
    route: str | Derivation = "direct",
    bias: Number = 0,
    slack: Number = 1,
) -> Bound:
    """A bound on h²/n that holds with probability ``confidence``: (12), or Theorem A on the direct route."""
    derivation = derivation_of(route)
    return _evaluate(derivation.route.deviation, derivation, setting(n, V, bias, slack, confidence))


def risk_bound(
    n: Number, V: Number, *, route: str | Derivation = "direct", bias: Number = 0, slack: Number = 1
) -> Bound:
    """A bound on E h²/n. On the direct route a slack that depends on the data may be given by its mean."""
    derivation = derivation_of(route)
    return _evaluate(derivation.route.risk, derivation, setting(n, V, bias, slack))


def after_the_fact_bound(
    n: Number,
    V: Number,
    upsilon: Number,
    confidence: Number = 0.95,
    *,
    route: str | Derivation = "direct",
    bias: Number = 0,
) -> Bound:
    """A bound on h²/n for any point of the model, however it was found, from an *upper* bound on its υ."""
    derivation = derivation_of(route)
    if derivation.route is not DIRECT:
        raise InputError("only the direct route has a bound after the fact")
    values = {**setting(n, V, bias, confidence=confidence), "upsilon": exact("upsilon", upsilon, at_least=0)}
    return _evaluate(AFTER_THE_FACT, derivation, values)


def least_n(
    risk: Number,
    V: Number,
    confidence: Number | None = 0.95,
    *,
    route: str | Derivation = "direct",
    bias: Number = 0,
    slack: Number = 1,
) -> int | None:
    """The least n from which the deviation bound is at most ``risk``; with ``confidence=None``, the risk bound.

    ``None`` means that no n is enough, because the bias term alone is too large.
    """
    derivation = derivation_of(route)
    formula = derivation.route.risk if confidence is None else derivation.route.deviation
    values = setting(1, V, bias, slack, "0.95" if confidence is None else confidence)
    values |= constants_for(derivation, values["delta"])
    target = enclose(exact("the risk", risk, above=0)).lower
    if enclose(c1 * values["bias"], values).upper >= target:
        return None

    def is_enough(size: int) -> bool:
        return enclose(formula, {**values, "n": sympy.Integer(size)}, digits=80).upper <= target

    # The bound decreases in n, because c0 > 1.
    too_few, enough = 0, 1
    while not is_enough(enough):
        too_few, enough = enough, 2 * enough
        if enough > _LARGEST_N:
            raise InputError(f"a risk of {risk} needs more than {_LARGEST_N:.0e} observations")
    while enough - too_few > 1:
        middle = (too_few + enough) // 2
        too_few, enough = (too_few, middle) if is_enough(middle) else (middle, enough)
    return enough
