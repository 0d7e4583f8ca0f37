"""``rhotheory family``."""

from typing import Annotated, Any

import typer

from rhotheory.cli.display import Latex, Prefix, Stale, named_values, print_table, require_file, save
from rhotheory.cli.shell import AsJson, print_json
from rhotheory.errors import InputError

_NAMES = "gaussian, bernoulli, poisson, exponential, binomial, gamma or negative_binomial"
_SET = "A known constant: sigma, trials, shape, size, or one of your own. A name, as in shape=k, stays symbolic."


def family(
    name: Annotated[str | None, typer.Argument(help=f"A built-in family: {_NAMES}.")] = None,
    statistic: Annotated[str | None, typer.Option(help="Your own family's statistic S, in y.")] = None,
    base: Annotated[str | None, typer.Option(help="The density of its base measure, in y. Default: 1.")] = None,
    support: Annotated[str | None, typer.Option(metavar="LOW..HIGH", help="The range of y.")] = None,
    discrete: Annotated[bool, typer.Option("--discrete", help="y takes whole values.")] = False,
    log_partition: Annotated[str | None, typer.Option(help="A, in theta, in place of the base measure.")] = None,
    theta: Annotated[str | None, typer.Option(metavar="LOW..HIGH", help="The range of θ. Default: -oo..oo.")] = None,
    settings: Annotated[list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help=_SET)] = None,
    on: Annotated[str | None, typer.Option(metavar="LOW..HIGH", help="Give κ and c_K for θ in this range.")] = None,
    parametrisation: Annotated[str, typer.Option(help="γ for --on: stabilised, natural or mean.")] = "stabilised",
    at: Annotated[list[str] | None, typer.Option(help="Give numbers at this θ. May be repeated.")] = None,
    timeout: Annotated[float, typer.Option(min=0, help="Seconds for each derivation.")] = 5,
    as_json: AsJson = False,
    latex: Latex = None,
    prefix: Prefix = "family",
    check: Stale = False,
) -> None:
    """Derive a family's log-partition function, stabilising map and Hellinger distance."""
    from dataclasses import replace

    from rhotheory import families
    from rhotheory.families import display

    require_file(check, latex, "--latex")
    constants, interval = named_values(settings), theta or "-oo..oo"
    own: dict[str, Any] = {"discrete": discrete, "constants": constants}
    if name and not (statistic or base or support or discrete or log_partition or theta):
        chosen = families.family(name, **constants)
    elif log_partition and not (name or base or statistic or support):
        chosen = families.Family.from_log_partition(log_partition, interval, **own)
    elif statistic and support and not (name or log_partition):
        chosen = families.Family.from_measure(statistic, base or "1", support, interval, **own)
    else:
        raise InputError(f"give just one of: a name ({_NAMES}); --statistic with --base and --support; --log-partition")
    chosen = replace(chosen, timeout=timeout)
    comparison = families.compare(chosen, on, parametrisation) if on else None
    values = display.values_at(chosen, at or [])
    if latex:
        save(latex, display.as_latex(chosen, comparison, prefix), check)
    if as_json:
        print_json(display.as_dict(chosen, comparison, values))
        return
    print(display.as_text(chosen, comparison))
    if values:
        print()
        print_table(("θ", "A", "A′", "A″", "v"), ([f"{x:.12g}" for x in row.values()] for row in values))
