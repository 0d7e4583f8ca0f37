import subprocess
import sys

import numpy as np
import pytest
import sympy
from scipy import stats

from estimator.models import LINKS, likelihood, psi, t_terms
from rhotheory.errors import InputError
from rhotheory.families import family, theta, theta2

MODELS = [(name, link) for name, links in LINKS.items() for link in links]
OPTIONS = {"gaussian": {"sigma": 2}, "gamma": {"shape": 3}, "negative_binomial": {"shape": 3}}
SYMBOLIC = OPTIONS | {"binomial": {"trials": 5}, "negative_binomial": {"size": 3}}
ETA = np.array([-2.0, -0.3, 0.0, 0.4, 1.5])


@pytest.fixture(params=MODELS, ids="-".join)
def case(request):
    name, link = request.param
    model, trials = likelihood(name, link, **OPTIONS.get(name, {})), 5.0 if name == "binomial" else 1.0
    eta = np.tile(ETA, 20)
    return model, trials, eta, model.sample(eta, np.random.default_rng(0), trials)


def scipy_law(name, mean):
    return {
        "gaussian": lambda: stats.norm(mean, 2),
        "bernoulli": lambda: stats.bernoulli(mean),
        "binomial": lambda: stats.binom(5, mean / 5),
        "poisson": lambda: stats.poisson(mean),
        "negative_binomial": lambda: stats.nbinom(3, 3 / (3 + mean)),
        "exponential": lambda: stats.expon(scale=mean),
        "gamma": lambda: stats.gamma(3, scale=mean / 3),
    }[name]()


def test_densities_and_tails_are_scipys(case):
    model, trials, eta, y = case
    mean = model.mean(eta, trials)
    law = scipy_law(model.family, mean)
    discrete = hasattr(law.dist, "pmf")
    assert model.log_density(y, eta, trials) == pytest.approx(law.logpmf(y) if discrete else law.logpdf(y))
    below, above = law.cdf(y), law.sf(y - discrete)
    far = np.minimum(below, above) < 0.3
    assert model.tail(y, eta, trials)[far] == pytest.approx(np.minimum(below, above)[far])


def test_derivatives_match_differences(case):
    model, trials, eta, y = case
    loss, slope, curvature = model.derivatives(y, eta, trials)
    up, down = model.loss(y, eta + 1e-4, trials), model.loss(y, eta - 1e-4, trials)
    assert loss == pytest.approx(model.loss(y, eta, trials))
    assert slope == pytest.approx((up - down) / 2e-4, abs=1e-5)
    assert curvature == pytest.approx((up - 2 * loss + down) / 1e-8, abs=1e-4)
    assert (curvature > 0).all()


def test_link_inverts_and_the_deviance_vanishes_at_the_response(case):
    model, trials, eta, y = case
    assert model.predictor(model.mean(eta)) == pytest.approx(eta, abs=1e-12)
    inner = model.edge(y, trials) == 0
    best = np.where(inner, model.predictor(np.where(inner, y / trials, 0.5)), 40 * model.edge(y, trials))
    assert model.loss(y, best, trials) == pytest.approx(model.distribution.least_loss(y, trials), abs=1e-9)


def test_samples_have_the_mean_and_the_information(case):
    model, trials, *_ = case
    eta = np.full(40_000, 0.4)
    y = model.sample(eta, np.random.default_rng(1), trials)
    assert y.mean() == pytest.approx(model.mean(0.4, trials), abs=4 * y.std() / 200)
    assert model.derivatives(y, eta, trials)[1].var() == pytest.approx(model.information(eta, trials)[0], rel=0.06)


def test_floats_agree_with_the_symbolic_family(case):
    model, trials, *_ = case
    exact = family(model.family, **SYMBOLIC.get(model.family, {}))
    # The paper's statistic is −y for the gamma and y/σ² for the Gaussian.
    scale = {"exponential": -1, "gamma": -1, "gaussian": 1 / 4}.get(model.family, 1)
    for eta, eta2, precision in [(-2.0, 1.5, 1e-9), (0.4, 0.4 + 1e-9, 1e-5), (-3.0, -2.5, 1e-9)]:
        point = {
            symbol: sympy.Rational(float(model.natural(e)) / scale) for symbol, e in [(theta, eta), (theta2, eta2)]
        }
        hellinger = float(exact.hellinger.evalf(40, subs=point))
        assert model.hellinger(eta, eta2, trials) == pytest.approx(hellinger, rel=precision, abs=0)
        assert scale * model.mean(eta, trials) == pytest.approx(float(exact.mean.evalf(subs=point)))


@pytest.mark.filterwarnings("error")
def test_extreme_predictors_stay_finite_and_ordered(case):
    model, trials, _, y = case
    eta = np.array([-1e6, -800.0, -400.0, 400.0, 800.0, 1e6])[:, None]
    loss = model.loss(y, eta, trials)
    assert all(np.isfinite(values).all() for values in (loss, *model.derivatives(y, eta, trials)))
    inner = model.edge(y, trials) == 0
    assert (loss[0] > loss[1])[inner].all() and (loss[-1] > loss[-2])[inner].all()
    assert ((model.hellinger(eta, eta.T, trials) >= 0) & (model.hellinger(eta, eta.T, trials) <= 1)).all()


def test_t_is_psi_of_the_root_of_the_density_ratio():
    q, q2 = np.array([0.2, 0.5, 1e-9]), np.array([0.7, 0.5, 0.3])
    assert t_terms(-np.log(q), -np.log(q2)) == pytest.approx(psi(np.sqrt(q2 / q)))
    assert psi([0, 3, np.inf]).tolist() == [-1, 0.5, 1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"family": "poison"}, "Unknown family 'poison'"),
        ({"family": "poisson", "link": "logit"}, "log, softplus"),
        ({"family": "gamma"}, "needs its known shape"),
        ({"family": "poisson", "sigma": 2}, "takes no sigma"),
        ({"family": "gaussian", "sigma": 0}, "positive number"),
        ({"family": 3}, "rhotheory Family"),
    ],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(InputError, match=cause):
        likelihood(**options)


def test_the_kernel_needs_no_sklearn_and_a_fit_no_sympy():
    script = (
        "import sys, estimator.models, estimator.fitting; assert 'sklearn' not in sys.modules;"
        "from estimator import RhoRegressor; RhoRegressor('poisson').fit([[1], [2], [3]], [1, 2, 4]);"
        "assert 'sympy' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
