"""A statistic S and a base measure ν: the data of the paper's (2)."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import sympy
from mpmath import mp

from rhotheory.errors import InputError
from rhotheory.families.variables import Range, numeric, y


@dataclass(frozen=True)
class Measure:
    """ν has the density ``base`` on ``support``, against the counting measure if ``discrete``, else Lebesgue's."""

    statistic: sympy.Expr
    base: sympy.Expr
    support: Range
    discrete: bool

    @property
    def total(self) -> str:
        return "sum" if self.discrete else "integral"

    def pieces(self) -> list[Range]:
        """The support, cut at 0 and at the kinks of |ay + b|. Pieces of a discrete support share no point."""
        a, b = self.support.lower, self.support.upper
        inside = (part.args[0] for part in (self.statistic * self.base).atoms(sympy.Abs))
        kinks = {-f.subs(y, 0) / f.diff(y) for f in inside if f.diff(y).is_number and f.diff(y) != 0}
        cuts = sorted({sympy.floor(cut) if self.discrete else cut for cut in {sympy.S.Zero, *kinks} if cut.is_number})
        ends = [a, *(cut for cut in cuts if (cut - a).is_extended_positive and (b - cut).is_extended_positive), b]
        return [Range(p + 1 if self.discrete and p != a else p, q) for p, q in pairwise(ends)]

    def at(self, point: Any) -> tuple[Any, Any]:
        """S and the logarithm of the base density at a point of the support, as mpf."""
        try:
            statistic, exponent, factor = numeric(self._parts, y)(point)
        except (ZeroDivisionError, ValueError):
            statistic = exponent = factor = mp.nan
        if not all(mp.isfinite(value) and not mp.im(value) for value in (statistic, exponent, factor)):
            raise InputError(f"the statistic or the base is not a real number at y = {mp.nstr(point)}, in the support")
        if mp.re(factor) < 0:
            raise InputError(f"the base {self.base} is negative at y = {mp.nstr(point)}")
        return mp.re(statistic), mp.re(exponent) + mp.log(mp.re(factor))

    @cached_property
    def _parts(self) -> sympy.Tuple:
        """S, and the base as exp(exponent) * factor, which keeps its logarithm within reach far out in the tails."""
        factors = sympy.Mul.make_args(self.base)
        exponent = sympy.Add(*(f.exp for f in factors if isinstance(f, sympy.exp)))
        return sympy.Tuple(self.statistic, exponent, sympy.Mul(*(f for f in factors if not isinstance(f, sympy.exp))))
