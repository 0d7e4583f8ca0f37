"""A bound that stays true however it is shown."""

import math
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import sympy

from rhotheory.expressions import enclose, round_down, round_up


@dataclass(frozen=True, repr=False)
class Bound:
    """An exact rational on the safe side of a formula. ``float`` and ``str`` round it further to that side."""

    value: Fraction
    rests_on: str
    is_upper: bool = True
    trivial: int | None = 1
    """The upper bound that needs no theorem, if there is one."""

    @classmethod
    def above(
        cls, formula: sympy.Expr, values: Mapping[str, sympy.Expr], rests_on: str, trivial: int | None = 1
    ) -> Self:
        return cls(enclose(formula, values).upper, rests_on, trivial=trivial)

    @classmethod
    def below(cls, formula: sympy.Expr, values: Mapping[str, sympy.Expr], rests_on: str) -> Self:
        return cls(enclose(formula, values).lower, rests_on, is_upper=False)

    @property
    def vacuous(self) -> bool:
        return self.is_upper and self.trivial is not None and self.value >= self.trivial

    def rounded(self, digits: int = 4) -> str:
        return (round_up if self.is_upper else round_down)(self.value, digits)

    def __float__(self) -> float:
        nearest = float(min(self.value, Fraction(sys.float_info.max)))
        if self.is_upper:
            return nearest if nearest >= self.value else math.nextafter(nearest, math.inf)
        return nearest if nearest <= self.value else math.nextafter(nearest, -math.inf)

    def __repr__(self) -> str:
        return self.rounded() + (" (vacuous)" if self.vacuous else "")
