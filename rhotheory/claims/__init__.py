"""Claims: statements that carry their own evidence, and get a verdict by running it."""

from rhotheory.claims.checking import Checker, Result, check
from rhotheory.claims.evidence import (
    Evidence,
    Finding,
    argued,
    cited,
    deferred,
    enumerated,
    holds,
    holds_at,
    instances,
    simulated,
)
from rhotheory.claims.loading import load_claims
from rhotheory.claims.record import Claim, Erratum

__all__ = [
    "Checker",
    "Claim",
    "Erratum",
    "Evidence",
    "Finding",
    "Result",
    "argued",
    "check",
    "cited",
    "deferred",
    "enumerated",
    "holds",
    "holds_at",
    "instances",
    "load_claims",
    "simulated",
]
