"""Expressions as users type them: a safe parser, rigorous evaluation with Arb, and outward rounding."""

from rhotheory.expressions.enclosure import Enclosure, enclose
from rhotheory.expressions.functions import SPECIAL, log_plus
from rhotheory.expressions.parser import parse_chain, parse_expression, parse_range, parse_relation
from rhotheory.expressions.rounding import round_down, round_up

__all__ = [
    "SPECIAL",
    "Enclosure",
    "enclose",
    "log_plus",
    "parse_chain",
    "parse_expression",
    "parse_range",
    "parse_relation",
    "round_down",
    "round_up",
]
