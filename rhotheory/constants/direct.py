"""The direct route: Theorem A and the second proof of Theorem 2, as written up in docs/direct-route.md."""

from sympy import E, Max, Rational, exp, log, sqrt, symbols

from rhotheory.constants.moments import t
from rhotheory.constants.route import COMPLEXITY, Condition, Input, Link, Route, V, bias, c0, c1, c2, c3, delta, n, xi
from rhotheory.expressions import log_plus

B, lam, k, q = symbols("B lam k q")

# g_B is RISING for t up to KNEE, and PLATEAU from there on.
RISING = t / (1 - t) - (t / (1 - t)) ** 2 / (2 * B)
PLATEAU = B / 2
KNEE = B / (B + 1)
UP_TO_KNEE, FROM_KNEE = {"t": f"-1..{KNEE}"}, {"t": f"{KNEE}..1"}
LIPSCHITZ = 4 * (B + 1) ** 3 / (27 * B)

# Lemma A: ∫ g_B dR ≤ A h²(R, P) − b h²(R, Q).
A, b = B + Rational(1, 2), Rational(1, 2)
# Lemma C: log E exp(λΦ) ≤ H.
H = log(E * (V + 1)) + V * (log(8 * E**2 * lam * (k + 1)) + log_plus(n / V))
# Theorem 2: Λ² ≤ C² V ℒ, the worst case being V = 1.
CHAINING_OFFSET = log(32 * E**2) + 2 * log(1 / q) / (1 - q)
C_SQUARED = 2 / (1 - q) ** 2 * Max(1, CHAINING_OFFSET / c0, evaluate=False)

# Condition (G), on each piece of g_B: these are non-negative.
G_RISING, G_PLATEAU = (lam * (1 + 1 / k) * g - (exp(lam * (t + g / k)) - 1) for g in (RISING, PLATEAU))

_DEVIATION = c1 * bias + (c2 * COMPLEXITY + c3 * xi + delta / b) / n
_G = "condition (G) of Lemma C needs a smaller lam, or a larger k or B"

DIRECT = Route(
    name="direct",
    inputs={
        "B": Input("5", "B", "height of the majorant g_B of Lemma A"),
        "lam": Input("4/3", r"\lambda", "exponent in Lemma C"),
        "k": Input("20", "k", "number of ghost samples in Lemma C"),
        "q": Input("1/14", "q", "ratio of the radii in Theorem 2's chaining"),
    },
    conditions={
        "q-positive": Condition("q > 0", "the radii of the nets must be positive"),
        "q-below-one": Condition("q < 1", "the radii of the nets must shrink"),
        "B-large": Condition("B >= 1", "Lemma A is stated for B ≥ 1"),
        "lipschitz": Condition(k >= LIPSCHITZ, "g_B must be k-Lipschitz"),
        "radius": Condition("lam*(k + 1) >= 1", "the net of Lemma C needs a radius of at most 1"),
        "G-plateau": Condition(G_PLATEAU >= 0, _G, FROM_KNEE),
        "G-rising": Condition(G_RISING >= 0, _G, UP_TO_KNEE),
    },
    links={
        "c0": Link(log(16 * E**3 * lam * (k + 1)), "9.11", "c_0", "offset of the logarithm"),
        "c1": Link(2 * A / b - 1, "21", "c_1", "Theorem A: factor of the bias"),
        "c2": Link(2 / (b * lam), "3", "c_2", "Theorem A: factor of VL"),
        "c3": Link(2 / (b * lam), "3", "c_3", "Theorem A: factor of ξ"),
        "slack": Link(
            Rational(3, 2) * b * c3, "2.25", r"\delta", "slack allowed in the form (12); any slack δ costs 2δ", True
        ),
        "K1": Link(2 * sqrt(C_SQUARED), "3.38", "K_1", "Theorem 2: factor of √(nVσ²ℒ)"),
        "K2": Link(8 * C_SQUARED, "22.8", "K_2", "Theorem 2: factor of Vℒ"),
    },
    deviation=_DEVIATION,
    risk=_DEVIATION.subs(xi, 0),
    rests_on="A model-written proof that no person has refereed, and Haussler's packing bound.",
)
