"""Section 7.5: the upper bound of Proposition 3, and its twin for Poisson means, the revision's Proposition 5.

Our copy of the revision has lost its formulas, so that proposition is our reconstruction from the words around them.
"""

from rhotheory.bounds.holder import HOLDER_CELLS, HOLDER_UPPER, POISSON_CELLS, POISSON_UPPER, L_n
from rhotheory.claims import Claim, Erratum, argued, holds, holds_at

RANGES = {"alpha": "0..1", "M": "0..oo", "n": "1..oo"}
HOLDER = {"L_n": L_n, "x": HOLDER_CELLS, "bound": HOLDER_UPPER}
WITNESS = {"alpha": 1, "kappa": 1, "M": 1, "n": 10_000, "D": 99}

claims = [
    Claim(
        "proposition-3.model-as-printed",
        "The model is the linear space of the functions that are constant on each of D equal cells.",
        argued("Unless J is the whole line, some of these functions leave J, and then define no distribution."),
        where="Section 7.5, the first line",
        erratum=Erratum(
            "The step functions should take their values in J, as they do in the revision.",
            "proposition-3.approximation",
            "None: a subset of the linear space has no larger dimension.",
        ),
        expect="argued",
    ),
    Claim(
        "proposition-3.approximation",
        """The step functions on D equal cells with values in J have dimension at most D + 1, and come within M D^(−α)
        of every function of the Hölder class.""",
        argued("""A function's mean over a cell lies in the interval J, and differs from each value on the cell by at
        most the oscillation M D^(−α). A dense subset comes arbitrarily close to the same bound."""),
        where="Section 7.5, the first display",
        revision="Section 7.4",
        depends_on=["dimension.linear"],
    ),
    Claim(
        "proposition-3.logarithm",
        "1 + log₊(n/V) ≤ log(en) for V ≥ 1.",
        holds("1 + log_plus(n/V) <= log(e*n)", over={"n": "1..oo", "V": "1..oo"}),
        where="Section 7.5, the bound on the risk",
        revision="Section 7.4",
    ),
    Claim(
        "proposition-3.D-as-printed",
        """If D is the ceiling of (κ²M²n/Lₙ)^(2α/(1 + 2α)), then κ²M²D^(−2α) + (D + 1)Lₙ/n is at most the bound in the
        last display.""",
        holds(
            "D - 1 < x",
            "x <= D",
            let={**WITNESS, "L_n": L_n, "x": "(kappa^2*M^2*n/L_n)^(2*alpha/(1 + 2*alpha))"},
        ),
        holds_at("kappa^2*M^2*D^(-2*alpha) + (D + 1)*L_n/n <= bound", at=WITNESS, let=HOLDER),
        where="Section 7.5, the choice of D",
        erratum=Erratum(
            "The exponent should be 1/(1 + 2α), in both places.",
            "proposition-3.D",
            "None: with that D, (31) holds as stated.",
        ),
    ),
    Claim(
        "proposition-3.rounding",
        """If x ≤ D ≤ x + 1, a bias that falls like D^(−β) and is x at D = x is at most x. With the dimension D + 1 it
        adds up to at most 2x + 3, in units of Lₙ/n.""",
        holds("x*(x/D)^beta <= x", over={"x": "0..oo", "D": "1..oo", "beta": "0..2"}, assume=["0 < x", "x <= D"]),
        holds("x + (D + 1) <= 2*x + 3", over={"x": "0..oo", "D": "1..oo"}, assume=["D <= x + 1"]),
        where="Section 7.5, the last display",
        revision="Section 7.4",
    ),
    Claim(
        "proposition-3.D",
        "At x = (κ²M²n/Lₙ)^(1/(1 + 2α)) the bias κ²M²x^(−2α) is xLₙ/n, and (2x + 3)Lₙ/n is the bound (31) over C′.",
        holds(
            "kappa^2*M^2*x^(-2*alpha) == x*L_n/n",
            "(2*x + 3)*L_n/n == bound",
            over={**RANGES, "kappa": "0..oo"},
            let=HOLDER,
        ),
        where="Section 7.5, the choice of D, repaired",
    ),
    Claim(
        "proposition-3",
        "Under (29), the minimax risk is at most 2C′[((κM)^(1/α) Lₙ/n)^(2α/(1 + 2α)) + 3Lₙ/(2n)], with Lₙ = log(en).",
        argued("Apply (22) to the step functions on D = ⌈x⌉ cells. By (29) the bias is at most κ²M²D^(−2α)."),
        where="Proposition 3, (31)",
        revision="Proposition 2",
        depends_on=["corollary-1", *(f"proposition-3.{s}" for s in ("approximation", "logarithm", "rounding", "D"))],
    ),
    Claim(
        "revision-proposition-5.bias",
        "Between Poisson means g and h, 1 − exp(−z) ≤ z at z = (√g − √h)²/2, and z ≤ |g − h|/2.",
        holds("1 - exp(-z) <= z", over={"z": "0..oo"}),
        holds("(sqrt(g) - sqrt(h))^2/2 <= abs(g - h)/2", over={"g": "0..oo", "h": "0..oo"}),
        revision="Section 7.7, reconstructed",
        depends_on=["hellinger.poisson"],
    ),
    Claim(
        "revision-proposition-5.D",
        "At x = (Mn/(2Lₙ))^(1/(1 + α)) the bias (M/2)x^(−α) is xLₙ/n, and (2x + 3)Lₙ/n is the bound over C′.",
        holds(
            "M/2*x^(-alpha) == x*L_n/n",
            "(2*x + 3)*L_n/n == bound",
            over=RANGES,
            let={"L_n": L_n, "x": POISSON_CELLS, "bound": POISSON_UPPER},
        ),
        revision="Section 7.7, reconstructed",
    ),
    Claim(
        "revision-proposition-5",
        """A reconstruction, not the published text: for Poisson means in the Hölder class, the ρ-estimator on positive
        step functions has a risk of at most 2C′[((M/2)^(1/α) Lₙ/n)^(α/(1 + α)) + 3Lₙ/(2n)].""",
        argued("Apply (22) to the step functions on D = ⌈x⌉ cells. The bias is at most (M/2)D^(−α)."),
        revision="Proposition 5, reconstructed",
        depends_on=[
            *("corollary-1", "revision-proposition-5.bias", "revision-proposition-5.D"),
            *(f"proposition-3.{step}" for step in ("approximation", "logarithm", "rounding")),
        ],
    ),
]
