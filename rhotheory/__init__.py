"""Exact mathematics for Baraud and Chen's robust regression: families, a prover, claims, constants and bounds."""

from rhotheory.lazy import lazy_names

__version__ = "0.1.0"

__getattr__, __all__ = lazy_names(
    __name__,
    {
        "bounds": ["after_the_fact_bound", "deviation_bound", "least_n", "risk_bound", "supremum_bound"],
        "claims": ["Claim", "Erratum", "argued", "check", "cited", "enumerated", "holds", "instances", "simulated"],
        "constants": ["derive"],
        "errors": ["InputError"],
        "families": ["Family", "compare", "family"],
        "prover": ["Proof", "prove"],
        "verdict": ["Verdict"],
    },
)
