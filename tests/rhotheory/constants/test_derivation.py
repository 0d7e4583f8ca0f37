import random
from fractions import Fraction

import mpmath as mp
import pytest

from rhotheory import InputError, derive, deviation_bound
from rhotheory.constants import ROUTES
from rhotheory.constants.search import optimise


def inside(constant, value):
    return float(constant.lower) - 1e-12 * abs(value) <= value <= float(constant.upper) + 1e-12 * abs(value)


@pytest.mark.parametrize(
    ("route", "name", "value", "printed"),
    [
        ("paper", "c1", 149.79898987, "150"),
        ("paper", "c2", 1066620.8169, "1.1e6"),
        ("paper", "c3", 5013.1178396, "5014"),
        ("paper", "chaining", 2.3689681121, "2.37"),
        ("paper", "dimension_factor", 920.28193567, "1000"),
        ("paper", "slack", 18.799191899, "18.79"),
        ("direct", "c0", 9.1047932324, "9.11"),
        ("direct", "c1", 21, "21"),
        ("direct", "c2", 3, "3"),
        ("direct", "slack", 2.25, "2.25"),
    ],
)
def test_default_constants(route, name, value, printed):
    constant = derive(route)[name]
    assert float(constant.upper) == pytest.approx(value, rel=1e-10)
    assert constant.printed == printed


@pytest.mark.parametrize("seed", range(5))
def test_changed_inputs_give_constants_that_satisfy_the_papers_inequalities(seed):
    """The inequalities are typed again here, from the paper, and evaluated by mpmath."""
    rng = random.Random(seed)
    q, a1, vc = round(rng.uniform(0.001, 0.6), 3), round(rng.uniform(0.1, 0.5), 2), round(rng.uniform(9.33, 12), 2)
    a0, a2sq = round(rng.uniform(2.5, 6), 2), round(rng.uniform(3, 6), 2)
    found = derive("paper", q=q, a0=a0, a1=a1, a2_squared=a2sq, vc_factor=vc)
    c = {name: float(value) for name, value in found.printed.items()}
    for V, sigma in (1, 1), (1, 1e-9), (1e6, 1), (7, 0.1):
        a, b = mp.log(2 * mp.e**2 * (V + 1) ** 2) + 2 * V * mp.log(8 * mp.e / q), 4 * V
        A = (1 + q) / (1 - q) * (1 + b / (2 * a)) * mp.sqrt(a + b * mp.log(1 / sigma))
        L = c["c0"] - 2 * mp.log(sigma)
        assert 2 * A * mp.sqrt(2) <= c["K1"] * mp.sqrt(V * L)
        assert c["K2"] * V * L >= 32 * A**2
    y = mp.sqrt(c["dimension_factor"]) * 4 * mp.sqrt(a2sq) / a1
    assert 0.99 < (c["K1"] * y * mp.sqrt(a2sq * vc) + c["K2"] * vc) / (a1 * y**2 / 8) <= 1
    gamma_prime = 4 / a1 * (35 * a2sq / a1 + 74)
    assert inside(found["c1"], 4 * (a0 + 8) / a1 + 2 + 84 / a2sq)
    assert inside(found["c2"], c["dimension_factor"] * gamma_prime / 4.7)
    assert inside(found["slack"], (35 * a2sq / a1 + 74) / 25)
    assert Fraction(found["slack"].printed) <= found["slack"].lower


def test_the_offset_follows_the_inputs():
    found = derive("direct", k=10**6, lam=1.4)
    assert inside(found["c0"], mp.log(16 * mp.e**3 * 1.4 * (10**6 + 1)))
    assert found["c2"].printed == "2.858"


@pytest.mark.parametrize(
    ("route", "settings", "cause"),
    [
        ("paper", {"a1": 0.6}, "mean inequality.*s = .*t = "),
        ("paper", {"a0": 2.374}, "mean inequality.*s = 10+, t = 1"),
        ("paper", {"q": 1.2}, "q = 1.2.*must shrink"),
        ("paper", {"q": 0}, "must be positive"),
        ("paper", {"a1": 0}, "side condition"),
        ("paper", {"a2_squared": 1.99, "a1": 0.1}, "variance inequality"),
        ("paper", {"a2_squared": 2}, "side condition"),
        ("paper", {"vc_factor": 9.32}, "Sauer"),
        ("paper", {"vc_factor": 0.1}, "Sauer"),
        ("paper", {"c1": 149}, "at least 149.79"),
        ("paper", {"c3": 5013}, "at least 5013.11"),
        ("paper", {"chaining": 2.368}, "at least 2.36896"),
        ("paper", {"slack": 18.8}, "at most 18.799"),
        ("paper", {"lam": 1}, "no input 'lam'"),
        ("paper", {"q": "x"}, "cannot use q"),
        ("paper", {"q": float("nan")}, "cannot use q"),
        ("direct", {"lam": 1.35}, r"\(G\).*t = "),
        ("direct", {"lam": -1}, "radius"),
        ("direct", {"k": 6}, "Lipschitz"),
        ("direct", {"k": 20.5}, "whole number"),
        ("direct", {"B": 0.5}, "B ≥ 1"),
        ("other", {}, "paper or direct"),
    ],
)
def test_inputs_that_break_the_proof_are_refused(route, settings, cause):
    with pytest.raises(InputError, match=cause):
        derive(route, **settings)


@pytest.mark.parametrize("route", ROUTES)
def test_json_ends_are_rounded_outward(route):
    found = derive(route)
    for name, shown in found.as_dict().items():
        assert Fraction(shown["lower"]) <= found[name].lower <= found[name].upper <= Fraction(shown["upper"])


@pytest.mark.parametrize(("route", "bias"), [("paper", 0), ("direct", 0), ("direct", 0.02)])
def test_the_search_beats_the_defaults_and_its_inputs_stand_alone(route, bias):
    found = optimise(route, 5000, 7, bias)
    after, before = (deviation_bound(5000, 7, route=one, bias=bias).value for one in (found, route))
    assert after < before
    assert derive(route, **found.shown_inputs).printed == found.printed


def test_the_search_keeps_fixed_inputs():
    assert optimise("direct", 500, 7, fixed={"B": 3}).inputs["B"] == 3
    with pytest.raises(InputError, match="must shrink"):
        optimise("paper", 500, 7, fixed={"q": 2})
    with pytest.raises(InputError, match=r"\(G\)"):
        optimise("direct", 500, 7, fixed={"lam": 1.7})
