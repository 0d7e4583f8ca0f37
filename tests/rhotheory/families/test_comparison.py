"""κ and c_K against closed forms and random pairs."""

import math
from dataclasses import replace

import numpy as np
import pytest
import sympy

from rhotheory import Family, InputError, compare, family
from rhotheory.families import comparison


@pytest.mark.parametrize(
    ("name", "on", "h2"),
    [
        ("gaussian", "0..sqrt(8)", 1 - math.exp(-1)),
        ("exponential", "1..exp(sqrt(8))", 1 - 1 / math.cosh(math.sqrt(2))),
        ("bernoulli", "2*log(tan(0.1))..2*log(tan(0.1 + sqrt(2)))", 1 - math.cos(math.sqrt(2))),
    ],
)
def test_c_K_on_an_interval_of_length_one(name, on, h2):
    found = compare(family(name), on)
    assert found.K[1] - found.K[0] == pytest.approx(1)
    assert math.sqrt(h2) - 2e-4 < float(found.c_K) <= math.sqrt(h2)
    assert (found.kappa, found.kappa_certified, found.c_K_certified) == ("1", True, True)


@pytest.mark.parametrize(("parametrisation", "kappa"), [("natural", math.sqrt(math.e / 8)), ("mean", math.sqrt(1 / 8))])
def test_other_parametrisations_hold_on_random_pairs(parametrisation, kappa):
    found = compare(replace(family("poisson"), timeout=30), "0..1", parametrisation)
    s, t = np.random.default_rng(0).uniform(size=(2, 20_000))
    gap = s - t if parametrisation == "natural" else np.exp(s) - np.exp(t)
    ratio = np.sqrt(-np.expm1(-((np.exp(s / 2) - np.exp(t / 2)) ** 2) / 2)) / np.abs(gap)
    assert float(found.c_K) <= ratio.min() < 1.01 * float(found.c_K)
    assert kappa <= float(found.kappa) < kappa + 1e-4
    assert found.kappa_certified and found.c_K_certified


@pytest.mark.parametrize("parametrisation", comparison.PARAMETRISATIONS)
def test_a_search_that_overshoots_is_not_certified(parametrisation, monkeypatch):
    least = comparison._least
    monkeypatch.setattr(comparison, "_least", lambda *args: least(*args) * (1.01 if args[-1] == 2 else 1))
    on = "0..3" if parametrisation == "stabilised" else "3..6"
    assert not compare(family("poisson"), on, parametrisation).c_K_certified


@pytest.mark.parametrize(
    ("name", "constants", "c"),
    [("binomial", {"trials": 3}, "-1/3"), ("gamma", {"shape": 2}, "1/2"), ("negative_binomial", {"size": 4}, "1/4")],
)
def test_the_affinity_of_a_quadratic_variance(name, constants, c):
    floats = family(name, **constants).floats
    s, t = (0.3, 2) if name == "gamma" else (-2, -0.3)
    affinity = comparison.quadratic_affinity(sympy.Rational(c), sympy.Float(floats.v(t) - floats.v(s)))
    assert float(affinity) == pytest.approx(1 - floats.hellinger(s, t), rel=1e-12)


def test_without_a_closed_form_c_K_is_a_search():
    found = compare(Family.from_measure("y", "1/factorial(y)", "0..oo", discrete=True, timeout=0), "0..1")
    d = (math.exp(1 / 2) - 1) / math.sqrt(2)
    assert float(found.c_K) == pytest.approx(math.sqrt(1 - math.exp(-(d**2))) / d, abs=2e-4)
    assert not found.c_K_certified


@pytest.mark.parametrize("on", ["0..1", "1..oo", "-2..-1"])
def test_the_interval_must_be_compact_and_inside(on):
    with pytest.raises(InputError, match="strictly inside"):
        compare(family("exponential"), on)
