"""The solvers, on whitened arrays: the MLE, the robust refit, the search for υ, and the ρ-estimator."""

from estimator.fitting.challengers import Challenge, search_upsilon
from estimator.fitting.newton import ascend, mle
from estimator.fitting.refit import Refit, refit
from estimator.fitting.rho import RhoFit, fit_rho, slack_value

__all__ = ["Challenge", "Refit", "RhoFit", "ascend", "fit_rho", "mle", "refit", "search_upsilon", "slack_value"]
