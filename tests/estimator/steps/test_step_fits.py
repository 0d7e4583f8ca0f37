"""Step-function fits against brute force, with T computed from scipy's densities and the paper's ψ."""

import numpy as np
import pytest
from scipy import stats
from scipy.special import expit

import rhotheory
from estimator import RhoRegressor
from estimator.models import LINKS, likelihood, read_data
from estimator.steps import fit_steps, mle_steps

DENSITIES = {
    "poisson": lambda y, eta: stats.poisson.logpmf(y, np.exp(eta)),
    "exponential": lambda y, eta: stats.expon.logpdf(y, scale=np.exp(eta)),
    "gaussian": lambda y, eta: stats.norm.logpdf(y, eta),
    "bernoulli": lambda y, eta: stats.bernoulli.logpmf(y, expit(eta)),
    "negative_binomial": lambda y, eta: stats.nbinom.logpmf(y, 2, 2 / (2 + np.exp(eta))),
}
EVERY_MODEL = [(family, link) for family, links in LINKS.items() for link in links]


def model_of(family, link=None):
    return likelihood(family, link, shape=2 if family in ("gamma", "negative_binomial") else None)


def fitted(family, x, y, cells, slack="auto", offset=None):
    model = model_of(family)
    return fit_steps(model, read_data(model, np.reshape(x, (len(y), -1)), y, offset), cells, slack)


def contaminated(family, n, seed):
    rng = np.random.default_rng(seed)
    x = rng.random(n)
    shift = (rng.random(n) < 0.15) * (7 if family == "gaussian" else 3.5)
    return x, model_of(family).sample(x + shift, rng)


def brute_upsilon(family, y, points):
    """υ in one cell at each point, over 1,000 challengers from far below it to far above."""
    steps = np.concatenate([np.geomspace(1e-4, 0.05, 100), np.geomspace(0.05, 12, 400)])
    steps = np.concatenate([steps, -steps])[:, None]
    log_q = DENSITIES[family]
    ratios = (np.exp(np.minimum(log_q(y, eta + steps) - log_q(y, eta), 600) / 2) for eta in points)
    return np.array([max(0, ((ratio - 1) / (ratio + 1)).sum(axis=1).max()) for ratio in ratios])


@pytest.mark.parametrize("family", DENSITIES)
def test_slack_one_is_in_the_set_that_brute_force_finds(family):
    x, y = contaminated(family, 90, 1)
    fit = fitted(family, x, y, 3, slack=1)
    by_cell = [y[(3 * x).astype(int) == j] for j in range(3)]
    upsilon = sum(brute_upsilon(family, rows, [eta])[0] for rows, eta in zip(by_cell, fit.eta, strict=True))
    least = 0
    for rows in by_cell:
        coarse = np.linspace(-1, 5, 25)
        best = coarse[brute_upsilon(family, rows, coarse).argmin()]
        least += brute_upsilon(family, rows, best + np.linspace(-0.25, 0.25, 41)).min()
    assert fit.upsilon == pytest.approx(upsilon, abs=2e-3)
    assert fit.least_upsilon <= least + 2e-3
    assert fit.upsilon <= fit.least_upsilon + 1 + 1e-9
    if fit.upsilon > 1:
        assert fit.least_upsilon == pytest.approx(least, abs=0.15)


def test_with_one_cell_the_fit_is_the_member_nearest_the_refit():
    x, y = contaminated("poisson", 80, 2)
    fit, refit = fitted("poisson", x, y, 1, slack=1), fitted("poisson", x, y, 1)
    grid = np.linspace(refit.eta[0], fit.mle[0], 200)
    upsilon = brute_upsilon("poisson", y, grid)
    assert fit.eta[0] == pytest.approx(grid[upsilon <= upsilon.min() + 1][0], abs=0.02)


def test_the_challenger_attains_upsilon():
    x, y = contaminated("exponential", 400, 3)
    fit = fitted("exponential", x, y, 20)
    cell = (20 * x).astype(int)
    ratio = np.exp((DENSITIES["exponential"](y, fit.challenger[cell]) - DENSITIES["exponential"](y, fit.eta[cell])) / 2)
    assert fit.upsilon > 1
    assert ((ratio - 1) / (ratio + 1)).sum() == pytest.approx(fit.upsilon)


@pytest.mark.parametrize(("family", "link"), EVERY_MODEL)
def test_on_clean_data_every_slack_gives_the_cell_means(family, link):
    rng, model = np.random.default_rng(0), model_of(family, link)
    x = rng.random(2000)
    trials = rng.integers(1, 9, 2000) if family == "binomial" else None
    m = np.ones(2000) if trials is None else trials
    y = model.sample(x - 0.5, rng, m)
    data, cell = read_data(model, x[:, None], y, trials=trials), (8 * x).astype(int)
    means = np.bincount(cell, y) / np.bincount(cell, m)
    for fit in (mle_steps(model, data, 8), *(fit_steps(model, data, 8, slack) for slack in (1, 18.8, "auto"))):
        assert model.mean(fit.eta) == pytest.approx(means)


def test_an_offset_is_an_exposure():
    rng = np.random.default_rng(0)
    x, exposure = rng.random(600), rng.lognormal(0, 1.5, 600)
    y = rng.poisson(exposure * (1 + x))
    cell = (5 * x).astype(int)
    fit = fitted("poisson", x, y, 5, offset=np.log(exposure))
    assert np.exp(fit.eta) == pytest.approx(np.bincount(cell, y) / np.bincount(cell, exposure))


@pytest.mark.parametrize("family", ["poisson", "exponential", "gaussian"])
@pytest.mark.parametrize("outlier", [500, 1e12])
def test_the_default_is_the_mle_without_the_gross_outliers(family, outlier):
    rng = np.random.default_rng(0)
    x = rng.random(1000)
    y = model_of(family).sample(x, rng)
    y[:50] = outlier
    fit = fitted(family, x, y, 10)
    assert np.flatnonzero(fit.discounted).tolist() == list(range(50))
    assert fit.slack == 68.8
    assert 45 < fit.upsilon <= 50
    assert fit.eta == pytest.approx(fitted(family, x[50:], y[50:], 10).mle)


def test_a_smaller_slack_pulls_the_fit_further_towards_the_outliers():
    x, y = contaminated("poisson", 2000, 0)
    auto, revised, first = (fitted("poisson", x, y, 4, slack) for slack in ("auto", 18.8, 1))
    assert auto.upsilon > revised.upsilon > first.upsilon
    assert revised.upsilon - first.upsilon == pytest.approx(17.8, abs=0.02)
    assert auto.eta.mean() < revised.eta.mean() < first.eta.mean() < first.mle.mean()


def test_overdispersion_is_not_a_crowd_of_outliers():
    rng = np.random.default_rng(0)
    fit = fitted("poisson", rng.random(3000), rng.negative_binomial(5, 0.1, 3000), 10)
    assert fit.discounted.sum() <= 1


@pytest.mark.parametrize("family", ["poisson", "exponential", "bernoulli"])
def test_thousands_of_tiny_cells_lose_no_clean_row(family):
    rng = np.random.default_rng(1)
    x = rng.random(6000)
    fit = fitted(family, x, model_of(family).sample(x, rng), 3000, slack=1)
    assert not fit.discounted.any()
    assert np.isfinite(fit.eta).all()
    assert fit.upsilon <= fit.least_upsilon + 1 + 1e-9


def test_empty_cells_take_their_neighbours_and_boundary_cells_are_marked():
    fit = fitted("poisson", [0.05, 0.1, 0.15, 0.85, 0.9, 0.95], [0, 0, 0, 2, 4, 3], 4)
    assert fit.rows.tolist() == [3, 0, 0, 3]
    assert fit.boundary.tolist() == [True, True, False, False]
    assert np.exp(fit.eta) == pytest.approx([0, 0, 3, 3], abs=1e-12)
    labels = fitted("bernoulli", np.arange(6), [0, 0, 0, 1, 1, 1], 2, slack=1)
    assert labels.boundary.all()
    assert expit(labels.eta) == pytest.approx([0, 1], abs=1e-12)
    assert labels.upsilon < 1e-9


def test_an_outlier_among_zeros_leaves_a_boundary_fit():
    fit = fitted("poisson", np.linspace(0, 1, 21), [0] * 20 + [900], 1)
    assert fit.boundary.all()
    assert fit.upsilon == pytest.approx(1, abs=1e-3)


def test_the_order_of_the_rows_does_not_matter():
    x, y = contaminated("exponential", 300, 5)
    assert fitted("exponential", x, y, 6, 1).eta == pytest.approx(fitted("exponential", x[::-1], y[::-1], 6, 1).eta)


def test_a_derived_family_gives_the_fit_of_the_built_in_one():
    x, y = contaminated("poisson", 200, 4)
    derived, built_in = (
        RhoRegressor(family, cells=4, slack=1).fit(x[:, None], y) for family in (rhotheory.family("poisson"), "poisson")
    )
    assert derived.upsilon_ == pytest.approx(built_in.upsilon_, abs=0.02)
    assert derived.predict(x[:, None]) == pytest.approx(built_in.predict(x[:, None]), rel=0.02)
