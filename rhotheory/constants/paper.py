"""The paper's route: Lemma 2, Theorem 2, Proposition 6, then Theorem 1 of Baraud and Birgé (2018)."""

from sympy import E, Rational, log, sqrt, symbols

from rhotheory.constants.moments import POINTS, mean_majorant, s, t, variance_majorant
from rhotheory.constants.route import COMPLEXITY, K1, K2, Condition, Input, Link, Route, bias, c1, c2, c3, n, xi

a0, a1, a2_squared, q, vc_factor = symbols("a0 a1 a2_squared q vc_factor")
w1, w2, b1, b2, dimension_factor = symbols("w1 w2 b1 b2 dimension_factor")

# The last two displays of Section 6.
CHAINING = 2 * (1 + q) / (1 - q) * (1 + 1 / log(8 * E / q))
ENTROPY = log(8 ** Rational(3, 4) * E / sqrt(q))
# The end of Section 7.1.
KAPPA = 35 * a2_squared / a1 + 74
GAMMA = 4 * (a0 + 8) / a1 + 2 + 84 / a2_squared
GAMMA_PRIME = 4 * KAPPA / a1

_DEVIATION = c1 * bias + (c2 * COMPLEXITY + c3 * (Rational(3, 2) + xi)) / n  # (12)
_SIDE = "a side condition of Baraud and Birgé's theorem (recalled)"

PAPER = Route(
    name="paper",
    inputs={
        "a0": Input("4", "a_0", "∫ψ dR ≤ a0 h²(R, P) − a1 h²(R, Q)"),
        "a1": Input("3/8", "a_1", "as for a0"),
        "a2_squared": Input("3*sqrt(2)", "a_2^2", "∫ψ² dR ≤ a2² [h²(R, P) + h²(R, Q)]"),
        "q": Input("0.0185", "q", "ratio of the radii in the chaining"),
        "vc_factor": Input("9.41", r"\overline{V}/V", "Proposition 5: the densities have dimension ≤ vc_factor·V"),
    },
    conditions={
        "q-positive": Condition("q > 0", "the radii of the nets must be positive"),
        "q-below-one": Condition("q < 1", "the radii of the nets must shrink"),
        "a1-positive": Condition("a1 > 0", _SIDE),
        "mean": Condition(t * s**2 <= mean_majorant(a0, a1), "ψ's mean inequality needs a1 ≤ 1/2, a0 ≥ 2 + a1", POINTS),
        "variance": Condition(
            t**2 * s**2 <= variance_majorant(a2_squared), "ψ's variance inequality needs a2_squared ≥ 2", POINTS
        ),
        "a2-large": Condition("a2_squared >= 6*a1", _SIDE),
        "sauer": Condition(
            "2*(1 + log(x)) < x*log(2)",
            "Sauer's lemma must rule out shattering x·V points for every x ≥ vc_factor",
            {"x": "vc_factor..oo"},
        ),
    },
    links={
        "chaining": Link(CHAINING, "2.37", "C", "chaining factor of (38)"),
        "entropy": Link(ENTROPY, "4.555", r"\sup_V a/b", "bound on a/b in Lemma 2"),
        "c0": Link(2 * ENTROPY, "9.11", "c_0", "offset of the logarithm"),
        "K1": Link(2 * CHAINING, "4.74", "K_1", "Theorem 2: factor of √(nVσ²ℒ)"),
        "K2": Link(16 * CHAINING**2, "90", "K_2", "Theorem 2: factor of Vℒ"),
        "w1": Link(K1 * sqrt(vc_factor), "14.55", "w_1", "Proposition 6: K1 at the dimension vc_factor·V"),
        "w2": Link(K2 * vc_factor, "846.9", "w_2", "Proposition 6: K2 at that dimension"),
        "b1": Link(2 * w1, "29.1", "b_1", "Proposition 6: factor of √(VL/D) in the bracket"),
        "b2": Link(w2 * a1 / (2 * a2_squared), "37.5", "b_2", "Proposition 6: factor of VL/D in the bracket"),
        "dimension_factor": Link(
            (b1 + sqrt(b1**2 + 4 * b2)) ** 2 / 4, "1000", "D/(VL)", "Proposition 6: makes the bracket at most 1"
        ),
        "c1": Link(GAMMA, "150", "c_1", "Theorem 1: factor of the bias (γ)"),
        "c2": Link(dimension_factor * GAMMA_PRIME / Rational("4.7"), "1.1e6", "c_2", "Theorem 1: factor of VL"),
        "c3": Link(GAMMA_PRIME, "5014", "c_3", "Theorem 1: factor of 1.5 + ξ (γ′)"),
        "slack": Link(KAPPA / 25, None, r"\delta", "slack allowed to the estimator (κ/25, recalled)", True),
    },
    deviation=_DEVIATION,
    risk=_DEVIATION.subs(xi, 1),
    rests_on="The paper's proofs, and the theorems that it cites, chiefly Theorem 1 of Baraud and Birgé (2018).",
)
