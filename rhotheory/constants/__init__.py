"""The constants of Theorems 1 and 2, by the paper's route and by the direct one."""

from rhotheory.constants.derivation import ROUTES, Constant, Derivation, derive
from rhotheory.constants.direct import DIRECT
from rhotheory.constants.paper import PAPER
from rhotheory.constants.route import Route

__all__ = ["DIRECT", "PAPER", "ROUTES", "Constant", "Derivation", "Route", "derive"]
