import json

import numpy as np
import pandas as pd
import pytest

from estimator import MLERegressor, RhoRegressor
from estimator.studies.scenarios import paper_scenario
from rhotheory.bounds import risk_bound
from rhotheory.errors import InputError


@pytest.fixture(scope="module")
def spoilt():
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"dose": rng.normal(size=400)}, index=[f"p${i}$" for i in range(400)])
    y = rng.poisson(np.exp(1 + X.dose / 2))
    y[[7, 11]] = 90, 900
    return X, y, RhoRegressor("poisson").fit(X, y)


def test_the_summary_holds_the_rows_the_mle_and_the_bound(spoilt):
    X, y, fit = spoilt
    summary = json.loads(json.dumps(fit.summary().to_dict(), allow_nan=False))
    assert [(row["row"], row["observed"]) for row in summary["discounted"]] == [("p$11$", 900), ("p$7$", 90)]
    assert summary["mle"] == pytest.approx(MLERegressor("poisson").fit(X, y).coefficients_)
    assert summary["risk_bound"] == float(risk_bound(400, 2, slack=20.8))
    assert (summary["n"], summary["slack"], summary["upsilon"]) == (400, 20.8, fit.upsilon_)
    assert all(word in str(fit.summary()) for word in ("dose", "MLE", "2 discounted", "assume", "20.8"))


def test_the_mle_is_not_repeated_when_it_is_the_fit(spoilt):
    X, y, _ = spoilt
    assert RhoRegressor("poisson").fit(X[20:], y[20:]).summary().mle is None


def test_the_level_sets_the_width(spoilt):
    summary = spoilt[2].summary(0.9)
    assert np.ptp(summary.intervals["dose"]) == pytest.approx(2 * 1.644854 * summary.standard_errors["dose"])
    with pytest.raises(InputError, match="level"):
        spoilt[2].summary(95)


def test_intervals_cover_despite_the_outlier():
    scenario = paper_scenario("outlier", "poisson")
    covered = []
    for seed in range(150):
        intervals = RhoRegressor(**scenario.options).fit(*scenario.sample(seed)).summary().intervals.values()
        covered += [low <= b <= high for (low, high), b in zip(intervals, scenario.truth.coefficients, strict=True)]
    assert 0.925 < np.mean(covered) < 0.975


@pytest.mark.parametrize(("sigma", "word", "error"), [(10, "Overdispersion", 0.5), (0.1, "Underdispersion", 0.05)])
def test_a_wrong_sigma_is_named(sigma, word, error):
    rng = np.random.default_rng(1)
    summary = RhoRegressor(sigma=1).fit(rng.normal(size=(400, 1)), sigma * rng.normal(size=400)).summary()
    assert word in str(summary) and not summary.discounted
    assert summary.standard_errors["Intercept"] == pytest.approx(error, rel=0.1)


@pytest.mark.parametrize("cells", [None, 4])
def test_the_plot_marks_the_discounted_rows(spoilt, cells, tmp_path):
    X, y, _ = spoilt
    fit = RhoRegressor("poisson", cells=cells).fit(X, y)
    figure = fit.plot()
    kept, discounted = figure.axes[0].lines[:2]
    assert (len(kept.get_xdata()), len(discounted.get_xdata())) == (398, len(fit.summary().discounted))
    assert discounted.get_ydata().min() > 10
    figure.savefig(tmp_path / "plot.png")


@pytest.mark.parametrize("noise", [1e-6, 0.01, 0.3, 1])
@pytest.mark.parametrize("n", [25, 400])
def test_without_sigma_small_data_get_least_squares_on_the_clean_rows(noise, n):
    from statsmodels.api import OLS

    rng = np.random.default_rng(2)
    X = rng.normal(size=(n, 2))
    y = noise * (1 + X @ [2, -1] + rng.normal(size=n))
    y[:2] += 30 * noise
    fit, expected = RhoRegressor().fit(X, y), OLS(y[2:], np.c_[np.ones(n - 2), X[2:]]).fit()
    assert np.flatnonzero(fit.discounted_).tolist() == [0, 1]
    assert np.array(list(fit.summary().intervals.values())) == pytest.approx(expected.conf_int(), rel=1e-5)
