"""Section 2: the distance h, and the four examples. In each, A is derived and then compared with the paper's."""

from sympy import factorial

from paper_checks.examples import derived
from rhotheory.claims import Claim, argued, cited, holds
from rhotheory.families import y

claims = [
    Claim(
        "setting.convexity",
        "A is infinitely differentiable inside I, and strictly convex.",
        cited("A textbook property of exponential families, which the paper recalls without a reference."),
        where="after (2)",
        revision="after (3)",
    ),
    Claim(
        "setting.distance",
        "(3) defines a pseudo-distance, which is zero only if Qᵢ = Q′ᵢ almost surely for every i.",
        argued("It is the L² distance, over i, w and y, between the square roots of the densities, divided by √2."),
        where="(3)",
        revision="(4)",
    ),
    Claim(
        "setting.common-marginal",
        """If P and P′ give W the same density p, the integrand of h²(P, P′) is p times that of the conditional
        densities q and r.""",
        holds("(sqrt(q*p) - sqrt(r*p))^2 == p*(sqrt(q) - sqrt(r))^2", over=dict.fromkeys("pqr", "0..oo")),
        where="Section 2, the displays after (3)",
        revision="Section 2, the displays after (4)",
    ),
    Claim(
        "example-2.gaussian",
        "Against N(0, σ²), S = y/σ² gives A = θ²/(2σ²), and exp(θS − A) is the density of N(θ, σ²).",
        derived("gaussian", "A == theta^2/(2*sigma^2)"),
        derived(
            "gaussian",
            "exp(theta*S - A)*base == exp(-(y - theta)^2/(2*sigma^2))/(sigma*sqrt(2*pi))",
            over={"y": "-oo..oo"},
            base=lambda f: f.base,
        ),
        where="Example 2",
        revision="Example 2",
    ),
    Claim(
        "example-3.bernoulli",
        "On {0, 1}, S = y gives A = log(1 + exp θ). The density is (4), which is (1) for the label 2y − 1.",
        derived(
            "bernoulli",
            "A == log(1 + exp(theta))",
            "exp(theta*1 - A) == 1/(1 + exp(-theta))",
            "exp(theta*0 - A) == 1/(1 + exp(theta))",
        ),
        where="Example 3, (4)",
        revision="Example 3, (5)",
    ),
    Claim(
        "example-4.poisson",
        """Against the Poisson distribution of mean 1, S = y gives A = exp θ − 1, and exp(θS − A) is the density of the
        Poisson distribution of mean exp θ. Both sides are multiplied by y! here.""",
        derived("poisson", "A == exp(theta) - 1", "mean == exp(theta)"),
        derived(
            "poisson",
            "exp(theta*S - A)*base == exp(-exp(theta))*exp(theta)^y",
            over={"y": "0..oo"},
            base=lambda f: f.base * factorial(y),
        ),
        where="Example 4",
        revision="Example 4",
    ),
    Claim(
        "example-5.exponential",
        "On the half-line, S = −y gives A = −log θ, the density θ exp(−θy) of Z/θ, and the mean −A′ = 1/θ for Y.",
        derived("exponential", "A == -log(theta)", "-mean == 1/theta"),
        derived("exponential", "exp(theta*S - A) == theta*exp(-theta*y)", over={"y": "0..oo"}),
        where="Example 5, (5)",
        revision="Example 5, (6)",
    ),
]
