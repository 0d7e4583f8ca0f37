"""Inputs on which regression packages are known to go wrong."""

import numpy as np
import pandas as pd
import pytest
from joblib import Parallel, delayed

from estimator import MLERegressor, RhoRegressor
from estimator.regressors.base import BoundaryWarning
from rhotheory.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")

x = np.arange(1.0, 7)
X, y = x[:, None], np.array([1.0, 0, 2, 3, 5, 8])
GROUP = pd.DataFrame({"treated": [0, 0, 0, 1, 1, 1]})
LABELS = np.array([0, 1, 0, 0, 1, 1])


@pytest.fixture(params=[RhoRegressor, MLERegressor])
def regressor(request):
    return request.param


@pytest.mark.parametrize(
    ("family", "covariates", "response", "means", "names"),
    [
        ("bernoulli", X, [0, 0, 0, 1, 1, 1], [0, 0, 0, 1, 1, 1], ["Intercept", "x0"]),
        ("bernoulli", GROUP, [0, 1, 0, 1, 1, 1], [1 / 3] * 3 + [1] * 3, ["treated"]),
        ("poisson", GROUP, [0, 0, 0, 2, 4, 3], [0, 0, 0, 3, 3, 3], ["Intercept", "treated"]),
        ("poisson", GROUP, [0] * 6, [0] * 6, ["Intercept", "treated"]),
    ],
)
def test_a_boundary_fit_is_finite_right_and_reported(regressor, family, covariates, response, means, names):
    with pytest.warns(BoundaryWarning, match=names[-1]):
        fit = regressor(family).fit(covariates, response)
    assert np.isfinite(fit.coef_).all() and fit.undetermined_ == names
    assert fit.predict(covariates) == pytest.approx(means, abs=1e-5)
    assert "do not determine" in str(fit.summary()) and fit.summary().intervals[names[-1]] is None


def test_a_saturated_fit_is_exact_and_quiet(regressor):
    fit = regressor("poisson").fit([[0], [1]], [3, 7])
    assert fit.predict([[0], [1]]) == pytest.approx([3, 7])
    assert not fit.summary().overdispersed and not fit.summary().discounted


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"a": x, "c": y, "b": 2 * x}, "'a', 'b' are collinear"),
        ({"a": x, "b": 1.7e9 + x / 10}, "'a', 'b' are collinear"),
        ({"a": x, "k": 0.1}, "'k' is constant"),
        ({"a": x, "g": "one"}, "'g' is constant"),
        ({"a": [1, 2, 3, 4, 5, "?"]}, r"'a' must hold numbers, but row 5 has '\?'"),
        ({"day": pd.date_range("2020", periods=6)}, "'day' holds dates"),
        ({"a": [1, 2, np.inf, 4, 5, 6]}, "'a' is infinite .* row 2"),
        ({"a": [1, 2, 1e99, 4, 5, 6]}, "'a' is beyond the limit .* row 2"),
        ({"a": [1, 2, 1e37, 4, 5, 6]}, "'a' has the value 1e.37"),
        ({"a": [1, 2, np.nan, 4, 5, 6]}, "'a' has a missing value .* row 2"),
        ({"g": ["u", "v", None, "u", "v", "u"]}, "'g' has a missing value .* row 2"),
    ],
)
def test_a_bad_column_is_named(regressor, columns, cause):
    with pytest.raises(InputError, match=cause):
        regressor("poisson").fit(pd.DataFrame(columns), y)


@pytest.mark.parametrize("moved", [X * 1e6, X * 1e-9, X + 2020, X + 1.7e9])
def test_the_scale_and_origin_of_x_do_not_matter(regressor, moved):
    expected = np.exp(-1.114 + 0.5368 * x)
    assert regressor("poisson").fit(moved, y).predict(moved) == pytest.approx(expected, rel=2e-3)


@pytest.mark.parametrize("slack", ["auto", 1, 18.8])
def test_a_huge_count_is_discounted(slack):
    fit = RhoRegressor("poisson", slack=slack).fit(X, [*y[:5], 1e12])
    assert fit.coef_ == pytest.approx(MLERegressor("poisson").fit(X[:5], y[:5]).coef_, abs=1e-4)


@pytest.mark.parametrize(
    "labels", [(False, True), (-1, 1), ("no", "yes"), ("No", "Yes"), ("failure", "success"), ("alive", "dead")]
)
def test_labels_give_the_sign_of_0_and_1(regressor, labels):
    fit = regressor("bernoulli").fit(X, pd.Series(np.array(labels)[LABELS]))
    assert fit.coef_ == pytest.approx(regressor("bernoulli").fit(X, LABELS).coef_)
    assert f"The success is {labels[1]}." in str(fit.summary())


@pytest.mark.parametrize(
    ("family", "response", "cause"),
    [
        ("bernoulli", y, "0 or 1, but row 2 has 2"),
        ("bernoulli", [0, 1, -1, 0, 1, 1], "row 2 has -1"),
        ("bernoulli", ["yes", "no", "YES", "maybe", "no", "no"], "row 3 has 'maybe'"),
        ("poisson", [1, 0, -2, 3, 5, -8], "row 2 has -2"),
        ("poisson", [1, 0, 2, 3.5, 5, 8], "row 3 has 3.5"),
        ("poisson", [1, 0, 2, 3, None, 8], "'y' has a missing value .* row 4"),
        ("poisson", y[:5], "must hold 6 values"),
        ("exponential", y, "positive number, but row 1 has 0"),
        ("binomial", y, "needs trials"),
    ],
)
def test_a_bad_response_is_refused_at_its_first_bad_row(regressor, family, response, cause):
    with pytest.raises(InputError, match=cause):
        regressor(family).fit(X, response)


def test_successes_cannot_exceed_trials(regressor):
    with pytest.raises(InputError, match="row 5 has 8"):
        regressor("binomial").fit(X, y, trials=5)


def test_an_offset_in_the_fit_is_required_in_prediction(regressor):
    with pytest.raises(InputError, match="fitted with an offset"):
        regressor("poisson").fit(X, y, offset=np.log(x)).predict(X)


def test_incomplete_rows_are_dropped_from_every_array(regressor):
    gaps = np.tile(np.column_stack([x, y, x / 10, x + 4]), (2, 1))
    gaps[[0, 3, 7, 9], [0, 1, 2, 3]] = np.nan
    whole = gaps[~np.isnan(gaps).any(axis=1)]
    fit, expected = (regressor("binomial", missing="drop").fit(a[:, :1], *a.T[1:]) for a in (gaps, whole))
    assert fit.coef_ == pytest.approx(expected.coef_)
    assert "n = 8 (4 dropped" in str(fit.summary())


def test_an_unseen_level_is_named(regressor):
    fit = regressor("poisson").fit(pd.DataFrame({"site": list("ababab")}), y)
    with pytest.raises(InputError, match="'site' has the level 'c'"):
        fit.predict(pd.DataFrame({"site": ["a", "c"]}))


def test_rows_in_different_orders_are_refused(regressor):
    with pytest.raises(InputError, match="different orders"):
        regressor("poisson").fit(GROUP, pd.Series(y)[::-1])


def test_a_seed_fixes_the_fit_and_the_global_generator_is_untouched():
    rng = np.random.default_rng(0)
    covariates, counts = rng.normal(size=(80, 2)), rng.poisson(4, 80) + 40 * (np.arange(80) < 12)

    def fit():
        return RhoRegressor("poisson", slack=1, random_state=0).fit(covariates, counts).coef_.tolist()

    before = np.random.get_state()
    assert Parallel(2, prefer="threads")(delayed(fit)() for _ in range(2)) == [fit()] * 2
    after = np.random.get_state()
    assert (before[1] == after[1]).all() and before[2] == after[2]
