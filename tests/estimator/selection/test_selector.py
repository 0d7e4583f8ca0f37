import math
import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.utils.estimator_checks import check_estimator

from estimator import RhoSelector
from estimator.regressors.base import BoundaryWarning
from estimator.selection import CALIBRATED, Basis, Polynomials, Steps
from estimator.selection.studies import AIC, BIC, against_best_model, dyadic_oracle_bound, selector_method
from estimator.studies import Outliers, Runner, Study, Takagi, holder_scenario, risks
from rhotheory.errors import InputError


def four_steps(n=2000, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.random((n, 1))
    return X, rng.poisson(np.array([2, 9, 4, 14])[(4 * X[:, 0]).astype(int)]).astype(float)


def sparse_counts(n=600):
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(n, 6)), columns=list("abcdef"))
    return X, rng.poisson(np.exp(1 + 0.6 * X.b - 0.5 * X.d)).astype(float)


def test_the_default_finds_four_steps_and_fits_their_means():
    X, y = four_steps()
    fit = RhoSelector("poisson").fit(X, y)
    cell = (4 * X[:, 0]).astype(int)
    assert (fit.model_, fit.dimension_, fit.upsilon_) == ("4 cells", 4, pytest.approx(0, abs=1e-6))
    assert fit.predict(X) == pytest.approx((np.bincount(cell, y) / np.bincount(cell))[cell])
    assert fit.criteria_.criterion.idxmin() == 2


def test_the_penalty_is_theorem_b_s_times_the_multiplier():
    table = RhoSelector("poisson", multiplier=0.5).fit(*four_steps()).criteria_
    V = 2.0 ** np.arange(7)
    H = np.log(math.e * (V + 1)) + V * np.log(224 * math.e**2 * 2000 / V)
    assert table.dimension.tolist() == V.tolist()
    assert table.penalty.to_numpy() == pytest.approx(0.5 * 0.75 * (H + np.log(2 * V)))


def test_the_oracle_bound_is_shown_only_with_the_proven_penalty():
    fit = RhoSelector("poisson").fit(*four_steps())
    xi = math.log(np.exp(-fit.criteria_.weight).sum() / 0.05)
    expected = 22 * 0.001 + (4 * fit.criteria_.penalty[2] + 3 * xi + 2 * fit.upsilon_) / 2000
    assert float(fit.oracle_bound(bias=0.001)) == pytest.approx(expected)
    assert fit.oracle_bound().rounded() in str(fit.summary())
    unproven = fit.with_multiplier(0.5)
    assert "22" not in str(unproven.summary()).splitlines()[-1]
    with pytest.raises(InputError, match="multiplier of at least 1"):
        unproven.oracle_bound()


def test_with_multiplier_is_a_new_fit_and_leaves_the_first():
    X, y = holder_scenario("exponential", Takagi(0.5, 3)).sample(0, 1500)
    fit = RhoSelector("exponential").fit(X, y)
    other = fit.with_multiplier(0.03)
    assert other.dimension_ > fit.dimension_
    assert other.predict(X) == pytest.approx(clone(other).fit(X, y).predict(X))


@pytest.mark.parametrize("outliers", [0, 6])
@pytest.mark.parametrize(("models", "chosen", "count"), [("subsets", "b + d", 64), ("nested", "a + b + c + d", 7)])
def test_variables_are_chosen_by_name(models, chosen, count, outliers):
    X, y = sparse_counts()
    y[:outliers] = 900
    fit = RhoSelector("poisson", models=models, multiplier=0.2).fit(X, y)
    assert (fit.model_, len(fit.criteria_), fit.slack_) == (chosen, count, pytest.approx(18.8 + outliers))
    assert fit.coef_ == pytest.approx([0, 0.6, 0, -0.5, 0, 0], abs=0.06)
    assert fit.predict(X) == pytest.approx(np.exp(fit.intercept_ + X.to_numpy() @ fit.coef_))
    assert np.exp(-fit.criteria_.weight).sum() <= 1 + math.pi**2 / 6


def test_a_factor_is_one_variable():
    X, _ = sparse_counts()
    X = X[["a", "b"]].assign(group=np.resize(["x", "y", "z"], len(X)))
    y = np.random.default_rng(1).poisson(X.group.map({"x": 2, "y": 9, "z": 5}))
    fit = RhoSelector("poisson", models="subsets").fit(X, y)
    assert (fit.model_, fit.dimension_, len(fit.criteria_)) == ("group", 3, 8)


def test_polynomials_find_a_kink_despite_outliers():
    rng = np.random.default_rng(0)
    X = rng.random((800, 1))
    truth = 12 * np.abs(X[:, 0] - 0.5)
    y = rng.normal(truth)
    y[:4] = 1e6
    fit = RhoSelector(models="dyadic_polynomials", multiplier=0.1).fit(X, y)
    assert fit.model_ == "2 cells, degree 1"
    assert fit.predict(X) == pytest.approx(truth, abs=0.3)


def test_polynomials_cope_with_empty_cells_and_repeated_covariates():
    X = np.repeat([0.0, 0.1, 0.9], 8)[:, None]
    y = np.repeat([0.0, 10, 30], 8)
    fit = RhoSelector(models=[Polynomials(4, 3)]).fit(X, y)
    assert fit.predict([[0], [0.05], [0.3], [0.6], [0.95]]) == pytest.approx([0, 5, 5, 30, 30], abs=1e-6)


def test_own_models_and_weights():
    X, y = four_steps()
    models = [Steps([0.25, 0.5, 0.75]), Steps(4), Basis(lambda X: np.cos(X * [3, 6]), "cosines"), [0], np.sqrt]
    assert RhoSelector("poisson", models=models).fit(X, y).criteria_.weight.tolist() == pytest.approx([math.log(5)] * 5)
    for weights, index in (([0, 1, 0, 0, 0], 0), ([1, 0, 0, 0, 0], 1), ([1e5, 1e5, 0, 1e5, 1e5], 2)):
        assert RhoSelector("poisson", models=models, weights=weights).fit(X, y).index_ == index


def test_two_covariates_with_trials_and_an_offset():
    rng = np.random.default_rng(0)
    X, trials, offset = rng.random((1500, 2)), rng.integers(1, 9, 1500), rng.normal(size=1500)
    p = 1 / (1 + np.exp(-offset - 2 * ((X[:, 0] > 0.5) ^ (X[:, 1] > 0.5))))
    fit = RhoSelector("binomial").fit(X, rng.binomial(trials, p), offset=offset, trials=trials)
    assert fit.model_ == "2 × 2 cells"
    assert fit.predict(X, offset=offset, trials=trials) / trials == pytest.approx(p, abs=0.05)
    with pytest.raises(InputError, match="offset"):
        fit.predict(X, trials=trials)


def test_a_fit_survives_pickling():
    X, y = sparse_counts(100)
    fit = RhoSelector("poisson", models="nested").fit(X, y)
    assert pickle.loads(pickle.dumps(fit)).predict(X) == pytest.approx(fit.predict(X))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"models": "wavelets"}, "Unknown collection"),
        ({"models": []}, "list of 1 to"),
        ({"models": [3]}, "is no model"),
        ({"models": [["z"]]}, "no column 'z'"),
        ({"models": [[0], [1]], "weights": [1]}, "must list 2"),
        ({"models": [[0]], "weights": [-1]}, "at least 0"),
        ({"models": "nested", "weights": [1]}, "its own weights"),
        ({"models": [lambda X: X[:3]]}, "one row for each"),
        ({"models": [Polynomials(1, -1)]}, "degree"),
        ({"models": [Polynomials(1, 9)]}, "limit of 100 terms"),
        ({"models": [[0]], "weights": [[1]]}, "must list 1"),
        ({"models": "subsets"}, "limit is 14"),
        ({"models": "dyadic_steps"}, "too few to cut 15 covariates"),
        ({"models": "nested", "multiplier": -1}, "multiplier"),
        ({"models": "nested", "slack": "big"}, "slack"),
    ],
)
def test_bad_options_are_refused(options, cause):
    X = np.random.default_rng(0).normal(size=(50, 15))
    with pytest.raises(InputError, match=cause):
        RhoSelector(**options).fit(X, X[:, 0])


@pytest.mark.filterwarnings("ignore")
def test_scikit_learn_conventions():
    check_estimator(RhoSelector(models="nested", multiplier=CALIBRATED))


@pytest.mark.parametrize("alpha", [0.5, 1])
def test_the_calibrated_risk_is_near_the_best_model_s_and_the_proven_is_below_its_bound(alpha):
    scenario = holder_scenario("poisson", Takagi(alpha, 1.5))
    calibrated, proven = against_best_model(Runner(), scenario, [(1000, 15)], (CALIBRATED, 1)).itertuples()
    assert calibrated.ratio < 1.5 < proven.ratio
    assert proven.risk < dyadic_oracle_bound(scenario, 1000) < 1


def test_five_outliers_hardly_move_the_selector_and_spoil_aic_and_bic():
    clean = holder_scenario("poisson", Takagi(0.5, 1.5), 10_000)
    methods = [selector_method(multiplier=CALIBRATED), AIC, BIC]
    before, after = (
        risks(Runner()(Study(scenario, methods, replications=4))).risk
        for scenario in (clean, replace(clean, outliers=Outliers(5, 200)))
    )
    assert after[0] < 1.5 * before[0]
    assert (after[1:] > 1.5 * before[1:]).all()


def test_separated_labels_give_a_finite_fit_and_a_warning():
    x, y = np.arange(40.0)[:, None], np.arange(40) >= 20
    with pytest.warns(BoundaryWarning, match="x0"):
        fit = RhoSelector("bernoulli", models="nested", multiplier=0.1).fit(x, y)
    assert fit.predict(x) == pytest.approx(1.0 * y, abs=1e-3)
