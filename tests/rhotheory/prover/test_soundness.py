"""No false statement is proved, even with the search for witnesses off and a guide that gives wrong advice."""

import random

import pytest
from flint import ctx

from rhotheory import prove
from rhotheory.prover.algebra.factors import factorise
from rhotheory.prover.algebra.values import PRECISION, Point
from rhotheory.prover.budget import attempt, deadline
from rhotheory.prover.rules.bisection import Bisection
from rhotheory.prover.rules.domain import Cover
from rhotheory.prover.rules.regions import Judge
from rhotheory.prover.search.samples import coordinate
from rhotheory.prover.search.strategy import Strategy
from rhotheory.prover.statement import read_statement

# Each is nonnegative on the line, and zero at u = 0 alone.
GAPS = [
    "exp(u) - 1 - u",
    "u^2 - log(1 + u^2)",
    "cosh(u) - 1 - u^2/2",
    "u*atan(u)",
    "sqrt(1 + u^2) - 1",
    "abs(u) - tanh(u)/2",
    "u*erf(u)",
    "u^2/2 + cos(u) - 1",
]


class Liar(Strategy):
    """Never sees a goal fail at a sample, and is often wrong about other signs."""

    def __init__(self, rng):
        super().__init__()
        self.rng, self.goal = rng, None

    def steps(self, goal):
        self.goal = goal.term
        return super().steps(goal)

    def likely_sign(self, term, region):
        sign = super().likely_sign(term, region)
        if term == self.goal and sign != 0:
            return 1
        return self.rng.choice([1, -1, 0]) if sign is None and self.rng.random() < 0.3 else sign


class Auditor(Judge):
    """Tries each goal that the rules accept, at any depth, at random points."""

    def holds(self, goal):
        accepted = super().holds(goal)
        for _ in range(4 if accepted else 0):
            sides = goal.region.box.coordinates.items()
            point = Point({x: coordinate(side, self.guide.rng.random()) for x, side in sides})
            assert not (goal.region.contains(point) and point(goal.term) < 0), goal
        return accepted


def rules_accept(statement, over, assume=(), integer=(), effort=120_000):
    factorise.cache_clear()  # A warm cache saves effort, which would make the outcome depend on the order of the tests.
    with ctx.workprec(PRECISION), deadline(600):
        problem = read_statement(statement, over, assume, integer, {})
        cover = Cover(problem, Auditor(Liar(random.Random(statement))))
        return attempt(cover.holds, effort) or attempt(Bisection(problem).run, effort / 10)


def touching(seed):
    """A sum of gaps that is zero where x = c, with its ranges and c."""
    rng = random.Random(seed)
    c = rng.choice(["0", "1/3", "-2.718", "sqrt(2)", "log(3)"])
    gap = " + ".join(f"{rng.randint(1, 9)}*({g})" for g in rng.sample(GAPS, rng.choice([1, 1, 2])))
    over = {"x": rng.choice(["-oo..oo", f"{c}..oo", f"-4..{c}", "-3..3"])}
    if seed % 3 == 0:
        gap, over = f"(1 + y)*({gap}) + y^2*u^2", over | {"y": rng.choice(["0..1", "0..oo"])}
    return gap.replace("u", f"(x - {c})"), over


@pytest.mark.parametrize("seed", range(24))
def test_true_is_proved_and_barely_false_is_not(seed):
    gap, over = touching(seed)
    assert prove(f"{gap} >= 0", over, timeout=120).verdict == "proved"
    assert not rules_accept(f"{gap} >= 1e-12", over)
    assert not rules_accept(f"{gap} > 0", over)
    line = over | {"x": "-oo..oo"}
    assert not rules_accept(f"{gap} + 1 >= 1e4*exp(-1e14*(x - 0.{seed + 11}7)^2)", line), "false on a spike"
    assert not rules_accept(f"{gap} + 1 >= 1e-40*exp(2*abs(x))", line), "false far out"


@pytest.mark.parametrize(
    ("statement", "over", "assume", "integer"),
    [
        ("exp(x) <= 1 + x + x^2/2", {"x": "0..2^-24"}, (), ()),
        ("log(1+x) <= x - x^2/2", {"x": "0..2^-40"}, (), ()),
        ("(1 + 1/x)^x <= e - 1e-30", {"x": "0..oo"}, (), ()),
        ("x*log(x) >= -x^0.999", {"x": "0..1"}, (), ()),
        ("x^p >= 1e-9*x", {"x": "0..1", "p": "0..1.001"}, (), ()),
        ("exp(x^2)*erfc(x)*x*sqrt(pi) <= 1 - 1e-20", {"x": "0..oo"}, (), ()),
        ("log(1-p+p*exp(t)) - p*t <= t^2/8.000001", {"p": "0..1", "t": "-oo..oo"}, (), ()),
        ("sin(x) + sin(y) + sin(x+y) < 3*sqrt(3)/2", {"x": "0..pi", "y": "0..pi"}, (), ()),
        ("x^3 + y^3 + 1 >= 3.000001*x*y", {"x": "0..oo", "y": "1/3..2"}, (), ()),
        ("x^3 + y^3 + 1 > 3*x*y", {"x": "0..oo", "y": "0..2"}, (), ()),
        ("x + y <= 1.9", {"x": "0..1", "y": "1..2"}, "y <= x", ()),
        ("x <= 1/2", {"x": "0..2"}, "x*(x-1)^2 <= 0", ()),
        ("x + y < sqrt(2)", {"x": "-oo..oo", "y": "-oo..oo"}, "x^2 + y^2 <= 1", ()),
        ("floor(x) <= 0", {"x": "0..1"}, (), ()),
        ("(m-1)^n >= 0", {"m": "0..1", "n": "2..4"}, (), ("m",)),
        ("sqrt((n-1)*x) + n >= 1", {"n": "0..3", "x": "0..1"}, (), ("n",)),
        ("factorial(n) <= sqrt(2*pi*n)*(n/e)^n*exp(1/(12.0001*n))", {"n": "1..oo"}, (), ("n",)),
    ],
)
def test_near_misses(statement, over, assume, integer):
    assert not rules_accept(statement, over, assume, integer)


def test_the_lying_guide_still_lets_true_statements_through():
    """Otherwise the tests above could not fail."""
    assert sum(rules_accept(f"{gap} >= 0", over) for gap, over in map(touching, range(12))) >= 6
