import random
from fractions import Fraction

import mpmath
import pytest
import sympy as sp

from rhotheory.errors import InputError
from rhotheory.expressions import SPECIAL, enclose, log_plus, parse_expression, round_down, round_up

FUNCTIONS = "exp log sqrt sin cos tan asin acos atan sinh cosh tanh asinh atanh erf erfc gamma loggamma factorial zeta"


def typed(text):
    return parse_expression(text, functions=SPECIAL, evaluate=False)


@pytest.mark.parametrize("name", FUNCTIONS.split())
def test_mpmath_lies_in_the_enclosure(name):
    found = enclose(typed(f"{name}(x)"), {"x": Fraction(3, 7)}, digits=40)
    with mpmath.workdps(120):
        value = Fraction(str(getattr(mpmath, name)(mpmath.mpf(3) / 7)))
    assert found.lower < value < found.upper
    assert found.upper - found.lower < abs(value) / 10**40


@pytest.mark.parametrize(
    ("text", "value"),
    [("0.1*9", "9/10"), ("sqrt(4/9) + log(1)", "2/3"), ("binomial(5, 2)/factorial(3)", "5/3"), ("log_plus(0.3)", 0)],
)
def test_a_rational_value_is_exact(text, value):
    found = enclose(typed(text))
    assert found.lower == found.upper == Fraction(value)


def test_precision_grows_to_outlast_cancellation():
    found = enclose(typed("exp(x) - 1 - x"), {"x": 1e-40})
    assert Fraction("5e-81") < found.lower <= found.upper < Fraction("5.0000001e-81")


@pytest.mark.parametrize("text", ["x/x", "0*log(x)", "sqrt(x - 1)^2", "asin(x + 2)", "tan(pi/2)", "x^x", "y"])
def test_no_value_is_an_error(text):
    with pytest.raises(InputError):
        enclose(typed(text), {"x": 0})


def test_log_plus_agrees_in_every_form():
    x = sp.Symbol("x")
    for value, expected in ((sp.Rational(1, 2), 0), (sp.Integer(3), mpmath.log(3))):
        assert float(log_plus(value)) == pytest.approx(expected)
        assert sp.lambdify(x, log_plus(x))(float(value)) == pytest.approx(expected)
        assert float(enclose(log_plus(x), {x: value})) == pytest.approx(expected)


def test_rounding_is_outward_and_tight():
    rng = random.Random(0)
    for _ in range(500):
        x = Fraction(rng.randint(-(10**9), 10**9), rng.randint(1, 999)) * Fraction(10) ** rng.randint(-30, 30)
        digits = rng.randint(1, 12)
        low, high = Fraction(round_down(x, digits)), Fraction(round_up(x, digits))
        assert low <= x <= high
        assert high - low <= abs(x) / 10 ** (digits - 1)
    assert [round_up(Fraction(x), 2) for x in ("1066620.8", "149.8", "0.9", "-0.0129")] == [
        "1.1e6",
        "150",
        "0.9",
        "-0.012",
    ]
