"""What the two command lines share: the version option, JSON output and the handling of bad input."""

import atexit
import gc
import io
import json
import sys
from collections.abc import Callable, Collection, Iterable
from typing import Annotated, Any

import typer

from rhotheory import __version__
from rhotheory.errors import InputError

Command = Callable[..., None]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def _show_version(asked: bool) -> None:
    if asked:
        print(f"rhotheory {__version__}")
        raise typer.Exit


def run(summary: str, commands: Iterable[Command], signed: Collection[Command] = ()) -> None:
    """Run a program made of ``commands``. Bad input or an unusable file exits with 2 and one message.

    The argument of a command in ``signed`` may start with a minus sign.
    """
    # Importing sympy or pandas makes many objects and little garbage. Sweeping them often, and at exit, is slow.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # Redirected output on Windows would have no υ.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback(help=summary)
    def options(
        version: Annotated[
            bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
        ] = False,
    ) -> None: ...

    for command in commands:
        app.command(context_settings={"ignore_unknown_options": command in signed})(command)
    try:
        app()
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
