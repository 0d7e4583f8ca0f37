"""What the subcommands share: tables on the terminal, NAME=VALUE options, and generated files."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from rhotheory.errors import InputError
from rhotheory.output import is_current, write_generated

Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Change an input, as in q=0.02. May be repeated."),
]
Latex = Annotated[Path | None, typer.Option(metavar="OUT.tex", help="Write macros and a table for a manuscript.")]
Prefix = Annotated[str, typer.Option(help="The start of the macros' names.")]
Stale = Annotated[bool, typer.Option("--check", help="Write nothing; exit with 1 if the saved file is stale.")]


def named_values(pairs: Sequence[str] | None) -> dict[str, str]:
    values: dict[str, str] = {}
    for pair in pairs or []:
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not (name and equals and value):
            raise InputError(f"write NAME=VALUE, not {pair!r}")
        if values.setdefault(name, value) != value:
            raise InputError(f"{name} is given twice")
    return values


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns that are never cut or wrapped, so that no digit is lost in a narrow window."""
    lines = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def save(path: Path, text: str, only_check: bool) -> None:
    if not only_check:
        write_generated(path, text)
    elif not is_current(path, text):
        print(f"{path} is {'stale' if path.exists() else 'missing'}: run this command without --check", file=sys.stderr)
        raise typer.Exit(1)


def require_file(only_check: bool, path: Path | None, option: str) -> None:
    if only_check and path is None:
        raise InputError(f"--check needs the saved file, given with {option}")
