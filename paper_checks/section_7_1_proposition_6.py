"""Section 7.1, Proposition 6 (the revision's Proposition 7): the ρ-dimension is at most 1000 V[9.11 + log₊(n/V)]."""

from paper_checks.links import printed
from rhotheory.claims import Claim, Erratum, argued, cited, holds, holds_at
from rhotheory.constants import PAPER
from rhotheory.constants.moments import POINTS, s, t, u, v

LET = {**PAPER.published, "a2": "sqrt(a2_squared)", "beta": "a1/(4*a2)"}


def h2(p: str, q: str) -> str:
    """Between two Bernoulli laws."""
    return f"(1 - sqrt({p}*{q}) - sqrt((1 - {p})*(1 - {q})))"


claims = [
    Claim(
        "proposition-6.dimension",
        "Dividing the densities by p̄ and composing with the monotone ψ(√·) does not raise the dimension.",
        cited("Baraud, Birgé and Sart (2017), Proposition 42, as the paper uses it. We have not opened it."),
        where="proof of Proposition 6",
        revision="proof of Proposition 7",
        depends_on=["proposition-5"],
    ),
    Claim(
        "proposition-6.definition",
        "If w(y) ≤ a1 y²/8 for all y ≥ √D/β, with β = a1/(4 a2), then the ρ-dimension is at most D ∨ 1.",
        cited("Baraud and Birgé (2018), Definition 4, as the paper uses it. We have not opened it."),
        where="proof of Proposition 6",
        revision="proof of Proposition 7",
    ),
    Claim(
        "proposition-6.ball-as-printed",
        "The ball h²(P_θ, P) + h²(P_θ, P̄) < y² contains the ball h²(P, P_θ) + h²(P, P̄) < y² of the moment inequality.",
        holds_at(f"{h2('p_theta', 'p_bar')} <= {h2('p', 'p_bar')}", at={"p_bar": "2/5", "p": "1/2", "p_theta": "3/5"}),
        where="proof of Proposition 6, the set ℱ_y",
        erratum=Erratum(
            """The second distance in ℱ_y should be h²(P, P̄), as in the variance inequality and, as we recall it, in the
            definition of the ρ-dimension. For Bernoulli laws the printed ball misses points of that one.""",
            "proposition-6.variance",
            "None: the bound on the variance holds on both balls.",
        ),
    ),
    Claim(
        "proposition-6.variance-as-printed",
        "On ℱ_y, the mean of E f(Xᵢ) is at most σ²(y).",
        argued("Theorem 2 asks for a bound on the mean of E f²(Xᵢ), and the cited inequality gives one."),
        where="proof of Proposition 6, the variance",
        erratum=Erratum("Read f² for f.", "proposition-6.variance", "None.", transcription=True),
        expect="argued",
    ),
    Claim(
        "proposition-6.variance",
        "Where h²(P, P_θ) + h²(P, P̄) < y², the mean of E f²(Xᵢ) is at most σ²(y) = min(1, a2²y²/n).",
        argued("Add the variance inequality over the n observations; and |f| ≤ 1."),
        where="proof of Proposition 6",
        revision="proof of Proposition 7",
        depends_on=["psi.moments"],
    ),
    Claim(
        "proposition-6.variance-on-printed-ball",
        "At each point, ψ² dP is at most 4 times the integrand of h²(P, P_θ) + h²(P_θ, P̄), and 4 < a2².",
        holds(t**2 * s**2 <= 4 * ((s - v) ** 2 + (u - v) ** 2) / 2, over=POINTS),
        holds("4 < a2_squared", let=LET),
        where="proof of Proposition 6; our remark",
    ),
    Claim(
        "proposition-6.w",
        "4.74 √9.41 ≤ 14.55, which the paper rounds to an equality, and 90 × 9.41 = 846.9.",
        printed(PAPER, "w1", "w2"),
        where="proof of Proposition 6, first bound on w",
        revision="proof of Proposition 7",
        depends_on=["theorem-2.constants", "proposition-5.factor"],
    ),
    Claim(
        "proposition-6.entropy",
        "a1²/(16 a2⁴) = 2⁻¹¹. With x = n/V and a2²y² = a2²D/β² ≥ V, that is d = D/V ≥ 2⁻¹¹, one has ℒ(σ(y)) ≤ L.",
        holds("a1^2/(16*a2^4) == 2^-11", "dimension_factor*c0 >= 1", let=LET),
        holds("log_plus(x*beta^2/(a2^2*d)) <= log_plus(x)", over={"x": "0..oo", "d": "2^-11..oo"}, let=LET),
        where="proof of Proposition 6, bound on ℒ",
        revision="proof of Proposition 7",
    ),
    Claim(
        "proposition-6.w-as-printed",
        "The term 846.9 VL of the bound on w is at most 276.1 VL.",
        holds("w2 <= 276.1", let=LET),
        where="proof of Proposition 6, last display",
        erratum=Erratum(
            "276.1 is 90 √9.41. It should be 90 × 9.41 = 846.9.",
            "proposition-6.w",
            "None: the next line uses 846.9.",
        ),
    ),
    Claim(
        "proposition-6.bracket",
        "The bracket's factors are 8 × 14.55 a2 β/a1 = 29.1 and 8 × 846.9 β²/a1 ≤ 37.5, and D = 1000 VL makes it ≤ 1.",
        holds(
            "8*w1*a2*beta/a1 <= b1",
            "8*w2*beta^2/a1 <= b2",
            "b1/sqrt(dimension_factor) + b2/dimension_factor <= 1",
            let=LET,
        ),
        printed(PAPER, "b1", "b2", "dimension_factor"),
        where="proof of Proposition 6, last display",
        revision="proof of Proposition 7",
        depends_on=["proposition-6.w"],
    ),
    Claim(
        "proposition-6.conclusion",
        "For y = r√D/β with r ≥ 1 and D = 1000X, the bound on w is at most a1 y²/8, whatever X = VL.",
        holds(
            "w1*a2*y*sqrt(X) + w2*X <= a1*y^2/8",
            over={"X": "1..oo", "r": "1..oo"},
            let={**LET, "y": "r*sqrt(dimension_factor*X)/beta"},
        ),
        where="proof of Proposition 6, last display",
        revision="proof of Proposition 7",
        depends_on=["proposition-6.bracket"],
    ),
    Claim(
        "proposition-6",
        "Under Assumption 1, the ρ-dimension is at most 1000 V[9.11 + log₊(n/V)].",
        argued("Apply Theorem 2 to ℱ_y, with the dimension 9.41V and the variance σ²(y)."),
        where="Proposition 6",
        revision="Proposition 7",
        depends_on=[
            "proposition-6.dimension",
            "proposition-6.variance",
            "theorem-2",
            "proposition-6.entropy",
            "proposition-6.conclusion",
            "proposition-6.definition",
        ],
    ),
]
