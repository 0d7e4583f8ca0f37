"""What the selector asks of a model."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from estimator.models import Array, Data, Likelihood


class Function(Protocol):
    """A member θ of a model."""

    def predictor(self, X: Array) -> Array:
        """The linear predictor at these rows, without any offset."""


@dataclass(frozen=True)
class Problem:
    likelihood: Likelihood
    data: Data
    seed: int
    kept: Array | None = None
    """The rows that are no outliers, if a model that contains all the others has judged them."""

    def rng(self) -> np.random.Generator:
        """A fresh generator, so that no result depends on the order of the searches."""
        return np.random.default_rng(self.seed)

    def loss(self, function: Function) -> Array:
        data, eta = self.data, function.predictor(self.data.X)
        return self.likelihood.loss(data.y, eta if data.offset is None else eta + data.offset, data.trials)


class Model(ABC):
    """A linear space of predictors."""

    @abstractmethod
    def name(self, problem: Problem) -> str: ...

    @abstractmethod
    def dimension(self, problem: Problem) -> int:
        """The dimension of the space, which bounds its V."""

    @abstractmethod
    def refit(self, problem: Problem) -> tuple[Function, int]:
        """The MLE on the rows that a robust fit explains, and the number of the other rows."""

    @abstractmethod
    def fit(self, problem: Problem, slack: float) -> Function:
        """The model's own ρ-estimator."""

    @abstractmethod
    def challenge(self, problem: Problem, near: Function, theta: Function) -> float:
        """The largest T(θ, ·) found in this model, starting from its member `near`. θ may lie in another model."""

    def scattered_search(self, problem: Problem, theta: Function) -> float:
        """The largest T against its own member θ from scattered starts, if the model has such a search."""
        return 0.0
