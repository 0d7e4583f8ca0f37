"""``rhotheory penalty``."""

from typing import Annotated

import typer

from rhotheory.cli.display import Latex, Prefix, Settings, Stale, named_values, print_table, require_file, save
from rhotheory.cli.shell import AsJson, print_json
from rhotheory.errors import InputError


def penalty(
    n: Annotated[int, typer.Option("--n", help="The sample size.")],
    levels: Annotated[int | None, typer.Option(help="Piecewise polynomials on 1, 2, …, 2^LEVELS cells.")] = None,
    degree: Annotated[list[int] | None, typer.Option(help="With --levels: a degree. May be repeated.")] = None,
    variables: Annotated[int | None, typer.Option(help="Variable selection among this many variables.")] = None,
    intervals: Annotated[int | None, typer.Option(help="Change points, with up to this many intervals.")] = None,
    model: Annotated[
        list[str] | None, typer.Option(metavar="NAME=V,WEIGHT", help="A model of your own. May be repeated.")
    ] = None,
    settings: Settings = None,
    as_json: AsJson = False,
    latex: Latex = None,
    prefix: Prefix = "rho",
    only_check: Stale = False,
) -> None:
    """Give Theorem B's penalties and oracle inequality for a collection of models."""
    from rhotheory import selection
    from rhotheory.constants import derive

    require_file(only_check, latex, "--latex")
    if sum(choice is not None for choice in (levels, variables, intervals, model)) != 1:
        raise InputError("give one of --levels, --variables, --intervals and --model")
    if degree and levels is None:
        raise InputError("--degree goes with --levels")
    if levels is not None:
        collection = selection.piecewise_polynomials(levels, degree or 0)
    elif variables is not None:
        collection = selection.variable_selection(variables)
    elif intervals is not None:
        collection = selection.change_points(n, intervals)
    else:
        own = {name: text.partition(",") for name, text in named_values(model).items()}
        collection = selection.Collection(selection.Model(name, V, weight) for name, (V, _, weight) in own.items())
    derivation = derive("direct", **named_values(settings))
    summary = collection.as_dict(n, route=derivation)
    if as_json:
        print_json(summary)
    else:
        print_table(["model", "count", "V", "weight", "penalty"], (row.values() for row in summary["models"]))
        print(
            "\nWith probability at least 1 − {total_weight} exp(−ξ), "
            "h² ≤ inf [{bias} h²(Q*, Q_θ) + {penalty} pen(θ)] + {xi} ξ + {slack} δ.".format(
                **summary, **summary["oracle"]
            )
        )
        print(f"Rests on: {derivation.route.rests_on}")
    if latex:
        from rhotheory.latex.constants import selection_file

        save(latex, selection_file(collection, n, derivation, prefix), only_check)
