"""A Bernoulli model small enough to enumerate exactly, to back the probabilistic steps.

Every law has rational root masses, so that ψ, T, υ and h² are fractions. The rows differ in law, and the truth is
outside the model.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

import sympy

from rhotheory.constants import DIRECT, direct

Law = tuple[Fraction, Fraction]  # the roots of the masses of 0 and 1
Theta = tuple[Law, ...]  # a law for each row
Outcome = tuple[int, ...]

A, b, lam, knee = (Fraction(x.subs(DIRECT.published)) for x in (direct.A, direct.b, direct.lam, direct.KNEE))


def law(zero: int, one: int, hypotenuse: int) -> Law:
    return Fraction(zero, hypotenuse), Fraction(one, hypotenuse)


RARE, LOW, HIGH, SURE = law(40, 9, 41), law(4, 3, 5), law(3, 4, 5), law(9, 40, 41)
TRUTH: Theta = (RARE, LOW, law(20, 21, 29), law(5, 12, 13))
CONSTANTS: list[Theta] = [(one,) * 4 for one in (RARE, LOW, HIGH, SURE)]
STEPS: list[Theta] = [(RARE, RARE, SURE, SURE), (LOW, LOW, HIGH, HIGH), (RARE, LOW, LOW, SURE)]
MODEL = CONSTANTS + STEPS


def outcomes(truth: Theta = TRUTH) -> Iterator[tuple[Outcome, Fraction]]:
    """Each outcome, with its probability."""
    for outcome in product((0, 1), repeat=len(truth)):
        yield outcome, prod((row[y] ** 2 for row, y in zip(truth, outcome, strict=True)), start=Fraction(1))


def psi(p: Law, q: Law, y: int) -> Fraction:
    return (q[y] - p[y]) / (q[y] + p[y])


@cache
def g(t: Fraction) -> Fraction:
    return Fraction((direct.RISING if t <= knee else direct.PLATEAU).subs({**DIRECT.published, "t": t}))


@cache
def h2(theta: Theta) -> Fraction:
    return sum((1 - r[0] * q[0] - r[1] * q[1] for r, q in zip(TRUTH, theta, strict=True)), Fraction(0))


@cache
def T(outcome: Outcome, theta: Theta, challenger: Theta) -> Fraction:
    return sum(map(psi, theta, challenger, outcome), Fraction(0))


@cache
def mean_g(anchor: Theta, theta: Theta) -> Fraction:
    """Σ E g(f_θ(Xᵢ))."""
    rows = zip(TRUTH, anchor, theta, strict=True)
    return sum((r[y] ** 2 * g(psi(p, q, y)) for r, p, q in rows for y in (0, 1)), Fraction(0))


def Phi(outcome: Outcome, anchor: Theta, penalty: Mapping[Theta, Fraction]) -> Fraction:
    """The supremum of Lemma C over the keys of ``penalty``, each lowered by its value."""
    return max(T(outcome, anchor, theta) - mean_g(anchor, theta) - pen for theta, pen in penalty.items())


def Upsilon(outcome: Outcome, theta: Theta, penalty: Mapping[Theta, Fraction]) -> Fraction:
    """Theorem B's criterion, which is υ when there is no penalty."""
    return max(T(outcome, theta, other) - pen for other, pen in penalty.items()) + penalty[theta]


def exponential_moment(values: Iterable[tuple[Fraction, Fraction]]) -> sympy.Expr:
    """Σ weight·exp(λ·value), exactly."""
    weights: Counter[Fraction] = Counter()
    for value, weight in values:
        weights[value] += weight  # type: ignore[assignment]
    return sympy.Add(*(sympy.Rational(w) * sympy.exp(sympy.Rational(lam * x)) for x, w in weights.items()))


NO_PENALTY = dict.fromkeys(MODEL, Fraction(0))
