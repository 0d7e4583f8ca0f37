"""Theorem A and its corollaries: the paper's Theorem 1 with (21, 3, 3)."""

from collections.abc import Iterator
from itertools import product

from paper_checks.links import printed, second_opinion
from paper_checks.sequel.finite_models import (
    MODEL,
    NO_PENALTY,
    A,
    Outcome,
    Phi,
    T,
    Theta,
    Upsilon,
    b,
    h2,
    outcomes,
)
from rhotheory.bounds.risk import AFTER_THE_FACT
from rhotheory.claims import Claim, argued, holds, instances
from rhotheory.constants import DIRECT, direct

Case = tuple[Outcome, Theta]
LET = {**DIRECT.published, "A": direct.A, "b": direct.b}


def cases() -> Iterator[Case]:
    return product((outcome for outcome, _ in outcomes()), MODEL)


def star(case: Case) -> bool:
    outcome, anchor = case
    r = Phi(outcome, anchor, NO_PENALTY)
    return all(T(outcome, anchor, theta) <= A * h2(anchor) - b * h2(theta) + r for theta in MODEL)


def after_the_fact(case: Case) -> bool:
    outcome, anchor = case
    r = Phi(outcome, anchor, NO_PENALTY)
    return all(b * h2(theta) <= A * h2(anchor) + r + Upsilon(outcome, theta, NO_PENALTY) for theta in MODEL)


def with_own_slack(case: Case) -> bool:
    outcome, anchor = case
    upsilon = {theta: Upsilon(outcome, theta, NO_PENALTY) for theta in MODEL}
    most = 2 * A * h2(anchor) - b * min(map(h2, MODEL)) + 2 * Phi(outcome, anchor, NO_PENALTY)
    return all(b * h2(theta) <= most + upsilon[theta] - min(upsilon.values()) for theta in MODEL)


ENUMERATION = "every outcome, θ̄ and θ of a model of seven functions, on four rows of different laws"

claims = [
    Claim(
        "theorem-a.star",
        "(*): T(θ̄, θ) ≤ A h²(θ̄) − b h²(θ) + Φ for all θ; and Φ ≤ (H + ξ)/λ with probability at least 1 − exp(−ξ).",
        argued("Lemma A bounds Σ E g(f_θ(Xᵢ)). Markov's inequality and Lemma C bound Φ."),
        instances(ENUMERATION, cases, star),
        where="direct route, (*)",
        depends_on=["lemma-a", "lemma-c"],
    ),
    Claim(
        "theorem-a.comparison",
        "A point θ̂ within δ of the least υ has b h²(θ̂) ≤ 2A h²(θ̄) − b h²(Q*, 𝒬) + 2Φ + δ.",
        argued("By (*), υ(θ̂) ≥ −T(θ̄, θ̂) ≥ b h²(θ̂) − A h²(θ̄) − Φ, and υ(θ̄) ≤ A h²(θ̄) − b h²(Q*, 𝒬) + Φ."),
        instances(ENUMERATION, cases, with_own_slack),
        where="direct route, conclusion",
        depends_on=["theorem-a.star"],
    ),
    Claim(
        "theorem-a.offset",
        "H ≤ V[9.11 + log₊(n/V)] for all V ≥ 1 and n ≥ 1.",
        holds("log(e*(V + 1)) <= V*log(2*e)", over={"V": "1..oo"}),
        holds(
            "H - log(e*(V + 1)) + V*log(2*e) == V*(offset + log_plus(n/V))",
            over={"V": "1..oo", "n": "1..oo", "lam": "0..oo", "k": "1..oo"},
            let={"H": direct.H, "offset": DIRECT.links["c0"].formula},
        ),
        printed(DIRECT, "c0"),
        where="direct route, conclusion",
    ),
    Claim(
        "theorem-a.constants",
        "2A/b − 1 ≤ 21 and 2/(bλ) ≤ 3; and the term 2δ is at most 1.5 c3, as in (12), for δ ≤ 2.25.",
        printed(DIRECT, "c1", "c2", "c3", "slack"),
        where="direct route, Theorem A",
    ),
    Claim(
        "theorem-a",
        "With probability at least 1 − exp(−ξ), h²(Q*, Q_θ̂) ≤ 21 h²(Q*, 𝒬) + 3V[9.11 + log₊(n/V)] + 3ξ + 2δ.",
        argued("Let h²(θ̄) decrease to h²(Q*, 𝒬). The events decrease, so their probability keeps its bound."),
        where="direct route, Theorem A",
        depends_on=["theorem-a.comparison", "theorem-a.offset", "theorem-a.constants"],
    ),
    Claim(
        "theorem-a.risk",
        "E h²(Q*, Q_θ̂) ≤ 21 h²(Q*, 𝒬) + 3H + 2 E δ. Here and in Theorem A, δ may depend on the data.",
        argued("By Jensen's inequality E Φ ≤ H/λ. The comparison holds at every outcome, for that outcome's δ."),
        where="direct route, corollaries",
        depends_on=["theorem-a.comparison", "theorem-a.offset", "theorem-a.constants"],
    ),
    Claim(
        "theorem-a.after-the-fact-constants",
        "The bound after the fact that rhotheory evaluates is at least (A·bias + (X + ξ)/λ + υ)/b, for X = VL.",
        holds(
            "A/b <= per_bias",
            "1/(b*lam) <= per_xi",
            "1/(b*lam) <= per_X",
            "1/b <= per_upsilon",
            let={
                **LET,
                "n": 1,
                "V": 1,
                **{f"per_{name}": AFTER_THE_FACT.diff(name) for name in ("bias", "xi", "upsilon")},
                "per_X": AFTER_THE_FACT.diff("c0"),
            },
        ),
        where="direct route, corollaries",
    ),
    Claim(
        "theorem-a.after-the-fact",
        "With probability at least 1 − exp(−ξ), every θ has h²(Q*, Q_θ) ≤ 11 h²(Q*, 𝒬) + 1.5(H + ξ) + 2υ(θ).",
        argued("υ(θ) ≥ T(θ, θ̄) = −T(θ̄, θ). Apply (*), and let h²(θ̄) decrease to h²(Q*, 𝒬)."),
        instances(ENUMERATION, cases, after_the_fact),
        where="direct route, corollaries",
        depends_on=["theorem-a.star", "theorem-a.offset", "theorem-a.after-the-fact-constants"],
    ),
    Claim(
        "theorem-a.first-useful-n",
        "At V = 7 and 95%, the form (12) with (21, 3, 3) is at least n up to n = 282, and below n from 283 on.",
        *(
            holds(f"c2*7*(c0 + log_plus(n/7)) + c3*(3/2 + log(20)) {sign} n", over={"n": sizes}, let=DIRECT.published)
            for sign, sizes in ((">=", "1..282"), ("<", "283..oo"))
        ),
        where="direct route, Theorem A",
    ),
    Claim(
        "theorem-a.second-opinion",
        "mpmath, at 50 digits, puts each constant of the direct route in Arb's ball.",
        second_opinion(DIRECT),
        where="direct route",
    ),
]
