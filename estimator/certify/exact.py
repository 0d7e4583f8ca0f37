"""What is computed without floats: T in Arb, and ranks. Every float given stands for its exact value."""

from collections.abc import Callable, Iterable

import numpy as np
from flint import arb, arb_mat, ctx, fmpq, fmpq_mat

from estimator.models import Array

BITS = 256
_BLOCK = 4096


def _softplus(eta: arb) -> arb:
    return eta + (-eta).exp().log1p() if eta > 0 else eta.exp().log1p()


def _poisson(y: float, mean: arb) -> arb:
    return y * mean.log() - mean if y else -mean


def _exponential(y: float, rate: arb) -> arb:
    return rate.log() - y * rate


# log q(y), without the terms that are free of the linear predictor η. The Gaussian's is for σ = 1.
LOG_DENSITIES: dict[tuple[str, str], Callable[[float, arb], arb]] = {
    ("bernoulli", "logit"): lambda y, eta: -_softplus(-eta if y else eta),
    ("poisson", "log"): lambda y, eta: y * eta - eta.exp(),
    ("poisson", "softplus"): lambda y, eta: _poisson(y, _softplus(eta)),
    ("exponential", "log"): lambda y, eta: -eta - y * (-eta).exp(),
    ("exponential", "softplus_rate"): lambda y, eta: _exponential(y, _softplus(eta)),
    ("gaussian", "identity"): lambda y, eta: -(y - eta) * (y - eta) / 2,
}


def _tanh(t: arb) -> arb:
    """Arb's own gives NaN for huge arguments."""
    if abs(t) > 100:
        return arb(1 if t > 0 else -1, 1e-80)
    value = t.tanh()
    return value if value.is_finite() else arb(0, 1)


def ball_of_T(model: tuple[str, str], sigma: float, rows: Iterable[tuple[int, float, arb, arb]]) -> arb:
    """T of (7), for rows (how many, y, the fit's η, the challenger's η). ψ(√(q′/q)) is tanh(log(q′/q)/4)."""
    log_q, scale = LOG_DENSITIES[model], 4 * arb(sigma) * sigma
    return sum((count * _tanh((log_q(y, new) - log_q(y, old)) / scale) for count, y, old, new in rows), arb(0))


def linear_T(
    model: tuple[str, str], sigma: float, X: Array, y: Array, offset: Array, fit: Array, challenger: Array
) -> tuple[float, float]:
    """Floats on either side of T(fit, challenger), for the linear predictors ``offset + X @ coefficients``."""
    with ctx.workprec(BITS):
        both, total = arb_mat(np.column_stack([fit, challenger]).tolist()), arb(0)
        for start in range(0, len(y), _BLOCK):
            block = slice(start, start + _BLOCK)
            rows = zip(
                y[block].tolist(), offset[block].tolist(), (arb_mat(X[block].tolist()) * both).tolist(), strict=True
            )
            total += ball_of_T(model, sigma, ((1, y_i, old + o, new + o) for y_i, o, (old, new) in rows))
        return _ends(total)


def step_T(
    model: tuple[str, str], sigma: float, count: Array, y: Array, offset: Array, fit: Array, challenger: Array
) -> tuple[float, float]:
    """The same for linear predictors ``offset + fit`` and ``offset + challenger``, each row standing for ``count``."""
    with ctx.workprec(BITS):
        rows = zip(map(int, count), *(map(float, column) for column in (y, offset, fit, challenger)), strict=True)
        return _ends(ball_of_T(model, sigma, ((k, y_i, arb(old) + o, arb(new) + o) for k, y_i, o, old, new in rows)))


def _ends(ball: arb) -> tuple[float, float]:
    return float(np.nextafter(float(ball.lower()), -np.inf)), float(np.nextafter(float(ball.upper()), np.inf))


def independent_columns(X: Array) -> list[int]:
    """Columns of X that span all of its columns, by elimination in rational numbers."""
    distinct = np.unique(X, axis=0)
    entries = [fmpq(*value.as_integer_ratio()) for value in distinct.ravel().tolist()]
    echelon, rank = fmpq_mat(len(distinct), X.shape[1], entries).rref()
    return [next(j for j in range(X.shape[1]) if echelon[i, j] != 0) for i in range(rank)]
