from pathlib import Path
from typing import Annotated

import typer

from estimator.cli.running import Jobs, Out, Scheduler, reporting_failures


def study(
    file: Annotated[Path, typer.Argument(metavar="STUDY.toml", help="Family, design, truth, estimators and sizes.")],
    out: Out,
    jobs: Jobs = -1,
    scheduler: Scheduler = None,
) -> None:
    """Run a simulation study of your own: a table of risks, and a figure of their rates.

    \b
    The shortest file (examples/study.toml has every key):
        family = "poisson"
        estimators = ["rho-1", "rho-auto", "mle"]
        sizes = [100, 1000, 10000]
        design.normal = 2
        truth.coefficients = [1, 0.5, -0.5]
    """
    from estimator.studies import read_study

    plan = read_study(file)  # before the slower imports, so that a fault in the file is reported at once

    from estimator.gallery.user_study import run_study

    with reporting_failures():
        risks = run_study(plan, out, jobs=jobs, scheduler=scheduler, progress=True)
        print(risks.drop(columns=["scenario", "family"]).to_string(index=False, float_format="{:.3g}".format))
        print(f"Saved in {out}: fits.csv, risks.csv, risks.pdf, risks.png")
