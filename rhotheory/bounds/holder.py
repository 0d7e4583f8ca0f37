"""Upper and lower bounds on the minimax risk over the Hölder class ℋ_α(M) on [0, 1]: Propositions 1, 3 and 4."""

import math

import sympy
from sympy import E, Max, Min, log, sqrt

from rhotheory.arguments import Number, exact
from rhotheory.bounds.bound import Bound
from rhotheory.bounds.risk import constants_for, derivation_of, setting
from rhotheory.constants import Derivation, Route
from rhotheory.constants.route import V, bias, c1, n
from rhotheory.expressions import enclose

alpha, M, kappa, c_K, L_bar = sympy.symbols("alpha M kappa c_K L_bar")
L_n = log(E * n)

# Proposition 3. The number of cells is the ceiling of HOLDER_CELLS, and the bound (31) is C′ times HOLDER_UPPER.
HOLDER_CELLS = (kappa**2 * M**2 * n / L_n) ** (1 / (1 + 2 * alpha))
HOLDER_UPPER = 2 * ((kappa * M) ** (1 / alpha) * L_n / n) ** (2 * alpha / (1 + 2 * alpha)) + 3 * L_n / n
# Proposition 4 is HOLDER_LOWER.
HOLDER_RATE = (3 * M ** (1 / alpha) / (2 ** (2 * alpha + 4 + 1 / alpha) * kappa**2 * n)) ** (
    2 * alpha / (1 + 2 * alpha)
)
HOLDER_LOWER = c_K**2 / 48 * Min(HOLDER_RATE, M**2 / 4, L_bar**2, evaluate=False)

# Poisson by the mean: our reconstruction of the revision's Proposition 5, and Proposition 1.
POISSON_CELLS = (M * n / (2 * L_n)) ** (1 / (1 + alpha))
POISSON_UPPER = 2 * ((M / 2) ** (1 / alpha) * L_n / n) ** (alpha / (1 + alpha)) + 3 * L_n / n
POISSON_RATE = (3 * M ** (1 / alpha) / (2 ** (4 + alpha + 3 / alpha) * n)) ** (alpha / (1 + alpha))
POISSON_LOWER = (1 - 1 / E) / 144 * Min(POISSON_RATE, M / 8, 1 + sqrt(3) / 2, evaluate=False)

_LOWER_RESTS_ON = "Assouad's lemma and the paper's construction, for W uniform on [0, 1]."


def risk_constant(route: Route) -> sympy.Expr:
    """C′ of (22). The ratio of the two sides is largest for V = 1 ≥ n, or else for a large bias."""
    return Max(c1, route.risk.subs({bias: 0, n: 1, V: 1}), evaluate=False)


def _values(n: Number, alpha: Number, **positive: Number) -> dict[str, sympy.Expr]:
    return {
        "n": exact("n", n, at_least=1, whole=True),
        "alpha": exact("alpha", alpha, above=0, at_most=1),
        **{name: exact(name, value, above=0) for name, value in positive.items()},
    }


def _ceiling(formula: sympy.Expr, values: dict[str, sympy.Expr]) -> int:
    bounds = enclose(formula, values)
    if math.ceil(bounds.lower) == math.ceil(bounds.upper):
        return math.ceil(bounds.upper)
    return int(sympy.ceiling(formula.subs(values)))


def _upper(formula: sympy.Expr, values: dict[str, sympy.Expr], route: str | Derivation, slack: Number) -> Bound:
    derivation = derivation_of(route)
    delta = setting(1, 1, slack=slack)["delta"]
    values = {**constants_for(derivation, delta), **values, "delta": delta}
    return Bound.above(risk_constant(derivation.route) * formula, values, derivation.route.rests_on)


def holder_cells(n: Number, alpha: Number, M: Number = 1, kappa: Number = 1) -> int:
    """The number D of equal cells for which the ρ-estimator on step functions attains ``holder_upper``."""
    return _ceiling(HOLDER_CELLS, _values(n, alpha, M=M, kappa=kappa))


def holder_upper(
    n: Number, alpha: Number, M: Number = 1, kappa: Number = 1, *, route: str | Derivation = "direct", slack: Number = 1
) -> Bound:
    """Proposition 3: the risk over ℋ_α(M), in a parametrisation with h ≤ κ|γ − γ′|. The stabilised one has κ = 1."""
    return _upper(HOLDER_UPPER, _values(n, alpha, M=M, kappa=kappa), route, slack)


def holder_lower(n: Number, alpha: Number, M: Number = 1, kappa: Number = 1, *, c_K: Number, L_bar: Number) -> Bound:
    """Proposition 4: no estimator does better, if also h ≥ c_K|γ − γ′| on an interval of length 2·L_bar."""
    return Bound.below(HOLDER_LOWER, _values(n, alpha, M=M, kappa=kappa, c_K=c_K, L_bar=L_bar), _LOWER_RESTS_ON)


def poisson_mean_cells(n: Number, alpha: Number, M: Number = 1) -> int:
    """The number D of equal cells that attains ``poisson_mean_upper``."""
    return _ceiling(POISSON_CELLS, _values(n, alpha, M=M))


def poisson_mean_upper(
    n: Number, alpha: Number, M: Number = 1, *, route: str | Derivation = "direct", slack: Number = 1
) -> Bound:
    """The risk when the Poisson *mean* is in ℋ_α(M): our reconstruction of the revision's Proposition 5."""
    return _upper(POISSON_UPPER, _values(n, alpha, M=M), route, slack)


def poisson_mean_lower(n: Number, alpha: Number, M: Number = 1) -> Bound:
    """Proposition 1: no estimator does better when the Poisson mean is in ℋ_α(M)."""
    return Bound.below(POISSON_LOWER, _values(n, alpha, M=M), _LOWER_RESTS_ON)
