"""Sections 4.1, 4.2 and 7.4: the parametrisation that makes h comparable to a distance in L², and Proposition 2."""

from typing import Any

from sympy import Expr, asin, cos, cosh, exp, expand_trig, log, sqrt, symbols

from paper_checks.examples import THETA, derived
from rhotheory.claims import Claim, Evidence, argued, cited, holds
from rhotheory.families import theta, theta2

sigma = symbols("sigma", positive=True)

# The paper's v for each example, and its name there. The Gaussian's formula is lost in our copy of the revision.
PRINTED_V = {
    "gaussian": ("θ/(σ√8), as we reconstruct it,", theta / (sigma * sqrt(8))),
    "bernoulli": ("v₁", asin(1 / sqrt(1 + exp(-theta))) / sqrt(2)),
    "poisson": ("v₂", exp(theta / 2) / sqrt(2)),
    "exponential": ("v₃", log(theta) / sqrt(8)),
}
# The affinity 1 − h² as a function of d = γ − γ′, and a constant for Proposition 2 when K has length 1.
d = symbols("d", real=True)
AFFINITY = {
    "gaussian": (exp(-(d**2)), "0.6321"),
    "bernoulli": (cos(sqrt(2) * d), "0.844"),
    "poisson": (exp(-(d**2)), "0.6321"),
    "exponential": (1 / cosh(sqrt(2) * d), "0.5409"),
}


def solves_27(name: str, v: Expr) -> Evidence:
    return derived(
        name,
        "8*slope^2 == variance",
        "slope > 0",
        "slope == derived_slope",
        "at_one == derived_at_one",
        slope=v.diff(theta),
        at_one=v.subs(theta, 0 if name == "bernoulli" else 1),
        derived_slope=lambda f: f.stabiliser.diff(theta),
        derived_at_one=lambda f: f.stabiliser.subs(theta, 0 if name == "bernoulli" else 1),
    )


def depends_on_d_alone(name: str, affinity: Expr) -> Evidence:
    def in_theta(f: Any) -> Expr:
        gap = f.stabiliser.subs(theta, theta2) - f.stabiliser
        return expand_trig(affinity.subs(d, gap).expand())

    return derived(
        name, "h2 == 1 - affinity", over={"theta2": THETA[name]}, h2=lambda f: f.hellinger, affinity=in_theta
    )


claims = [
    Claim(
        "mean-form.heteroscedastic",
        "In the regression form of the Poisson model, the errors' variance equals the regression function.",
        derived("poisson", "variance == mean"),
        where="(23)",
        revision="(24)",
    ),
    Claim(
        "hellinger.poisson",
        "Between Poisson distributions of means γ and γ′, h² = 1 − exp(−(√γ − √γ′)²/2).",
        derived(
            "poisson",
            "h2 == 1 - exp(-(sqrt(mean) - sqrt(mean2))^2/2)",
            over={"theta2": "-oo..oo"},
            h2=lambda f: f.hellinger,
            mean2=lambda f: f.mean.subs(theta, theta2),
        ),
        where="(25)",
        revision="(47)",
        depends_on=["example-4.poisson", "hellinger.formula"],
    ),
    Claim(
        "hellinger.gaussian",
        "Between N(θ, σ²) and N(θ′, σ²), h² = 1 − exp(−(θ − θ′)²/(8σ²)).",
        derived(
            "gaussian",
            "h2 == 1 - exp(-(theta - theta2)^2/(8*sigma^2))",
            over={"theta2": "-oo..oo"},
            h2=lambda f: f.hellinger,
        ),
        where="(26)",
        depends_on=["example-2.gaussian", "hellinger.formula"],
    ),
    Claim(
        "rates.exponents",
        "The exponent α/(1 + α) is the Gaussian one at regularity α/2, and is below the Gaussian one at α.",
        holds(
            "alpha/(1 + alpha) == 2*(alpha/2)/(1 + 2*(alpha/2))",
            "alpha/(1 + alpha) < 2*alpha/(1 + 2*alpha)",
            over={"alpha": "0..1"},
            assume=["alpha > 0"],
        ),
        where="Sections 4.1 and 4.2",
        revision="Section 4.2",
    ),
    Claim(
        "stabiliser.fisher",
        "With F = A″, the Fisher information F/v′² of γ = v(θ) is 8 when v′ = √(F/8).",
        holds("F/sqrt(F/8)^2 == 8", over={"F": "0..oo"}),
        where="(27)",
        revision="(27)",
    ),
    *(
        Claim(
            f"stabiliser.{name}",
            f"""In the {name.capitalize()} family, {label} satisfies (27). It has the slope of the v that is derived
            from the base measure, and the same value at one point.""",
            solves_27(name, v),
            where="" if name == "gaussian" else "after Proposition 2",
            revision="after Proposition 1",
        )
        for name, (label, v) in PRINTED_V.items()
    ),
    *(
        Claim(
            f"proposition-2.{name}",
            f"""In the {name.capitalize()} family h² depends on d = v(θ′) − v(θ) alone. It is at most d², and at least
            {c} d² if |d| ≤ 1.""",
            depends_on_d_alone(name, affinity),
            holds("1 - affinity <= d^2", over={"d": "-oo..oo"}, let={"affinity": affinity}),
            holds(f"1 - affinity >= {c}*d^2", over={"d": "-1..1"}, let={"affinity": affinity}),
            where="Proposition 2, for one example",
            revision="Proposition 1, for one example",
            depends_on=[f"stabiliser.{name}", "hellinger.formula"],
        )
        for name, (affinity, c) in AFFINITY.items()
    ),
    Claim(
        "proposition-2.regular-models",
        "With Fisher information 8, h² ≤ (γ − γ′)² on J, and h² ≥ c_K (γ − γ′)² on each compact K.",
        cited("Ibragimov and Has'minskiĭ (1981), Theorem 7.6, as the paper quotes it. We have not opened it."),
        where="Section 7.4",
        revision="Section 7.3",
        depends_on=["stabiliser.fisher", "setting.convexity"],
    ),
    Claim(
        "proposition-2",
        "Under (27), h² is at most the squared distance in L², and at least c_K times it for values in a compact K.",
        argued("Integrate the inequalities between parameters against the law of W."),
        where="Proposition 2, (28)",
        revision="Proposition 1, (28)",
        depends_on=["proposition-2.regular-models", "setting.common-marginal"],
    ),
    Claim(
        "proposition-2.gives-30",
        """For c_K ≤ 1, c_K|d| ≤ √(c_K d²). The left side is the bound on h in (30) and the right side is that of
        Proposition 2, which uses the same letter for a bound on h².""",
        holds("c_K*d <= sqrt(c_K*d^2)", over={"c_K": "0..1", "d": "0..oo"}),
        where="(29), (30)",
        revision="(25), (26)",
    ),
]
