"""The trusted algebra, each part against mpmath or a known value."""

import random

import mpmath
import pytest
import sympy as sp
from flint import arb, ctx

from rhotheory.expressions import parse_expression
from rhotheory.prover.algebra.factors import factorise, reduced
from rhotheory.prover.algebra.intervals import INFINITY, Interval
from rhotheory.prover.algebra.limits import limit
from rhotheory.prover.algebra.terms import ONE, ZERO, Atom
from rhotheory.prover.algebra.values import PRECISION, Point, enclosure, to_sympy
from rhotheory.prover.budget import deadline
from rhotheory.prover.rules.regions import Judge, Region
from rhotheory.prover.rules.translation import Translation
from rhotheory.prover.search.strategy import Strategy

X, Y = Atom.variable("x"), Atom.variable("y")
FORMS = [
    "(A + B)",
    "(A - 2*B)",
    "A*B",
    "A/(1 + B^2)",
    "exp(A/2)",
    "log(2 + A^2)",
    "(x + A^2)^(-2/3)",
    "x^A",
    "sin(2*A)*cos(A)",
    "atan(A)",
    "erf(A)",
    "tanh(A)",
]


@pytest.fixture(autouse=True)
def arb_and_budget():
    with ctx.workprec(PRECISION), deadline(600):
        yield


def region():
    return Region(Judge(Strategy()), {X: (ZERO, None), Y: (ZERO, ONE)})


def term_of(text):
    return Translation(region())(parse_expression(text, evaluate=False))


def random_text(rng, depth):
    if not depth:
        return rng.choice(["x", "y", "x", "y", "3", "pi", "sqrt(2)"])
    return f"({rng.choice(FORMS).replace('A', random_text(rng, depth - 1)).replace('B', random_text(rng, depth - 1))})"


@pytest.mark.parametrize("seed", range(40))
def test_rewriting_differentiating_and_enclosing_keep_the_value(seed):
    rng = random.Random(seed)
    text, x, y = random_text(rng, 2), rng.uniform(0.1, 3), rng.uniform(0.1, 0.9)
    term, point = term_of(text), Point({X: arb(x), Y: arb(y)})
    f = sp.lambdify(sp.symbols("x y"), parse_expression(text), "mpmath")
    with mpmath.workdps(40):
        x, y = mpmath.mpf(x), mpmath.mpf(y)
        value, slope = float(f(x, y)), float(mpmath.diff(lambda t: f(t, y), x))
    for form in (term, factorise(term).product(), reduced(term)):
        assert float(point(form)) == pytest.approx(value, rel=1e-12)
    assert float(point(term.derivative(X))) == pytest.approx(slope, rel=1e-10, abs=1e-25)
    for high in (arb(float(x)) + 0.01, INFINITY):
        bounds = enclosure(term, Point({X: Interval(arb(float(x)) - 0.01, high), Y: Interval(arb(0), arb(1))}))
        assert bounds.low <= point(term) <= bounds.high


@pytest.mark.parametrize(
    ("text", "side", "expected"),
    [
        ("(1 + y/x)^x", 1, "exp(y)"),
        ("x*(e - (1 + 1/x)^x)", 1, "e/2"),
        ("x^3*(sqrt(x^2 + 1) - x - 1/(2*x))", 1, "-1/8"),
        ("x^3*(atan(x) - pi/2 + 1/x)", 1, "1/3"),
        ("x^4*(sqrt(pi)*x*exp(x^2)*erfc(x) - 1 + 1/(2*x^2))", 1, "3/4"),
        ("log(1 + exp(x)) - x + sin(x)/x + log(1 + x)^9/x^y", 1, "0"),
        ("7*(x^y - x)", 1, "-1"),
        ("(sin(x) - x + x^3/6)/x^5", -1, "1/120"),
        ("(x^x - 1 - x*log(x))/x + exp(-1/x)/x^9", -1, "0"),
        ("((1 + x)^y - 1)/x", -1, "y"),
        ("7*(log(x) + x^-y)", -1, "1"),
    ],
)
def test_limits(text, side, expected):
    """At infinity (side 1) or at 0. An infinite limit is reported by its sign."""
    found = limit(term_of(text), X, None if side > 0 else ZERO, side, region().without(X))
    assert sp.simplify(to_sympy(found) - parse_expression(expected)) == 0
