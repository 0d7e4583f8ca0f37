"""The paper's ψ and T."""

import numpy as np

from estimator.models.floats import Array


def psi(x: Array) -> Array:
    """ψ(x) = (x − 1)/(x + 1), with ψ(∞) = 1."""
    return 1 - 2 / (np.asarray(x, dtype=float) + 1)


def t_terms(loss: Array, challenger_loss: Array, dispersion: float = 1.0) -> Array:
    """Each row's ψ(√(q′/q)). It equals tanh((log q′ − log q)/4), which needs no ratio and cannot overflow."""
    return np.tanh((loss - challenger_loss) * (0.25 / dispersion))


def t_statistic(loss: Array, challenger_loss: Array) -> Array:
    """T(X, θ, θ′), from the rows' losses under θ and θ′ along the last axis. It is positive when θ′ does better."""
    return t_terms(loss, challenger_loss).sum(axis=-1)
