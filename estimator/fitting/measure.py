"""υ for any coefficients."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from estimator.fitting.challengers import search_upsilon
from estimator.fitting.newton import mle
from estimator.fitting.randomness import generator
from estimator.fitting.refit import refit
from estimator.models import Array, likelihood, read_data
from estimator.models.inputs import read_coefficients


@dataclass(frozen=True)
class Upsilon:
    """The largest T found, which is a lower bound on υ, and the challenger that attains it."""

    value: float
    intercept: float
    coef: Array

    @property
    def challenger(self) -> tuple[float, Array]:
        return self.intercept, self.coef

    def __float__(self) -> float:
        return self.value


def upsilon(
    X: Any,
    y: Any,
    intercept: float | None,
    coef: Any,
    family: Any = "gaussian",
    link: str | None = None,
    *,
    offset: Any = None,
    trials: Any = None,
    sigma: float | None = None,
    shape: float | None = None,
    restarts: int = 1200,
    random_state: Any = 0,
) -> Upsilon:
    """Search for υ(θ) = sup T(θ, θ′) at θ = intercept + X @ coef. `intercept=None` means a model without one."""
    model, rng = likelihood(family, link, sigma=sigma, shape=shape), generator(random_state)
    data = read_data(model, X, y, offset, trials, fit_intercept=intercept is not None)
    design, sample = data.whitened(model, intercept is not None)
    beta = design.whitened(*read_coefficients(data, intercept, coef))
    robust = refit(sample, rng)
    hints = np.vstack([beta, mle(sample), robust.beta, *([] if robust.starts is None else robust.starts)])
    found = search_upsilon(sample, beta, rng, restarts=restarts, hints=hints)
    return Upsilon(found.value, *design.coefficients(found.beta))
