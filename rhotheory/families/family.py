"""The exponential family q_θ = exp(θS − A(θ)) of the paper's (2)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import sympy
from sympy import Expr

from rhotheory.families import closed_forms, validity, verification
from rhotheory.families import variables as var
from rhotheory.families.measure import Measure
from rhotheory.families.reading import read_constant, read_formula, read_range
from rhotheory.families.variables import Range, theta, theta2, y
from rhotheory.families.verification import Derived

if TYPE_CHECKING:
    from rhotheory.families.floats import Floats

TIMEOUT = 5.0
Ends = str | tuple[Any, Any]


@dataclass(frozen=True)
class Family:
    """A family under its natural parameter θ. Build one with ``family``, ``from_measure`` or ``from_log_partition``.

    Each formula is derived when it is first asked for, in at most ``timeout`` seconds, and verified. It is None
    where no closed form was found; ``floats`` gives numbers in every case.
    """

    name: str
    interval: Range
    """The open interval I of θ."""
    statistic: Expr
    support: Range
    discrete: bool
    base: Expr | None = None
    given: Expr | None = None
    """A, where it was given in place of the base."""
    timeout: float = TIMEOUT
    instance_of: "tuple[Family, sympy.Symbol, Expr] | None" = field(default=None, repr=False)
    """A family with a symbolic constant, and that constant's value here. A is then derived for every value at once."""

    @classmethod
    def from_measure(
        cls,
        statistic: Any,
        base: Any,
        support: Ends,
        theta: Ends = "-oo..oo",
        *,
        discrete: bool = False,
        constants: Mapping[str, Any] | None = None,
        name: str = "custom",
        timeout: float = TIMEOUT,
    ) -> Self:
        """The family with the statistic S(y) and the base density, against the counting or the Lebesgue measure."""
        known = {key: read_constant(key, value) for key, value in (constants or {}).items()}
        family = cls(
            name,
            read_range("interval of θ", theta, known),
            read_formula("statistic", statistic, y, known),
            read_range("support", support, known, whole=discrete),
            discrete,
            base=read_formula("base", base, y, known),
            timeout=timeout,
        )
        validity.check_measure(family.measure, family.interval)
        return family

    @classmethod
    def from_log_partition(
        cls,
        log_partition: Any,
        theta: Ends = "-oo..oo",
        *,
        statistic: Any = "y",
        support: Ends = "-oo..oo",
        discrete: bool = False,
        constants: Mapping[str, Any] | None = None,
        name: str = "custom",
        timeout: float = TIMEOUT,
    ) -> Self:
        """The family with the given A(theta). The statistic and the support matter only when data are fitted."""
        known = {key: read_constant(key, value) for key, value in (constants or {}).items()}
        A = read_formula("log-partition function", log_partition, var.theta, known)
        interval = read_range("interval of θ", theta, known)
        validity.check_log_partition(A, interval)
        S = read_formula("statistic", statistic, y, known)
        validity.check_statistic(S)
        return cls(name, interval, S, read_range("support", support, known, discrete), discrete, None, A, timeout)

    @cached_property
    def measure(self) -> Measure:
        return Measure(self.statistic, self.base, self.support, self.discrete)

    @cached_property
    def _A(self) -> Derived:
        if self.given is not None:
            return Derived(self.given, "given; it is real and strictly convex at 81 values of θ")
        if self.instance_of is not None:
            general, constant, value = self.instance_of
            if (A := general.log_partition) is not None:
                return Derived(A.subs(constant, value), f"derived for any {constant}; that formula {general._A.basis}")
        return verification.log_partition(self.measure, self.interval, self.timeout)

    @cached_property
    def _v(self) -> Derived:
        if self.variance is None:
            return Derived(None, "values come from quadrature of √(A″/8)")
        return verification.stabiliser(self.log_partition, self.variance, self.interval, self.timeout)

    @cached_property
    def _u(self) -> Derived:
        if self.stabiliser is None:
            return Derived(None, "v has no closed form")
        return verification.inverse(self.stabiliser, self.interval, self.timeout)

    @property
    def verified(self) -> dict[str, str]:
        """How each derived formula was verified, or what stands in for it."""
        return {"log_partition": self._A.basis, "stabiliser": self._v.basis, "stabiliser_inverse": self._u.basis}

    @property
    def log_partition(self) -> Expr | None:
        """A(θ) = log ∫ exp(θS) dν."""
        return self._A.formula

    @cached_property
    def mean(self) -> Expr | None:
        """A′(θ), the mean of S."""
        return None if self.log_partition is None else closed_forms.derivative(self.log_partition, self.timeout)

    @cached_property
    def variance(self) -> Expr | None:
        """A″(θ): the variance of S, and the Fisher information of θ."""
        return None if self.mean is None else closed_forms.derivative(self.mean, self.timeout)

    @property
    def stabiliser(self) -> Expr | None:
        """v(θ), with v′ = √(A″/8): equation (27)."""
        return self._v.formula

    @property
    def stabiliser_inverse(self) -> Expr | None:
        """u(γ) = v⁻¹(γ)."""
        return self._u.formula

    @cached_property
    def hellinger(self) -> Expr | None:
        """h²(Q_θ, Q_θ′) in ``theta`` and ``theta2``: equation (34)."""
        if (A := self.log_partition) is None:
            return None
        exponent = A.subs(theta, (theta + theta2) / 2) - A / 2 - A.subs(theta, theta2) / 2
        return 1 - sympy.exp(sympy.factor(exponent) if A.is_polynomial(theta) else sympy.expand_mul(exponent))

    @cached_property
    def floats(self) -> "Floats":
        """Vectorised numerical values of S, A, A′, A″, v and h²."""
        from rhotheory.families.floats import Floats  # numpy would slow every command down.

        return Floats(self)
