"""A prover for inequalities and identities between elementary functions. docs/prover.md says how it works."""

from rhotheory.prover.proof import Proof, prove

__all__ = ["Proof", "prove"]
