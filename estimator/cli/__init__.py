"""The ``rho-estimator`` command: one module a subcommand, each importing the library only when it runs."""

from rhotheory.cli.shell import run


def main() -> None:
    run(
        "Fit the ρ-estimator to data, and measure its risk by simulation.",
        [],
    )
