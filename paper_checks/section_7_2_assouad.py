"""Section 7.2: the Hölder functions of Proposition 7, and Assouad's lemma."""

from fractions import Fraction
from itertools import product

from sympy import Poly, Rational, Symbol

from rhotheory.claims import Claim, Erratum, argued, cited, enumerated, holds, holds_at

N_AND_ALPHA = {"N": "1..oo", "alpha": "0..1"}


def signs() -> list[tuple[int, ...]]:
    return list(product((-1, 1), repeat=2))


def splits_hamming(pair: tuple[int, ...]) -> bool:
    e, nearest = pair
    return (e != nearest) == Fraction(1 + e, 2) * (nearest == -1) + Fraction(1 - e, 2) * (nearest == 1)


claims = [
    Claim(
        "proposition-7.one-cell",
        "Within one cell the exponent is N − N(1 − α) = Nα, which is at most (N − 1)α + 1.",
        holds("N - N*(1 - alpha) == N*alpha", "N*alpha <= (N - 1)*alpha + 1", over=N_AND_ALPHA),
        where="Proposition 7, the first display",
        revision="Proposition 8",
    ),
    Claim(
        "proposition-7.two-cells",
        "Across cells the exponent is N + (1 − α)(1 − N) = (N − 1)α + 1.",
        holds("N + (1 - alpha)*(1 - N) == (N - 1)*alpha + 1", over=N_AND_ALPHA),
        where="Proposition 7, the last display",
        revision="Proposition 8",
    ),
    Claim(
        "proposition-7.power",
        "A length that is a share t > 0 of its largest value satisfies t ≤ t^α.",
        holds("t <= t^alpha", over={"t": "0..1", "alpha": "0..1"}, assume=["t > 0"]),
        where="Proposition 7, both displays",
        revision="Proposition 8",
    ),
    Claim(
        "proposition-7",
        "G_ε is in the Hölder class if L ≤ 2^(−(N − 1)α − 1) M.",
        argued("""Each bump is 2ᴺ-Lipschitz and vanishes at the ends of its cell. So |G(y) − G(x)| ≤ L 2ᴺ s, where s is
        at most y − x and at most one cell's length, or two if x and y lie in different cells."""),
        where="Proposition 7, (44)",
        revision="Proposition 8, (43)",
        depends_on=["proposition-7.one-cell", "proposition-7.two-cells", "proposition-7.power"],
    ),
    Claim(
        "proposition-7.norm",
        "‖G_ε − G_ε′‖² = 4L² 2^(−N) ‖g‖² δ(ε, ε′).",
        argued("The bumps have disjoint supports, and each has the squared norm 2^(−N) ‖g‖² by a change of variable."),
        enumerated(
            "(ε − ε′)² is 4 if the signs differ, else 0", signs, lambda e: (e[0] - e[1]) ** 2 == 4 * (e[0] != e[1])
        ),
        where="Sections 7.3 and 7.6",
        revision="Sections 7.5 and 7.6",
    ),
    Claim(
        "tent.as-printed",
        "The function x 1[0, ½] + (1 − x) 1[½, 1] is at most b = ½. At x = ½ both indicators are 1.",
        holds_at("x*1 + (1 - x)*1 <= 1/2", at={"x": "1/2"}),
        where="the ends of Sections 7.3 and 7.6",
        erratum=Erratum("The second interval should be (½, 1].", "tent.repaired", "None.", transcription=True),
    ),
    Claim(
        "tent.repaired",
        """g = min(x, 1 − x) is 1-Lipschitz and at most ½ on [0, 1]. Its squared norm, twice the integral of x² up to ½,
        is 1/12.""",
        holds("abs(min(x, 1 - x) - min(z, 1 - z)) <= abs(x - z)", over={"x": "0..1", "z": "0..1"}),
        holds("min(x, 1 - x) <= 1/2", over={"x": "0..1"}),
        holds("2*integral == 1/12", let={"integral": Poly([1, 0, 0], Symbol("x")).integrate().eval(Rational(1, 2))}),
        where="the ends of Sections 7.3 and 7.6, repaired",
    ),
    Claim(
        "lemma-3.nearest-vertex",
        """If P is at distance a from a vertex and b ≤ a from the nearest one, then (a + b)² ≤ 2(a² + b²) ≤ 4a². Each
        coordinate of the Hamming distance splits as in the proof.""",
        holds(
            "(a + b)^2 <= 2*(a^2 + b^2)", "2*(a^2 + b^2) <= 4*a^2", over={"a": "0..oo", "b": "0..oo"}, assume=["b <= a"]
        ),
        enumerated("the signs of one coordinate", signs, splits_hamming),
        where="Lemma 3, the proof",
        revision="Lemma 3, the proof",
    ),
    Claim(
        "lemma-3.birge",
        "The version of Assouad's lemma from which the paper concludes.",
        cited("Birgé (1986). We have not opened it, and our proof of Lemma 3 does not use it."),
        where="Lemma 3, the proof",
        revision="Lemma 3, the proof",
    ),
    Claim(
        "lemma-3.second-term-as-printed",
        """The nearest vertex leads to (dη/8)(1 − D), with D a total variation distance, so the second term of (45)
        would need 1 − D ≥ (1 − h²)². Tried on two Bernoulli distributions.""",
        holds_at("1 - abs(p - q) >= (sqrt(p*q) + sqrt((1 - p)*(1 - q)))^2", at={"p": "2/5", "q": "3/5"}),
        where="Lemma 3, (45)",
        erratum=Erratum(
            """As we read the proof, it gives the second term only with a factor ½. We have not seen Birgé's
            statement, which may supply more.""",
            "lemma-3",
            "None: (45) is true as printed, by another argument, and the paper uses only its first term.",
            transcription=True,
        ),
    ),
    Claim(
        "lemma-3.first-term",
        "The second term of (45) is the larger: (1 − a/n)^(2n) ≥ 1 − 2a ≥ 1 − √(2a).",
        holds("(1 - a/n)^(2*n) >= 1 - 2*a", over={"a": "0..1/2", "n": "1..oo"}),
        holds("1 - 2*a >= 1 - sqrt(2*a)", over={"a": "0..1/2"}),
        where="Lemma 3, (45)",
        revision="Lemma 3, (44)",
    ),
    Claim(
        "lemma-3",
        """Under (i) and (ii), every estimator has a maximal risk of at least (dη/4)(1 − a/n)^(2n), twice (45).
        It need not take its values in 𝒫.""",
        argued("""Draw ε uniformly, and let πⱼ be the posterior probability of εⱼ = 1. As h is a Hilbert distance, the
        posterior risk is at least half the mean of h² between two independent posterior draws, so at least
        η Σ πⱼ(1 − πⱼ) by (i). With p and p′ the sample's densities given εⱼ = ±1, E πⱼ(1 − πⱼ) = ½ ∫ pp′/(p + p′),
        which is at least (∫√(pp′))²/4 by Cauchy–Schwarz. The affinity is concave and multiplies over observations,
        so ∫√(pp′) ≥ (1 − a/n)ⁿ by (ii)."""),
        where="Lemma 3, (45)",
        revision="Lemma 3, (44)",
        depends_on=["lemma-3.first-term"],
    ),
]
