"""Section 5.4: how far 5% of contamination moves the truth from the model."""

from math import factorial

from rhotheory.claims import Claim, Erratum, argued, holds, holds_at

DENSITIES = {"q": "0..oo", "r": "0..oo"}

claims = [
    Claim(
        "approximation.integrand-as-printed",
        "The integrand (√(0.95q) + 0.05r − √t)² gives h², so it is zero where the densities q, r and t agree.",
        holds_at("(sqrt(0.95*q) + 0.05*r - sqrt(t))^2 == 0", at={"q": 1, "r": 1, "t": 1}),
        where="Section 5.4, the integral",
        erratum=Erratum("The root should cover 0.95q + 0.05r.", "approximation.integrand", "None.", transcription=True),
    ),
    Claim(
        "approximation.integrand",
        "With p = 0.95q + 0.05r, half of (√p − √t)² is (p + t)/2 − √(pt), the integrand of 1 minus the affinity.",
        holds(
            "(sqrt(p) - sqrt(t))^2/2 == (p + t)/2 - sqrt(p*t)",
            over={**DENSITIES, "t": "0..oo"},
            let={"p": "0.95*q + 0.05*r"},
        ),
        where="Section 5.4, repaired",
    ),
    Claim(
        "approximation.poisson-overlap",
        """On the Poisson design the mean is at most 7, and then the values 80 and 81 have probability at most 10⁻⁵⁰.
        Also √(0.95q + 0.05r) ≤ √(0.95q) + √(0.05r).""",
        holds("log(1 + exp(t)) <= 7", over={"t": "-oo..0.7 + (3 + 4)*0.25 + 10*0.3 + (2 + 5)*0.2"}),
        holds("exp(-mu)*mu^80/f80*(1 + mu/81) <= 1e-50", over={"mu": "0..7"}, let={"f80": factorial(80)}),
        holds("sqrt(a + b) <= sqrt(a) + sqrt(b)", over={"a": "0..oo", "b": "0..oo"}),
        where="Section 5.4",
        revision="Section 5.4",
    ),
    Claim(
        "approximation.value",
        """In both models h²(P*, P at θ*) is at most 1 − √0.95. In the Poisson model it is at least
        1 − √0.95 − √(0.05 × 10⁻⁵⁰).""",
        argued("""The upper bound holds for any contamination. For the lower one, the affinity is at most
        √0.95 + √0.05 ∫√(qr), and by Cauchy–Schwarz that integral is at most √Q({80, 81})."""),
        where="Section 5.4",
        revision="Section 5.4",
        depends_on=["contamination.bound", "approximation.poisson-overlap"],
    ),
    Claim(
        "approximation.poisson-as-printed",
        "In the Poisson model h²(P*, P at θ*) is not larger than 0.025. Then neither is its lower bound.",
        holds("1 - sqrt(0.95) - sqrt(0.05*1e-50) <= 0.025"),
        where="Section 5.4",
        depends_on=["approximation.value"],
        erratum=Erratum(
            'It is 0.02532, which rounds to 0.025 but exceeds it. The revision rightly says "of order".',
            "approximation.both",
            "None.",
        ),
    ),
    Claim(
        "approximation.both",
        "The upper bound 1 − √0.95 is at most 0.0254, and at most the 0.029 printed for the exponential model.",
        holds("1 - sqrt(0.95) <= 0.0254", "1 - sqrt(0.95) <= 0.029"),
        where="Section 5.4",
        revision="Section 5.4",
        depends_on=["approximation.value"],
    ),
]
