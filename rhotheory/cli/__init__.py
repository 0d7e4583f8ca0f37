"""The ``rhotheory`` command: one module a subcommand, each importing the library only when it runs."""

from rhotheory.cli.bound import bound
from rhotheory.cli.check import check
from rhotheory.cli.constants import constants
from rhotheory.cli.family import family
from rhotheory.cli.penalty import penalty
from rhotheory.cli.prove import prove
from rhotheory.cli.shell import run


def main() -> None:
    run(
        "Check the claims of Baraud and Chen's paper, certify its constants, and prove inequalities.",
        [
            check,
            constants,
            bound,
            penalty,
            prove,
            family,
        ],
        signed=[prove],
    )
