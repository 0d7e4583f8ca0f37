from typing import Annotated

import typer

from estimator.cli.running import Jobs, Out, Scheduler, reporting_failures


def tables(
    out: Out,
    replications: Annotated[int, typer.Option(help="Samples for each scenario.")] = 500,
    seed: Annotated[int, typer.Option(help="Another seed gives other samples.")] = 0,
    cma: Annotated[
        int, typer.Option(metavar="N", help="Also run the authors' Algorithm 1, with cma, on N samples. It is slow.")
    ] = 0,
    jobs: Jobs = -1,
    scheduler: Scheduler = None,
) -> None:
    """Recompute the paper's tables, with standard errors, beside the published values."""
    from estimator.studies import Runner
    from estimator.studies.tables import write_tables

    with reporting_failures():
        print(write_tables(out, replications, seed, cma, Runner(jobs=jobs, scheduler=scheduler, progress=True)))
        print(f"Saved in {out}: tables.csv, tables.md")
