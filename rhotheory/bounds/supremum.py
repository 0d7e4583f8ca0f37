"""Theorem 2: the expected supremum of an empirical process over a VC-subgraph class."""

from sympy import Symbol, log, sqrt

from rhotheory.arguments import Number, exact
from rhotheory.bounds.bound import Bound
from rhotheory.bounds.risk import derivation_of, setting
from rhotheory.constants import Derivation
from rhotheory.constants.route import K1, K2, V, c0, n

sigma = Symbol("sigma")
ENTROPY_TERM = c0 + log(1 / sigma**2)  # ℒ(σ)
SUPREMUM = K1 * sqrt(n * V * sigma**2 * ENTROPY_TERM) + K2 * V * ENTROPY_TERM  # (37)


def supremum_bound(n: Number, V: Number, sigma: Number, *, route: str | Derivation = "direct") -> Bound:
    """A bound on E sup |Σ f(Xᵢ) − E f(Xᵢ)| for functions into [−1, 1] with mean square at most σ². It is not per n."""
    derivation = derivation_of(route)
    values = {**derivation.printed, **setting(n, V), "sigma": exact("sigma", sigma, above=0, at_most=1)}
    return Bound.above(SUPREMUM, values, derivation.route.rests_on, trivial=2 * int(values["n"]))
