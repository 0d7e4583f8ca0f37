"""Losses against direct summation and quadrature, and samples against their laws."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import integrate, stats

from estimator.studies.scenarios import (
    PAPER_SCENARIOS,
    STRESS_SCENARIOS,
    UNIT_INTERVAL,
    Formula,
    Interval,
    Linear,
    Normal,
    Scenario,
    Takagi,
    Values,
    paper_scenario,
)
from rhotheory.errors import InputError


def constant(mean):
    return SimpleNamespace(predict=lambda w: np.full(len(w), float(mean)))


def test_loss_integrates_over_the_design():
    # h² = 1 − exp(−(bW)²/8) with W standard normal has mean 1 − (1 + b²/4)^(−1/2).
    scenario = Scenario("s", "gaussian", Normal(3), Linear((0, 0.6, 0, 0.8)))
    assert scenario.loss(constant(0)) == pytest.approx(1 - 1.25**-0.5, rel=1e-3)


@pytest.mark.parametrize("fitted", [0.0, 2.0, 9.0, 30.0])
def test_contaminated_poisson_loss_is_the_sum_over_all_counts(fitted):
    scenario = Scenario("s", "poisson", UNIT_INTERVAL, Linear((1, 0)), contamination=Values(0.2, (3, 9, 9, 30)))
    y = np.arange(200)
    truth = 0.8 * stats.poisson.pmf(y, np.e) + 0.2 * ((y == 3) + 2 * (y == 9) + (y == 30)) / 4
    expected = np.sum((np.sqrt(truth) - np.sqrt(stats.poisson.pmf(y, fitted))) ** 2) / 2
    assert scenario.loss(constant(fitted)) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("family", "law", "lower", "upper", "fitted"),
    [
        ("exponential", lambda mean: stats.expon(scale=mean), 50, 60, 20.0),
        ("exponential", lambda mean: stats.expon(scale=mean), 0.5, 3, 1.5),
        ("gaussian", stats.norm, -1000, 1000, 1.5),
    ],
)
def test_contaminated_continuous_loss_agrees_with_a_fine_grid(family, law, lower, upper, fitted):
    scenario = Scenario("s", family, UNIT_INTERVAL, Linear((0, 0)), contamination=Interval(0.1, lower, upper), nodes=16)
    y = np.linspace(0 if family == "exponential" else -100, 100, 400_001)
    truth = 0.9 * law(scenario.model.mean(0.0)).pdf(y) + 0.1 * stats.uniform(lower, upper - lower).pdf(y)
    expected = 1 - integrate.trapezoid(np.sqrt(truth * law(fitted).pdf(y)), y)
    assert scenario.loss(constant(fitted)) == pytest.approx(expected, abs=2e-5)


def test_atoms_are_singular_to_a_continuous_family():
    scenario = Scenario("s", "gaussian", UNIT_INTERVAL, Linear((0, 0)), contamination=Values(0.19, (0,)))
    assert scenario.floor == pytest.approx(0.1)


@pytest.mark.parametrize("family", ["poisson", "exponential"])
def test_the_papers_floor(family):
    assert paper_scenario("contaminated", family).floor == pytest.approx(1 - np.sqrt(0.95), abs=1e-8)


def test_a_fit_on_the_boundary_has_a_finite_loss():
    scenario = Scenario("s", "bernoulli", UNIT_INTERVAL, Linear((0, 0)))
    assert scenario.loss(constant(1)) == scenario.loss(constant(0)) == pytest.approx(1 - np.sqrt(0.5))
    with pytest.raises(InputError, match="possible mean"):
        scenario.loss(constant(1.2))


@pytest.mark.parametrize(
    "scenario", [*(paper_scenario(*key) for key in PAPER_SCENARIOS), *STRESS_SCENARIOS.values()], ids=lambda s: s.name
)
def test_clean_rows_have_the_true_mean_and_the_nodes_have_their_law(scenario):
    w, y = replace(scenario, contamination=None, outliers=None).sample(0, 40_000)
    residual = y - scenario.mean(w)
    assert abs(residual.mean()) < 4 * max(residual.std(), 0.01) / 200
    assert np.all(np.abs(w.mean(axis=0) - scenario.points.mean(axis=0)) < 4 * w.std(axis=0) / 200)
    assert scenario.clean_loss(SimpleNamespace(predict=scenario.mean)) < 1e-12


def test_contamination_has_its_share_and_its_law():
    w, y = paper_scenario("contaminated", "poisson").sample(0, 200_000)
    spoilt = y >= 80
    assert spoilt.mean() == pytest.approx(0.05, abs=0.002)
    assert np.mean(y[spoilt] - 80) == pytest.approx(np.mean(1 / (1 + np.exp(-w @ [1, -1, 0, -1, 1]))), abs=0.02)


def test_outliers_are_planted():
    w, y = paper_scenario("outlier", "poisson").sample(0)
    assert (len(y), y[0], list(w[0])) == (501, 200, [0.1] * 5)
    scenario = STRESS_SCENARIOS["gaussian-rare-levels"]
    w, y = scenario.sample(0)
    changed = y != replace(scenario, outliers=None).sample(0)[1]
    assert list(w[:, 4:].sum(axis=0)) == [4] * 5
    assert list(w[changed, 4:].sum(axis=0)) == [1] * 5


@pytest.mark.parametrize("alpha", [0.3, 0.5, 0.8, 1])
def test_takagi_is_in_its_holder_class_and_fills_it(alpha):
    rng = np.random.default_rng(0)
    step = 2 ** rng.uniform(-16, 0, (50_000, 1))
    x = rng.random((50_000, 1)) * (1 - step) * rng.integers(2, size=(50_000, 1))
    truth = Takagi(alpha, M=2)
    assert 1 < np.max(np.abs(truth(x + step) - truth(x)) / step[:, 0] ** alpha) <= 2 + 1e-9


def test_formula():
    w = np.array([[0.25, 3.0], [0.75, -1.0]])
    assert Formula("sin(2*pi*w1) + max(w2, 0)")(w) == pytest.approx([4, -1])
    assert list(Formula("2")(w)) == [2, 2]
    with pytest.raises(InputError, match="uses w3"):
        Formula("w3")(w)
