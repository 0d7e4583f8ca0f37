import random

import pytest
import sympy as sp

from rhotheory.errors import InputError
from rhotheory.expressions import SPECIAL, log_plus, parse_chain, parse_expression, parse_range, parse_relation

x, y, lam, gamma, beta, S, N, E = sp.symbols("x y lambda gamma beta S N E")
WORDS = "x y 0 1 2 9 0.5 1e300 e pi oo lambda if for not None _0 é"
SIGNS = "+ - * / ^ ** ( ) , < <= == = . : [ ] ; # ' @ % // ! .."
CALLS = "exp log sqrt max min abs tan asin atanh erf log_plus eval"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.1 + 1e-3 + .5", sp.Rational(601, 1000)),
        ("-x^2", -(x**2)),
        ("2^3^2", 512),
        ("x**-2 * 2^-x", 2**-x / x**2),
        ("1 - x - y", 1 - x - y),
        ("1/2/x*y", y / (2 * x)),
        ("e^x + pi", sp.exp(x) + sp.pi),
        ("lambda*gamma + beta/S - N^E", lam * gamma + beta / S - N**E),
        ("Max(x, 1) + ln(y) + log(8, 2)", sp.Max(x, 1) + sp.log(y) + sp.log(8) / sp.log(2)),
        ("log_plus(x) − x²", log_plus(x) - x**2),
        ("+".join(["x"] * 900), 900 * x),
    ],
    ids=lambda value: str(value)[:30],
)
def test_reads_as_a_mathematician_would(text, expected):
    assert parse_expression(text) == expected


def test_a_caller_can_add_names_and_functions():
    assert parse_expression("gamma(gamma) * e", {"e": y}, functions=SPECIAL) == sp.gamma(sp.Symbol("gamma")) * y
    with pytest.raises(InputError, match="factorial is not a function"):
        parse_expression("factorial(y)")


def test_a_relation_keeps_its_singularities():
    relation = parse_relation("x/x + 0*log(x) >= sqrt(x)^2")
    assert relation.has(sp.log(x))
    assert sp.Pow(x, -1) in relation.atoms(sp.Pow)
    assert sp.sqrt(x) in relation.atoms(sp.Pow)
    assert [link.rel_op for link in parse_chain("0 < x ≤ 1 = y")] == ["<", "<=", "=="]


def test_ranges():
    assert parse_range("-oo..pi/2") == (-sp.oo, sp.pi / 2)
    assert parse_range("0.5 .. inf") == (sp.Rational(1, 2), sp.oo)
    with pytest.raises(InputError, match=r"LOW\.\.HIGH"):
        parse_range("0...5")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("2x", "operator is missing"),
        ("(x", "parentheses"),
        ("x(1 + x)", "x is not a function"),
        ("exp(1, 2)", "2 arguments"),
        ("x < 1", "comparison"),
        ("x.real", "not allowed"),
        ("__import__('os')", "not allowed"),
        ("1/0", "undefined"),
        ("sqrt(-1)", "undefined"),
        ("9^9^9", "too large"),
        ("(2*x)^(10^9)", "too large"),
        ("exp(10^9*x + 10^9*log(2))", "too large"),
        ("exp(exp(exp(exp(9))))", "too large"),
        ("factorial(10^8)", "too large"),
        ("1e999999999", "digits"),
        ("exp(" * 60 + "x" + ")" * 60, "nested"),
        ("-" * 5000 + "x", "nested"),
        ("x+" * 6000 + "x", "longer"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_expression(text, functions=SPECIAL)


def test_fuzz_raises_only_its_own_error_and_runs_nothing(tmp_path):
    marker = tmp_path / "ran"
    words = [*WORDS.split(), f"open('{marker}','w')", "\0", "\n"]
    signs = SIGNS.split()
    calls = [*SPECIAL, *CALLS.split()]
    rng = random.Random(0)

    def well_formed(depth):
        if not depth:
            return rng.choice(words[:10])
        a, b = well_formed(depth - 1), well_formed(rng.randrange(depth))
        return rng.choice(
            [f"({a}{rng.choice('+-*/^')}{b})", f"{rng.choice(calls)}({a})", f"{rng.choice(calls)}({a},-{b})"]
        )

    accepted = 0
    for i in range(2000):
        text = (
            well_formed(rng.randrange(4)) if i % 2 else "".join(rng.choices(words + signs + calls, k=rng.randrange(9)))
        )
        try:
            result = parse_expression(text, functions=SPECIAL, evaluate=i % 4 < 2)
        except InputError:
            continue
        assert isinstance(result, sp.Expr), text
        accepted += 1
    assert 300 < accepted < 1500
    assert not marker.exists()
