"""``rhotheory bound``."""

from typing import Annotated

import typer

from rhotheory.cli.display import print_table
from rhotheory.cli.shell import AsJson, print_json
from rhotheory.errors import InputError


def bound(
    V: Annotated[str, typer.Option("--V", help="The VC-subgraph dimension of the model.")],
    n: Annotated[str | None, typer.Option("--n", help="The sample size.")] = None,
    risk: Annotated[str | None, typer.Option(help="In place of --n: find the least n that gives this bound.")] = None,
    confidence: Annotated[str, typer.Option(help="The probability with which the bound holds.")] = "0.95",
    mean: Annotated[bool, typer.Option("--mean", help="Bound the expectation instead.")] = False,
    bias: Annotated[str, typer.Option(help="The distance h²/n from the truth to the model.")] = "0",
    slack: Annotated[str, typer.Option(help="How far the estimator's υ may be above the least.")] = "1",
    as_json: AsJson = False,
) -> None:
    """Bound the loss h²/n of a ρ-estimator, by the paper's Theorem 1 and by the direct route."""
    from rhotheory.bounds import deviation_bound, least_n, risk_bound
    from rhotheory.constants import ROUTES

    given = {"bias": bias, "slack": slack}
    sense = "in expectation" if mean else f"with probability {confidence}"
    if n is not None and risk is None:
        bounds = {
            route: risk_bound(n, V, route=route, **given)
            if mean
            else deviation_bound(n, V, confidence, route=route, **given)
            for route in ROUTES
        }
        title, shown = f"h²/n at n = {n}", {route: f"≤ {value}" for route, value in bounds.items()}
        answers: dict[str, float | None] = {route: float(value) for route, value in bounds.items()}
    elif risk is not None and n is None:
        answers = {route: least_n(risk, V, None if mean else confidence, route=route, **given) for route in ROUTES}
        title = f"The least n for h²/n ≤ {risk}"
        shown = {route: str(size or "none: the bias is too large") for route, size in answers.items()}
    else:
        raise InputError("give either --n or --risk")
    if as_json:
        print_json(answers)
        return
    print(f"{title}, {sense}, for V = {V}, bias {bias} and slack {slack}:\n")
    print_table(
        ["route", "answer", "rests on"], ([name, shown[name], route.rests_on] for name, route in ROUTES.items())
    )
