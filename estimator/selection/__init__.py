"""Model selection by the criterion of Theorem B."""

from estimator.selection.linear import Basis, Variables
from estimator.selection.piecewise import Polynomials, Steps
from estimator.selection.selector import RhoSelector

CALIBRATED = 0.04
"""The multiplier that simulations favour. No theorem covers it."""

__all__ = ["CALIBRATED", "Basis", "Polynomials", "RhoSelector", "Steps", "Variables"]
