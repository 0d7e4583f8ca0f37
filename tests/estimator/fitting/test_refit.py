import numpy as np
import pytest
import statsmodels.api as sm

from estimator import MLERegressor, RhoRegressor
from estimator.models import likelihood
from estimator.regressors.base import BoundaryWarning
from estimator.studies.scenarios import PAPER_SCENARIOS, STRESS_SCENARIOS, paper_scenario

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def poisson_data(n, seed=0, intercept=1.5, shape=None):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 3))
    mean = np.exp(intercept + X @ [0.5, -0.3, 0.2])
    return X, 1.0 * rng.poisson(mean * rng.gamma(shape, 1 / shape, n) if shape else mean)


@pytest.mark.parametrize(("kind", "family"), [pair for pair in PAPER_SCENARIOS if pair[0] != "separated"])
def test_the_papers_scenarios_give_nearly_the_best_risk(kind, family):
    scenario = paper_scenario(kind, family)
    fits = [RhoRegressor(**scenario.options).fit(*scenario.sample(seed)) for seed in range(20)]
    assert np.mean([scenario.loss(fit) for fit in fits]) < scenario.floor + 0.0023
    assert all(fit.upsilon_ <= fit.slack_ == 18.8 + fit.discounted_.sum() for fit in fits)


def test_the_separated_design_gives_a_finite_fit():
    scenario = paper_scenario("separated", "bernoulli")
    with pytest.warns(BoundaryWarning):
        fits = [RhoRegressor(**scenario.options).fit(*scenario.sample(seed)) for seed in range(5)]
    assert all(np.isfinite(fit.coef_).all() and scenario.loss(fit) < 0.002 for fit in fits)


@pytest.mark.parametrize("name", STRESS_SCENARIOS)
def test_masked_outliers_are_found(name):
    scenario = STRESS_SCENARIOS[name]
    losses = [scenario.loss(RhoRegressor(**scenario.options).fit(*scenario.sample(seed))) for seed in range(12)]
    assert np.mean(losses) < (0.014 if name == "gaussian-rare-levels" else 0.003)


@pytest.mark.parametrize(("n", "share"), [(30, 0.15), (500, 0.1), (500, 0.4), (20_000, 0.1)])
def test_gross_outliers_leave_the_mle_of_the_other_rows(n, share):
    X, y = poisson_data(n)
    k = int(share * n)
    y[:k] = 10 * y[:k] + 200
    fit = RhoRegressor("poisson").fit(X, y)
    assert fit.discounted_.tolist() == [True] * k + [False] * (n - k)
    assert fit.coef_ == pytest.approx(MLERegressor("poisson").fit(X[k:], y[k:]).coef_, abs=1e-5)


@pytest.mark.filterwarnings("ignore::estimator.regressors.base.BoundaryWarning")
@pytest.mark.parametrize("n", [100, 600, 6000])
@pytest.mark.parametrize(("family", "level"), [("poisson", [8000, 0, 0, 0]), ("gaussian", [1e9, 3, 2, 2])])
def test_a_rare_level_follows_its_majority(n, family, level):
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.normal(size=n), np.arange(n) < 4])
    y = likelihood(family).sample(1 + X[:, 0] / 2, rng)
    y[:4] = level
    assert np.flatnonzero(RhoRegressor(family).fit(X, y).discounted_).tolist() == [0]


@pytest.mark.parametrize("family", ["bernoulli", "poisson", "gaussian"])
@pytest.mark.parametrize("size", [1e3, 1e9])
def test_one_wild_row_of_covariates_changes_nothing(family, size):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 3))
    y = likelihood(family).sample(X @ [1, 0.5, 0.5], rng)
    X[0], y[0] = size, 0
    clean = MLERegressor(family).fit(X[1:], y[1:])
    assert RhoRegressor(family).fit(X, y).coef_ == pytest.approx(clean.coef_, abs=1e-4)


@pytest.mark.parametrize(("n", "intercept", "shape"), [(60, 2, 2), (500, 2, 1), (5000, 0.5, 0.7), (2000, 3, 0.5)])
def test_overdispersion_is_not_a_crowd_of_outliers(n, intercept, shape):
    X, y = poisson_data(n, 1, intercept, shape)
    fit = RhoRegressor("poisson").fit(X, y)
    assert fit.dispersion_ > 2 and fit.discounted_.mean() < 0.005
    assert fit.predict(X).mean() == pytest.approx(y.mean(), rel=0.05)
    assert fit.upsilon_ <= fit.slack_


def test_real_long_tailed_counts_are_overdispersed_in_any_order():
    data = sm.datasets.randhie.load()
    X, y = np.asarray(data.exog), np.asarray(data.endog)
    for seed in range(3):
        fit = RhoRegressor("poisson").fit(X[order := np.random.default_rng(seed).permutation(len(y))], y[order])
        assert fit.dispersion_ > 5 and fit.discounted_.sum() < 40


def test_gross_outliers_are_found_among_overdispersed_rows():
    X, y = poisson_data(500, shape=2)
    y[:25] = 30 * y[:25] + 500
    fit = RhoRegressor("poisson").fit(X, y)
    assert fit.dispersion_ > 2 and np.flatnonzero(fit.discounted_).tolist() == list(range(25))


def test_the_known_outliers_of_the_stack_loss_data_are_found():
    data = sm.datasets.stackloss.load()
    assert np.flatnonzero(RhoRegressor().fit(data.exog, data.endog).discounted_).tolist() == [0, 2, 3, 20]


@pytest.mark.parametrize("seed", range(6))
def test_row_order_and_affine_maps_change_nothing(seed):
    rng = np.random.default_rng(seed)
    X, y = poisson_data(n := [40, 150, 600][seed % 3], seed, shape=[None, 3][seed % 2])
    X = np.column_stack([X, rng.random(n) < 0.3])
    y[::20] = 20 * y[::20] + 300
    order, moved = rng.permutation(n), X @ rng.normal(size=(4, 4)) * [1, 1e3, 1e-3, 1] + 2020
    expected = RhoRegressor("poisson").fit(X, y).predict(X)
    assert RhoRegressor("poisson").fit(moved[order], y[order]).predict(moved) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(("family", "shape", "share"), [("exponential", None, 0.15), ("gamma", 3, 0.3)])
def test_a_crowd_of_gross_outliers_is_not_taken_for_overdispersion(family, shape, share):
    rng = np.random.default_rng(3)
    for _ in range(5):
        X = rng.normal(size=(200, 4))
        y = likelihood(family, shape=shape).sample(0.3 + X @ [0.4, -0.3, 0.2, 0], rng)
        y[: int(200 * share)] = rng.uniform(45, 60, int(200 * share))
        assert RhoRegressor(family, shape=shape).fit(X, y).intercept_ == pytest.approx(0.3, abs=0.4)  # The MLE's is 2.
