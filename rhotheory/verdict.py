"""What a check can conclude."""

from enum import StrEnum


class Verdict(StrEnum):
    """The outcome of a check, from the strongest support to none."""

    PROVED = "proved"
    """By machine over the whole stated domain: an exact identity, an Arb certificate or a complete enumeration."""
    ARGUED = "argued"
    """A written argument that no machine checked."""
    CITED = "cited"
    """An outside theorem, with its reference."""
    OBSERVED = "observed"
    """A seeded simulation or a finite set of instances agrees."""
    UNDECIDED = "undecided"
    """The budget ran out. Never a pass."""
    REFUTED = "refuted"
    """A witness, checked with Arb or exactly."""
