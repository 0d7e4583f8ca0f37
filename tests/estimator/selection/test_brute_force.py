"""Υ by enumeration, with T computed from scipy's densities and the paper's ψ."""

from itertools import product

import numpy as np
import pytest
from scipy import stats

from estimator import RhoSelector
from estimator.selection import Polynomials, Steps

GRID = np.linspace(0.2, 12, 237)


def T(y, mean, challenger):
    ratio = np.exp(np.minimum(stats.poisson.logpmf(y, challenger) - stats.poisson.logpmf(y, mean), 600) / 2)
    return ((ratio - 1) / (ratio + 1)).sum(axis=-1)


def two_halves(seed, jump, outliers=0):
    x = (np.arange(40) + 0.5) / 40
    y = np.random.default_rng(seed).poisson(3 + jump * (x > 0.5))
    y[:outliers] = 25
    return x[:, None], y


def criteria_on_grid(y, pen):
    """Υ of every constant and of every two-step function on the grid, with challengers from both models."""
    left, right = (T(half, GRID[:, None, None], GRID[:, None]) for half in (y[:20], y[20:]))
    against_one = np.array([(row + right).max(axis=1) for row in left]) - pen[0]
    against_two = left.max(axis=1)[:, None] + right.max(axis=1) - pen[1]
    worst = np.maximum(against_one, against_two)
    return worst.diagonal() + pen[0], worst + pen[1]


@pytest.mark.parametrize(("seed", "jump"), list(product(range(3), [0, 1.5, 4])))
def test_the_choice_is_the_minimiser_of_the_criterion(seed, jump):
    X, y = two_halves(seed, jump)
    fit = RhoSelector("poisson", models=[Steps(1), Steps(2)], multiplier=0.05, slack=1).fit(X, y)
    least = [values.min() for values in criteria_on_grid(y, fit.criteria_.penalty)]
    assert fit.dimension_ == 1 + np.argmin(least)
    assert fit.criteria_.criterion.tolist() == pytest.approx(least, abs=0.1)


@pytest.mark.parametrize(("seed", "jump"), list(product(range(2), [0, 4])))
def test_with_outliers_it_is_within_the_slack_of_the_minimum(seed, jump):
    X, y = two_halves(seed, jump, outliers=4)
    fit = RhoSelector("poisson", models=[Steps(1), Steps(2)], multiplier=0.05, slack=1).fit(X, y)
    pen, mean = fit.criteria_.penalty, fit.predict(X)
    left, right = (T(y[half], mean[half], GRID[:, None]) for half in (slice(20), slice(20, 40)))
    upsilon = max((left + right).max() - pen[0], left.max() + right.max() - pen[1]) + pen[fit.dimension_ - 1]
    assert fit.upsilon_ == pytest.approx(upsilon, abs=0.02)
    assert fit.upsilon_ <= min(values.min() for values in criteria_on_grid(y, pen)) + 1.02


@pytest.mark.parametrize("models", [[[], [0]], [Polynomials(1, 0), Polynomials(1, 1)]])
@pytest.mark.parametrize(("jump", "outliers"), [(0, 0), (4, 0), (0, 2), (4, 2)])
def test_among_linear_models_the_criteria_are_those_of_a_grid_of_lines(models, jump, outliers):
    X, y = two_halves(5, jump, outliers)
    fit = RhoSelector("poisson", models=models, multiplier=0.05).fit(X, y)
    pen, ends = fit.criteria_.penalty, np.linspace(0, 2.8, 141)
    lines = np.exp(ends[:, None, None] * (1 - X[:, 0]) + ends[:, None] * X[:, 0])
    against = [T(y, fit.predict_model(m, X), lines) for m in (0, 1)]
    criteria = pen + [max(values.diagonal().max() - pen[0], values.max() - pen[1]) for values in against]
    assert fit.index_ == criteria.idxmin()
    assert fit.upsilon_ == pytest.approx(criteria.min(), abs=0.02)
