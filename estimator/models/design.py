"""The whitened design: coordinates in which shifting, scaling or rotating the covariates changes nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from estimator.models.floats import Array
from rhotheory.errors import InputError

_COLLINEAR = 1e-9
"""A column is redundant when the columns before it leave less than this share of its length unexplained."""
_ILL_CONDITIONED = 1e-3
_WILD = 1e3
"""Rows further out than this many typical deviations count in the whitening as if they were only this far."""
_FARTHEST = 1e14
_BLOCK = 8192


@dataclass(frozen=True)
class Design:
    """Z, of shape (p, n), spans the intercept and the columns of X. The predictor is β @ Z.

    Z Zᵀ = n I, unless a row is so far out that this would squeeze the others together.
    With an intercept, the first row of Z is 1.
    """

    Z: Array
    centre: Array
    factor: Array
    """The triangular matrix with (X − centre)ᵀ = factor @ Z, the intercept's row aside."""
    has_intercept: bool

    def coefficients(self, beta: Array) -> tuple[float, Array]:
        """The intercept and the coefficients of X."""
        coef = np.linalg.solve(self.factor.T, beta[int(self.has_intercept) :])
        return (float(beta[0] - self.centre @ coef) if self.has_intercept else 0.0), coef

    def whitened(self, intercept: float, coef: Array) -> Array:
        """The inverse of `coefficients`."""
        slopes = coef @ self.factor
        return np.concatenate([[intercept + self.centre @ coef], slopes]) if self.has_intercept else slopes

    def to_original(self) -> Array:
        """The matrix of `coefficients`: it takes β to the intercept, if there is one, followed by the coefficients."""
        slopes = np.linalg.inv(self.factor.T)
        if not self.has_intercept:
            return slopes
        matrix = np.eye(len(self.Z))
        matrix[0, 1:], matrix[1:, 1:] = -self.centre @ slopes, slopes
        return matrix


def whiten(X: Array, fit_intercept: bool = True, names: Sequence[str] | None = None) -> Design:
    """The design of a finite matrix X. Redundant columns are refused by name."""
    n, d = X.shape
    if d + fit_intercept == 0:
        raise InputError("The model has no coefficient: give it a column or an intercept.")
    if n < d + fit_intercept:
        raise InputError(f"{n} sample{'s' * (n != 1)} cannot determine {d + fit_intercept} coefficients.")
    Z = np.empty((d + fit_intercept, n))
    Z[0] = 1.0
    columns = Z[int(fit_intercept) :]
    columns[:] = X.T
    centre = columns.sum(axis=1) / n if fit_intercept else np.zeros(d)
    columns -= centre[:, None]
    factor = _cholesky_factor(X, columns, centre)
    if factor is None:
        centre, factor = _careful_factor(X, fit_intercept, names or [f"x{j}" for j in range(d)])
        np.subtract(X.T, centre[:, None], out=columns)
    inverse = np.linalg.inv(factor)
    for start in range(0, n, _BLOCK):
        columns[:, start : start + _BLOCK] = inverse @ columns[:, start : start + _BLOCK]
    return Design(Z, centre, factor, fit_intercept)


def measured_span(X: Array, design: Design) -> Array | None:
    """An orthonormal basis, in Z's coordinates, of the columns with over two values. None if all are such."""
    first = X[0]
    suspects = np.flatnonzero((X[1:8] == first).any(axis=0) | (X[1:8] == X[1:2]).all(axis=0))
    indicators = [j for j in suspects if len(others := X[X[:, j] != first[j], j]) == 0 or (others == others[0]).all()]
    if not indicators:
        return None
    basis = np.linalg.qr(np.delete(design.factor, indicators, axis=0).T)[0].T
    return np.pad(basis, ((0, 0), (int(design.has_intercept), 0)))


def _cholesky_factor(X: Array, columns: Array, centre: Array) -> Array | None:
    """The factor from the Gram matrix of the centred columns, or None where that would lose digits."""
    n = columns.shape[1]
    with np.errstate(all="ignore"):
        gram = columns @ columns.T / n
        try:
            factor = np.linalg.cholesky(gram)
        except np.linalg.LinAlgError:
            return None
    spread = np.sqrt(gram.diagonal())
    # When a few wild rows make a column's spread, the other rows look alike: a few dozen of them show it.
    few = X[:: max(1, n // 32)].T
    steps = np.abs(few[:, 1:] - few[:, :-1])
    alike = ((steps > 0) & (steps * _WILD < spread[:, None])).sum(axis=1) > steps.shape[1] / 3
    sound = (factor.diagonal() > _ILL_CONDITIONED * spread) & (spread > _COLLINEAR * np.abs(centre)) & ~alike
    return factor if sound.all() else None


def _careful_factor(X: Array, fit_intercept: bool, names: Sequence[str]) -> tuple[Array, Array]:
    """The centre and the factor by a QR decomposition in which wild rows are scaled down."""
    n, d = X.shape
    middle = np.array([np.median(column) if fit_intercept else 0.0 for column in X.T])
    scale, reach = np.empty(d), np.full(n, _WILD)
    for j in range(d):
        deviation = np.abs(X[:, j] - middle[j])
        if deviation.max() <= 4 * np.spacing(abs(middle[j])):
            cause = "constant, so it repeats the intercept" if fit_intercept else "all zeros"
            raise InputError(f"Column {names[j]!r} is {cause}. Leave it out.")
        scale[j] = np.median(deviation[deviation > 0])
        if deviation.max() > _FARTHEST * scale[j]:
            value = X[np.argmax(deviation), j]
            raise InputError(
                f"Column {names[j]!r} has the value {value:g}, over {_FARTHEST:g} times as far out as its others, "
                "which is more than floats can fit together. Is it a code for a missing value?"
            )
        np.maximum(reach, deviation / scale[j], out=reach)
    weight = _WILD / reach
    centre = middle + sum(weight[i : i + _BLOCK] ** 2 @ (X[i : i + _BLOCK] - middle) for i in range(0, n, _BLOCK)) * (
        fit_intercept / (weight @ weight)
    )
    R: Any = np.zeros((0, d))
    for i in range(0, n, _BLOCK):
        block = (X[i : i + _BLOCK] - centre) / scale * weight[i : i + _BLOCK, None]
        R = np.linalg.qr(np.vstack([R, block]), mode="r")
    _refuse_collinear(R, np.spacing(np.abs(centre)) / scale * np.sqrt(n), names)
    return centre, (R * np.sign(R.diagonal())[:, None] * scale).T / np.sqrt(n)


def _refuse_collinear(R: Array, rounding: Array, names: Sequence[str]) -> None:
    """Name the first column of QR that the earlier ones explain, up to the length of its rounding errors."""
    length = np.linalg.norm(R, axis=0)
    for j in np.flatnonzero(np.abs(R.diagonal()) <= _COLLINEAR * length + rounding)[:1]:
        share = np.abs(np.linalg.solve(R[:j, :j], R[:j, j])) * length[:j] / length[j]
        involved = ", ".join(repr(names[k]) for k in [*np.flatnonzero(share > 1e-6), j])
        raise InputError(f"Columns {involved} are collinear, so their coefficients are not determined. Leave one out.")
