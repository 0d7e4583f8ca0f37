"""Section 7.3: the lower bound when the Poisson mean is Hölder. Throughout, g2 is ‖g‖²."""

from paper_checks.lower_bounds import ranges, terms_of
from rhotheory.bounds.holder import POISSON_LOWER
from rhotheory.claims import Claim, Erratum, argued, holds, holds_at

LET = {
    "L0": "(1 + sqrt(1 - b^2))/(2*b^2)",
    "norm": "4*L^2*2^(-N)*g2",  # ‖G_ε − G_ε′‖² between neighbours
    "eta": "(1 - 1/e)*L*2^(-(N + 1))*g2/(1 + b)",
    "a": "n*L*2^(-N)*g2/(1 - b)",
    "holder_cap": "2^(-((N - 1)*alpha + 1))*M",
    "assouad_cap": "(1 - b)*2^(N - 3)/(g2*n)",
    "X": "2^(2 + alpha)*g2*M*n/(1 - b)",
    "L1": "(M/2)^(1/(1 + alpha))*((1 - b)/(2^(3 + alpha)*g2*n))^(alpha/(1 + alpha))",
    "factor": "(1 - 1/e)*g2/(32*(1 + b))",
}
TENT = {**LET, "b": "1/2", "g2": "1/12"}
WITNESS = {"alpha": "1/2", "M": 1, "n": 10_000, "N": 5}

claims = [
    Claim(
        "proposition-1.exponential",
        "(1 − 1/e)x ≤ 1 − exp(−x) ≤ x on [0, 1].",
        holds("(1 - 1/e)*x <= 1 - exp(-x)", "1 - exp(-x) <= x", over={"x": "0..1"}),
        where="(46)",
        revision="(48)",
    ),
    Claim(
        "proposition-1.roots",
        "For means g and h between lo = (1 − b)L and hi = (1 + b)L, (g − h)²/(4 hi) ≤ (√g − √h)² ≤ (g − h)²/(4 lo).",
        holds(
            "(g - h)^2/(4*hi) <= (sqrt(g) - sqrt(h))^2",
            over=dict.fromkeys(["g", "h", "hi"], "0..oo"),
            assume=["g <= hi", "h <= hi"],
        ),
        holds(
            "(sqrt(g) - sqrt(h))^2 <= (g - h)^2/(4*lo)",
            over=dict.fromkeys(["g", "h", "lo"], "0..oo"),
            assume=["lo <= g", "lo <= h"],
        ),
        where="(47)",
        revision="(49)",
    ),
    Claim(
        "proposition-1.L0",
        "The two forms of L₀ agree.",
        holds("(sqrt(1 + b) - sqrt(1 - b))^2*L0 == 1", over=ranges("b"), let=LET),
        where="before (47)",
        revision="before (49)",
    ),
    Claim(
        "proposition-1.eta",
        "The left side of (47), between neighbours, is the printed η.",
        holds("(1 - 1/e)/(8*(1 + b)*L)*norm == eta", over=ranges("b L N g2"), let=LET),
        where="after (48)",
        revision="after (50)",
    ),
    Claim(
        "proposition-1.a",
        "The right side of (47), between neighbours, is half the printed a/n. At the third cap of (48), a = 1/8.",
        holds("norm/(8*(1 - b)*L) == a/n/2", over=ranges("b L N g2 n"), let=LET),
        holds("a == 1/8", over=ranges("b N g2 n"), let={**LET, "L": "assouad_cap"}),
        where="(48)",
        revision="(50)",
    ),
    Claim(
        "proposition-1.assouad",
        "With d = 2ᴺ, dη/8 is twice the right side of (49), and 1 − √(2a) ≥ ½ for a ≤ 1/8.",
        holds("2^N*eta/8 == 2*factor*L", over=ranges("b L N g2"), let=LET),
        holds("1 - sqrt(2*a) >= 1/2", over={"a": "0..1/8"}),
        where="(49)",
        revision="(51)",
    ),
    Claim(
        "proposition-1.N-as-printed",
        "If 2ᴺ ≥ X^(α/(1 + α)) > 2^(N − 1), with X the printed bracket, the first cap of (48) is below the third.",
        holds("2^N >= X^(alpha/(1 + alpha))", "X^(alpha/(1 + alpha)) > 2^(N - 1)", let={**WITNESS, **TENT}),
        holds_at("holder_cap <= assouad_cap", at=WITNESS, let=TENT),
        where="Section 7.3, the choice of N",
        erratum=Erratum(
            "The exponent should be 1/(1 + α).",
            "proposition-1.N",
            "None: the next displays use the right exponent.",
            transcription=True,
        ),
    ),
    Claim(
        "proposition-1.N",
        """The first cap of (48) over the third is X/2^(N(1 + α)), so it is at most 1 exactly when 2ᴺ ≥ X^(1/(1 + α)).
        For N = 1 this ratio is 2‖g‖²Mn/(1 − b), which is the printed threshold.""",
        holds("holder_cap/assouad_cap == X/2^(N*(1 + alpha))", over=ranges("alpha M n N b g2"), let=LET),
        holds("X/2^(1 + alpha) == 2*g2*M*n/(1 - b)", over=ranges("alpha M n b g2"), let=LET),
        where="Section 7.3, the choice of N, repaired",
    ),
    Claim(
        "proposition-1.L1",
        """The first cap of (48) is (M/2) t^(−α) at t = 2^(N − 1). It decreases in t, and is L₁ at
        t = X^(1/(1 + α)).""",
        holds("holder_cap == M/2*(2^(N - 1))^(-alpha)", over=ranges("alpha M N"), let=LET),
        holds("t^(-alpha) >= (t*r)^(-alpha)", over={"t": "1..oo", "r": "1..oo", "alpha": "0..1"}),
        holds("M/2*X^(-alpha/(1 + alpha)) == L1", over=ranges("alpha M n b g2"), let=LET),
        where="Section 7.3, L₁",
        revision="Section 7.6",
    ),
    Claim(
        "proposition-1.third-term-as-printed",
        "The third term of the last display, (1 + √(1 − b²))/b², is at most the cap L₀ of (48).",
        holds_at("(1 + sqrt(1 - b^2))/b^2 <= L0", at={"b": "1/2"}, let={"L0": LET["L0"]}),
        where="Section 7.3, the last display",
        erratum=Erratum(
            """It is 2L₀, so the proof as written gives half of the term 1 + √3/2. But (46) holds as long as
            |√γ − √γ′| ≤ √2, so the cap in (48) may be doubled.""",
            "proposition-1.third-term",
            "None: Proposition 1 holds as stated.",
        ),
    ),
    Claim(
        "proposition-1.third-term",
        "At L = 2L₀, x = (√γ − √γ′)²/2 between the extreme means (1 ± b)L is 1, the end of the range behind (46).",
        holds("(sqrt(1 + b) - sqrt(1 - b))^2*(2*L0)/2 == 1", over=ranges("b"), let=LET),
        where="Section 7.3, the last display, repaired",
    ),
    Claim(
        "proposition-1.constants",
        "For the tent, the bound (49) at L = L₁, M/2 and 2L₀ gives the three terms of Proposition 1.",
        holds(
            "factor*L1 == first",
            "factor*M/2 == second",
            "factor*2*L0 == third",
            over=ranges("alpha M n"),
            let={**TENT, **terms_of(POISSON_LOWER, first="alpha M n", second="M", third="")},
        ),
        where="Proposition 1",
        revision="Proposition 4",
    ),
    Claim(
        "proposition-1.statement-as-printed",
        "The first term of Proposition 1, which is L₁/4, has the denominator 2^(4 + α + (3/α)n).",
        holds_at(
            "(3*M^(1/alpha)/2^(4 + alpha + 3/alpha*n))^(alpha/(1 + alpha)) == L1/4",
            at={"alpha": 1, "M": 1, "n": 2},
            let=TENT,
        ),
        where="Proposition 1",
        erratum=Erratum(
            "The factor n belongs outside the exponent.",
            "proposition-1.constants",
            "None: the text gives the right rate.",
            transcription=True,
        ),
    ),
    Claim(
        "proposition-1",
        """For Poisson means in the Hölder class and W uniform, the minimax risk is at least ((1 − 1/e)/144) times the
        least of (3M^(1/α)/(2^(4 + α + 3/α) n))^(α/(1 + α)), M/8 and 1 + √3/2.""",
        argued("""Take the least N ≥ 1 with 2ᴺ ≥ X^(1/(1 + α)), and L the least of L₁, M/2 and 2L₀. Then (48) holds with
        its second cap doubled, the means L + G_ε form a cube in the class, and Lemma 3 applies."""),
        where="Proposition 1",
        revision="Proposition 4",
        depends_on=[
            *("hellinger.poisson", "proposition-7", "proposition-7.norm", "tent.repaired", "lemma-3"),
            *(f"proposition-1.{step}" for step in ("exponential", "roots", "L0", "eta", "a", "assouad")),
            *(f"proposition-1.{step}" for step in ("N", "L1", "third-term", "constants")),
        ],
    ),
]
