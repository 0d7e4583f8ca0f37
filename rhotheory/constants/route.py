"""A route from inputs to constants, as symbolic data: what is certified, evaluated, plotted and printed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import sympy

from rhotheory.expressions import log_plus, parse_expression

c0, c1, c2, c3, K1, K2 = sympy.symbols("c0 c1 c2 c3 K1 K2")
n, V, bias, xi, delta = sympy.symbols("n V bias xi delta")

COMPLEXITY = V * (c0 + log_plus(n / V))


@dataclass(frozen=True)
class Input:
    """A number that the proof is free to choose, or takes from elsewhere."""

    default: str
    tex: str
    meaning: str


@dataclass(frozen=True)
class Condition:
    """What the proof needs of the inputs, for all values of the variables in ``over``."""

    relation: str | sympy.Basic
    reason: str
    over: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Link:
    """One constant. Its formula is in the inputs and in the *printed* values of the links before it."""

    formula: sympy.Expr
    published: str | None
    """The value in print for the default inputs."""
    tex: str
    meaning: str
    is_allowance: bool = False
    """Any smaller number may be printed for an allowance, and any larger one for the other constants."""


@dataclass(frozen=True, eq=False)
class Route:
    """One proof of Theorems 1 and 2."""

    name: str
    inputs: Mapping[str, Input]
    conditions: Mapping[str, Condition]
    links: Mapping[str, Link]
    deviation: sympy.Expr
    """The bound on h²/n that holds with probability 1 − exp(−ξ), for the slack δ."""
    risk: sympy.Expr
    """The bound on E h²/n."""
    rests_on: str

    @cached_property
    def published(self) -> dict[str, sympy.Expr]:
        """The default inputs and the constants as they are in print, exactly."""
        texts = {name: given.default for name, given in self.inputs.items()}
        texts |= {name: link.published for name, link in self.links.items() if link.published}
        return {name: parse_expression(text) for name, text in texts.items()}

    def requirement(self, name: str) -> sympy.Basic:
        """The inequality that the printed value of a constant must satisfy."""
        link = self.links[name]
        return (sympy.Ge if link.is_allowance else sympy.Le)(link.formula, sympy.Symbol(name), evaluate=False)

    def unrounded(self, expression: sympy.Expr) -> sympy.Expr:
        """``expression`` with each constant replaced by its formula, down to the inputs."""
        for name, link in reversed(list(self.links.items())):
            expression = expression.xreplace({sympy.Symbol(name): link.formula})
        return expression
