"""Section 5 up to 5.2: the models, the rival estimators, Algorithm 1 and the measure of risk."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from sympy import Basic, Lt, Max, Rational, exp, factorial, log, symbols

from paper_checks.examples import derived
from rhotheory.claims import Claim, Erratum, argued, cited, enumerated, holds, holds_at, instances
from rhotheory.constants import PAPER
from rhotheory.families import theta

t = symbols("t", real=True)  # The linear predictor η₀ + Σ ηⱼwⱼ.
SOFTPLUS = log(1 + exp(t))
LINE = {"t": "-oo..oo"}
M = {"m": "mu + 1/3 - 0.02/mu"}


def floor_is_the_median(mu: Fraction) -> Basic:
    """Both tails beyond ⌊m⌋ have probability below ½."""
    k, mean = math.floor(mu + Fraction(1, 3) - Fraction(1, 50) / mu), Rational(mu)
    below, up_to = (sum(mean**j / factorial(j) for j in range(end)) * exp(-mean) for end in (k, k + 1))
    return Lt(Max(below, 1 - up_to, evaluate=False), Rational(1, 2), evaluate=False)


def loops(condition: Callable[[int, int], bool], L: int) -> int:
    """How often Algorithm 1 loops if υ stays above ε."""
    l = 0
    while condition(l, L):
        l += 1
    return l


def hinge(low_label: int, b: str = "b", s: str = "s") -> str:
    """The starting criterion of θ(w) = b + sw, on the data (−1, low_label) and (1, 1)."""
    return f"10*(max(0, 1 - ({low_label})*({b} - {s})) + max(0, 1 - ({b} + {s}))) + {s}^2/2"


claims = [
    Claim(
        "median.exponential",
        "The exponential distribution of rate θ has the median log 2/θ.",
        holds("1 - exp(-theta*m) == 1/2", over={"theta": "0..oo"}, let={"m": "log(2)/theta"}),
        where="Section 5",
        revision="Section 5",
    ),
    Claim(
        "median.poisson-as-printed",
        """m = μ + 1/3 − 0.02/μ approximates the median of the Poisson distribution of mean μ, which we take to mean
        within ½. Tried at a mean for which P(Y = 0) > ½, so that the median is 0.""",
        holds("exp(-0.69) > 1/2"),
        holds_at("abs(m - 0) <= 1/2", at={"mu": "0.69"}, let=M),
        where="Section 5",
        erratum=Erratum(
            """The paper asks only for an approximation. But it is the floor of this formula that approximates the
            median: without it the error comes close to 1, and is about ½ on average.""",
            "median.poisson",
            "No theorem changes. The median-based estimator would do better in the Poisson rows of the tables.",
        ),
    ),
    Claim(
        "median.poisson",
        "The floor of μ + 1/3 − 0.02/μ is the Poisson median, at the means tried.",
        instances("μ = 0.1, 0.7, …, 11.5", lambda: [Fraction(k, 10) for k in range(1, 120, 6)], floor_is_the_median),
        where="Section 5, repaired",
    ),
    Claim(
        "models.means",
        "Under (32) the mean of Y is log(1 + exp t) in the Poisson model, and its inverse in the exponential one.",
        derived("poisson", "EY == log(1 + exp(t))", over=LINE, EY=lambda f: f.mean.subs(theta, log(SOFTPLUS))),
        derived("exponential", "EY == 1/log(1 + exp(t))", over=LINE, EY=lambda f: -f.mean.subs(theta, SOFTPLUS)),
        where="(32) and the next display",
        revision="(29), (30), (31)",
    ),
    Claim(
        "models.links",
        "log(1 + exp t) is positive, increasing and convex, and its logarithm is concave.",
        holds(
            "softplus > 0",
            "slope > 0",
            "bend >= 0",
            "log_bend <= 0",
            over=LINE,
            let={
                "softplus": SOFTPLUS,
                "slope": SOFTPLUS.diff(t),
                "bend": SOFTPLUS.diff(t, 2),
                "log_bend": log(SOFTPLUS).diff(t, 2),
            },
        ),
        where="(32)",
        revision="(29), (30), (31)",
    ),
    Claim(
        "models.dimension",
        "The three models have dimension at most 6, and so at most the paper's 7.",
        argued("Each is a monotone function of a linear space of dimension 6."),
        where="after (32)",
        revision="after (31)",
        depends_on=["models.links", "dimension.linear", "dimension.monotone"],
    ),
    Claim(
        "models.concavity",
        "In the linear predictor t, each of the three log-likelihoods has a second derivative ≤ 0, for all y ≥ 0.",
        *(
            derived(
                name,
                "bend <= 0",
                over={**LINE, "y": "0..oo"},
                bend=lambda f, link=link: (link * f.statistic - f.log_partition.subs(theta, link)).diff(t, 2),
            )
            for name, link in {"bernoulli": t, "poisson": log(SOFTPLUS), "exponential": SOFTPLUS}.items()
        ),
        revision="Section 5, the competitors",
    ),
    Claim(
        "algorithm-1.upsilon-as-printed",
        "υ(X, θ) equals the sum Σ ψ(√(q_θ′/q_θ)).",
        argued("The sum depends on θ′, and υ does not."),
        where="Section 5.1, the second display",
        erratum=Erratum(
            "The supremum over θ′ is missing before the sum.",
            "estimator.definition",
            "None: (8) has it.",
            transcription=True,
        ),
        expect="argued",
    ),
    Claim(
        "algorithm-1.stopping-steps",
        "ψ(1) = 0, and a υ that is at most 1 is within 1 of any infimum that is not negative.",
        holds("(sqrt(1) - 1)/(sqrt(1) + 1) == 0"),
        holds("upsilon <= infimum + 1", over={"upsilon": "0..1", "infimum": "0..oo"}),
        where="Section 5.1, the third display",
        revision="Section 5.1",
    ),
    Claim(
        "algorithm-1.stopping",
        """If υ(X, θ̂) ≤ 1 then θ̂ is a ρ-estimator. Here υ is the supremum over the whole model, which a numerical
        search bounds only from below.""",
        argued("For every θ, υ(X, θ) ≥ T(X, θ, θ) = 0. So θ̂ is in the set (9)."),
        where="Section 5.1",
        revision="Section 5.1",
        depends_on=["algorithm-1.stopping-steps"],
    ),
    Claim(
        "algorithm-1.expectation",
        """The lower bound on E T(X, θ₀, θ) is the upper bound on E T(X, θ, θ₀) = −E T(X, θ₀, θ). Here h0 and h1 are the
        squared distances from the truth to θ₀ and to θ.""",
        holds("-(a0*h1 - a1*h0) == a1*h0 - a0*h1", over={"h0": "0..oo", "h1": "0..oo"}, let=PAPER.published),
        where="Section 5.1, the bounds on E T",
        depends_on=["psi.moments", "psi.antisymmetry"],
    ),
    Claim(
        "algorithm-1.test",
        "T is a robust test between two distributions, which motivates the algorithm.",
        cited("Baraud (2021), Proposition 14, as the revision quotes it. We have not opened it."),
        revision="Section 5.1",
    ),
    Claim(
        "algorithm-1.loops-as-printed",
        "Looping while l ≤ L from l = 0, Algorithm 1 makes at most L = 100 loops, the maximum in Table 5.",
        enumerated("L", lambda: [100], lambda L: loops(operator.le, L) <= L),
        where="Algorithm 1, Table 5",
        erratum=Erratum("It can make 101. The condition should be l < L.", "algorithm-1.loops", "None."),
    ),
    Claim(
        "algorithm-1.loops",
        "Looping while l < L, it makes at most L = 100 loops.",
        enumerated("L", lambda: [100], lambda L: loops(operator.lt, L) <= L),
        where="Algorithm 1, repaired",
    ),
    Claim(
        "algorithm-1.hinge-as-printed",
        """With labels in {0, 1}, the starting criterion classifies: on the data (−1, 0), (1, 1) it rates θ(w) = w at
        least as well as the constant 1.""",
        holds(f"{hinge(0, b='0', s='1')} <= {hinge(0, b='1', s='0')}"),
        where="Section 5.1, the starting point",
        erratum=Erratum(
            "Terms with Y = 0 are constant, so the constant 1 is a minimiser for any data. Y should be 2Y − 1.",
            "algorithm-1.hinge",
            "None in the theory. We expect none in the tables, whose start came from a library's classifier.",
        ),
    ),
    Claim(
        "algorithm-1.hinge",
        "With the labels 2Y − 1, θ(w) = w minimises the criterion on the same data, among all θ(w) = b + sw.",
        holds(f"{hinge(-1)} >= {hinge(-1, b='0', s='1')}", over={"b": "-oo..oo", "s": "-oo..oo"}),
        where="Section 5.1, repaired",
    ),
    Claim(
        "algorithm-1.start-as-printed",
        "In the Poisson and exponential models the algorithm starts from θ₀ = θ̂.",
        argued("θ̂ is the algorithm's output."),
        where="Section 5.1, the last line",
        erratum=Erratum("θ̂ should be θ̂₀.", "algorithm-1.start", "None.", transcription=True),
        expect="argued",
    ),
    Claim(
        "algorithm-1.start",
        "In the Poisson and exponential models it starts from the median-based estimator θ̂₀.",
        argued("The revision says so in words."),
        revision="Section 5.1, the last line",
    ),
    Claim(
        "risk.monte-carlo",
        "(33) estimates the risk without bias, and (35) and (36) are a rival's excess relative to it.",
        argued("The points W′ are independent of the samples, so each term of (33) has the risk as its mean."),
        where="(33), (35), (36)",
        revision="(34), (35)",
    ),
    Claim(
        "hellinger.formula",
        """With m the midpoint of θ and θ′, √(q_θ q_θ′) is the density q_m times exp(A(m) − (A(θ) + A(θ′))/2), the
        affinity in (34). Here x = θS, x2 = θ′S, and B is the mean of A(θ) and A(θ′).""",
        holds(
            "sqrt(exp(x + x2 - 2*B)) == exp((x + x2)/2 - A_m)*exp(A_m - B)",
            over=dict.fromkeys(["x", "x2", "B", "A_m"], "-oo..oo"),
        ),
        where="(34)",
        revision="(33)",
    ),
    Claim(
        "risk.mle",
        "In a regular model with d parameters the MLE's risk is about d/(8n), which is 0.0015 here.",
        argued("""Locally h² is an eighth of the Fisher quadratic form, so 8n h² tends to a χ² with d degrees of
        freedom, whose mean is d. This is a limit in law: the mean converges only under uniform integrability."""),
        holds("6/(8*500) == 0.0015"),
        revision="Section 5.2",
    ),
    Claim(
        "risk.mle-is-rho",
        "In a regular, exact model and for large n, the MLE is a ρ-estimator.",
        cited("Baraud, Birgé and Sart (2017), Section 5, as the paper quotes it. We have not opened it."),
        where="Section 5.2",
        revision="Section 5.2",
    ),
]
