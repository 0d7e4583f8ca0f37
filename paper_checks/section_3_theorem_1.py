"""Section 3.3: Theorem 1 and its shorter forms. Its proof is in Section 7.1."""

from rhotheory.claims import Claim, argued, holds
from rhotheory.constants import PAPER

FORM_12 = {**PAPER.published, "bound": "c1*bias + c2*V*(c0 + l) + c3*(3/2 + xi)"}  # l stands for log₊(n/V)
RANGES = {"bias": "0..oo", "V": "1..oo", "l": "0..oo"}

claims = [
    Claim(
        "theorem-1",
        """With probability at least 1 − exp(−ξ), h²(Q*, Q_θ̂) ≤ 150 h²(Q*, 𝒬) + 1.1×10⁶ V[9.11 + log₊(n/V)] +
        5014(1.5 + ξ).""",
        argued("Put Proposition 6's bound on the ρ-dimension into Theorem 1 of Baraud and Birgé (2018)."),
        where="Theorem 1, (11), (12)",
        revision="Theorem 1, (11), (12)",
        depends_on=["theorem-1.oracle", "psi.moments", "proposition-6", "theorem-1.c1", "theorem-1.c2", "theorem-1.c3"],
    ),
    Claim(
        "theorem-1.one-constant",
        "The right side of (12) is at most that of (13) and (15), with 1/C = 9.11 c2 + 1.5 c3 = 10028521.",
        holds("bound <= 10028521*(bias + V*(1 + l) + xi)", over={**RANGES, "xi": "0..oo"}, let=FORM_12),
        holds("c0*c2 + 1.5*c3 == 10028521", let=FORM_12),
        where="(13), (15)",
        revision="(13)",
    ),
    Claim(
        "theorem-1.risk-constant",
        "At ξ = 1, the right side of (12) is at most that of (22), with C′ = 9.11 c2 + 2.5 c3 = 10033535.",
        holds("bound <= 10033535*(bias + V*(1 + l))", over=RANGES, let={"xi": 1, **FORM_12}),
        holds("c0*c2 + 2.5*c3 == 10033535", let=FORM_12),
        where="(16), (17), (22)",
        revision="(14), (15), (21)",
    ),
    Claim(
        "theorem-1.risk",
        "E h²(Q*, Q_θ̂) ≤ C′[h²(Q*, 𝒬) + V(1 + log₊(n/V))].",
        argued("A variable that exceeds a + c3·ξ with probability at most exp(−ξ) has mean at most a + c3."),
        where="(16), (17), (22)",
        revision="(14), (15), (21)",
        depends_on=["theorem-1", "theorem-1.risk-constant"],
    ),
    Claim(
        "theorem-1.vacuous",
        "While x = n/V is at most 28919010, the right side of (12) exceeds n, which bounds every h².",
        holds("c2*(c0 + log_plus(x)) > x", over={"x": "0..28919010"}, let=PAPER.published),
        where="(12); our remark",
    ),
]
