"""The constants of (29) and (30): c_K |γ − γ′| ≤ h ≤ κ |γ − γ′|, for θ in a compact interval.

The curve θ ↦ √q_θ has the arc length v. With w = |dv/dγ|, a chord is shorter than its arc, so κ = max w. Chords of
a curve whose curvature is at most k satisfy h² ≥ d² − k²d⁴/12 for an arc of length d, and here
k² = 6 + 2 (log A″)″/A″. That settles (30) near the diagonal, where it is 0/0, and the prover takes the rest.

If the variance is a quadratic in the mean, with the leading coefficient c, then k² = 6 + 4c is constant and
1 − h² = cosh(√(2c) d)^(−1/c). That leaves one variable instead of two.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sympy
from sympy import Expr, Ge, Le, Rational

from rhotheory.errors import InputError
from rhotheory.expressions import round_down, round_up
from rhotheory.families.family import Ends, Family
from rhotheory.families.reading import read_range
from rhotheory.families.variables import Range, accurate, theta, theta2
from rhotheory.verdict import Verdict

PARAMETRISATIONS = ("stabilised", "natural", "mean")
_DIGITS = 4


@dataclass(frozen=True)
class Comparison:
    """κ, rounded up, and c_K, rounded down, as decimal strings. What is not certified comes from a search."""

    parametrisation: str
    theta: tuple[str, str]
    K: tuple[float, float]
    """The same interval, in γ."""
    kappa: str
    c_K: str
    kappa_certified: bool
    c_K_certified: bool


def compare(family: Family, on: Ends, parametrisation: str = "stabilised") -> Comparison:
    """κ and c_K for θ in the interval ``on``, with γ = v(θ) ("stabilised"), θ ("natural") or A′(θ) ("mean")."""
    import numpy as np

    if parametrisation not in PARAMETRISATIONS:
        raise InputError(f"the parametrisation is one of {', '.join(PARAMETRISATIONS)}, not {parametrisation!r}")
    floats, ends = family.floats, read_range("interval", on, {})
    a, b = float(ends.lower), float(ends.upper)
    if not floats.interval[0] < a < b < floats.interval[1]:
        raise InputError(f"the interval {ends} must be bounded and lie strictly inside {family.interval}")
    # w² = (A″)^power / 8, or 1.
    choices: dict[str, tuple[Callable[[Any], Any], Expr | None, int]] = {
        "stabilised": (floats.v, family.stabiliser, 0),
        "natural": (np.asarray, theta, 1),
        "mean": (floats.dA, family.mean, -1),
    }
    gamma, formula, power = choices[parametrisation]

    def w(t: Any) -> Any:
        return np.sqrt(floats.d2A(t) ** power / 8) if power else np.ones_like(t)

    def ratio(s: Any, t: Any) -> Any:
        values = np.sqrt(floats.hellinger(s, t)) / np.abs(gamma(s) - gamma(t))
        return np.where(np.abs(s - t) > 1e-4 * (b - a), values, np.inf)

    with np.errstate(all="ignore"):
        least, largest = _least(w, a, b, 1), -_least(lambda t: -w(t), a, b, 1)
        best = min(least, _least(ratio, a, b, 2))
    if not 1e-150 < best <= largest < 1e150:
        raise InputError(f"the constants on {ends} are beyond the range of floats: choose a shorter interval")
    kappa = round_up(Fraction(largest * (1 + 1e-9)), _DIGITS) if power else "1"
    c_K = round_down(Fraction(best * (1 - 1e-5)), _DIGITS)

    certificate = _Certificate(family, ends)
    w2 = family.variance**power / 8 if power and family.variance is not None else sympy.S.One
    kappa_certified = not power or (formula is not None and certificate.holds(Le, w2, Rational(kappa) ** 2))
    floor = Rational(round_down(Fraction(least * (1 - 1e-7)), 8)) ** 2 if power else sympy.S.One
    c_K_certified = (
        kappa_certified
        and formula is not None
        and family.variance is not None
        and certificate.holds(Ge, w2, floor)
        and certificate.chords(formula, Rational(c_K) ** 2, floor, Rational(kappa) ** 2)
    )
    K = (float(gamma(a)), float(gamma(b)))
    return Comparison(
        parametrisation, (str(ends.lower), str(ends.upper)), K, kappa, c_K, kappa_certified, c_K_certified
    )


def _least(function: Callable[..., Any], a: float, b: float, dimension: int) -> float:
    """The least value on a grid over [a, b] or its square, and on finer grids around the best point."""
    import numpy as np

    boxes, least = [(a, b)] * dimension, np.inf
    for points in (65, 9, 9, 9, 9, 9):
        axes = [np.linspace(*box, points) for box in boxes]
        values = function(*np.meshgrid(*axes, indexing="ij", sparse=True))
        best = tuple(map(int, np.unravel_index(np.argmin(values), values.shape)))
        least = np.minimum(least, values[best])
        boxes = [(axis[max(i - 1, 0)], axis[min(i + 1, points - 1)]) for axis, i in zip(axes, best, strict=True)]
    return float(least)


def quadratic_affinity(c: Expr, d: Expr) -> Expr:
    """1 − h² at the distance d in v, when the variance is c·mean² plus terms of lower degree."""
    return sympy.cosh(sympy.sqrt(2 * c) * d) ** (-1 / c) if c else sympy.exp(-(d**2))


@dataclass(frozen=True)
class _Certificate:
    family: Family
    ends: Range

    def _proved(self, statement: sympy.Rel, over: dict[Any, Any], *assume: sympy.Rel) -> bool:
        from rhotheory.prover import prove

        try:
            return prove(statement, over=over, assume=assume, timeout=4 * self.family.timeout).verdict is Verdict.PROVED
        except InputError:  # The prover lacks a function of the formula, or meets a removable 0/0.
            return False

    def holds(self, relation: Any, left: Expr, right: Expr, *assume: sympy.Rel) -> bool:
        over = dict.fromkeys((theta, theta2) if assume else (theta,), (self.ends.lower, self.ends.upper))
        return self._proved(relation(left, right, evaluate=False), over, *assume)

    def chords(self, gamma: Expr, c2: Rational, floor: Rational, kappa2: Rational) -> bool:
        """Whether h² ≥ c2 (γ − γ′)² is proved, given that floor ≤ w² ≤ kappa2."""
        variance = self.family.variance
        curvature = sympy.factor(6 + 2 * sympy.log(variance).diff(theta, 2) / variance)
        curvature = sympy.trigsimp(curvature) if curvature.has(sympy.cos, sympy.tan, sympy.tanh) else curvature
        if curvature.is_Rational and gamma == self.family.stabiliser:
            d = sympy.Symbol("d", real=True)
            length = gamma.subs(theta, self.ends.upper) - gamma.subs(theta, self.ends.lower)
            h2 = 1 - quadratic_affinity((curvature - 6) / 4, d)
            return self._proved(Ge(h2, c2 * d**2, evaluate=False), {d: (0, length)})
        points = [*self.ends.ends(), *(self.ends.point(u / 4) for u in range(-12, 13))]
        values = [float(accurate(curvature, point)) for point in points]
        if not all(value < 1e100 for value in values):
            return False
        k2 = Rational(round_up(Fraction(1.1 * max(values)), 2))
        # Up to this gap in γ, h² ≥ floor · gap² (1 − k2 · kappa2 · gap²/12) is enough.
        reach2 = 12 * (1 - c2 / floor) / (k2 * kappa2)
        reach = Rational(round_down(Fraction(0.99 * float(reach2) ** 0.5), 3))
        gap = gamma.subs(theta, theta2) - gamma
        return self.holds(Le, curvature, k2) and self.holds(
            Ge, self.family.hellinger, c2 * gap**2, Ge(gap, reach, evaluate=False)
        )
