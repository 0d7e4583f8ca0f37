"""Section 7.1, the end of the proof of Theorem 1: the constants (11)."""

from paper_checks.links import met, printed, second_opinion
from rhotheory.claims import Claim, cited, holds
from rhotheory.constants import PAPER

claims = [
    Claim(
        "theorem-1.oracle",
        "With probability at least 1 − exp(−ξ), a ρ-estimator has h² ≤ γ h²(P*, 𝒫) + γ′(D/4.7 + 1.49 + ξ).",
        cited("Baraud and Birgé (2018), Theorem 1, as the paper quotes it. We have not opened it."),
        where="end of 7.1",
        revision="end of 7.1",
        depends_on=["theorem-1.side-conditions"],
    ),
    Claim(
        "theorem-1.side-conditions",
        "The constants of ψ meet the conditions that we recall from Baraud and Birgé's theorem.",
        holds("a0 >= 1", "1 >= a1", "a2_squared >= 1", let=PAPER.published),
        met(PAPER, "a1-positive"),
        met(PAPER, "a2-large"),
        where="end of 7.1; our remark",
    ),
    Claim(
        "theorem-1.c1",
        "γ = 4(a0 + 8)/a1 + 2 + 84/a2² is at most c1 = 150.",
        printed(PAPER, "c1"),
        where="end of 7.1, (11)",
        revision="end of 7.1, (11)",
    ),
    Claim(
        "theorem-1.c2",
        "1000γ′/4.7 is at most c2 = 1.1×10⁶.",
        printed(PAPER, "c2"),
        where="(11)",
        revision="(11)",
        depends_on=["proposition-6.bracket"],
    ),
    Claim(
        "theorem-1.c3",
        "γ′ = (4/a1)(35 a2²/a1 + 74) is at most c3 = 5014, and 1.49 ≤ 1.5.",
        printed(PAPER, "c3"),
        holds("1.49 <= 1.5"),
        where="end of 7.1, (11)",
        revision="end of 7.1, (11)",
    ),
    Claim(
        "theorem-1.slack",
        """The recalled slack κ/25 is between 18.799 and 18.8. Raising a2² to 4.243 takes it past 18.8, and the printed
        constants still hold.""",
        holds("18.799 < slack", "slack < 18.8", let={**PAPER.published, "slack": PAPER.links["slack"].formula}),
        holds(
            "slack >= 18.8",
            *map(PAPER.requirement, ["b2", "c1", "c2", "c3"]),
            let={**PAPER.published, "a2_squared": "4.243", "slack": PAPER.links["slack"].formula},
        ),
        revision="(10); our remark",
    ),
    Claim(
        "theorem-1.second-opinion",
        "mpmath, at 50 digits, puts each constant of the paper's route in Arb's ball.",
        second_opinion(PAPER),
        where="Sections 6 and 7.1",
    ),
]
