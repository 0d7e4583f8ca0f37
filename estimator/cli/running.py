"""The options that the commands which simulate have in common."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder for the results. A run that was cut short resumes.")]
Jobs = Annotated[int, typer.Option(help="The number of processes; -1 is one for each core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")]


@contextmanager
def reporting_failures() -> Iterator[None]:
    """Once the results are written, say which fits failed, and then exit with 1."""
    from estimator.studies import FailedFits

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", FailedFits)
        yield
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        print(f"warning: {message}", file=sys.stderr)
    if any(warning.category is FailedFits for warning in caught):
        raise typer.Exit(1)
