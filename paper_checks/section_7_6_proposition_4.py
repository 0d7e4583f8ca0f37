"""Section 7.6: the lower bound under (29) and (30). Throughout, g2 is ‖g‖²."""

from paper_checks.lower_bounds import ranges, terms_of
from rhotheory.bounds.holder import HOLDER_LOWER
from rhotheory.claims import Claim, Erratum, argued, holds, holds_at

LET = {
    "eta": "4*c_K^2*L^2*2^(-N)*g2",
    "a": "4*n*kappa^2*L^2*2^(-N)*g2",
    "L0": "2^(-((N - 1)*alpha + 1))*M",
    "cap": "1/(4*kappa*sqrt(g2)*sqrt(2^(-(N - 1))*n))",
    "X": "2^(2*(2 + alpha))*kappa^2*g2*M^2*n",
    "L1_squared": "(M^(1/alpha)/(2^(2*alpha + 6 + 1/alpha)*kappa^2*g2*n))^(2*alpha/(1 + 2*alpha))",
    "factor": "c_K^2*g2/4",
}
TENT = {**LET, "g2": "1/12"}
WITNESS = {"alpha": 1, "kappa": 1, "M": 1, "n": 1000, "N": 5}

claims = [
    Claim(
        "proposition-4.cube",
        "For L ≤ L̄ ∧ L₀ the functions a₀ + G_ε are in the class and in K, and h² is between c_K² and κ² times ‖·‖².",
        argued("""A 1-Lipschitz g that vanishes at 0 and 1 is at most ½ in size, so even L ≤ 2L̄ keeps them in K.
        Square (29) and (30), and integrate."""),
        where="Section 7.6, the first displays",
        revision="Section 7.5",
        depends_on=["proposition-7", "proposition-7.norm"],
    ),
    Claim(
        "proposition-4.a",
        "At the third cap of (50), a = 1/8.",
        holds("a == 1/8", over=ranges("n kappa N g2"), let={**LET, "L": "cap"}),
        where="(50)",
        revision="(45)",
    ),
    Claim(
        "proposition-4.assouad",
        "With d = 2ᴺ, dη/8 is twice the right side of (51), and 1 − √(2a) ≥ ½ for a ≤ 1/8.",
        holds("2^N*eta/8 == 2*factor*L^2", over=ranges("c_K L N g2"), let=LET),
        holds("1 - sqrt(2*a) >= 1/2", over={"a": "0..1/8"}),
        where="(51)",
        revision="(46)",
    ),
    Claim(
        "proposition-4.N",
        """With X the printed bracket, the square of L₀ over the third cap of (50) is half of X/2^(N(1 + 2α)), so the
        choice of N has a factor 2 to spare. For N = 1 that ratio is 8κ²‖g‖²M²n, which is the printed threshold.""",
        holds("(L0/cap)^2 == X/2^(N*(1 + 2*alpha))/2", over=ranges("alpha M n N kappa g2"), let=LET),
        holds("X/2^(1 + 2*alpha) == 8*kappa^2*g2*M^2*n", over=ranges("alpha M n kappa g2"), let=LET),
        where="Section 7.6, the choice of N",
        revision="Section 7.5",
    ),
    Claim(
        "proposition-4.L1-as-printed",
        "With N as chosen, L₀² ≥ (M²/4) X^(2α/(1 + 2α)).",
        holds("2^N >= X^(1/(1 + 2*alpha))", "X^(1/(1 + 2*alpha)) > 2^(N - 1)", let={**WITNESS, **TENT}),
        holds_at("L0^2 >= M^2/4*X^(2*alpha/(1 + 2*alpha))", at=WITNESS, let=TENT),
        where="Section 7.6, the display of L₀²",
        erratum=Erratum(
            "The exponent should be negative.",
            "proposition-4.L1",
            "None: the next line has the right sign.",
            transcription=True,
        ),
    ),
    Claim(
        "proposition-4.L1",
        "L₀² is (M²/4) t^(−2α) at t = 2^(N − 1). It decreases in t, and is L₁² at t = X^(1/(1 + 2α)).",
        holds("L0^2 == M^2/4*(2^(N - 1))^(-2*alpha)", over=ranges("alpha M N"), let=LET),
        holds("t^(-2*alpha) >= (t*r)^(-2*alpha)", over={"t": "1..oo", "r": "1..oo", "alpha": "0..1"}),
        holds("M^2/4*X^(-2*alpha/(1 + 2*alpha)) == L1_squared", over=ranges("alpha M n kappa g2"), let=LET),
        where="Section 7.6, L₁",
        revision="Section 7.5",
    ),
    Claim(
        "proposition-4.constants",
        "For the tent, the bound (51) at L = L₁, M/2 and L̄ gives the three terms of Proposition 4.",
        holds(
            "factor*L1_squared == first",
            "factor*(M/2)^2 == second",
            "factor*L_bar^2 == third",
            over=ranges("alpha M n kappa c_K L_bar"),
            let={**TENT, **terms_of(HOLDER_LOWER, first="alpha M n kappa", second="M", third="L_bar")},
        ),
        where="Proposition 4",
        revision="Proposition 3",
    ),
    Claim(
        "proposition-4",
        """Under (29) and (30), for W uniform, the minimax risk is at least c_K²/48 times the least of
        (3M^(1/α)/(2^(2α + 4 + 1/α) κ²n))^(2α/(1 + 2α)), M²/4 and L̄².""",
        argued("""Take the least N ≥ 1 with 2ᴺ ≥ X^(1/(1 + 2α)), and L the least of L₁, M/2 and L̄. Then (50) holds, and
        Lemma 3 applies to the cube."""),
        where="Proposition 4",
        revision="Proposition 3",
        depends_on=[
            *("lemma-3", "tent.repaired"),
            *(f"proposition-4.{step}" for step in ("cube", "a", "assouad", "N", "L1", "constants")),
        ],
    ),
]
