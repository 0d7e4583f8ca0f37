"""Section 6: Lemma 1 on covering numbers, and Lemma 2 on the entropy integral."""

from sympy import Eq, diff, log, sqrt, symbols

from rhotheory.claims import Claim, argued, cited, holds

a, b, u = symbols("a b u")
g = sqrt(a + b * log(1 / u))
F = u * g + b * u / (2 * g)  # the bound on the integral of g from 0 to u
LEMMA_2 = {"a": "0..oo", "b": "0..oo", "u": "0..1"}
POSITIVE = ["a > 0", "b > 0", "u > 0"]

claims = [
    Claim(
        "lemma-1.subgraphs",
        "The indicators of f > t and of g > t differ for t between min(f, g) and max(f, g), a length of |f − g|.",
        holds("max(f, g) - min(f, g) == abs(f - g)", over={"f": "-1..1", "g": "-1..1"}),
        where="Lemma 1, displays 1 and 2",
        revision="Lemma 1",
    ),
    Claim(
        "lemma-1.power",
        "A gap d = |f − g| ≤ 2 has dʳ ≤ 2ʳ⁻¹d, and a distance of (ε/2)ʳ between subgraphs gives εʳ.",
        holds("d^r <= 2^(r - 1)*d", over={"d": "0..2", "r": "1..oo"}, assume=["d > 0"]),
        holds("2^r*(epsilon/2)^r == epsilon^r", over={"epsilon": "0..2", "r": "1..oo"}, assume=["epsilon > 0"]),
        where="Lemma 1, displays 3 and 4",
        revision="Lemma 1",
    ),
    Claim(
        "haussler.packing",
        "In a class of sets of dimension at most V, an ε-separated subset for L1(Q) has at most e(V + 1)(2e/ε)^V sets.",
        cited("Haussler (1995), Corollary 1, as the paper uses it. We have not opened it."),
        where="Lemma 1",
        revision="Lemma 1",
    ),
    Claim(
        "lemma-1.count",
        "Haussler's bound at the radius (ε/2)ʳ is the bound of Lemma 1, whose logarithm at r = 2 is h of (39).",
        holds(
            "e*(V + 1)*(2*e/(epsilon/2)^r)^V == N",
            "log(N) == log(e*(V + 1)*(2*e)^V) + r*V*log(2/epsilon)",
            over={"V": "1..oo", "epsilon": "0..2", "r": "1..oo"},
            assume=["epsilon > 0"],
            let={"N": "e*(V + 1)*(2*e)^V*(2/epsilon)^(r*V)"},
        ),
        where="Lemma 1, (39)",
        revision="Lemma 1, (38)",
    ),
    Claim(
        "lemma-1",
        "A class into [−1, 1] of dimension V has an ε-net in Lr(P) of at most e(V + 1)(2e)^V (2/ε)^(rV) points.",
        argued("By Fubini, the L1(P) distance is twice that of the subgraphs under P ⊗ Uniform[−1, 1]. Cover those."),
        where="Lemma 1",
        revision="Lemma 1",
        depends_on=["lemma-1.subgraphs", "lemma-1.power", "haussler.packing", "lemma-1.count"],
    ),
    Claim(
        "lemma-2.derivative",
        "g(u) = √(a + b log(1/u)) has the derivative −b/(2u g), which is negative.",
        holds("dg == -b/(2*u*g)", "-b/(2*u*g) < 0", over=LEMMA_2, assume=POSITIVE, let={"g": g, "dg": diff(g, u)}),
        where="Lemma 2; (40)",
        revision="Lemma 2; (39)",
    ),
    Claim(
        "lemma-2.antiderivative",
        "F(u) = u g + bu/(2g) is non-negative, and its derivative exceeds g by b²/(4g³).",
        holds(Eq(diff(F, u), g + b**2 / (4 * g**3), evaluate=False), F >= 0, over=LEMMA_2, assume=POSITIVE),
        where="Lemma 2, integration by parts",
        revision="Lemma 2",
    ),
    Claim(
        "lemma-2.last-step",
        "F(y)/y is at most (1 + b/(2a)) g(y0), where l = log(1/y) and l + d = log(1/y0).",
        holds(
            "sqrt(a + b*l)*(1 + b/(2*(a + b*l))) <= (1 + b/(2*a))*sqrt(a + b*(l + d))",
            over={"a": "0..oo", "b": "0..oo", "l": "0..oo", "d": "0..oo"},
            assume=["a > 0"],
        ),
        where="Lemma 2, last line",
        revision="Lemma 2",
    ),
    Claim(
        "lemma-2",
        "For y0 ≤ y ≤ 1, the integral of √(a + b log(1/u)) from 0 to y is at most (1 + b/(2a)) y √(a + b log(1/y0)).",
        argued("The integral of g from ε to y is at most F(y) − F(ε) ≤ F(y). Let ε tend to 0."),
        where="Lemma 2",
        revision="Lemma 2",
        depends_on=["lemma-2.derivative", "lemma-2.antiderivative", "lemma-2.last-step"],
    ),
]
