"""The selector in simulation studies, beside the best model's risk, Theorem B's bound, AIC and BIC."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import log
from typing import Any, Self

import numpy as np
import pandas as pd

from estimator.models import Array, Likelihood, read_data
from estimator.selection.collections import dyadic_levels
from estimator.selection.selector import RhoSelector
from estimator.steps import mle_steps
from estimator.steps.partition import partition
from estimator.studies import Method, Runner, Scenario, Study
from rhotheory import selection

Plan = Sequence[tuple[int, int]]
"""Sample sizes, each with its number of replications."""


def _selector(options: dict[str, Any], scenario: Scenario, n: int) -> RhoSelector:
    return RhoSelector(**scenario.options, **options)


def selector_method(name: str = "selector", **options: Any) -> Method:
    """`RhoSelector` with these options, as a method of a study. It records the dimension chosen."""
    return Method(name, partial(_selector, options), {"dimension": _dimension})


def _dimension(fit: Any) -> float:
    return fit.dimension_


def _loss_with(scenario: Scenario, multiplier: float, fit: RhoSelector) -> float:
    return scenario.loss(fit.with_multiplier(multiplier))


def _loss_of(scenario: Scenario, model: int, fit: RhoSelector) -> float:
    return scenario.losses(fit.predict_model(model, scenario.points))[0]


def against_best_model(run: Runner, scenario: Scenario, plan: Plan, multipliers: Sequence[float]) -> pd.DataFrame:
    """For each n and multiplier, the risk of selection among dyadic steps, and its ratio to the best model's.

    The best model is the one whose fit has the least mean loss over the same samples.
    """
    rows = []
    for n, replications in plan:
        levels = range(dyadic_levels(n) + 1)
        record = {f"multiplier {c}": partial(_loss_with, scenario, c) for c in multipliers}
        record |= {f"level {j}": partial(_loss_of, scenario, j) for j in levels}
        method = Method("selector", partial(_selector, {"multiplier": multipliers[0], "slack": 1}), dict(record))
        fits = run(Study(scenario, method, [n], replications))
        level = min(levels, key=lambda j: fits[f"level {j}"].mean())
        best = fits[f"level {level}"]
        common = {"family": scenario.model.family, **scenario.labels, "n": n, "replications": replications}
        common |= {"best_cells": 2**level, "best_risk": best.mean(), "best_se": best.sem()}
        for c in multipliers:
            loss = fits[f"multiplier {c}"]
            ratio = loss.mean() / best.mean()
            paired = (loss - ratio * best).sem() / best.mean()
            rows.append(
                common | {"multiplier": c, "risk": loss.mean(), "se": loss.sem(), "ratio": ratio, "ratio_se": paired}
            )
    return pd.DataFrame(rows)


def dyadic_oracle_bound(scenario: Scenario, n: int) -> float:
    """Theorem B's 95% bound on h²/n for dyadic steps with slack 1. Each model's bias is that of the cell means."""
    models, means = selection.piecewise_polynomials(dyadic_levels(n)), scenario.mean(scenario.points)
    bounds = []
    for level, penalty in enumerate(models.penalties(n)):
        cell = partition(2**level, scenario.points).locate(scenario.points)
        bias = scenario.losses((np.bincount(cell, means) / np.bincount(cell))[cell])[0]
        bounds.append(float(selection.oracle_bound(n, penalty, models.total_weight, bias=bias, slack=1)))
    return min(bounds)


@dataclass
class _PenalisedLikelihood:
    """The dyadic step function of least −log-likelihood + `price` × cells."""

    likelihood: Likelihood
    price: float

    def fit(self, X: Array, y: Array) -> Self:
        data = read_data(self.likelihood, X, y)
        fits = [mle_steps(self.likelihood, data, 2**j) for j in range(dyadic_levels(len(y)) + 1)]
        self._best = min(fits, key=lambda f: self.likelihood.loss(y, f.predictor(X)).sum() + self.price * len(f.eta))
        self.dimension_ = len(self._best.eta)
        return self

    def predict(self, X: Array) -> Array:
        return self.likelihood.mean(self._best.predictor(X))


AIC = Method("AIC", lambda scenario, n: _PenalisedLikelihood(scenario.model, 1), {"dimension": _dimension})
BIC = Method("BIC", lambda scenario, n: _PenalisedLikelihood(scenario.model, log(n) / 2), {"dimension": _dimension})
