"""``rhotheory prove``."""

from typing import Annotated

import typer

from rhotheory.cli.shell import AsJson, print_json
from rhotheory.errors import InputError

Several = list[str] | None


def prove(
    statement: Annotated[str, typer.Argument(help="Such as 'exp(x) >= 1 + x'.")],
    over: Annotated[Several, typer.Option(metavar="NAME=LOW..HIGH", help="A closed range, such as x=0..oo.")] = None,
    assume: Annotated[Several, typer.Option(metavar="CONDITION", help="A side condition, such as 'y0 <= y'.")] = None,
    integer: Annotated[Several, typer.Option(metavar="NAME", help="A variable that is a whole number.")] = None,
    let: Annotated[Several, typer.Option(metavar="NAME=EXPRESSION", help="A name for an expression.")] = None,
    timeout: Annotated[float, typer.Option(help="Seconds after which the answer is 'undecided'.")] = 20,
    as_json: AsJson = False,
) -> None:
    """Prove an inequality or an identity. Exits with 0 if proved, 1 if refuted and 3 if undecided."""
    from rhotheory import prover

    integers = [name.strip() for names in integer or [] for name in names.split(",")]
    proof = prover.prove(statement, _named(over, "--over"), assume or [], integers, timeout, _named(let, "--let"))
    if as_json:
        witness = None if proof.witness is None else {name: str(value) for name, value in proof.witness.items()}
        print_json({"verdict": proof.verdict, "method": proof.method, "witness": witness, "region": proof.region})
    else:
        print(proof)
    raise typer.Exit({"proved": 0, "refuted": 1, "undecided": 3}[proof.verdict])


def _named(settings: Several, option: str) -> dict[str, str]:
    named: dict[str, str] = {}
    for setting in settings or []:
        name, _, value = (part.strip() for part in setting.partition("="))
        if not name.isidentifier() or not value:
            raise InputError(f"{option} takes a name, = and a value, not {setting!r}")
        if name in named:
            raise InputError(f"{option} gives {name} twice")
        named[name] = value
    return named
