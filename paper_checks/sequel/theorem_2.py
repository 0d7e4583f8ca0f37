"""Theorem 2 with (3.38, 22.8) for (4.74, 90): each point of a net is linked to its parent, and (41) loses less."""

from fractions import Fraction

from sympy import Basic, Le, Rational, diff, log, sqrt, symbols

from paper_checks.links import printed
from paper_checks.section_6_theorem_2 import rademacher_mean
from paper_checks.sequel import finite_models as finite
from paper_checks.sequel.finite_models import MODEL, TRUTH, Theta, psi
from rhotheory.claims import Claim, argued, holds, instances
from rhotheory.constants import DIRECT, direct

a, s, V = symbols("a s V")
PROFILE = s * (a + V * log(1 / s))  # σ²Λ(σ)² up to a constant factor, in s = σ²
ANY_Q = {"V": "1..oo", "q": "0..1"}
LET = {
    "h": "log(e*(V + 1)) + V*log(8*e) + V*l",  # l stands for log(1/σ²)
    "Lambda2": "2/(1 - q)^2*(log(2) + h + 2*V*log(1/q)/(1 - q))",
    "offset": direct.CHAINING_OFFSET,
}


def half_lines(n: int) -> Basic:
    """For the indicators of half-lines V = 1 and σ̂ = 1, so that h = log(16e²)."""
    mean = rademacher_mean([[Fraction(i < j) for i in range(n)] for j in range(n + 1)])
    Lambda2 = 2 / (1 - direct.q) ** 2 * direct.CHAINING_OFFSET
    return Le(Rational(mean), sqrt(n * Lambda2.subs(DIRECT.published)), evaluate=False)


def contracts(anchor: Theta) -> bool:
    squares = [
        sum(r[y] ** 2 * psi(p, q, y) ** 2 for r, p, q in zip(TRUTH, anchor, f, strict=True) for y in (0, 1))
        for f in MODEL
    ]
    excess = Fraction(0)
    for outcome, chance in finite.outcomes():
        values = [list(map(psi, anchor, f, outcome)) for f in MODEL]
        excess += chance * (max(sum(x**2 for x in f) for f in values) - 4 * rademacher_mean(values))
    return excess <= max(squares)


claims = [
    Claim(
        "theorem-2-direct.series",
        "qᵏ/(1 − q) and qᵏ(k + 1 − kq)/(1 − q)² fall by qᵏ and (k + 1)qᵏ from k to k + 1, and k + 1 − kq ≥ 0.",
        holds(
            "q^k/(1 - q) - q^(k + 1)/(1 - q) == q^k",
            "q^k*(k + 1 - k*q)/(1 - q)^2 - q^(k + 1)*(k + 2 - (k + 1)*q)/(1 - q)^2 == (k + 1)*q^k",
            "k + 1 - k*q >= 0",
            over={"q": "0..1", "k": "0..oo"},
            assume=["q > 0"],
        ),
        where="direct route, Theorem 2",
    ),
    Claim(
        "theorem-2-direct.parent-links",
        "E_ε Z̄ ≤ √n σ̂ Λ(σ̂), with Λ² = 2(1 − q)⁻²[log 2 + h(σ̂) + 2V log(1/q)/(1 − q)].",
        argued("""Link each point of net k + 1 to a nearest point of net k, net 0 being {0}. Level k has at most
        exp h(qᵏ⁺¹σ̂) links, of norm at most qᵏσ̂. Apply Massart's inequality to each level, and Cauchy–Schwarz with the
        weights qᵏ to their sum. The two series telescope."""),
        instances("half-lines on 1 to 6 points, over all the signs", lambda: range(1, 7), half_lines),
        where="direct route, Theorem 2",
        depends_on=["lemma-1", "theorem-2.massart", "theorem-2-direct.series"],
    ),
    Claim(
        "theorem-2-direct.contraction",
        "E nσ̂² ≤ nσ² + 4 E Z̄.",
        argued("The supremum in (41) has no absolute value, so the contraction costs only the Lipschitz constant 2."),
        instances("a class of seven functions, on four rows of different laws", lambda: MODEL[::3], contracts),
        where="direct route, Theorem 2",
        depends_on=["theorem-2.empirical-variance"],
    ),
    Claim(
        "theorem-2-direct.concavity",
        "s(a + V log(1/s)) rises and is concave on (0, 1] when a ≥ V, which holds for σ²Λ(σ)² as a function of σ².",
        holds(
            diff(PROFILE, s) >= 0,
            diff(PROFILE, s, 2) <= 0,
            over={"s": "0..1", "V": "1..oo", "a": "1..oo"},
            assume=["a >= V"],
        ),
        holds("log(2) + h + 2*V*log(1/q)/(1 - q) >= V", over=ANY_Q, let={"l": 0, **LET}),
        where="direct route, Theorem 2",
    ),
    Claim(
        "theorem-2-direct.quadratic",
        "A number z above 4Λ² + Λr has z² > Λ²(r² + 4z), where r = √n σ.",
        holds(
            "z^2 > Lambda^2*(r^2 + 4*z)",
            over={"Lambda": "0..oo", "r": "0..oo", "d": "0..oo"},
            assume=["d > 0"],
            let={"z": "4*Lambda^2 + Lambda*r + d"},
        ),
        where="direct route, Theorem 2",
    ),
    Claim(
        "theorem-2-direct.constants",
        "Λ² ≤ 2(1 − q)⁻² V(offset + l) for all V ≥ 1; and at q = 1/14 that gives K1 = 3.38 and K2 = 22.8.",
        holds(
            "2/(1 - q)^2*V*(offset + l) - Lambda2 == 2/(1 - q)^2*(V*log(4*e) - log(2*e*(V + 1)))",
            over={**ANY_Q, "l": "0..oo"},
            let=LET,
        ),
        holds("log(2*e*(V + 1)) <= V*log(4*e)", over={"V": "1..oo"}),
        holds(
            "2/(1 - q)^2*(offset + l) <= C2*(c0 + l)",
            over={"l": "0..oo"},
            let={**DIRECT.published, "offset": direct.CHAINING_OFFSET, "C2": direct.C_SQUARED},
        ),
        printed(DIRECT, "K1", "K2"),
        where="direct route, Theorem 2",
    ),
    Claim(
        "theorem-2-direct",
        "E Z(ℱ) ≤ 3.38 √(nVσ²ℒ(σ)) + 22.8 Vℒ(σ), with ℒ(σ) = 9.11 + log(1/σ²).",
        argued("Jensen's inequality gives z² ≤ Λ(σ)²(nσ² + 4z) for z = E Z̄, because Λ decreases. And E Z ≤ 2z."),
        where="direct route, Theorem 2",
        depends_on=[
            "theorem-2-direct.parent-links",
            "theorem-2-direct.contraction",
            "theorem-2-direct.concavity",
            "theorem-2-direct.quadratic",
            "theorem-2-direct.constants",
        ],
    ),
]
