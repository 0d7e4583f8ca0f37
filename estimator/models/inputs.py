"""From what the user passes to checked arrays. Every refusal names its row and column."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from estimator.models.columns import Columns, as_table, is_frame, numbers, read_columns, row_name
from estimator.models.design import Design, measured_span, whiten
from estimator.models.distributions import Trials
from estimator.models.floats import Array
from estimator.models.likelihoods import Likelihood
from estimator.models.sample import Sample
from rhotheory.errors import InputError

LARGEST = 1e50
_FAILURES = {"no": "yes", "n": "y", "false": "true", "f": "t", "failure": "success", "0": "1", "-1": "1"}
"""The usual words for a failure, each with its word for a success."""


@dataclass(frozen=True)
class Data:
    """Finite arrays with one row for each observation used."""

    X: Array
    y: Array
    offset: Array | None
    trials: Trials
    columns: Columns
    rows: Sequence[Any] | Array
    """The name of each row: its label in the data frame's index, or its position counted from 0."""
    n_dropped: int
    labels: tuple[Any, Any] | None
    """The failure and the success of a Bernoulli response, as the user wrote them."""

    def whitened(self, likelihood: Likelihood, fit_intercept: bool = True) -> tuple[Design, Sample]:
        design = whiten(self.X, fit_intercept, self.columns.names)
        return design, Sample(likelihood, design.Z, self.y, self.offset, self.trials, measured_span(self.X, design))


def read_data(
    likelihood: Likelihood,
    X: Any,
    y: Any,
    offset: Any = None,
    trials: Any = None,
    *,
    missing: str = "raise",
    fit_intercept: bool = True,
) -> Data:
    """Check the arguments of a fit. With ``missing="drop"``, incomplete rows leave every array."""
    if missing not in ("raise", "drop"):
        raise InputError(f"missing must be 'raise' or 'drop', not {missing!r}.")
    if y is None:
        raise InputError("The fit requires y to be passed, but the target y is None.")
    if (trials is None) == (likelihood.family == "binomial"):
        raise InputError("The binomial family needs trials=, and no other family takes it.")
    columns, matrix = read_columns(X, fit_intercept)
    n = len(matrix)
    rows = row_names(X, n)
    given = {"y": y, "offset": offset, "trials": trials}
    _check_alignment([X, *given.values()])
    labels = None
    if likelihood.family == "bernoulli":
        given["y"], labels = _successes(_flat(y, "y", n), rows)
    vectors = {name: vector(values, name, rows) for name, values in given.items() if values is not None}

    if missing == "drop":
        complete = ~np.any([np.isnan(matrix).any(axis=1), *map(np.isnan, vectors.values())], axis=0)
        if not complete.all():
            kept = np.flatnonzero(complete)
            rows = rows[kept] if is_frame(X) else kept
            columns, matrix = read_columns(X.iloc[kept] if is_frame(X) else matrix[kept], fit_intercept)
            vectors = {name: values[kept] for name, values in vectors.items()}
    if len(matrix) == 0:
        raise InputError("There are no rows to fit" + (": every row has a missing value." if n else "."))
    advice = ' To leave out such rows, pass missing="drop".'
    require_finite(matrix, columns.sources, rows, advice)
    for name, values in vectors.items():
        require_finite(values[:, None], [str(getattr(given[name], "name", None) or name)], rows, advice)

    m = vectors.get("trials", 1.0)
    if isinstance(m, np.ndarray):
        _require((m >= 1) & (m == np.floor(m)), m, rows, "The number of trials must be a whole number, 1 or more")
    distribution = likelihood.distribution
    rule = f"In the {likelihood.family} family the response must be {distribution.support}"
    _require(distribution.contains(vectors["y"], m), vectors["y"], rows, rule)
    return Data(matrix.copy("K"), vectors["y"], vectors.get("offset"), m, columns, rows, n - len(matrix), labels)


def read_new_data(fitted: Data, owner: str, X: Any, offset: Any, trials: Any) -> tuple[Array, Array | float, Trials]:
    """Check the arguments of a prediction against the data of the fit. Returns the matrix, offset and trials."""
    if (offset is None) != (fitted.offset is None):
        had, remedy = ("an", "pass offset= here too (0 gives rates)") if offset is None else ("no", "pass none here")
        raise InputError(f"The model was fitted with {had} offset, so {remedy}.")
    if trials is not None and not isinstance(fitted.trials, np.ndarray):
        raise InputError("Only the binomial family takes trials=.")
    X = as_table(X)
    if X.shape[1] != len(fitted.columns.inputs) and not (is_frame(X) and fitted.columns.named):
        raise InputError(
            f"X has {X.shape[1]} features, but {owner} is expecting {len(fitted.columns.inputs)} features as input."
        )
    _check_alignment([X, offset, trials])
    matrix = fitted.columns.matrix(X)
    rows = row_names(X, len(matrix))
    require_finite(matrix, fitted.columns.sources, rows)
    vectors = {name: vector(v, name, rows) for name, v in (("offset", offset), ("trials", trials)) if v is not None}
    for name, values in vectors.items():
        require_finite(values[:, None], [name], rows)
    return matrix, vectors.get("offset", 0.0), vectors.get("trials", 1.0)


def read_coefficients(data: Data, intercept: Any, coef: Any) -> tuple[float, Array]:
    """Check coefficients that the user brings: in the order of the columns, or by their names. None is intercept 0."""
    names = data.columns.names
    if hasattr(coef, "keys") and set(coef.keys()) == set(names):
        coef = [coef[name] for name in names]
    try:
        constant, slopes = np.asarray(0.0 if intercept is None else intercept, float).item(), np.asarray(coef, float)
    except (TypeError, ValueError):
        raise InputError("The intercept must be one number or None, and coef one number for each column.") from None
    if slopes.size != len(names):
        raise InputError(f"coef has {slopes.size} values for the model's {len(names)} columns, the intercept aside.")
    if not (np.isfinite(constant) and np.isfinite(slopes).all()):
        raise InputError("The intercept and coef must be finite.")
    return constant, slopes.ravel()


def row_names(X: Any, n: int) -> Any:
    return X.index if is_frame(X) else range(n)


def vector(values: Any, name: str, rows: Any) -> Array:
    """One float for each row. A single offset or number of trials serves all rows."""
    if name != "y" and np.isscalar(values):
        values = np.full(len(rows), values)
    return numbers(_flat(values, name, len(rows)), name, rows).copy()


def require_finite(matrix: Array, names: Sequence[str], rows: Any, advice: str = "") -> None:
    if not (matrix.max(initial=0.0) <= LARGEST and matrix.min(initial=0.0) >= -LARGEST):
        i, j = np.argwhere(~(np.abs(matrix) <= LARGEST))[0]
        if np.isnan(matrix[i, j]):
            raise InputError(f"Column {names[j]!r} has a missing value (NaN) in {row_name(rows, i)}.{advice}")
        fault = "infinite" if np.isinf(matrix[i, j]) else f"beyond the limit of ±{LARGEST:g}"
        raise InputError(f"Column {names[j]!r} is {fault} ({matrix[i, j]}) in {row_name(rows, i)}.")


def _require(holds: Array, values: Array, rows: Any, rule: str) -> None:
    if not holds.all():
        i = int(np.argmin(holds))
        raise InputError(f"{rule}, but {row_name(rows, i)} has {values[i]:.15g}.")


def _flat(values: Any, name: str, n: int) -> Array:
    array = np.asarray(values)
    if array.shape not in ((n,), (n, 1)):
        raise InputError(f"X has {n} rows, so {name} must hold {n} values, but its shape is {array.shape}.")
    return array.reshape(n)


def _check_alignment(arguments: Sequence[Any]) -> None:
    """Rows are paired by position, which is a mistake when two indexes hold the same labels in different orders."""
    indexes = [argument.index for argument in arguments if is_frame(argument)]
    for index in indexes[1:]:
        if len(index) == len(indexes[0]) and not index.equals(indexes[0]) and index.isin(indexes[0]).all():
            raise InputError("The arguments have the same row labels in different orders. Sort them alike.")


def _successes(y: Array, rows: Any) -> tuple[Array, tuple[Any, Any]]:
    """A Bernoulli response as 0 and 1, with its two labels. Of two unfamiliar words the later is the success."""
    if y.dtype.kind == "b":
        return y, (False, True)
    try:
        values = numbers(y, "y", rows)
    except InputError:
        return _worded_successes(y, rows)
    if (values == -1).any() and not (values == 0).any():
        return np.where(values == -1, 0.0, values), (-1, 1)
    return values, (0, 1)


def _worded_successes(y: Array, rows: Any) -> tuple[Array, tuple[Any, Any]]:
    import pandas as pd

    written = pd.Series(y, dtype="string").str.strip().replace("", pd.NA)
    codes, words = pd.factorize(written.str.lower())
    first = [int(np.argmax(codes == k)) for k in range(min(len(words), 3))]
    if len(words) > 2:
        a, b, c = written.iloc[first]
        raise InputError(
            f"A Bernoulli response has two labels, but after {a!r} and {b!r} {row_name(rows, first[2])} has {c!r}."
        )
    spelling = dict(zip(words, written.iloc[first], strict=True))
    pair = next((pair for pair in _FAILURES.items() if set(words) <= set(pair)), tuple(sorted(words)))
    if len(pair) < 2:
        raise InputError(f"Every response is {spelling[pair[0]]!r}: write 0 or 1 to say whether that is the success.")
    successes = np.where(codes < 0, np.nan, np.asarray(words == pair[1], dtype=float)[codes])
    return successes, (spelling.get(pair[0], pair[0]), spelling.get(pair[1], pair[1]))
