import json
import time

import mpmath
import pytest
import sympy as sp

from rhotheory import InputError, prove
from rhotheory.expressions import SPECIAL, parse_relation

LINE, HALF_LINE, UNIT = "-oo..oo", "0..oo", "0..1"
KL = "p*log(p/q) + (1-p)*log((1-p)/(1-q))"

TRUE = [
    ("exp(x) >= 1 + x", {"x": LINE}),
    ("(1 - 1/e)*x <= 1 - exp(-x) <= x", {"x": UNIT}),
    ("1 - 1/cosh(sqrt(2)*d) <= d^2", {"d": LINE}),
    ("(1+u)*log(1+u) - u >= u^2/(2 + 2*u/3)", {"u": HALF_LINE}),
    ("(log(2*e^2*(V+1)^2) + 2*V*log(8*e/q))/(4*V) <= log(8^(3/4)*e/sqrt(q))", {"V": "1..oo", "q": UNIT}),
    ("4.74*sqrt(9.41) < 14.55", {}),
    ("log(x) <= x/e", {"x": HALF_LINE}),
    ("(x^2 - x - 1)*(exp(x) - exp((1 + sqrt(5))/2)) + (x^2 - x - 1)^2 >= 0", {"x": HALF_LINE}),
    ("sin(x)/x < 1", {"x": HALF_LINE}),
    ("(1 + 1/x)^x < e", {"x": HALF_LINE}),
    ("abs(sin(x)) <= abs(x)", {"x": LINE}),
    ("sqrt(pi/2)*erfc(x/sqrt(2)) >= x/(1+x^2)*exp(-x^2/2)", {"x": HALF_LINE}),
    ("max(x*exp(x), cos(x)) >= 0.8", {"x": "-1/2..oo"}),
    (f"{KL} >= 2*(p-q)^2", {"p": UNIT, "q": UNIT}),
    ("log(1-p+p*exp(t)) - p*t <= t^2/8", {"p": UNIT, "t": LINE}),
    ("x*y <= x^p/p + y^(p/(p-1))*(p-1)/p", {"x": HALF_LINE, "y": HALF_LINE, "p": "1..oo"}),
    ("4*a*b*c*d <= a^4 + b^4 + c^4 + d^4", dict.fromkeys("abcd", HALF_LINE)),
    ("sin(x) + sin(y) + sin(x+y) <= 3*sqrt(3)/2", {"x": "0..pi", "y": "0..pi"}),
    ("V*log(e*n/V) <= n", {"n": "1..oo", "V": "1..n"}),
    ("x^(a/(1+a)) * x^(1/(1+a)) == x", {"x": HALF_LINE, "a": UNIT}),
    ("atan(x) + atan(1/x) == pi/2", {"x": HALF_LINE}),
    ("sqrt(3 + 2*sqrt(2)) == 1 + sqrt(2)", {}),
    ("gamma(x + 1) == x*gamma(x)", {"x": HALF_LINE}),
]

FALSE = [
    ("exp(x) <= 1 + x + x^2/2", {"x": "0..2^-24"}),
    ("log(1+x) <= x - x^2/2", {"x": "0..2^-40"}),
    ("log(x) <= x/e - 1e-12", {"x": HALF_LINE}),
    ("(1+u)*log(1+u) - u >= u^2/(2 + 0.666666*u)", {"u": HALF_LINE}),
    ("1 >= 2*exp(-1e12*((x-0.3137)^2 + (y-0.777)^2))", {"x": UNIT, "y": UNIT}),
    ("log(log(x)) <= 5", {"x": "2..oo"}),
    (f"{KL} >= 2.000000000001*(p-q)^2", {"p": UNIT, "q": UNIT}),
    ("log(1-p+p*exp(t)) - p*t <= t^2/8.000001", {"p": UNIT, "t": LINE}),
    ("sqrt(x^2) == x", {"x": "-1e-9..1"}),
    ("4.74*sqrt(9.41) == 14.55", {}),
]


@pytest.mark.parametrize(("statement", "over"), TRUE)
def test_proves(statement, over):
    assert prove(statement, over, timeout=120).verdict == "proved"


@pytest.mark.parametrize(("statement", "over"), FALSE)
def test_refutes_with_a_witness_that_mpmath_confirms(statement, over):
    proof = prove(statement, over, timeout=120)
    assert proof.verdict == "refuted"
    relation = parse_relation(statement, functions=SPECIAL)
    with mpmath.workdps(200):
        values = [mpmath.mpf(sp.N(value, 200)) for value in proof.witness.values()]
        gap = sp.lambdify(sp.symbols(list(proof.witness)), relation.lhs - relation.rhs, "mpmath")(*values)
    assert gap != 0
    assert relation.rel_op == "==" or (gap > 0) == ("<" in relation.rel_op)


@pytest.mark.parametrize(
    ("statement", "span", "witness"),
    [("exp(x) > 1 + x", LINE, 0), ("log(x) < x/e", HALF_LINE, sp.E), ("(x^2-2)^2 > 0", "0..2", sp.sqrt(2))],
)
def test_a_strict_inequality_fails_where_it_touches(statement, span, witness):
    assert prove(statement, {"x": span}, timeout=120).witness == {"x": witness}


@pytest.mark.parametrize(
    "statement",
    [
        "x/x >= 1",
        "sqrt(x)^2 >= x",
        "exp(log(x)) == x",
        "0*log(x) >= 0",
        "1/abs(x) >= 0",
        "tan(x)^2 >= 0",
        "1/(x^2-2)^2 > 0",
    ],
)
def test_undefined_inside_is_never_proved(statement):
    proof = prove(statement, {"x": "-2..2"}, timeout=120)
    assert proof.verdict == "undecided"
    assert "undefined where" in proof.method


@pytest.mark.parametrize("condition", ["x^2 >= 0", "abs(x) >= 0", "max(x, -x) >= 0", "x >= x", "x^2*(x + 1/2) >= 0"])
def test_a_zero_of_a_condition_is_an_end_only_if_the_condition_fails_beyond_it(condition):
    assert prove("x/x >= 1", {"x": "-1..1"}, assume=condition, timeout=120).verdict == "undecided"
    assert prove("x/x >= 1", {"x": "-1..1"}, assume=[condition, "exp(x) >= 1"], timeout=120).verdict == "proved"


def test_a_pole_that_has_no_closed_form_is_not_passed_over():
    assert prove("1/abs(x - cos(x)) >= 0", {"x": UNIT}, timeout=0.5).verdict == "undecided"


def test_open_ends():
    assert prove("x > 0", {"x": UNIT}).witness == {"x": 0}
    assert prove("x > 0", {"x": sp.Interval.Lopen(0, 1)}).verdict == "proved"
    assert prove("exp(x) > 1 + x", {"x": LINE}, assume="x != 0").verdict == "proved"
    assert prove(sp.Gt(sp.log(1 + sp.Symbol("x", positive=True)), 0, evaluate=False)).verdict == "proved"


def test_conditions():
    square = {"x": HALF_LINE, "y": HALF_LINE}
    assert prove("sqrt(x*y) <= (x-y)/(log(x)-log(y))", square, assume=["y <= x"]).verdict == "proved"
    assert prove("x + y >= 2", square, assume=["x*y == 1"]).verdict == "proved"
    # The conditions leave one point, which has no neighbourhood to be the limit of.
    assert prove("x + y <= 1.9", {"x": UNIT, "y": "1..2"}, assume=["y <= x"]).witness == {"x": 1, "y": 1}


def test_integers():
    assert prove("(n-300)*(n-301) >= 0", {"n": LINE}, integer=["n"]).verdict == "proved"
    assert prove("(n-300)*(n-301) >= 0", {"n": LINE}).verdict == "refuted"
    assert prove("(n-300)*(n-302) >= 0", {"n": LINE}, integer=["n"]).witness == {"n": 301}
    assert prove("factorial(n) >= sqrt(2*pi*n)*(n/e)^n", {"n": "1..oo"}, integer="n", timeout=120).verdict == "proved"
    assert prove("1/(n-k) <= 1", dict.fromkeys("nk", LINE), "k < n", ["n", "k"]).verdict == "proved"
    assert prove("1/(n-7)^2 > 0", {"n": "1..20"}, integer="n").verdict == "undecided"


def test_definitions_keep_their_singularities():
    assert prove("b <= 1", {"x": UNIT}, let={"a": "1 - x", "b": "a^2"}).verdict == "proved"
    assert prove("a >= 1", {"x": "-1..1"}, let={"a": "x/x"}).verdict == "undecided"


def test_the_timeout_holds_and_the_region_left_holds_the_touching_point():
    start = time.process_time()
    proof = prove("(x - cos(x))^2 + (x - cos(x))^4*exp(x) > 0", {"x": "-5..5"}, timeout=1)
    assert time.process_time() - start < 2
    low, high = map(float, proof.region["x"].split(".."))
    assert proof.verdict == "undecided"
    assert low < 0.7390851 < high


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"statement": "x >= y", "over": {"x": UNIT}}, "no range is given for y"),
        ({"statement": "x + 1", "over": {"x": UNIT}}, "compares nothing"),
        ({"statement": "x >= 0", "over": {"x": "1..0"}}, "reversed"),
        ({"statement": "x >= 0", "over": {"x": "0.2..0.8"}, "integer": "x"}, "no integer"),
        ({"statement": "x >= 5", "over": {"x": UNIT}, "assume": "x > 2"}, "nothing to prove"),
        ({"statement": "1 > 0", "timeout": 0}, "timeout"),
        ({"statement": sp.Integer(1) > 0}, "already evaluated"),
    ],
)
def test_bad_input(arguments, cause):
    with pytest.raises(InputError, match=cause):
        prove(**arguments)


@pytest.mark.parametrize(
    ("statement", "code", "verdict"),
    [("-x <= 0", 0, "proved"), ("x > 0", 1, "refuted"), ("1/(2*x-1)^2 > 0", 3, "undecided")],
)
def test_command(command, statement, code, verdict):
    done = command("rhotheory", "prove", statement, "--over", "x=0..1", "--json")
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (code, verdict)


def test_command_names_the_cause_of_bad_input(command):
    done = command("rhotheory", "prove", "x > 0", "--over", "0..1")
    assert done.returncode == 2
    assert "--over takes a name" in done.stderr
