"""Exact mathematics for Baraud and Chen's robust regression: families, a prover, claims, constants and bounds."""

from rhotheory.lazy import lazy_names

__version__ = "0.1.0"

__getattr__, __all__ = lazy_names(
    __name__,
    {
        "errors": ["InputError"],
        "verdict": ["Verdict"],
    },
)
