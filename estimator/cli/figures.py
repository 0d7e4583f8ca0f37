from typing import Annotated

import typer

from estimator.cli.running import Jobs, Out, Scheduler, reporting_failures
from estimator.gallery.figures import NAMES


def figures(
    out: Out,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help=f"By default all: {', '.join(NAMES)}.")
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="A draft, from fewer and smaller samples.")] = False,
    redraw: Annotated[bool, typer.Option("--redraw", help="Compute nothing: draw the CSV files in DIR.")] = False,
    jobs: Jobs = -1,
    scheduler: Scheduler = None,
) -> None:
    """Draw the figures as PDF and PNG, each beside its CSV, with their captions in README.md."""
    from estimator.gallery.build import make_figures
    from estimator.studies import Runner

    run = Runner(jobs=jobs, scheduler=scheduler, progress=True)
    with reporting_failures():
        for path in make_figures(out, names or (), quick=quick, redraw=redraw, run=run):
            print(path, flush=True)
