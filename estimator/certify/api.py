"""From the user's data and fit to a certificate."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from estimator.certify.certificate import Certificate, Goal
from estimator.certify.exact import LOG_DENSITIES, linear_T, step_T
from estimator.certify.likelihoods import LARGEST, Rows
from estimator.certify.linear import LinearSearch
from estimator.certify.steps import StepSearch
from estimator.fitting import ascend, search_upsilon
from estimator.models import Array, Data, Likelihood, likelihood, read_data
from estimator.models.columns import numbers
from estimator.models.distributions import Gaussian
from estimator.models.inputs import read_coefficients
from rhotheory.errors import InputError

MOST_PARAMETERS = 100
"""The error bounds allow for sums of this many products."""


def certify_upsilon(
    X: Any,
    y: Any,
    intercept: float | None,
    coef: Any,
    family: Any = "gaussian",
    link: str | None = None,
    below: float = 18.8,
    *,
    offset: Any = None,
    sigma: float | None = None,
    tolerance: float | None = None,
    timeout: float = 20.0,
) -> Certificate:
    """Prove or refute υ ≤ ``below`` for any coefficients, υ being the supremum (8) over all others.

    ``intercept=None`` means that the model has none. With a ``tolerance`` the search goes on after its verdict, until
    the bounds on υ are that close. After ``timeout`` seconds it stops with the bounds it has.
    """
    goal = Goal.of(below, tolerance, timeout)
    model = _Model.of(family, link, sigma)
    data = model.read(X, y, offset, intercept is not None)
    design, offset = _design(data, intercept), _offset(data)
    fit = _coefficients(data, intercept, coef)
    if len(fit) > MOST_PARAMETERS:
        raise InputError(f"A certificate takes at most {MOST_PARAMETERS} parameters, and this model has {len(fit)}.")

    with np.errstate(all="ignore"):
        climber = _Climber(model.likelihood, data, fit, intercept is not None)
        rows = Rows.of(model.key, data.y, model.sigma)
        rows, zeta, error = rows.against(offset + design @ fit, np.abs(offset) + np.abs(design) @ np.abs(fit))
        search = LinearSearch(rows, rows.sign[:, None] * design, zeta, error, goal.deadline, climber.climb)
        search.offer(*climber.explore())
        lower, best = goal.pursue(
            search, fit, lambda other: linear_T(model.key, model.sigma, design, data.y, offset, fit, other)[0]
        )
    challenger = (None, best) if intercept is None else (float(best[0]), best[1:])
    return Certificate(goal.below, lower, search.upper, challenger, len(data.y), len(fit), search.regions)


def certify_steps(
    cells: Any,
    y: Any,
    values: Any,
    family: Any = "gaussian",
    link: str | None = None,
    below: float = 18.8,
    *,
    offset: Any = None,
    sigma: float | None = None,
    tolerance: float | None = None,
    timeout: float = 20.0,
) -> Certificate:
    """As `certify_upsilon`, for the step function whose linear predictor in row i is ``values[cells[i]]``."""
    goal = Goal.of(below, tolerance, timeout)
    model = _Model.of(family, link, sigma)
    fit, cells = numbers(np.ravel(values), "values", range(np.size(values))), np.asarray(cells)
    _require_moderate(fit, "the values")
    if cells.ndim != 1 or cells.dtype.kind not in "iu" or ((cells < 0) | (cells >= len(fit))).any():
        raise InputError(f"cells must give each row's cell as a whole number from 0 to {len(fit) - 1}.")
    data = model.read(cells[:, None], y, offset, True)

    # Equal rows are counted, so that the work on counts does not grow with n.
    table = np.array([cells, data.y, _offset(data)])
    table = table[:, np.lexsort(table[::-1])]
    first = np.flatnonzero(np.concatenate([[True], np.diff(table).any(axis=0)]))
    count, (cell, y, offset) = np.diff(first, append=len(cells)), table[:, first]
    occupied, sizes = np.unique(cell.astype(np.intp), return_counts=True)
    eta = np.repeat(fit[occupied], sizes)

    with np.errstate(all="ignore"):
        rows, zeta, error = Rows.of(model.key, y, model.sigma).against(offset + eta, np.abs(offset) + np.abs(eta))
        search = StepSearch(rows, sizes, count, zeta, error, goal.deadline)
        lower, best = goal.pursue(
            search,
            fit[occupied],
            lambda other: step_T(model.key, model.sigma, count, y, offset, eta, np.repeat(other, sizes))[0],
        )
    challenger = fit.copy()
    challenger[occupied] = best
    return Certificate(goal.below, lower, search.upper, challenger, len(cells), len(fit), search.regions)


def enclose_T(
    X: Any,
    y: Any,
    fit: tuple[float | None, Any],
    challenger: tuple[float | None, Any],
    family: Any = "gaussian",
    link: str | None = None,
    *,
    offset: Any = None,
    sigma: float | None = None,
) -> tuple[float, float]:
    """Floats below and above T(fit, challenger) of (7), from Arb. Each point is (intercept, coef)."""
    if (fit[0] is None) != (challenger[0] is None):
        raise InputError("The fit and the challenger must both have an intercept, or neither.")
    model = _Model.of(family, link, sigma)
    data = model.read(X, y, offset, fit[0] is not None)
    points = _coefficients(data, *fit), _coefficients(data, *challenger)
    return linear_T(model.key, model.sigma, _design(data, fit[0]), data.y, _offset(data), *points)


def _require_covered(model: Likelihood) -> None:
    """Refuse a model for which no certificate can be given."""
    key = model.family, model.link
    sigma = model.distribution.sigma if isinstance(model.distribution, Gaussian) else None
    # A name is not enough: a family of the user's own may be called "poisson".
    if key not in LOG_DENSITIES or model != likelihood(*key, sigma=sigma):
        covered = ", ".join(f"{family} with {link}" for family, link in LOG_DENSITIES)
        raise InputError(f"There is no certificate for {model.family} with the {model.link} link. Covered: {covered}.")


@dataclass(frozen=True)
class _Model:
    likelihood: Likelihood
    key: tuple[str, str]
    sigma: float

    @classmethod
    def of(cls, family: Any, link: str | None, sigma: float | None) -> "_Model":
        model = likelihood(family, link, sigma=sigma)
        _require_covered(model)
        sigma = model.distribution.sigma if isinstance(model.distribution, Gaussian) else 1.0
        _require_moderate(np.array([sigma, 1 / sigma]), "sigma and 1/sigma")
        return cls(model, (model.family, model.link), sigma)

    def read(self, X: Any, y: Any, offset: Any, has_intercept: bool) -> Data:
        data = read_data(self.likelihood, X, y, offset, fit_intercept=has_intercept)
        for values, name in ((data.X, "X"), (data.y, "y"), (_offset(data), "the offset")):
            _require_moderate(values, name)
        if self.likelihood.family == "exponential":
            _require_moderate(1 / np.maximum(data.y, 1e-300), "1/y")
        return data


class _Climber:
    """The fitting code's searches for a large T, each giving the value reached and the step to it from the fit."""

    def __init__(self, model: Likelihood, data: Data, fit: Array, has_intercept: bool) -> None:
        design, self.sample = data.whitened(model, has_intercept)
        self.matrix = design.to_original()
        self.beta = np.linalg.solve(self.matrix, fit)

    def explore(self) -> tuple[float, Array]:
        found = search_upsilon(self.sample, self.beta, restarts=90)
        return found.value, self.matrix @ (found.beta - self.beta)

    def climb(self, step: Array) -> tuple[float, Array]:
        start = self.beta + np.linalg.solve(self.matrix, step)
        values, betas = ascend(self.sample, self.sample.loss(self.beta), start)
        return float(values[0]), self.matrix @ (betas[0] - self.beta)


def _design(data: Data, intercept: float | None) -> Array:
    return data.X if intercept is None else np.column_stack([np.ones(len(data.y)), data.X])


def _offset(data: Data) -> Array:
    return np.zeros(len(data.y)) if data.offset is None else data.offset


def _coefficients(data: Data, intercept: float | None, coef: Any) -> Array:
    coefficients = np.append(*read_coefficients(data, intercept, coef))[int(intercept is None) :]
    _require_moderate(coefficients, "the coefficients")
    return coefficients


def _require_moderate(values: Array, name: str) -> None:
    if not (np.abs(values) <= LARGEST).all():
        raise InputError(f"A certificate needs {name} to be finite and at most {LARGEST:g} in size.")
