"""The ``rhotheory`` command: one module a subcommand, each importing the library only when it runs."""

from rhotheory.cli.shell import run


def main() -> None:
    run(
        "Check the claims of Baraud and Chen's paper, certify its constants, and prove inequalities.",
        [],
    )
