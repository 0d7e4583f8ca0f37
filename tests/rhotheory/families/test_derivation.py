"""Derived formulas against textbook ones, scipy's distributions and direct integration."""

import math
import pickle
import threading
from functools import cache

import numpy as np
import pytest
import sympy
from scipy import integrate, special, stats

from rhotheory import Family, InputError, family
from rhotheory.families import closed_forms, gamma, theta, theta2
from rhotheory.families.deadline import attempt

# statistic, base, support, θ, discrete; a point; A there; whether v has a closed form
TEXTBOOK = {
    "geometric": (("y", "1", "0..oo", "-oo..0", True), -0.7, lambda t: -math.log(1 - math.exp(t)), True),
    "inverse Gaussian": (
        ("y", "exp(-1/(2*y))/sqrt(2*pi*y^3)", "0..oo", "-oo..0", False),
        -0.7,
        lambda t: -math.sqrt(-2 * t),
        True,
    ),
    "Pareto": (("log(y)", "1", "1..oo", "-oo..-1", False), -2.5, lambda t: -math.log(-1 - t), True),
    "Rayleigh": (("y^2", "y", "0..oo", "-oo..0", False), -0.7, lambda t: -math.log(-2 * t), True),
    "Weibull": (("-y^3", "3*y^2", "0..oo", "0..oo", False), 0.7, lambda t: -math.log(t), True),
    "Laplace scale": (("abs(y)", "1", "-oo..oo", "-oo..0", False), -0.7, lambda t: math.log(-2 / t), True),
    "logarithmic": (("y", "1/y", "1..oo", "-oo..0", True), -0.7, lambda t: math.log(-math.log(1 - math.exp(t))), False),
    "zero-truncated Poisson": (
        ("y", "1/factorial(y)", "1..oo", "-oo..oo", True),
        -0.7,
        lambda t: math.log(math.expm1(math.exp(t))),
        False,
    ),
    "continuous Bernoulli": (("y", "1", "0..1", "-oo..oo", False), -0.7, lambda t: math.log(math.expm1(t) / t), False),
    "von Mises": (
        ("cos(y)", "1", "-pi..pi", "-oo..oo", False),
        -0.7,
        lambda t: math.log(2 * math.pi * special.i0(t)),
        False,
    ),
    "hyperbolic secant": (
        ("y", "1/(2*cosh(pi*y/2))", "-oo..oo", "-pi/2..pi/2", False),
        -0.7,
        lambda t: -math.log(math.cos(t)),
        True,
    ),
}
BUILT_IN = [
    ("gaussian", {"sigma": 2}, -0.7, lambda t: stats.norm(t, 2), 1 / 4),
    ("bernoulli", {}, -0.7, lambda t: stats.bernoulli(special.expit(t)), 1),
    ("poisson", {}, 0.7, lambda t: stats.poisson(math.exp(t)), 1),
    ("exponential", {}, 0.7, lambda t: stats.expon(scale=1 / t), -1),
    ("binomial", {"trials": 12}, 0.7, lambda t: stats.binom(12, special.expit(t)), 1),
    ("gamma", {"shape": 2.5}, 0.7, lambda t: stats.gamma(2.5, scale=1 / t), -1),
    ("negative_binomial", {"size": 2.5}, -0.7, lambda t: stats.nbinom(2.5, 1 - math.exp(t)), 1),
]


@cache
def own(name, **options):
    *definition, discrete = TEXTBOOK[name][0]
    return Family.from_measure(*definition, discrete=discrete, **options)


def at(formula, t):
    return float(formula.subs(theta, t))


@pytest.mark.parametrize("name", TEXTBOOK)
def test_a_textbook_family_is_derived_from_its_measure(name):
    f, (_, t, A, closed) = own(name), TEXTBOOK[name]
    assert at(f.log_partition, t) == pytest.approx(A(t), rel=1e-12)
    assert (f.stabiliser is not None) == closed
    variance = (A(t + 1e-4) - 2 * A(t) + A(t - 1e-4)) / 1e-8
    slope = (f.floats.v(t + 1e-4) - f.floats.v(t - 1e-4)) / 2e-4
    assert slope == pytest.approx(math.sqrt(variance / 8), rel=1e-5)
    assert ("exactly" if closed else "come from quadrature") in f.verified["stabiliser"]


@pytest.mark.parametrize("name", ["geometric", "Pareto", "zero-truncated Poisson", "continuous Bernoulli"])
def test_without_time_the_quadrature_serves_and_says_so(name):
    f, (_, t, A, _) = own(name, timeout=0), TEXTBOOK[name]
    assert f.log_partition is f.hellinger is f.stabiliser is None
    assert "no verified closed form" in f.verified["log_partition"]
    assert f.floats.A(t) == pytest.approx(A(t), rel=1e-12)
    assert f.floats.dA(t) == pytest.approx(at(own(name).mean, t), rel=1e-12)
    assert f.floats.d2A(t) == pytest.approx(at(own(name).variance, t), rel=1e-12)


@pytest.mark.parametrize(("name", "constants", "t", "law", "S"), BUILT_IN)
def test_a_built_in_family_agrees_with_scipy(name, constants, t, law, S):
    f, p, q = family(name, **constants), law(t), law(t / 2)
    assert at(f.mean, t) == pytest.approx(S * p.mean())
    assert at(f.variance, t) == pytest.approx(S**2 * p.var())
    if f.discrete:
        affinity = np.sqrt(p.pmf(range(400)) * q.pmf(range(400))).sum()
    else:
        affinity = integrate.quad(lambda y: math.sqrt(p.pdf(y) * q.pdf(y)), *p.support())[0]
    assert at(f.hellinger.subs(theta2, t / 2), t) == pytest.approx(1 - affinity, rel=1e-6)
    assert f.floats.hellinger(t, t / 2) == pytest.approx(1 - affinity, rel=1e-6)
    assert at(f.stabiliser_inverse.subs(gamma, f.stabiliser), t) == pytest.approx(t)


@pytest.mark.parametrize(
    ("name", "constant", "value"),
    [("binomial", "trials", 10**6), ("gamma", "shape", 0.001), ("gaussian", "sigma", 1e6)],
)
def test_extreme_and_symbolic_constants_have_the_same_closed_form(name, constant, value):
    general = family(name, **{constant: "k"}).stabiliser
    (k,) = general.free_symbols - {theta}
    assert at(family(name, **{constant: value}).stabiliser, 0.3) == pytest.approx(at(general.subs(k, value), 0.3))


@pytest.mark.parametrize("wrong", ["log(1 + exp(theta)) + 1e-9", "log(1 + exp(abs(theta)))", "log(exp(theta) - 1)"])
def test_a_wrong_log_partition_is_never_shown(wrong, monkeypatch):
    monkeypatch.setattr(closed_forms, "log_partitions", lambda *_: [sympy.sympify(wrong, {"theta": theta})])
    assert Family.from_measure("y", "1", "0..1", discrete=True).log_partition is None


@pytest.mark.parametrize("wrong", [-theta, abs(theta), theta + sympy.sign(theta), theta * (1 + sympy.S(10) ** -9)])
def test_a_wrong_stabiliser_is_never_shown(wrong, monkeypatch):
    monkeypatch.setattr(closed_forms, "stabilisers", lambda *_: [wrong])
    assert Family.from_log_partition("4*theta^2").stabiliser is None


def test_a_family_from_its_log_partition():
    f = Family.from_log_partition("-log(cos(theta))", "-pi/2..pi/2")
    assert at(f.stabiliser, -1) == pytest.approx(math.asinh(math.tan(-1)) / math.sqrt(8))


def test_a_derivation_that_never_ends_is_stopped_in_any_thread():
    def forever():
        while True:
            pass

    results = [attempt(forever, 0.05)]
    thread = threading.Thread(target=lambda: results.append(attempt(forever, 0.05)))
    thread.start()
    thread.join()
    assert results == [None, None]
    assert attempt(lambda: 7, 5) == 7


def test_floats_survive_overflow_cancellation_and_pickling():
    floats = pickle.loads(pickle.dumps(family("bernoulli"))).floats
    t = np.concatenate([np.random.default_rng(0).normal(scale=10, size=200), [-800, 0, 800]])
    np.testing.assert_allclose(floats.A(t), np.logaddexp(0, t), rtol=1e-11)
    np.testing.assert_allclose(floats.d2A(t), special.expit(t) * special.expit(-t), rtol=1e-11)
    assert floats.hellinger(0, 1e-9) == pytest.approx(1e-18 / 32, rel=1e-9, abs=0)
    assert floats.in_support([0, 1, 0.5, 2]).tolist() == [True, True, False, False]
    assert pickle.loads(pickle.dumps(floats)).S([1]) == [1]
    assert own("continuous Bernoulli").floats.d2A([0, 1e-9]) == pytest.approx(1 / 12, rel=1e-12)
    assert np.isnan(family("exponential").floats.A([-1, 0, np.nan])).all()


@pytest.mark.parametrize(
    ("definition", "cause"),
    [
        (("y", "1", "0..oo"), "diverges as y → ∞ for θ > 0"),
        (("y", "1", "0..oo", "-oo..0.001"), "diverges as y → ∞ for θ > 0"),
        (("y", "exp(-2000*y)", "0..oo"), "for θ > 2000"),
        (("log(y)", "1", "0..1"), "diverges as y → 0 for θ < -1"),
        (("y", "1/y", "0..1"), "diverges as y → 0, whatever θ"),
        (("y", "exp(y^2)", "0..oo"), "whatever θ"),
        (("3", "1", "0..1"), "is constant"),
        (("sin(y)^2 + cos(y)^2", "1", "0..1"), "is constant"),
        (("y", "y - 1/2", "0..1"), "negative"),
        (("y", "0", "0..1"), "is zero"),
        (("sqrt(y)", "1", "-1..1"), "not a real number"),
        (("k*y", "1", "0..1"), "has k"),
        (("y", "1", "1..0"), "lower end"),
        (("__import__('os')", "1", "0..1"), "cannot read"),
    ],
)
def test_a_measure_that_defines_no_family_is_refused(definition, cause):
    with pytest.raises(InputError, match=cause):
        Family.from_measure(*definition)


@pytest.mark.parametrize(
    ("A", "cause"),
    [("2*theta", "constant"), ("sin(theta)", "convex"), ("theta^4", "convex"), ("-log(theta)", "not a real number")],
)
def test_a_function_that_is_no_log_partition_is_refused(A, cause):
    with pytest.raises(InputError, match=cause):
        Family.from_log_partition(A)


@pytest.mark.parametrize(
    ("name", "constants", "cause"),
    [
        ("poison", {}, "choose from"),
        ("poisson", {"sigma": 1}, "no constant"),
        ("binomial", {"trials": 2.5}, "whole"),
        ("gamma", {"shape": 0}, "positive"),
    ],
)
def test_a_wrong_name_or_constant_is_refused(name, constants, cause):
    with pytest.raises(InputError, match=cause):
        family(name, **constants)
