"""A file and a formula, put together."""

from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from estimator.files.cells import Column, read_columns
from estimator.files.formula import Formula, split_formula
from estimator.files.table import Table
from estimator.files.variables import Variable
from rhotheory.errors import InputError


@dataclass(frozen=True)
class ModelData:
    """The arguments of a fit, each indexed by the line numbers of the file."""

    X: pd.DataFrame
    y: pd.Series
    offset: pd.Series | None
    trials: pd.Series | None
    has_intercept: bool
    factors: dict[str, list[str]]
    """The levels of each variable that was read as a factor, the reference first."""
    dropped_lines: list[int]
    """The lines left out for a missing value."""


def read_model_data(
    path: str | Path,
    formula: str,
    *,
    offset: str | None = None,
    trials: str | None = None,
    subset: str | None = None,
    drop_missing: bool = False,
    encoding: str = "utf-8",
    decimal: str | None = None,
) -> ModelData:
    """Read what ``formula`` needs from a CSV file. ``offset``, ``trials`` and ``subset`` are expressions."""
    split_formula(formula)
    offsets, counts, conditions = ([] if text is None else [Variable(text)] for text in (offset, trials, subset))
    table = Table(path, formula, encoding)
    model = Formula(formula, table.names, taken=[name for variable in offsets + counts for name in variable.columns])
    offsets += model.offsets
    response = model.response
    if outcomes := response.arguments_of("cbind"):
        if counts or len(outcomes) != 2:
            raise InputError("Write cbind(successes, failures) ~ ..., or successes ~ ... with --trials, not both.")
        response, counts = outcomes[0], outcomes
    variables = [response, *model.covariates.values(), *offsets, *counts, *conditions]
    for name in model.mentioned:
        table.position(name)
    columns = read_columns(
        table, list(dict.fromkeys(name for variable in variables for name in variable.columns)), decimal
    )
    if not columns:
        raise InputError("The formula uses no column of the file.")

    lines, dropped = table.lines, []
    for condition in conditions:
        dropped += _incomplete({name: columns[name] for name in condition.columns}, drop_missing)
        columns, lines = _keep(columns, lines.drop(dropped))
        holds = condition.numbers(columns, lines)
        if not holds.isin([0, 1]).all():
            raise InputError(f"--subset takes a condition, such as 'x > 0', and {condition.label!r} is not one.")
        columns, lines = _keep(columns, lines[holds == 1])
    missing = _incomplete(columns, drop_missing)
    columns, lines = _keep(columns, lines.drop(missing))

    def total(parts: list[Variable]) -> pd.Series | None:
        return sum(part.numbers(columns, lines) for part in parts) if parts else None

    y = response.response(columns, lines)
    covariates = {label: variable.covariate(columns, lines) for label, variable in model.covariates.items()}
    factors = {label: list(values.cat.categories) for label, values in covariates.items() if values.dtype == "category"}
    X = model.matrix(covariates, lines)
    return ModelData(X, y, total(offsets), total(counts), model.has_intercept, factors, sorted(dropped + missing))


def _incomplete(columns: dict[str, Column], may_drop: bool) -> list[int]:
    """The lines on which one of these columns has no value."""
    absent = pd.DataFrame({name: column.values.isna() for name, column in columns.items()})
    for name in absent.columns[absent.all()]:
        raise InputError(f"Column {name!r} has no values.")
    lines = absent.index[absent.any(axis=1)].tolist()
    if lines and not may_drop:
        raise InputError(
            f"Line {lines[0]}, column {absent.loc[lines[0]].idxmax()!r}: the value is missing. "
            f"To leave out incomplete rows ({len(lines)} of {len(absent)}), pass --drop-missing."
        )
    return lines


def _keep(columns: dict[str, Column], lines: pd.Index) -> tuple[dict[str, Column], pd.Index]:
    if lines.empty:
        raise InputError("No row is left to fit.")
    return {name: replace(column, values=column.values.loc[lines]) for name, column in columns.items()}, lines
