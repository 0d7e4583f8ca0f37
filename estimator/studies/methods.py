"""The estimators that a study compares."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

import estimator
from estimator.studies.scenarios import Scenario
from estimator.studies.scenarios.truths import compiled
from rhotheory.errors import InputError

Cells = int | str | Mapping[int, int]
"""The number of cells of a step function: fixed, a formula in n to round up, or given for each n."""


@dataclass(frozen=True)
class Method:
    """A named estimator. Its ``random_state``, if it has one, is set anew for each replication."""

    name: str
    build: Callable[[Scenario, int], Any]
    """From the scenario and n, a new object with ``fit(X, y)`` and with ``predict(X)``, which gives the mean."""
    record: Mapping[str, Callable[[Any], float]] = field(default_factory=dict)
    """More columns for the table of results, each a number read off the fit."""


_BUILT_IN: dict[str, tuple[str, dict[str, Any]]] = {
    "rho-auto": ("RhoRegressor", {"slack": "auto"}),
    "rho-cma": ("RhoRegressor", {"solver": "cma"}),
    "rho-selector": ("RhoSelector", {}),
    "rho-selector-calibrated": ("RhoSelector", {"multiplier": 0.04}),
    "mle": ("MLERegressor", {}),
    "median": ("MedianRegressor", {}),
    "median-corrected": ("MedianRegressor", {"poisson_median": "corrected"}),
}


@dataclass(frozen=True)
class _BuiltIn:
    regressor: str
    options: Mapping[str, Any]
    cells: Cells | None

    def __call__(self, scenario: Scenario, n: int) -> Any:
        steps = {} if self.cells is None else {"cells": cells_at(self.cells, n)}
        return getattr(estimator, self.regressor)(**scenario.options, **self.options, **steps)


def cells_at(cells: Cells, n: int) -> int:
    if isinstance(cells, Mapping):
        return cells[n]
    with np.errstate(all="ignore"):
        count = compiled(cells, "n")(np.float64(n)) if isinstance(cells, str) else cells
    if not 0 < count <= n:
        raise InputError(f"cells = {cells} is {count:g} at n = {n}, and must be from 1 to n")
    return math.ceil(round(float(count), 9))


def method(name: str, cells: Cells | None = None) -> Method:
    """A built-in method: rho-auto, rho-1, rho-18.8 (or any other slack), mle, median, and those in docs/studies.md.

    With ``cells``, it fits step functions in place of a linear predictor. A selector chooses its own cells.
    """
    name = re.sub(r"[\s_]+", "-", name.strip().lower())
    if slack := re.fullmatch(r"rho-(\d+\.?\d*)", name):
        regressor, options = "RhoRegressor", {"slack": float(slack[1])}
    elif name in _BUILT_IN:
        regressor, options = _BUILT_IN[name]
    else:
        known = ", ".join(_BUILT_IN)
        raise InputError(f"unknown estimator {name!r}. They are rho-1, rho-18.8 (or another slack), {known}")
    if cells is not None and (regressor == "MedianRegressor" or name == "rho-cma"):
        raise InputError(f"{name} fits no step functions: leave out either it or cells")
    return Method(name, _BuiltIn(regressor, options, None if regressor == "RhoSelector" else cells))
