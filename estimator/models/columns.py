"""Covariates as a float matrix with named columns. A data frame's text and categorical columns become indicators."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from estimator.models.floats import Array
from rhotheory.errors import InputError

MOST_COLUMNS = 2000


def is_frame(values: Any) -> bool:
    """Whether this is a pandas data frame or series, found without importing pandas."""
    return hasattr(values, "iloc")


def row_name(rows: Any, i: int | np.integer) -> str:
    """Such as "row 3", or "line 17" when the index is named line."""
    return f"{'line' if getattr(rows, 'name', None) == 'line' else 'row'} {rows[i]}"


def numbers(values: Array, name: str, rows: Any) -> Array:
    """One column as floats, with NaN where a value is missing."""
    if values.dtype.kind == "c":
        raise InputError("Complex data not supported.")
    if values.dtype.kind in "mM":
        raise InputError(f"Column {name!r} holds dates or durations. Convert it to a number, such as days.")
    if values.dtype.kind in "fiub":
        return values.astype(float, copy=False)
    import pandas as pd

    converted = np.full(len(values), np.nan)
    for i in np.flatnonzero(~pd.isna(values)):
        try:
            converted[i] = float(values[i])
        except ValueError:
            raise InputError(
                f"Column {name!r} must hold numbers, but {row_name(rows, i)} has {str(values[i])!r}."
            ) from None
    return converted


@dataclass(frozen=True)
class Columns:
    """How the columns given at the fit become the model's columns."""

    inputs: list[str]
    named: bool
    """Whether the inputs' names are a data frame's own."""
    levels: dict[str, list[Any]]
    """The levels of each categorical input. Each has an indicator, except a first level that is the reference."""
    full: str | None = None
    """The input that has no reference level: the first categorical one, in a model with no intercept."""

    def _indicated(self, name: str) -> range:
        return range(name != self.full, len(self.levels[name]))

    @property
    def names(self) -> list[str]:
        """The names of the model's columns."""
        return [label for _, label in self._layout()]

    @property
    def sources(self) -> list[str]:
        """The input behind each of the model's columns."""
        return [name for name, _ in self._layout()]

    def _layout(self) -> list[tuple[str, str]]:
        layout = []
        for name in self.inputs:
            if name in self.levels:
                layout += [(name, f"{name}[T.{self.levels[name][k]}]") for k in self._indicated(name)]
            else:
                layout.append((name, name))
        return layout

    def matrix(self, X: Any) -> Array:
        """The model's columns for these rows. A data frame's columns are found by name."""
        X = as_table(X)
        if not is_frame(X):
            if self.levels:
                raise InputError(f"Pass a data frame: column {next(iter(self.levels))!r} is categorical.")
            if X.dtype.kind in "fiub":
                return X.astype(float, copy=False)
        found = [str(name) for name in X.columns] if is_frame(X) and self.named else self.inputs
        matrix = np.empty((len(self.names), len(X)))
        j = 0
        for name in self.inputs:
            if name not in found:
                raise InputError(f"Column {name!r} was in the fit and is missing here.")
            column = X.iloc[:, found.index(name)] if is_frame(X) else X[:, found.index(name)]
            if name in self.levels:
                block = self._indicators(name, column)
            else:
                block = numbers(np.asarray(column), name, X.index if is_frame(X) else range(len(X)))[None]
            matrix[j : j + len(block)] = block
            j += len(block)
        return matrix.T

    def _indicators(self, name: str, column: Any) -> Array:
        import pandas as pd

        codes, absent = pd.Index(self.levels[name]).get_indexer(column), column.isna().to_numpy()
        for i in np.flatnonzero((codes < 0) & ~absent)[:1]:
            level = str(column.iloc[i])
            raise InputError(
                f"Column {name!r} has the level {level!r} in {row_name(column.index, i)}, unseen in the fit."
            )
        return np.where(absent, np.nan, codes == np.array(self._indicated(name))[:, None])


def read_columns(X: Any, fit_intercept: bool = True) -> tuple[Columns, Array]:
    """The columns of the covariates of a fit, and their matrix."""
    X = as_table(X)
    named = is_frame(X) and any(isinstance(name, str) for name in X.columns)
    inputs = [str(name) for name in X.columns] if named else [f"x{j}" for j in range(X.shape[1])]
    if len(set(inputs)) < len(inputs):
        raise InputError(f"Two columns are named {next(name for name in inputs if inputs.count(name) > 1)!r}.")
    levels = {}
    if is_frame(X):
        levels = {name: _levels(name, X.iloc[:, j]) for j, name in enumerate(inputs) if X.dtypes.iloc[j].kind in "OSU"}
        levels = {name: found for name, found in levels.items() if found}
    columns = Columns(inputs, named, levels, None if fit_intercept else next(iter(levels), None))
    if len(columns.names) > MOST_COLUMNS:
        cause = "".join(
            f" Column {name!r} has {len(found)} levels." for name, found in levels.items() if len(found) > 99
        )
        raise InputError(f"The model has {len(columns.names)} columns, and the limit is {MOST_COLUMNS}.{cause}")
    return columns, columns.matrix(X)


def _levels(name: str, column: Any) -> list[Any]:
    """The levels that occur in a column of objects, or none if it holds numbers."""
    import pandas as pd

    if isinstance(column.dtype, pd.CategoricalDtype):
        levels = list(column.cat.remove_unused_categories().cat.categories)
    else:
        levels = sorted(column.dropna().unique(), key=str)
        numeric = pd.to_numeric(pd.Series(levels, dtype=object), errors="coerce").notna()
        if numeric.sum() >= 5 * (~numeric).sum():  # numbers with a stray word, which `numbers` will name
            return []
    if len(levels) == 1:
        raise InputError(f"Column {name!r} is constant: its only level is {str(levels[0])!r}. Leave it out.")
    return levels


def as_table(X: Any) -> Any:
    if is_frame(X):
        return X.to_frame() if X.ndim == 1 else X
    if hasattr(X, "toarray"):
        raise InputError("Sparse matrices are not supported. Pass X.toarray().")
    array = np.asarray(X)
    if array.ndim != 2:
        raise InputError(f"X must be a table, but its shape is {array.shape}. Reshape your data: X.reshape(-1, 1).")
    return array
