"""What a certification concludes, and the loop that reaches it."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import TYPE_CHECKING, Any, Protocol

from estimator.models import Array
from rhotheory.errors import InputError
from rhotheory.verdict import Verdict

if TYPE_CHECKING:
    from rhotheory.bounds import Bound

_DIGITS = 5
_NOT_WORTH_ARB = 1e-3
"""So small a gain in the lower bound is not worth a pass over the rows in Arb."""


@dataclass(frozen=True, repr=False, eq=False)
class Certificate:
    """``lower`` ≤ υ ≤ ``upper``, whatever the verdict, where υ is the supremum of T over the whole model.

    The verdict is about the statement υ ≤ ``below`` alone.
    """

    below: float
    lower: float
    """T at ``challenger``, evaluated in Arb and rounded down."""
    upper: float
    challenger: Any
    """The best challenger found: (intercept, coef), or a step function's values."""
    n: int
    V: int
    """The dimension of the model."""
    regions: int
    """How many regions of the parameter space were bounded."""

    @property
    def verdict(self) -> Verdict:
        # Strict, so that the verdict also holds for the decimal number that the float `below` stands for.
        if self.upper < self.below:
            return Verdict.PROVED
        return Verdict.REFUTED if self.lower > self.below else Verdict.UNDECIDED

    def risk_bound(self, confidence: float = 0.95, bias: float = 0.0) -> "Bound":
        """A bound on h²/n between the data's law and this fit, however the fit was found.

        ``bias`` is the h²/n from the data's law to the model. It is 0 if the model is exact, and unknown otherwise.
        """
        from rhotheory.bounds import after_the_fact_bound

        return after_the_fact_bound(self.n, self.V, Fraction(self.upper), confidence, bias=bias)

    def to_dict(self) -> dict[str, Any]:
        if isinstance(self.challenger, tuple):
            challenger = {"intercept": self.challenger[0], "coef": self.challenger[1].tolist()}
        else:
            challenger = {"values": self.challenger.tolist()}
        risk = {"value": float(self.risk_bound()), "confidence": 0.95, "assumes": "an exact model"}
        return {"verdict": self.verdict.value, **vars(self), "challenger": challenger, "risk_bound": risk}

    def __repr__(self) -> str:
        from rhotheory.expressions import round_down, round_up

        lower, upper = round_down(Fraction(self.lower), _DIGITS), round_up(Fraction(self.upper), _DIGITS)
        return f"υ ≤ {self.below:.15g}: {self.verdict} ({lower} ≤ υ ≤ {upper})"

    def __str__(self) -> str:
        lines = [repr(self)]
        if self.verdict is Verdict.PROVED:
            lines.append(f"So the fit is a ρ-estimator for every slack of {self.below:.15g} or more.")
        elif self.verdict is Verdict.REFUTED:
            lines.append("The fit may still be a ρ-estimator: the slack is counted from inf υ, which may be large too.")
        else:
            lines.append("The search ran out of time, memory or precision. The bounds shown are proved.")
        return "\n".join(
            [
                *lines,
                f"After the fact, h²/n ≤ {self.risk_bound()} with probability 95% (n = {self.n}, V = {self.V}), "
                "if the model is exact.",
                "Otherwise add a bias term, which is unknown. This bound's proof is model-written and not refereed.",
            ]
        )


class Search(Protocol):
    """A branch and bound that can be resumed."""

    found: float
    """About the largest T met so far, at the fit plus ``step``."""
    step: Array
    regions: int

    @property
    def upper(self) -> float: ...

    def refine(self, level: float) -> bool: ...


@dataclass(frozen=True)
class Goal:
    """When to stop: once υ ≤ ``below`` is decided and the bounds are within ``tolerance``, or at the deadline."""

    below: float
    tolerance: float
    deadline: float

    @classmethod
    def of(cls, below: float, tolerance: float | None, timeout: float) -> "Goal":
        tolerance = math.inf if tolerance is None else tolerance
        for name, value in (("below", below), ("tolerance", tolerance), ("timeout", timeout)):
            if not (isinstance(value, Real) and float(value) > 0) or (name == "below" and math.isinf(value)):
                raise InputError(f"{name} must be a positive number, not {value!r}.")
        return cls(float(below), float(tolerance), time.monotonic() + timeout)

    def pursue(self, search: Search, fit: Array, lower_T: Callable[[Array], float]) -> tuple[float, Array]:
        """Refine the search. Return the best challenger, after the lower bound on its T that ``lower_T`` gives."""
        lower, challenger = 0.0, fit  # T(θ, θ) = 0

        def check() -> None:
            nonlocal lower, challenger
            if (value := lower_T(fit + search.step)) > lower:
                lower, challenger = value, fit + search.step
            search.found = lower

        search.refine(0.0)  # so that even a fit refuted at once has a useful upper bound
        while time.monotonic() < self.deadline:
            if lower <= self.below < search.found:
                check()
            level = search.found + 0.99 * self.tolerance
            level = level if lower > self.below else min(level, self.below)
            if search.upper < level or not search.refine(level):
                break
        if lower <= self.below < search.found or search.found > lower + min(_NOT_WORTH_ARB, 0.005 * self.tolerance):
            check()
        return lower, challenger
