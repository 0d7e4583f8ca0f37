"""The ``rho-estimator`` command: one module a subcommand, each importing the library only when it runs."""

from estimator.cli.figures import figures
from estimator.cli.fit import fit
from estimator.cli.study import study
from estimator.cli.tables import tables
from rhotheory.cli.shell import run


def main() -> None:
    run(
        "Fit the ρ-estimator to data, and measure its risk by simulation.",
        [fit, tables, figures, study],
    )
