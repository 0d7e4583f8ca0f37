"""The paper's bounds as functions. Each is evaluated in Arb and rounded outward.

``route`` is ``"paper"``, ``"direct"``, or what ``derive`` returned for other inputs. Losses and biases are squared
Hellinger distances per observation, h²/n, so that 1 is the trivial bound.
"""

from rhotheory.bounds.bound import Bound
from rhotheory.bounds.holder import (
    holder_cells,
    holder_lower,
    holder_upper,
    poisson_mean_cells,
    poisson_mean_lower,
    poisson_mean_upper,
)
from rhotheory.bounds.risk import after_the_fact_bound, deviation_bound, least_n, risk_bound
from rhotheory.bounds.supremum import supremum_bound

__all__ = [
    "Bound",
    "after_the_fact_bound",
    "deviation_bound",
    "holder_cells",
    "holder_lower",
    "holder_upper",
    "least_n",
    "poisson_mean_cells",
    "poisson_mean_lower",
    "poisson_mean_upper",
    "risk_bound",
    "supremum_bound",
]
