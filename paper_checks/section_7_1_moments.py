"""Section 7.1, first line: the moment inequalities of ψ, which the paper only cites, and their sharp constants."""

from sympy import Expr, S, Symbol, sqrt

from paper_checks.links import met
from rhotheory.claims import Claim, argued, holds
from rhotheory.constants import PAPER
from rhotheory.constants.moments import POINTS, mean_majorant, s, t, variance_majorant

a1, x = Symbol("a1"), Symbol("x")


def two_points(*roots: Expr | int) -> dict[str, Expr]:
    """Moments and distances for laws R, P, Q on two points, each given by the root of its first mass."""
    R, P, Q = ((S(root), sqrt(1 - S(root) ** 2)) for root in roots)
    psi = [(v - u) / (v + u) for u, v in zip(P, Q, strict=True)]
    return {
        "mean": R[0] ** 2 * psi[0] + R[1] ** 2 * psi[1],
        "square": R[0] ** 2 * psi[0] ** 2 + R[1] ** 2 * psi[1] ** 2,
        "h_RP": 1 - R[0] * P[0] - R[1] * P[1],
        "h_RQ": 1 - R[0] * Q[0] - R[1] * Q[1],
    }


claims = [
    Claim(
        "psi.mean",
        "With root densities s, 1 − t and 1 + t, the mean inequality holds at each point for a0 = 4 and a1 = 3/8.",
        met(PAPER, "mean"),
        where="7.1, first line",
        revision="7.1",
    ),
    Claim(
        "psi.variance",
        "With root densities s, 1 − t and 1 + t, the variance inequality holds at each point for a2² = 3√2.",
        met(PAPER, "variance"),
        where="7.1, first line",
        revision="7.1",
    ),
    Claim(
        "psi.moments",
        "For ψ = ψ(√(q/p)): ∫ψ dR ≤ 4h²(R, P) − (3/8)h²(R, Q), and ∫ψ² dR ≤ 3√2 [h²(R, P) + h²(R, Q)].",
        argued("""Both pointwise inequalities are homogeneous in the root densities s, u, v, so u + v = 2 costs nothing;
        where u = v = 0 they are their leading terms in s. Integrate them: v² − u² integrates to zero."""),
        where="7.1, first line",
        revision="7.1",
        depends_on=["psi.mean", "psi.variance"],
    ),
    Claim(
        "psi.sharp-constants",
        "The pointwise inequalities hold with a0 = 2 + a1 for every a1 ≤ 1/2, and with a2² = 2.",
        holds(t * s**2 <= mean_majorant(2 + a1, a1), over={**POINTS, "a1": "0..1/2"}),
        holds(t**2 * s**2 <= variance_majorant(S(2)), over=POINTS),
        where="7.1; our remark",
    ),
    Claim(
        "psi.no-better-constants",
        "For every small x > 0, laws on two points defeat a1 = 1/2 + x, a0 = 2 + a1 − 2x and a2² = 2 − x.",
        holds("mean > -(1/2 + x)*h_RQ", over={"x": "0..1/2"}, assume=["x > 0"], let=two_points(0, 0, x)),
        holds(
            "mean > (2 + a1 - 2*x)*h_RP - a1*h_RQ",
            over={"x": "0..1/2", "a1": "0..1/2"},
            assume=["x > 0"],
            let=two_points(x, 0, x**2),
        ),
        holds("square > (2 - x)*h_RQ", over={"x": "0..1/2"}, assume=["x > 0"], let=two_points(x, x, 0)),
        where="7.1; our remark",
    ),
]
