"""One-parameter exponential families, and what sympy derives about them."""

from rhotheory.families.builtin import NAMES, family
from rhotheory.families.comparison import Comparison, compare
from rhotheory.families.family import Family
from rhotheory.families.variables import gamma, theta, theta2, y

__all__ = ["NAMES", "Comparison", "Family", "compare", "family", "gamma", "theta", "theta2", "y"]
