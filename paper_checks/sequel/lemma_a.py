"""Lemma A: the moments of g_B(ψ). The root densities of R, P, Q are s, 1 − t, 1 + t, up to a common factor."""

from sympy import diff

from paper_checks.links import met
from rhotheory.claims import Claim, argued, holds
from rhotheory.constants import DIRECT, direct
from rhotheory.constants.moments import POINTS, mean_majorant, t

LET = {"F": mean_majorant(direct.A, direct.b), "g": direct.RISING, "z": "t/(1 - t)"}
ANY_B = {**POINTS, "B": "1..oo"}

claims = [
    Claim(
        "lemma-a.rising",
        "F − s²g_B(t) is a square over 2B where g_B rises. F integrates to (B + 1/2)h²(R, P) − h²(R, Q)/2.",
        holds("F - s^2*g == (s*(B - z) - B*(1 - t))^2/(2*B)", over=ANY_B, let=LET),
        where="direct route, Lemma A",
    ),
    Claim(
        "lemma-a.plateau",
        "From t = B/(B + 1) on, g_B is B/2, and F − s²B/2 is a sum of terms that are not negative.",
        holds("F - s^2*B/2 == s*(B + 1)*(t - B/(B + 1)) + B*(1 - t)^2/2", over=ANY_B, let=LET),
        where="direct route, Lemma A",
    ),
    Claim(
        "lemma-a.shape",
        "The rising piece never exceeds B/2, and reaches it at t = B/(B + 1). So g_B is continuous and at most B/2.",
        holds("B/2 - g == (z - B)^2/(2*B)", over={"t": "-1..1", "B": "1..oo"}, let=LET),
        holds("g == B/2", over={"B": "1..oo"}, let={"t": direct.KNEE, "g": direct.RISING}),
        where="direct route, Lemma A",
    ),
    Claim(
        "lemma-a.lipschitz",
        """The derivative of g_B is (1 − z/B)(1 + z)² where it rises, for z in [−1/2, B]. That is between 0 and
        4(B + 1)³/(27B), which is at most k.""",
        holds(
            "dg == (1 - z/B)*(1 + z)^2", over={"t": "-1..1", "B": "1..oo"}, let={**LET, "dg": diff(direct.RISING, t)}
        ),
        holds(
            "0 <= (1 - z/B)*(1 + z)^2",
            "(1 - z/B)*(1 + z)^2 <= most",
            over={"B": "1..oo", "z": "-1/2..oo"},
            assume=["z <= B"],
            let={"most": direct.LIPSCHITZ},
        ),
        met(DIRECT, "lipschitz"),
        where="direct route, before Lemma A",
    ),
    Claim(
        "lemma-a",
        """For t = ψ(√(q/p)) and B ≥ 1: ∫g_B(t) dR ≤ (B + 1/2)h²(R, P) − h²(R, Q)/2; ∫t dR ≤ (5/2)h²(R, P) −
        h²(R, Q)/2; and ∫t² dR ≤ 2[h²(R, P) + h²(R, Q)].""",
        argued("Integrate the pointwise inequalities. Where p = q = 0, F is Bs²/2, and g_B ≤ B/2 whatever t is."),
        where="direct route, Lemma A",
        depends_on=["lemma-a.rising", "lemma-a.plateau", "lemma-a.shape", "psi.sharp-constants"],
    ),
]
