"""Finding the claims of a file, a module or a package."""

import importlib
import pkgutil
import runpy
import traceback
from collections.abc import Iterable
from pathlib import Path

from rhotheory.claims.record import Claim
from rhotheory.errors import InputError

PAPER = "paper_checks"


def claims_in(value: object) -> list[Claim]:
    """The claims that one top-level name holds: it is a claim, or a list or tuple of them."""
    values = value if isinstance(value, list | tuple) else [value]
    return [item for item in values if isinstance(item, Claim)]


def load_claims(source: str | Path = PAPER) -> list[Claim]:
    """The claims of a Python file, or of an importable module with its submodules, in their written order."""
    is_file = Path(source).is_file() or not all(part.isidentifier() for part in str(source).split("."))
    try:
        values = _run_file(Path(source)) if is_file or str(source).endswith(".py") else _import_all(str(source))
        claims = list(dict.fromkeys(claim for value in values for claim in claims_in(value)))
    except InputError:
        raise
    except Exception as error:  # The user's own code may raise anything.
        raise InputError(f"cannot load {source}: {describe_failure(error, str(source))}") from error
    if not claims:
        raise InputError(f"{source} has no claims: assign each Claim, or a list of them, to a top-level name")
    return claims


def describe_failure(error: Exception, file: str = "") -> str:
    """One line on an error in the user's code, with the line of ``file`` that led to it."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    return f"{f'line {lines[-1]}: ' if lines else ''}{type(error).__name__}: {error}"


def _run_file(path: Path) -> Iterable[object]:
    if path.is_dir():
        return [value for file in sorted(path.rglob("*.py")) for value in _run_file(file)]
    if not path.is_file():
        raise InputError(f"there is no file {path}")
    return runpy.run_path(str(path)).values()


def _import_all(name: str) -> Iterable[object]:
    module = importlib.import_module(name)
    yield from list(vars(module).values())
    for child in sorted(info.name for info in pkgutil.iter_modules(getattr(module, "__path__", []))):
        if child != "conftest" and not child.startswith("_"):
            yield from _import_all(f"{name}.{child}")
