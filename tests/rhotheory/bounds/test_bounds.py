import math
import random
from fractions import Fraction
from itertools import combinations
from math import e, log, sqrt

import numpy as np
import pytest

from rhotheory import InputError, bounds, selection


@pytest.mark.parametrize("seed", range(10))
def test_bounds_match_the_printed_theorems_and_round_outward(seed):
    rng = random.Random(seed)
    n, V, bias, p = int(10 ** rng.uniform(0, 9)), rng.randint(1, 50), rng.random() / 50, rng.uniform(0.5, 0.999)
    sigma, alpha, M = rng.uniform(0.01, 1), rng.uniform(0.1, 1), rng.uniform(0.1, 9)
    VL, xi, Ln, script_L = V * (9.11 + max(0, log(n / V))), -log(1 - p), log(e * n), 9.11 - 2 * log(sigma)
    holder = 2 * ((M ** (1 / alpha) * Ln / n) ** (2 * alpha / (1 + 2 * alpha)) + 1.5 * Ln / n)
    for bound, expected in [
        (bounds.deviation_bound(n, V, p, route="paper", bias=bias), 150 * bias + (1.1e6 * VL + 5014 * (1.5 + xi)) / n),
        (bounds.deviation_bound(n, V, p, bias=bias, slack=30), 21 * bias + (3 * VL + 3 * xi + 60) / n),
        (bounds.risk_bound(n, V, route="paper"), (1.1e6 * VL + 5014 * 2.5) / n),
        (bounds.risk_bound(np.int64(n), V, bias=np.float64(bias)), 21 * bias + (3 * VL + 2) / n),
        (bounds.after_the_fact_bound(n, V, 4, p, bias=bias), 11 * bias + (1.5 * (VL + xi) + 8) / n),
        (bounds.supremum_bound(n, V, sigma, route="paper"), 4.74 * sqrt(n * V * script_L) * sigma + 90 * V * script_L),
        (bounds.supremum_bound(n, V, sigma), 3.38 * sqrt(n * V * script_L) * sigma + 22.8 * V * script_L),
        (bounds.holder_upper(n, alpha, M, route="paper"), 10033535 * holder),
        (bounds.holder_upper(n, alpha, M), (3 * 9.11 + 2) * holder),
    ]:
        assert float(bound) == pytest.approx(expected, rel=1e-9)
        assert min(Fraction(float(bound)), Fraction(bound.rounded())) >= bound.value


@pytest.mark.parametrize("alpha", [0.3, 0.5, 1])
@pytest.mark.parametrize("n", [1, 500, 10**6])
def test_the_cells_attain_the_holder_bounds(n, alpha):
    D, D_poisson = bounds.holder_cells(n, alpha), bounds.poisson_mean_cells(n, alpha)
    assert bounds.risk_bound(n, D + 1, bias=D ** (-2 * alpha)).value <= bounds.holder_upper(n, alpha).value
    risk = bounds.risk_bound(n, D_poisson + 1, bias=D_poisson**-alpha / 2)
    assert risk.value <= bounds.poisson_mean_upper(n, alpha).value


def test_lower_bounds_round_down():
    lower = bounds.holder_lower(500, 1, c_K="sqrt(1 - 1/e)", L_bar=0.5)
    assert float(lower) == pytest.approx(1.7120621727e-05, rel=1e-9)
    assert max(Fraction(float(lower)), Fraction(lower.rounded())) <= lower.value
    assert float(bounds.poisson_mean_lower(500, 1)) == pytest.approx(2.1251670114e-05, rel=1e-9)


def test_the_papers_route_pays_for_a_slack_beyond_its_allowance():
    one, revision, large = (bounds.deviation_bound(500, 7, route="paper", slack=s).value for s in (1, 18.8, 100))
    assert one == revision
    c3 = 100 * 100 / (3 / 8)  # 4κ/a1 with κ = 25δ
    assert 29.1**2 * c3 / 4.7 * 7 * (9.11 + log(500 / 7)) / 500 < large < 6 * one


@pytest.mark.parametrize("route", ["paper", "direct"])
@pytest.mark.parametrize("risk", [1, 0.01])
def test_least_n_is_least(route, risk):
    n = bounds.least_n(risk, 7, route=route)
    assert bounds.deviation_bound(n, 7, route=route).value <= risk < bounds.deviation_bound(n - 1, 7, route=route).value


def test_no_n_makes_up_for_the_bias():
    assert bounds.least_n(0.21, 7, bias=0.01) is None


def test_a_bound_above_one_says_that_it_is_vacuous():
    assert "vacuous" in str(bounds.deviation_bound(100, 7))
    assert "vacuous" not in str(bounds.deviation_bound(500, 7))


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"n": 0}, "n must be at least 1"),
        ({"n": 2.5}, "whole"),
        ({"V": 0.5}, "V must be at least 1"),
        ({"confidence": 95}, "confidence must be below 1"),
        ({"bias": -1}, "bias"),
        ({"slack": math.inf}, "slack"),
        ({"V": None}, "cannot use V"),
    ],
)
def test_bad_arguments_are_named(given, cause):
    with pytest.raises(InputError, match=cause):
        bounds.deviation_bound(**{"n": 500, "V": 7, **given})


def test_total_weights_against_a_listing_of_the_models():
    p = 6
    subsets = [m for size in range(p + 1) for m in combinations(range(p), size)]
    weights = [2 * log(1 + len(m)) if m == tuple(range(len(m))) else len(m) * log(2 * e * p / len(m)) for m in subsets]
    assert float(selection.variable_selection(p).total_weight) == pytest.approx(sum(math.exp(-w) for w in weights))
    assert float(selection.variable_selection(300).total_weight) < 1 + math.pi**2 / 6
    assert float(selection.change_points(10**5, 40).total_weight) == pytest.approx(1 / (e - 1))
    polynomials = selection.piecewise_polynomials(3, [0, 2], variables=2)
    assert [model.dimension for model in polynomials][-2:] == [64, 576]
    assert float(polynomials.total_weight) == pytest.approx(15 / 16)


def test_penalty_and_oracle_bound():
    H = log(8 * e) + 7 * (log(224 * e**2) + log(500 / 7))
    penalty = selection.penalty(500, 7, 2)
    assert float(penalty) == pytest.approx(0.75 * (H + 2))
    expected = 22 * 0.001 + (3 * (H + 2) + 3 * log(2 / 0.05) + 2) / 500
    assert float(selection.oracle_bound(500, penalty, 2, bias=0.001)) == pytest.approx(expected)
    with pytest.raises(InputError, match="weight of mine"):
        selection.Collection([selection.Model("mine", 1, -1)])
