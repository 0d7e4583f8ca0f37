"""A data set bound to its model: what the solvers work on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from estimator.models.distributions import Trials
from estimator.models.floats import Array, Jet
from estimator.models.likelihoods import Likelihood

_MOST_PRODUCTS = 100_000
_BLOCK = 4096


@dataclass
class Sample:
    """Methods take coefficients β of shape (..., p), in the coordinates of Z, and give arrays of shape (..., n)."""

    likelihood: Likelihood
    Z: Array
    y: Array
    offset: Array | None = None
    trials: Trials = 1.0
    measured: Array | None = None
    """Orthonormal rows whose product with Z spans the covariates with over two values. None means all covariates."""

    @property
    def n(self) -> int:
        return self.Z.shape[1]

    @property
    def p(self) -> int:
        return self.Z.shape[0]

    @property
    def few_rows(self) -> bool:
        """Whether there are too few rows for each coefficient to rely on what holds asymptotically."""
        return self.n < 30 * self.p

    def predictor(self, beta: Array) -> Array:
        return beta @ self.Z if self.offset is None else beta @ self.Z + self.offset

    def loss(self, beta: Array) -> Array:
        return self.likelihood.loss(self.y, self.predictor(beta), self.trials)

    def derivatives(self, beta: Array) -> Jet:
        """Each row's loss, with its first two derivatives in the row's predictor."""
        return self.likelihood.derivatives(self.y, self.predictor(beta), self.trials)

    def information(self, beta: Array) -> Array:
        return self.likelihood.information(self.predictor(beta), self.trials)

    @cached_property
    def least_loss(self) -> Array:
        """A row's loss less this is its half-deviance."""
        return self.likelihood.distribution.least_loss(self.y, self.trials)

    @cached_property
    def guess(self) -> Array:
        """For each row, a value of β @ Z that suits its response."""
        guess = self.likelihood.guess(self.y, self.trials)
        return guess if self.offset is None else guess - self.offset

    @cached_property
    def binary(self) -> bool:
        """Whether every response is a single trial, however the family is named."""
        return self.likelihood.distribution.counts_trials and bool(np.all(self.trials == 1))

    @cached_property
    def rank(self) -> Array:
        """Each row's place in an order that depends on neither the order given nor the coordinates."""
        trend = (self.Z @ self.guess) @ self.Z
        return np.argsort(np.lexsort((trend.astype(np.float32), self.y)))

    def gram(self, weights: Array) -> Array:
        """Σ_i w_i z_i z_iᵀ, of shape (..., p, p)."""
        p, n = self.Z.shape
        if p * p * n <= _MOST_PRODUCTS:
            return (weights @ self._products).reshape(*weights.shape[:-1], p, p)
        total = np.zeros((*weights.shape[:-1], p, p))
        for start in range(0, n, _BLOCK):
            block = self.Z[:, start : start + _BLOCK]
            for index in np.ndindex(weights.shape[:-1]):
                total[index] += (block * weights[index][start : start + _BLOCK]) @ block.T
        return total

    @cached_property
    def _products(self) -> Array:
        return (self.Z[:, None] * self.Z).reshape(-1, self.n).T

    def take(self, rows: Array) -> "Sample":
        """The sample of the rows with these indices, in the same coordinates."""
        offset = None if self.offset is None else self.offset[rows]
        trials = self.trials[rows] if isinstance(self.trials, np.ndarray) else self.trials
        return Sample(self.likelihood, self.Z.take(rows, axis=1), self.y[rows], offset, trials, self.measured)

    def thinned(self, rng: np.random.Generator) -> "Sample":
        """Enough random rows to search on, with some thirty from each rare factor level. A small sample stays whole."""
        size = max(1500, 50 * self.p)
        if self.n <= 1.5 * size:
            return self
        leverage = np.einsum("ij,ij->j", self.Z, self.Z)
        return self.take(np.flatnonzero(rng.random(self.n) * self.n < np.maximum(size, 30 * leverage)))
