"""Section 6: the chaining that proves Theorem 2, and its constants."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, product
from operator import mul

from sympy import Basic, Le, Rational, log, sqrt

from paper_checks.links import printed
from rhotheory.claims import Claim, Erratum, argued, cited, holds, holds_at, instances
from rhotheory.constants import PAPER
from rhotheory.constants.paper import CHAINING, ENTROPY

A_AND_B = {"a": "log(2*e^2*(V + 1)^2) + 2*V*log(8*e/q)", "b": "4*V"}
ANY_Q = {"V": "1..oo", "q": "0..1"}
ROOT = {"root": "sqrt(64*A^4 + 2*A^2*m)", "z": "8*A^2 + root + d"}  # m stands for nσ²
Vectors = Sequence[Sequence[Fraction]]


def h(radius: str) -> str:
    """(39)."""
    return f"log(e*(V + 1)*(2*e)^V) + 2*V*log(2/({radius}))"


def small_classes() -> Iterator[Vectors]:
    vectors = [(Fraction(1), *rest) for rest in product((Fraction(-1), Fraction(1, 2)), repeat=2)]
    return (chosen for size in range(1, 5) for chosen in combinations(vectors, size))


def rademacher_mean(vectors: Vectors) -> Fraction:
    """E max |Σ εᵢ gᵢ| over the vectors g, from all the signs."""
    signs = list(product((-1, 1), repeat=len(vectors[0])))
    sums: list[list[Fraction]] = [[sum(map(mul, row, g)) for g in vectors] for row in signs]
    return Fraction(sum(max(*row, -min(row)) for row in sums), len(signs))


def massart(vectors: Vectors) -> Basic:
    n_v_squared = max(sum(x**2 for x in g) for g in vectors)
    bound = sqrt(2 * log(2 * len(vectors)) * Rational(n_v_squared))
    return Le(Rational(rademacher_mean(vectors)), bound, evaluate=False)


claims = [
    Claim(
        "theorem-2.symmetrisation",
        "E Z ≤ 2 E Z̄, where Z̄ is the supremum of the Rademacher process.",
        cited("The classical symmetrisation inequality, for which the paper gives no reference."),
        where="before (38)",
        revision="before (37)",
    ),
    Claim(
        "theorem-2.decomposition",
        "Z̄ is at most the supremum over the first net plus the sum, over k, of the suprema over the links.",
        argued("""By monotone convergence the class may be taken finite. Then f = f₁ + Σ(fₖ₊₁ − fₖ) is a finite sum,
        and the supremum of a sum is at most the sum of the suprema."""),
        where="after (39)",
        revision="after (38)",
    ),
    Claim(
        "theorem-2.massart-as-printed",
        "For a finite class 𝒢 with mean squares at most v², E max |Σ εᵢ g(Xᵢ)| ≤ √(2n log(2 Card 𝒢)) v².",
        holds_at("v <= sqrt(2*n*log(2*card))*v^2", at={"n": 1, "card": 1, "v": "1/10"}),
        where="the display quoted from Massart",
        erratum=Erratum(
            "The factor v² belongs under the root.",
            "theorem-2.massart",
            "None: the next lines use the right form.",
            transcription=True,
        ),
    ),
    Claim(
        "theorem-2.massart",
        "For a finite class 𝒢 with mean squares at most v², E max |Σ εᵢ g(Xᵢ)| ≤ √(2n v² log(2 Card 𝒢)).",
        cited("Massart (2007), inequality (6.3), as the paper uses it. We have not opened it."),
        instances("classes of one to four vectors, over all the signs", small_classes, massart),
        where="the display quoted from Massart",
        revision="Section 6",
    ),
    Claim(
        "theorem-2.links",
        "A link between the nets k and k + 1 has a norm of at most (1 + q)qᵏσ̂.",
        holds(
            "q^k*sigma + q^(k + 1)*sigma == (1 + q)*q^k*sigma",
            over={"q": "0..1", "k": "1..oo", "sigma": "0..1"},
            assume=["q > 0"],
        ),
        where="the display on the links",
        revision="Section 6",
    ),
    Claim(
        "theorem-2.sum-to-integral",
        """The three facts that turn the chaining sum into (1 + q)/(1 − q) ∫g: h is positive, so that the first term
        is at most g(σ̂); the cell below u has the length (1 − q)u; and its factor is at most (1 + q)/(1 − q).""",
        holds(f"{h('u')} > 0", over={"V": "1..oo", "u": "0..1"}),
        holds("u == (u - q*u)/(1 - q)", "1/(1 - q) <= (1 + q)/(1 - q)", over={"u": "0..1", "q": "0..1"}),
        where="the four-line display before (40)",
        revision="before (39)",
        depends_on=["lemma-2.derivative", "theorem-2.a-and-b"],
    ),
    Claim(
        "theorem-2.contraction",
        "For a 1-Lipschitz φ with φ(0) = 0, E sup |Σ εᵢ φ(f(Xᵢ))| ≤ 2 E Z̄; without absolute values the 2 drops.",
        cited("Ledoux and Talagrand (1991), Theorem 4.12. We have not opened it; the one-sided form is recalled."),
        where="(41)",
        revision="(40)",
    ),
    Claim(
        "theorem-2.empirical-variance",
        "The square is 2-Lipschitz on [−1, 1], and B of (42) is at least σ.",
        holds("abs(x^2 - y^2) <= 2*abs(x - y)", over={"x": "-1..1", "y": "-1..1"}),
        holds("sigma <= min(1, sqrt(sigma^2 + 8*z))", over={"sigma": "0..1", "z": "0..oo"}),
        where="(41), (42)",
        revision="(40), (41)",
        depends_on=["theorem-2.symmetrisation", "theorem-2.contraction"],
    ),
    Claim(
        "theorem-2.a-and-b",
        "g(u)² = log 2 + h(u) + h(qu) is a + b log(1/u).",
        holds(f"log(2) + {h('u')} + {h('q*u')} == a + b*log(1/u)", over={**ANY_Q, "u": "0..1"}, let=A_AND_B),
        where="after Lemma 2",
    ),
    Claim(
        "theorem-2.quadratic",
        "A number z that is d above 8A² + √(64A⁴ + 2A²m) has z² > A²(2m + 16z) if d > 0; and that is ≤ 16A² + A√(2m).",
        holds("z^2 - A^2*(2*m + 16*z) == d*(d + 2*root)", over={"A": "0..oo", "m": "0..oo", "d": "0..oo"}, let=ROOT),
        holds("8*A^2 + root <= 16*A^2 + A*sqrt(2*m)", over={"A": "0..oo", "m": "0..oo"}, let=ROOT),
        where="(43)",
        revision="(42)",
    ),
    Claim(
        "theorem-2.b-over-a",
        "b/(2a) ≤ 1/log(8e/q) for all V ≥ 1 and all q.",
        holds("b/(2*a) <= 1/log(8*e/q)", over=ANY_Q, let=A_AND_B),
        where="after (43)",
    ),
    Claim(
        "theorem-2.a-over-b",
        "a/b ≤ log(8^(3/4) e/√q) for all V ≥ 1 and all q, with equality at V = 1.",
        holds("a/b <= entropy", over=ANY_Q, let={**A_AND_B, "entropy": ENTROPY}),
        where="after (43)",
    ),
    Claim(
        "theorem-2.chaining-factor",
        "At q = 0.0185, 2(1 + q)/(1 − q) (1 + 1/log(8e/q)) ≤ 2.37.",
        printed(PAPER, "chaining"),
        where="Section 6, last display",
    ),
    Claim(
        "theorem-2.offset",
        "At q = 0.0185, log(8^(3/4) e/√q) ≤ 4.555, and twice that is at most 9.11.",
        printed(PAPER, "entropy", "c0"),
        where="Section 6, last display",
    ),
    Claim(
        "theorem-2.display-38",
        "With A = 2.37 √(V(4.555 + log(1/σ))), the two terms of (43) are at most those of (38), for all V, σ and n.",
        holds(
            "16*A2 <= 45*V*L",
            "A2*2*n*sigma^2 <= chaining^2*n*V*sigma^2*L",
            over={"V": "1..oo", "sigma": "0..1", "n": "1..oo"},
            let={**PAPER.published, "A2": "chaining^2*V*(entropy + log(1/sigma))", "L": "c0 + log(1/sigma^2)"},
        ),
        where="from (43) to (38)",
        revision="(37)",
        depends_on=["theorem-2.b-over-a", "theorem-2.a-over-b", "theorem-2.chaining-factor", "theorem-2.offset"],
    ),
    Claim(
        "theorem-2.constants",
        "Twice (38) is (37): K1 = 4.74 and K2 = 90.",
        holds("2*chaining <= K1", "2*45 <= K2", let=PAPER.published),
        printed(PAPER, "K1", "K2"),
        where="(37)",
        revision="(36)",
        depends_on=["theorem-2.display-38"],
    ),
    Claim(
        "theorem-2.choice-of-q",
        "At σ = 1 no q does better than q = 0.0185 by more than one part in 10⁵.",
        holds(
            "at_the_paper <= (1 + 10^-5)*factor",
            over={"q": "0..1"},
            let={"factor": CHAINING * sqrt(ENTROPY), "at_the_paper": (CHAINING * sqrt(ENTROPY)).subs(PAPER.published)},
        ),
        where="the choice of q; our remark",
    ),
    Claim(
        "theorem-2",
        "E Z(ℱ) ≤ 4.74 √(nVσ²ℒ(σ)) + 90 Vℒ(σ), with ℒ(σ) = 9.11 + log(1/σ²).",
        argued("""Chain over nets of radii qᵏσ̂, apply Massart's inequality at each level, and compare the sum with an
        integral. Symmetrisation, contraction and the square's Lipschitz constant each give a factor 2 of the 8 in (41).
        That and Jensen's inequality replace σ̂ by B; Lemma 2 then leaves a quadratic inequality in E Z̄."""),
        where="Theorem 2, (37)",
        revision="Theorem 2, (36)",
        depends_on=[
            "lemma-1",
            "theorem-2.decomposition",
            "theorem-2.massart",
            "theorem-2.links",
            "theorem-2.sum-to-integral",
            "theorem-2.empirical-variance",
            "lemma-2",
            "theorem-2.quadratic",
            "theorem-2.constants",
        ],
    ),
]
