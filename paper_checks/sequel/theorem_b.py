"""Theorem B: model selection with the penalty (3/4)(H + Δ), and the weights of the built-in collections."""

from fractions import Fraction
from itertools import product

from sympy import Basic, Le

from paper_checks.sequel import finite_models as finite
from paper_checks.sequel.finite_models import CONSTANTS, MODEL, STEPS, A, Outcome, Phi, Theta, Upsilon, b, h2
from rhotheory.claims import Claim, argued, holds, instances
from rhotheory.constants import DIRECT, direct
from rhotheory.selection import ORACLE

PENALTY = dict.fromkeys(CONSTANTS, Fraction(1, 4)) | dict.fromkeys(STEPS, Fraction(3, 4))


def union_bound(anchor: Theta) -> Basic:
    moment = finite.exponential_moment((Phi(x, anchor, PENALTY), chance) for x, chance in finite.outcomes())
    return Le(moment, finite.exponential_moment((-pen, Fraction(1)) for pen in PENALTY.values()), evaluate=False)


def comparison(case: tuple[Outcome, Theta]) -> bool:
    outcome, anchor = case
    criterion = {theta: Upsilon(outcome, theta, PENALTY) for theta in MODEL}
    most = 2 * A * h2(anchor) + 2 * Phi(outcome, anchor, PENALTY) + 2 * PENALTY[anchor]
    return all(b * h2(theta) <= most + criterion[theta] - min(criterion.values()) for theta in MODEL)


claims = [
    Claim(
        "theorem-b.union",
        "With probability at least 1 − Σ exp(−ξ), T(θ̄, θ) − pen(θ) ≤ A h²(θ̄) − b h²(θ) + ξ/λ in all the models.",
        argued("Apply (*) to each model at the level ξ + Δ(m). Lemmas B and C do not need θ̄ to be in the model."),
        instances("the exponential moment over two models, on four rows of different laws", lambda: MODEL, union_bound),
        where="direct route, Theorem B",
        depends_on=["theorem-a.star"],
    ),
    Claim(
        "theorem-b.comparison",
        "A point θ̂ within δ of the least Υ has b h²(θ̂) ≤ 2A h²(θ̄) + 2 pen(θ̄) + 2ξ/λ + δ on that event.",
        argued("Υ(θ̄) ≤ A h²(θ̄) + ξ/λ + pen(θ̄), and the challenger θ̄ gives Υ(θ̂) ≥ b h²(θ̂) − A h²(θ̄) − ξ/λ − pen(θ̄)."),
        instances(
            "every outcome, θ̄ and θ̂ of two models, on four rows of different laws",
            lambda: product((outcome for outcome, _ in finite.outcomes()), MODEL),
            comparison,
        ),
        where="direct route, Theorem B",
        depends_on=["theorem-b.union"],
    ),
    Claim(
        "theorem-b.constants",
        "Divided by b, that is the oracle bound that rhotheory evaluates: 22 bias + 4 pen + 3ξ + 2δ. And 1/λ = 3/4.",
        holds(
            "(2*A*bias + 2*pen + 2*xi/lam + delta)/b == oracle",
            "oracle == 22*bias + 4*pen + 3*xi + 2*delta",
            "1/lam == 3/4",
            over=dict.fromkeys(["bias", "pen", "xi", "delta"], "0..oo"),
            let={**DIRECT.published, "A": direct.A, "b": direct.b, "n": 1, "oracle": ORACLE},
        ),
        where="direct route, Theorem B",
    ),
    Claim(
        "theorem-b",
        """If pen(θ) ≥ (3/4) inf {H_m + Δ(m): θ ∈ Θ_m}, then with probability at least 1 − Σ exp(−ξ), h²(Q*, Q_θ̂) ≤
        inf [22 h²(Q*, Q_θ) + 4 pen(θ)] + 3ξ + 2δ.""",
        argued("Let θ̄ approach the infimum, as for Theorem A."),
        where="direct route, Theorem B",
        depends_on=["theorem-b.comparison", "theorem-b.constants"],
    ),
    Claim(
        "theorem-b.weights",
        "At any size, variable selection has Σ ≤ 1 + π²/6, and change points have Σ ≤ 1/(e − 1).",
        argued("""Initial segments give Σ 1/(1 + j)². At most (ep/j)ʲ subsets have j elements, and they give Σ 2⁻ʲ. The
        partitions into k intervals give exp(−k). For a given size, rhotheory adds Σ up in Arb."""),
        where="direct route, weights",
    ),
]
