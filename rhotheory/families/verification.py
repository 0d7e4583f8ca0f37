"""What a derived formula must pass before it is shown."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import sympy
from mpmath import mp
from sympy import Expr

from rhotheory.families import closed_forms
from rhotheory.families.deadline import attempt
from rhotheory.families.measure import Measure
from rhotheory.families.quadrature import NoConvergence, cumulants
from rhotheory.families.variables import DIGITS, Range, accurate, gamma, parameters_of, sample_value, theta

TOLERANCE = 1e-12


@dataclass(frozen=True)
class Derived:
    """A formula, or None where only numbers exist, and the grounds for believing it."""

    formula: Expr | None
    basis: str


def _close(value: Any, reference: Any, floor: Any = 0) -> bool:
    return bool(abs(value - reference) <= TOLERANCE * (floor + abs(reference)))


def _first(candidates: Callable[[], Iterable[Expr]], passes: Callable[[Expr], bool], seconds: float) -> Expr | None:
    return attempt(lambda: next(filter(passes, candidates()), None), seconds)


def _at_samples(*formulas: Expr) -> str:
    values = ", ".join(f"{p} = {sample_value(p)}" for p in parameters_of(*formulas))
    return f", with {values}" if values else ""


def log_partition(measure: Measure, interval: Range, seconds: float) -> Derived:
    """A in closed form, if sympy finds one in time that agrees with quadrature."""
    references = {}
    with mp.workdps(DIGITS):
        for point in interval.probes():
            try:
                (references[point],) = cumulants(measure, point, order=0)
            except NoConvergence:
                continue

        def agrees(A: Expr) -> bool:
            # Where the quadrature gives up, the formula must still be real.
            real = all(mp.isfinite(accurate(A, point)) for point in interval.probes())
            return real and all(_close(accurate(A, point), value, 1) for point, value in references.items())

        A = _first(lambda: closed_forms.log_partitions(measure, interval), agrees, seconds * (len(references) >= 3))
    method = "numerical summation" if measure.discrete else "quadrature"
    if A is None:
        return Derived(None, f"no verified closed form was found, so values come from {method} in mpmath")
    samples = _at_samples(measure.statistic, measure.base)
    return Derived(A, f"agrees with {method} to 12 digits at {len(references)} values of θ{samples}")


def stabiliser(A: Expr, variance: Expr, interval: Range, seconds: float) -> Derived:
    """v in closed form, if its increments agree with the quadrature of √(A″/8), which rules out a wrong branch."""

    def agrees(v: Expr) -> bool:
        values = [accurate(v, point) for point in interval.probes()]
        return all(
            _close(after - before, speed_integral(a, b), 1e-6 * abs(after))
            for (a, before), (b, after) in pairwise(zip(interval.probes(), values, strict=True))
        )

    def speed_integral(a: Any, b: Any) -> Any:
        with mp.workdps(15):
            scale = mp.sqrt(max(accurate(variance, a), accurate(variance, b)))
            return scale * mp.quad(
                lambda t: mp.sqrt(accurate(variance, t) / 8) / scale, [a, b], method="gauss-legendre"
            )

    with mp.workdps(DIGITS):
        v = _first(lambda: closed_forms.stabilisers(A, interval), agrees, seconds)
    if v is None:
        return Derived(None, "no verified closed form was found, so values come from quadrature of √(A″/8)")
    exact = attempt(lambda: _is_zero(8 * v.diff(theta) ** 2 - variance), seconds)
    increments = f"its increments between {len(interval.probes())} values of θ agree with quadrature to 12 digits"
    return Derived(v, f"{'8v′² = A″ exactly, and ' if exact else ''}{increments}{_at_samples(variance)}")


def _is_zero(difference: Expr) -> bool:
    return sympy.expand(sympy.numer(sympy.together(difference))) == 0 or sympy.simplify(difference) == 0


def inverse(v: Expr, interval: Range, seconds: float) -> Derived:
    """u = v⁻¹ in closed form, if it undoes v."""

    def agrees(u: Expr) -> bool:
        return all(_close(accurate(u.subs(gamma, v), point), point) for point in interval.probes())

    with mp.workdps(DIGITS):
        u = _first(lambda: closed_forms.inverses(v), agrees, seconds)
    if u is None:
        return Derived(None, "no verified closed form was found")
    return Derived(u, f"u(v(θ)) = θ to 12 digits at {len(interval.probes())} values of θ{_at_samples(v)}")
