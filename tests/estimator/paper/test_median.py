import numpy as np
import pytest
from scipy import stats
from scipy.optimize import linprog
from sklearn.utils.estimator_checks import check_estimator

from estimator import MedianRegressor
from estimator.models import likelihood
from estimator.paper import median_of
from estimator.paper.algorithm import cma_minimum
from estimator.studies import paper_scenario
from rhotheory.errors import InputError

PRINTED = {
    "poisson": lambda s: s + 1 / 3 - 0.02 / s,
    "exponential": lambda s: np.log(2) / s,
}


@pytest.mark.parametrize(("kind", "family"), [("outlier", "poisson"), ("contaminated", "exponential")])
def test_the_criterion_is_as_low_as_with_cma(kind, family):
    scenario = paper_scenario(kind, family)
    X, y = scenario.sample(0)

    def criterion(eta):
        return np.abs(y - PRINTED[family](np.logaddexp(0, eta[..., :1] + eta[..., 1:] @ X.T))).sum(axis=-1)

    fit = MedianRegressor(**scenario.options).fit(X, y)
    _, by_cma = cma_minimum(criterion, np.zeros(6), np.random.default_rng(0))
    assert criterion(np.r_[fit.intercept_, fit.coef_]) <= by_cma + 1e-6


@pytest.mark.parametrize("seed", range(3))
def test_the_gaussian_fit_solves_the_linear_programme(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(60, 3)) * [1, 1e3, 1e-3]
    y = X @ [1, 1e-3, 0] + rng.standard_cauchy(60)
    A = np.column_stack([np.ones(60), X])
    least = -linprog(-y, A_eq=A.T, b_eq=np.zeros(4), bounds=(-1, 1)).fun
    assert np.abs(y - MedianRegressor().fit(X, y).predict(X)).sum() == pytest.approx(least, rel=1e-8)


def test_the_size_of_an_outlier_does_not_matter():
    x, y = np.linspace(0, 1, 40)[:, None], np.random.default_rng(0).exponential(size=40)
    fits = [MedianRegressor("exponential").fit(x, np.where(np.arange(40) == 20, big, y)) for big in (100, 1e12)]
    assert fits[0].predict(x) == pytest.approx(fits[1].predict(x), rel=1e-6)


def test_the_printed_poisson_median_is_half_a_count_too_high():
    model, mean = likelihood("poisson"), np.linspace(2, 30, 2801)
    for option, bias in (("printed", 0.5), ("corrected", 0)):
        error = median_of(model, option)(np.log(mean)) - stats.poisson.median(mean)
        assert error.mean() == pytest.approx(bias, abs=0.01)


def test_the_correction_removes_most_of_the_poisson_risk():
    scenario = paper_scenario("exact", "poisson")
    printed, corrected = (
        np.mean([scenario.loss(regressor.fit(*scenario.sample(seed))) for seed in range(20)])
        for regressor in (MedianRegressor(**scenario.options, poisson_median=m) for m in ("printed", "corrected"))
    )
    assert printed == pytest.approx(0.0086, rel=0.25)  # Table 1: 0.0016 and +440%
    assert corrected < printed / 2


def test_a_gamma_fit_matches_medians_and_heeds_the_offset():
    y, x = np.array([1.0, 2, 9, 3, 5, 70]), np.repeat([0, 1], 3)[:, None]
    fit = MedianRegressor("gamma", shape=3).fit(x, y, offset=np.full(6, 2.0))
    means = fit.predict([[0], [1]], offset=[2, 2])
    assert stats.gamma.median(3, scale=means / 3) == pytest.approx([2, 5])


@pytest.mark.parametrize("y", [[0] * 6, [4] * 6])
def test_constant_counts_give_a_finite_fit(y):
    x = np.arange(6.0)[:, None]
    mean = MedianRegressor("poisson").fit(x, y).predict(x)
    assert PRINTED["poisson"](mean) == pytest.approx(y, abs=1e-6)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"family": "bernoulli"}, "not bernoulli"), ({"family": "poisson", "poisson_median": "floor"}, "'corrected'")],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        MedianRegressor(**options).fit([[0], [1], [2]], [0, 1, 0])


@pytest.mark.filterwarnings("ignore")
def test_scikit_learn_conventions():
    check_estimator(MedianRegressor())
