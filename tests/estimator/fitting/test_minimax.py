"""The set of ρ-estimators against brute force on a grid, with T written out from scipy's densities."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from estimator import RhoRegressor


def log_densities(family, y, eta):
    return stats.poisson.logpmf(y, np.exp(eta)) if family == "poisson" else stats.expon.logpdf(y, scale=np.exp(eta))


def upsilons(candidates, challengers):
    """sup T for each candidate, from rows of log-densities."""
    roots = np.exp(challengers / 2).astype(np.float32) + np.float32(1e-37)
    return np.array([((roots - r) / (roots + r)).sum(axis=1).max() for r in np.exp(candidates / 2).astype(np.float32)])


def draw(family, eta, share, seed):
    rng = np.random.default_rng(seed)
    y = rng.poisson(np.exp(eta)) * 1.0 if family == "poisson" else rng.exponential(np.exp(eta))
    y[: int(share * len(y))] = 30 if family == "poisson" else 25
    return y


@pytest.mark.parametrize("family", ["poisson", "exponential"])
@pytest.mark.parametrize("share", [0, 0.05, 0.2])
def test_slack_one_is_the_nearest_member_in_one_dimension(family, share):
    y = draw(family, np.full(100, 1.2), share, 0)
    X = pd.DataFrame(index=range(100))
    fit, refit = RhoRegressor(family, slack=1).fit(X, y), RhoRegressor(family).fit(X, y)
    grid = np.linspace(0.5, 3.2, 541)
    table = log_densities(family, y, grid[:, None])
    brute = upsilons(table, table)
    ours = upsilons(log_densities(family, y, np.array([[fit.intercept_]])), table)[0]
    assert fit.upsilon_ == pytest.approx(ours, abs=0.03)
    assert ours <= brute.min() + 1.01
    members = grid[brute <= brute.min() + 1]
    assert fit.intercept_ == pytest.approx(members[np.argmin(abs(members - refit.intercept_))], abs=0.02)


@pytest.mark.parametrize("family", ["poisson", "exponential"])
@pytest.mark.parametrize(("share", "seed"), [(0, 0), (0.1, 1), (0.2, 2)])
def test_slack_one_is_a_member_in_two_dimensions(family, share, seed):
    x = np.random.default_rng(seed).uniform(-1, 1, 60)
    y = draw(family, 1.2 + 0.5 * x, share, seed)
    fit = RhoRegressor(family, slack=1).fit(x[:, None], y)

    def table(a, b):
        a, b = np.meshgrid(a, b)
        return log_densities(family, y, a.reshape(-1, 1) + b.reshape(-1, 1) * x)

    challengers = table(np.linspace(0.4, 3.4, 61), np.linspace(-2.5, 3, 71))
    least = upsilons(table(np.linspace(0.9, 2.6, 35), np.linspace(-0.8, 1.6, 21)), challengers).min()
    ours = upsilons(table(fit.intercept_, fit.coef_), challengers)[0]
    assert ours - 0.03 <= fit.upsilon_ <= least + 1.1
    if fit.upsilon_ > 1:
        assert fit.least_upsilon_ == pytest.approx(least, abs=0.3)
