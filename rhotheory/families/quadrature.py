"""A(θ) and its derivatives in numbers: the check on every closed form, and the stand-in where none is found.

Each piece of the support is mapped onto the line by a coordinate x, in which power tails and singular ends decay
exponentially. The integrand's peak is located first, because it moves and narrows with θ.
"""

from collections.abc import Callable
from functools import cache
from itertools import count
from typing import Any

from mpmath import mp, mpf

from rhotheory.errors import InputError
from rhotheory.families.measure import Measure
from rhotheory.families.variables import DIGITS, Range

REACH = 700
"""The largest |x|: y goes out to e^700, and to within e^-700 of a finite end."""
NEGLIGIBLE = 55
"""A weight e^-55 times the largest no longer counts."""
MAX_TERMS = 20_000

Atom = tuple[Any, Any]
"""A value of S, and its weight."""
Total = Callable[[Callable[[Any], Any]], Any]
"""Maps φ to the integral of φ(S) exp(θS) over a part of the support."""


class NoConvergence(InputError):
    """The quadrature did not reach its accuracy at this θ."""


def _place(a: Any, b: Any, x: Any) -> tuple[Any, Any]:
    """The point y with coordinate x in the interval (a, b), and log |dy/dx|."""
    if mp.isinf(a) or mp.isinf(b):
        return b - mp.exp(x) if mp.isinf(a) else a + mp.exp(x), x
    share = 1 / (1 + mp.exp(-x))
    return a + (b - a) * share, mp.log((b - a) * share**2) - x


def log_integrand(measure: Measure, a: Any, b: Any, theta: Any, x: Any) -> tuple[Any, Any]:
    """S, and the logarithm of the integrand with its Jacobian, at the coordinate x of the interval (a, b)."""
    with mp.extraprec(30 + int(1.5 * abs(x))):
        point, log_jacobian = _place(a, b, x)
        statistic, log_base = measure.at(point)
        return statistic, theta * statistic + log_base + log_jacobian


def exact_ends(piece: Range) -> tuple[Any, Any]:
    """The ends, with enough digits to tell them from every point within reach."""
    with mp.workprec(2 * REACH):
        return piece.ends()


class _Integral:
    """The integral over one interval, in the variable u of x = peak + width * sinh(u)."""

    def __init__(self, measure: Measure, a: Any, b: Any, theta: Any) -> None:
        self.atom = cache(lambda x: log_integrand(measure, a, b, theta, x))
        self.grid = [mpf(x) for x in range(-6, 7)]
        for side in (0, -1):
            self._extend(side)
        self.peak, self.width = self._find_peak()
        self.top = self._height(self.peak)

    def _height(self, x: Any) -> Any:
        return self.atom(x)[1]

    def _extend(self, side: int) -> None:
        while self._height(self.grid[side]) > max(map(self._height, self.grid)) - NEGLIGIBLE:
            if abs(self.grid[side]) >= REACH:
                raise NoConvergence("it decays too slowly")
            self.grid.insert(len(self.grid) if side else 0, max(-REACH, min(REACH, self.grid[side] * 1.5)))

    def _find_peak(self) -> tuple[Any, Any]:
        """Narrow a bracket around the highest point until the integrand is nearly level on it."""
        peak = max(self.grid, key=self._height)
        width = max(mp.one, abs(peak) / 2)
        while min(self._height(peak - width), self._height(peak + width)) < self._height(peak) - 1:
            width /= 2
            if width < mpf(10) ** (8 - DIGITS):
                raise NoConvergence("its peak is too narrow")
            peak = max((peak, peak - width, peak + width), key=self._height)
        return peak, width

    def _limit(self, sign: int) -> Any:
        """The u beyond which the integrand is negligible."""
        counting = [sign * x for x in self.grid if self._height(x) > self.top - NEGLIGIBLE]
        for u in count(mpf(sign), mpf(sign) / 4):
            x = self.peak + self.width * mp.sinh(u)
            if sign * x > max(counting, default=-REACH) and self._height(x) <= self.top - NEGLIGIBLE:
                return u
            if abs(x) > REACH:
                break
        raise NoConvergence("it decays too slowly")

    def __call__(self, phi: Callable[[Any], Any]) -> Any:
        def integrand(u: Any) -> Any:
            statistic, log_weight = self.atom(self.peak + self.width * mp.sinh(u))
            return phi(statistic) * mp.exp(log_weight - self.top) * mp.cosh(u)

        if self.top == -mp.inf:
            return mp.zero
        # mpmath's tolerance is absolute, so the integrand is brought to a size that asks for 16 digits.
        size = 1e4 * max(abs(integrand(mpf(u))) for u in (-1, 0, 1)) or mp.one
        limits = [self._limit(-1), 0, self._limit(1)]
        value, error = mp.quad(lambda u: integrand(u) / size, limits, method="gauss-legendre", error=True)
        if error > 1e-17:
            raise NoConvergence("the quadrature does not settle; is the base smooth inside the support?")
        return value * size * self.width * mp.exp(self.top)


def _term(measure: Measure, theta: Any, point: Any) -> Atom:
    with mp.extraprec(30 + max(0, mp.mag(point))):
        statistic, log_base = measure.at(point)
        return statistic, mp.exp(theta * statistic + log_base)


def _sum_of(terms: list[Atom]) -> Total:
    return lambda phi: mp.fdot((phi(statistic), weight) for statistic, weight in terms)


def _head(measure: Measure, theta: Any, start: Any, step: int, scale: Any, most: Any) -> tuple[list[Atom], Any]:
    """The first terms from one end of a sum, and the point from which an integral stands for the rest.

    By Euler–Maclaurin the rest is that integral plus δ/24 − 17δ³/5760, in central differences of the terms. The
    head grows until the next correction, about δ⁵/2600, is negligible beside the head or ``scale``.
    """
    terms: list[Atom] = []
    while len(terms) < most:
        terms += [_term(measure, theta, start + step * (len(terms) + k)) for k in range(32 + len(terms) // 4)]
        fifth = mp.fdot((1, -5, 10, -10, 5, -1), [weight for _, weight in terms[-6:]])
        if abs(fifth) <= 1e-14 * max(scale, mp.fsum(weight for _, weight in terms)):
            shares = (5760 + 17, 5760 - 291, 291, -17)
            last = [(s, weight * share / 5760) for (s, weight), share in zip(terms[-5:-1], shares, strict=True)]
            return terms[:-5] + last, start + step * (len(terms) - mpf(3.5))
    raise NoConvergence("its terms vary too fast for too long")


def _sum(measure: Measure, a: Any, b: Any, theta: Any) -> list[Total]:
    """The sum over the whole numbers of [a, b]: term by term near its ends and a sharp peak, else by an integral."""
    if b - a <= 1000:
        return [_sum_of([_term(measure, theta, a + k) for k in range(int(b - a) + 1)])]
    rough = _Integral(measure, a + 16, b - 16, theta)
    scale, most = rough.width * mp.exp(rough.top), min(MAX_TERMS, (b - a) / 3)
    terms: list[Atom] = []
    if mp.isfinite(a):
        terms, a = _head(measure, theta, a, 1, scale, most)
    if mp.isfinite(b):
        head, b = _head(measure, theta, b, -1, scale, most)
        terms += head
    rest = _Integral(measure, a, b, theta)
    peak, log_jacobian = _place(a, b, rest.peak)
    if rest.width * mp.exp(log_jacobian) > 3:
        return [_sum_of(terms), rest]
    near = (mp.nint(peak) + k for k in range(-60, 61))
    return [_sum_of(terms + [_term(measure, theta, point) for point in near if a < point < b])]


def _total(measure: Measure, theta: Any) -> Total:
    parts: list[Total] = []
    for a, b in map(exact_ends, measure.pieces()):
        parts += _sum(measure, a, b, theta) if measure.discrete else [_Integral(measure, a, b, theta)]
    return lambda phi: mp.fsum(part(phi) for part in parts)


def cumulants(measure: Measure, theta: Any, order: int = 2) -> list[Any]:
    """A(θ) alone if ``order`` is 0, else A(θ), A′(θ) and A″(θ): the mean and the variance of S."""
    try:
        with mp.workdps(DIGITS):
            total = _total(measure, mpf(theta))
            mass = total(lambda s: 1)
            if not mass:
                raise InputError(f"the base {measure.base} is zero on the support")
            if order == 0:
                return [mp.log(mass)]
            mean = total(lambda s: s) / mass
            return [mp.log(mass), mean, total(lambda s: (s - mean) ** 2) / mass]
    except (NoConvergence, OverflowError) as error:
        cause = str(error) or "it overflows"
        raise NoConvergence(f"the {measure.total} of (2) cannot be computed at θ = {mp.nstr(theta)}: {cause}") from None
