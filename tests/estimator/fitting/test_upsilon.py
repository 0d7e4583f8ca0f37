import numpy as np
import pytest
import statsmodels.api as sm
from scipy import optimize, stats

from estimator import MLERegressor, RhoRegressor, upsilon
from estimator.studies.scenarios import paper_scenario
from rhotheory.errors import InputError


def test_the_stationary_point_of_the_mle_is_left_behind():
    data = sm.datasets.stackloss.load()
    X, y = np.asarray(data.exog), np.asarray(data.endog)
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    fit = MLERegressor().fit(X, y)
    theta = np.array([fit.intercept_, *fit.coef_])

    def T(point):
        root, root2 = (np.sqrt(stats.norm._pdf(y - p[0] - X @ p[1:]) + 1e-300) for p in (theta, point))
        return ((root2 - root) / (root2 + root)).sum()

    starts = theta + np.random.default_rng(0).normal(size=(60, 4)) * 1.5
    restarts = max(-optimize.minimize(lambda point: -T(point), start).fun for start in starts)
    found = upsilon(X, y, fit.intercept_, fit.coef_)
    assert found.value >= restarts - 1e-4 > 1
    assert T(np.array([found.intercept, *found.coef])) == pytest.approx(found.value)


@pytest.mark.parametrize("family", ["poisson", "exponential"])
def test_the_fits_own_short_search_finds_what_the_wide_one_does(family):
    scenario = paper_scenario("contaminated", family)
    X, y = scenario.sample(0)
    fit = RhoRegressor(**scenario.options).fit(X, y)
    wide = upsilon(X, y, fit.intercept_, fit.coef_, **scenario.options, restarts=150).value
    assert 10 < wide < fit.discounted_.sum()
    assert fit.upsilon_ == pytest.approx(wide, abs=0.05)


def test_a_supremum_at_infinity_is_approached():
    x, y = np.arange(1.0, 7)[:, None], [0, 0, 0, 1, 1, 1]
    assert upsilon(x, y, 0, [0], "bernoulli").value == pytest.approx(6 * (2**0.5 - 1) / (2**0.5 + 1), abs=1e-4)


@pytest.mark.parametrize(("coef", "cause"), [([1, 2], "2 values"), ([np.nan], "finite"), (["a"], "number")])
def test_bad_coefficients_are_refused(coef, cause):
    with pytest.raises(InputError, match=cause):
        upsilon([[1], [2], [3]], [1, 2, 3], 0, coef)
