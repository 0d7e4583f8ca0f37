"""``rhotheory constants``."""

import sys
from typing import Annotated

import typer

from rhotheory.cli.display import Latex, Prefix, Settings, Stale, named_values, print_table, require_file, save
from rhotheory.cli.shell import AsJson, print_json
from rhotheory.errors import InputError


def constants(
    route: Annotated[
        str, typer.Option(metavar="paper|direct", help="The paper's proof, or the sharper one.")
    ] = "paper",
    settings: Settings = None,
    search: Annotated[
        bool, typer.Option("--search", help="Seek the best free parameters for --n, --V, --bias.")
    ] = False,
    n: Annotated[str | None, typer.Option("--n", help="With --search: the sample size.")] = None,
    V: Annotated[str | None, typer.Option("--V", help="With --search: the dimension.")] = None,
    bias: Annotated[str, typer.Option(help="With --search: the distance h²/n from the truth to the model.")] = "0",
    as_json: AsJson = False,
    latex: Latex = None,
    prefix: Prefix = "rho",
    only_check: Stale = False,
) -> None:
    """Certify the constants of Theorems 1 and 2, after proving what their inputs must satisfy.

    The paper's route has the inputs a0, a1, a2_squared, q and vc_factor. The direct route has B, lam, k and q.
    """
    from rhotheory.bounds import deviation_bound
    from rhotheory.constants import derive

    require_file(only_check, latex, "--latex")
    fixed = named_values(settings)
    if search and n and V:
        from rhotheory.constants.search import optimise

        derivation = optimise(route, n, V, bias, fixed=fixed)
        before, after = (deviation_bound(n, V, route=one, bias=bias) for one in (derive(route), derivation))
        note = f"At 95% and slack 1, the search takes the bound on h²/n from {before} to {after}.\n"
    elif search or n or V:
        raise InputError("--search, --n and --V go together")
    else:
        derivation, note = derive(route, **fixed), ""
    inputs = ", ".join(f"{name} = {value}" for name, value in derivation.shown_inputs.items())
    if as_json:
        print_json(derivation.as_dict())
        print(f"{note}Inputs: {inputs}", file=sys.stderr)
    else:
        print(f"{note}Route {route}, with {inputs}. Their conditions are proved.\n")
        print_table(
            ["name", "printed", "enclosure", "margin", "role"],
            (
                [name, c["printed"], f"[{c['lower']}, {c['upper']}]", c["margin"], c["meaning"]]
                for name, c in derivation.as_dict().items()
            ),
        )
        print(f"\nRests on: {derivation.route.rests_on}")
    if latex:
        from rhotheory.latex.constants import constants_file

        save(latex, constants_file(derivation, prefix), only_check)
