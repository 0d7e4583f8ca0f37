"""Section 1: the logit model, and why its likelihood may have no maximum."""

from rhotheory.claims import Claim, holds

claims = [
    Claim(
        "logit.total",
        "The two probabilities of (1) add up to 1, whatever t = ⟨w*, W⟩.",
        holds("1/(1 + exp(-t)) + 1/(1 + exp(t)) == 1", over={"t": "-oo..oo"}),
        where="Example 1, (1)",
        revision="Example 1, (1)",
    ),
    Claim(
        "logit.separation",
        """On separated data, each factor of the likelihood at λw₀ lies strictly between 1 − exp(−m) and 1, where
        m = λ|⟨w₀, Wᵢ⟩| grows with λ.""",
        holds("1 - exp(-m) < 1/(1 + exp(-m))", "1/(1 + exp(-m)) < 1", over={"m": "0..oo"}),
        where="Section 1, the display",
        revision="Section 1",
    ),
]
