import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn.utils.estimator_checks import check_estimator

from estimator import MLERegressor, RhoRegressor
from estimator.models import likelihood
from estimator.regressors.rho import SlackWarning
from estimator.studies.scenarios import paper_scenario
from rhotheory.errors import InputError
from rhotheory.families import Family, family

F = sm.families
RNG = np.random.default_rng(0)
X, OFFSET, TRIALS = RNG.normal(size=(300, 2)), RNG.normal(size=300) / 4, RNG.integers(1, 9, 300) * 1.0
ETA = 0.3 + X @ [0.5, -0.4]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("regressor", [RhoRegressor, MLERegressor])
def test_scikit_learns_conventions(regressor):
    check_estimator(regressor())


@pytest.mark.parametrize(
    ("options", "theirs"),
    [
        ({"family": "gaussian", "sigma": 1}, F.Gaussian()),
        ({"family": "bernoulli"}, F.Binomial()),
        ({"family": "bernoulli", "link": "probit"}, F.Binomial(F.links.Probit())),
        ({"family": "binomial", "link": "cloglog"}, F.Binomial(F.links.CLogLog())),
        ({"family": "poisson"}, F.Poisson()),
        ({"family": "exponential"}, F.Gamma(F.links.Log())),
        ({"family": "negative_binomial", "shape": 2}, F.NegativeBinomial(alpha=0.5)),
    ],
)
@pytest.mark.parametrize("regressor", [RhoRegressor, MLERegressor])
def test_clean_data_give_statsmodels_fit_and_errors(regressor, options, theirs):
    trials = TRIALS if options["family"] == "binomial" else None
    y = likelihood(**options).sample(ETA + OFFSET, np.random.default_rng(1), 1.0 if trials is None else trials)
    response = y if trials is None else np.column_stack([y, trials - y])
    expected = sm.GLM(response, sm.add_constant(X), theirs, offset=OFFSET).fit(scale=1.0, tol=1e-12)
    fit = regressor(**options).fit(X, y, offset=OFFSET, trials=trials)
    assert [fit.intercept_, *fit.coef_] == pytest.approx(expected.params, abs=1e-5)
    assert fit.predict(X, offset=OFFSET) == pytest.approx(expected.mu, abs=1e-4)
    assert list(fit.summary().standard_errors.values()) == pytest.approx(expected.bse, rel=1e-4)


@pytest.mark.parametrize("name", ["poisson", "exponential", "bernoulli"])
def test_a_derived_family_fits_like_the_built_in_one(name):
    y = likelihood(name).sample(ETA, np.random.default_rng(2))
    y[:10] = 1 if name == "bernoulli" else 500
    built_in, derived = RhoRegressor(name).fit(X, y), RhoRegressor(family(name)).fit(X, y)
    assert derived.predict(X) == pytest.approx(built_in.predict(X), rel=1e-4)
    assert derived.upsilon_ == pytest.approx(built_in.upsilon_, abs=0.05)


def test_a_family_of_the_users_own_has_the_mean_of_the_clean_rows():
    geometric = Family.from_measure(statistic="y", base="1", support="0..oo", theta="-oo..0", discrete=True)
    y = np.random.default_rng(3).geometric(0.25, 200) - 1.0
    y[0] = 1000
    nothing = pd.DataFrame(index=range(200))
    fit = RhoRegressor(geometric).fit(nothing, y)
    assert fit.predict(nothing) == pytest.approx(y[1:].mean(), rel=1e-5)
    assert [row.row for row in fit.summary().discounted] == [0]


def test_a_data_frame_names_the_coefficients_and_is_read_by_name():
    frame = pd.DataFrame({"dose": X[:, 0], "group": np.resize(["b", "a", "c"], 300)})
    y = 1 + 2 * frame.dose + frame.group.map({"a": 0, "b": 3, "c": -1})
    fit = pickle.loads(pickle.dumps(RhoRegressor().fit(frame, y)))
    assert fit.coefficients_ == pytest.approx({"Intercept": 1, "dose": 2, "group[T.b]": 3, "group[T.c]": -1})
    assert fit.predict(frame[["group", "dose"]][:2]) == pytest.approx(y[:2])
    assert RhoRegressor(fit_intercept=False).fit(frame, y).coef_ == pytest.approx([2, 1, 4, 0])


def test_the_slacks_nest():
    scenario = paper_scenario("contaminated", "poisson")
    data = scenario.sample(0, 1500)
    strict, revised, auto = (RhoRegressor(**scenario.options, slack=s).fit(*data) for s in (1, 18.8, "auto"))
    assert strict.upsilon_ <= strict.least_upsilon_ + 1 < revised.upsilon_ <= revised.least_upsilon_ + 18.8
    assert scenario.loss(strict) > scenario.loss(revised) > scenario.loss(auto)
    assert auto.least_upsilon_ is None and "unproved" in str(strict.summary())


def test_algorithm_1_warns_when_it_stops_outside_the_slack():
    scenario = paper_scenario("contaminated", "poisson")
    with pytest.warns(SlackWarning):
        fit = RhoRegressor(**scenario.options, solver="cma", slack=1).fit(*scenario.sample(0, 200))
    assert fit.n_iter_ == fit.search_.loops and fit.summary().within_slack is False


def test_certify_checks_the_fit_against_its_slack():
    y = likelihood("poisson").sample(ETA, np.random.default_rng(4))
    y[:3] = 100
    for fit in (RhoRegressor("poisson").fit(X[:, :1], y), RhoRegressor("poisson", cells=3).fit(X[:, :1], y)):
        assert fit.certify().verdict == "proved"
        assert fit.certify(below=1).verdict == "refuted"


@pytest.mark.parametrize(
    "options", [{"slack": 0}, {"slack": "automatic"}, {"solver": "bfgs"}, {"missing": "skip"}, {"random_state": -1}]
)
def test_bad_options_are_named(options):
    with pytest.raises(InputError, match=next(iter(options))):
        RhoRegressor(**options).fit(X, ETA)
