"""The conditions of the paper's (2): a finite integral on the whole interval, and a statistic that is not constant."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import sympy
from mpmath import mp, mpf

from rhotheory.errors import InputError
from rhotheory.families.measure import Measure
from rhotheory.families.quadrature import REACH, cumulants, exact_ends, log_integrand
from rhotheory.families.variables import DIGITS, Range, accurate, theta, y


def _constant(statistic: sympy.Expr) -> InputError:
    return InputError(f"the statistic {statistic} is constant on the support, so θ would change nothing")


def check_statistic(statistic: sympy.Expr) -> None:
    if not statistic.has(y):
        raise _constant(statistic)


def check_measure(measure: Measure, interval: Range) -> None:
    """Raise InputError unless the measure defines a family on the interval. The tests are numerical."""
    check_statistic(measure.statistic)
    with mp.workdps(DIGITS):
        for a, b, side in _tails(measure):
            _check_tail(measure, interval, a, b, side)
        _, mean, variance = cumulants(measure, interval.probes()[3])
    if variance <= (mean * mpf(10) ** (5 - DIGITS)) ** 2:
        raise _constant(measure.statistic)


def _tails(measure: Measure) -> Iterator[tuple[Any, Any, int]]:
    """Each place where the integral may diverge: an interval, and the side of its coordinate x."""
    for a, b in map(exact_ends, measure.pieces()):
        if not measure.discrete:
            yield a, b, -1
        if not measure.discrete or mp.isinf(b - a):
            yield a, b, 1


def _check_tail(measure: Measure, interval: Range, a: Any, b: Any, side: int) -> None:
    """Far out, the log-integrand changes by θ ΔS + Δlog ν over a step, so the sign turns at θ = −Δlog ν / ΔS."""
    try:
        far = [log_integrand(measure, a, b, 0, mpf(side * REACH) / k) for k in (8, 4, 2, 1)]
    except OverflowError:
        return  # The quadrature reports it, if it needs to go that far.
    steps = [(s2 - s1, log2 - log1) for (s1, log1), (s2, log2) in pairwise(far)]
    growth, change = steps[-1]
    end = (a if mp.isinf(a) else b) if side > 0 else (b if mp.isinf(a) else a)
    diverges = f"the {measure.total} of exp(θS) against the base diverges as y → {_shown(end)}"
    if all(abs(s2) > 1.5 * abs(s1) for (s1, _), (s2, _) in pairwise(far)):
        before, edge = (-log_step / step for step, log_step in steps[1:])
        if abs(edge) <= 1.2 * abs(before) + 1e-9:
            doubt = 3 * abs(edge - before) + 1e-14 * (1 + abs(edge))
            lower, upper = interval.ends()
            if upper > edge + doubt if growth > 0 else lower < edge - doubt:
                where = f"θ {'>' if growth > 0 else '<'} {_shown(0 if abs(edge) < doubt else edge)}"
                raise InputError(f"{diverges} for {where}: narrow the interval {interval} of θ")
            return
    if change > -1e-9:
        raise InputError(f"{diverges}, whatever θ")


def _shown(number: Any) -> str:
    return f"{float(number):.6g}".replace("inf", "∞")


def check_log_partition(A: sympy.Expr, interval: Range) -> None:
    """Raise InputError unless A is real and strictly convex at 81 points across the interval."""
    mean, variance = A.diff(theta), A.diff(theta, 2)
    if variance.has(sympy.DiracDelta, sympy.Derivative, sympy.sign):
        raise InputError(f"A = {A} cannot be differentiated twice; a log-partition function is smooth")
    with mp.workdps(DIGITS):
        points = [interval.point(mpf(u) / 7) for u in range(-40, 41)]
        rows = [[accurate(f, point) for f in (A, mean, variance)] for point in points]
    if not any(row[2] for row in rows):
        raise InputError(f"A = {A} is linear in theta, which means that the statistic is constant")
    for point, row, before in zip(points, rows, [rows[0], *rows], strict=False):
        if not all(map(mp.isfinite, row)):
            raise InputError(f"A = {A} is not a real number at θ = {_shown(point)}: narrow the interval {interval}")
        if row[2] <= 0 or row[1] < before[1] - 1e-15 * abs(before[1]):
            raise InputError(
                f"A = {A} is not strictly convex near θ = {_shown(point)}, but a log-partition function is"
            )
