"""The built-in collections and the user's own, as models with the weights Δ(m) of `rhotheory.selection`."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from typing import Any

import sympy

from estimator.selection.linear import Basis, Variables
from estimator.selection.models import Model, Problem
from estimator.selection.piecewise import MOST_TERMS, Polynomials, Steps
from rhotheory import selection
from rhotheory.errors import InputError

BUILT_IN = ("dyadic_steps", "dyadic_polynomials", "nested", "subsets")
MOST_VARIABLES = 14
MOST_MODELS = 2**MOST_VARIABLES
ROWS_PER_COEFFICIENT = 16
"""A dyadic model enters while it has this many rows for each coefficient."""
DEGREES = (0, 1, 2, 3)
MOST_POLYNOMIAL_CELLS = 64


@dataclass(frozen=True)
class Entry:
    model: Model
    weight: Any


def collection(models: Any, weights: Any, problem: Problem) -> tuple[list[Entry], Problem]:
    """The models named by the selector's options, and the problem that they are to be fitted to."""
    if not isinstance(models, str):
        return _own(models, weights), problem
    name = models.strip().lower().replace("-", "_")
    if name not in BUILT_IN:
        raise InputError(f"Unknown collection {models!r}. Pass a list of models, or one of {', '.join(BUILT_IN)}.")
    if weights is not None:
        raise InputError(f"The collection {name!r} has its own weights. To set them, pass a list of models.")
    if name.startswith("dyadic"):
        return _dyadic(problem, (0,) if name == "dyadic_steps" else DEGREES), problem
    p = len(problem.data.columns.inputs)
    entries = _subsets(p, nested=name == "nested")
    # The full model judges which rows are outliers, once for all: a small model would take signal for outliers.
    return entries, replace(problem, kept=Variables(range(p)).explained(problem))


def _largest_dimension(n: int) -> int:
    return max(n // ROWS_PER_COEFFICIENT, 2)


def dyadic_levels(n: int, covariates: int = 1) -> int:
    """How many times the finest dyadic partition halves each covariate."""
    return (_largest_dimension(n).bit_length() - 1) // covariates


def _dyadic(problem: Problem, degrees: tuple[int, ...]) -> list[Entry]:
    n, d = problem.data.X.shape
    if problem.data.columns.levels:
        raise InputError(f"Dyadic cells need numbers, but column {next(iter(problem.data.columns.levels))!r} is text.")
    if d == 0 or (levels := dyadic_levels(n, d)) == 0:
        raise InputError(
            f"{n} samples are too few to cut {d} covariates into dyadic cells. To choose among the covariates, "
            'pass models="nested" or "subsets".'
        )
    shapes = [(2**j, r) for j in range(levels + 1) for r in degrees]
    return [
        Entry(Polynomials(cells, r) if r else Steps(cells), model.weight)
        for (cells, r), model in zip(shapes, selection.piecewise_polynomials(levels, degrees, d), strict=True)
        if int(model.dimension) <= _largest_dimension(n)
        and (r == 0 or (cells**d <= MOST_POLYNOMIAL_CELLS and (r + 1) ** d <= MOST_TERMS))
    ]


def _subsets(p: int, nested: bool) -> list[Entry]:
    if not nested and p > MOST_VARIABLES:
        raise InputError(f"All subsets of {p} variables are too many: the limit is {MOST_VARIABLES}. Try 'nested'.")
    weight = cache(selection.subset_weight)
    return [
        Entry(Variables(subset), weight(size, p, subset == tuple(range(size))))
        for size in range(p + 1)
        for subset in ([tuple(range(size))] if nested else combinations(range(p), size))
    ]


def _own(models: Any, weights: Any) -> list[Entry]:
    """Without weights each of the M models gets log M, so that Σ = 1."""
    listed = [_model(model) for model in models] if isinstance(models, Iterable) else []
    if not 1 <= len(listed) <= MOST_MODELS:
        raise InputError(f"models must be one of {', '.join(BUILT_IN)}, or a list of 1 to {MOST_MODELS:,} models.")
    if weights is None:
        weights = [sympy.log(len(listed))] * len(listed)
    weights = list(weights) if isinstance(weights, Iterable) else []
    if len(weights) != len(listed) or not all(isinstance(weight, Hashable) for weight in weights):
        raise InputError(f"There are {len(listed)} models, so weights must list {len(listed)} numbers.")
    return [Entry(*pair) for pair in zip(listed, weights, strict=True)]


def _model(model: Any) -> Model:
    if isinstance(model, Model):
        return model
    if callable(model):
        return Basis(model)
    if isinstance(model, Iterable) and not isinstance(model, str):
        return Variables(tuple(model))
    raise InputError(f"{model!r} is no model. Use Steps, Polynomials, Basis, or a list of columns such as [0, 2].")
