"""Designs: the law P_W of the covariates."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.special import ndtri

from estimator.models import Array
from rhotheory.errors import InputError

MAX_COVARIATES = 1000


def _check_covariates(count: int) -> None:
    if not 1 <= count <= MAX_COVARIATES:
        raise InputError(f"a design has from 1 to {MAX_COVARIATES} covariates, not {count}")


@lru_cache(maxsize=8)
def _sobol(count: int, dimension: int) -> Array:
    from scipy.stats import qmc  # slow to import, and sampling does not need it

    return qmc.Sobol(dimension, bits=52, seed=0).random(count)


class Design(ABC):
    """The image of the uniform law on a cube. The one map gives both random rows and the nodes of a quadrature."""

    @property
    @abstractmethod
    def uniforms(self) -> int:
        """The dimension of the cube."""

    @abstractmethod
    def transform(self, u: Array) -> Array:
        """One row of covariates for each point of the cube."""

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return self.transform(rng.random((n, self.uniforms)))

    def nodes(self, count: int) -> Array:
        """Scrambled Sobol points, always the same: the mean of a function over them is its integral under P_W."""
        return self.transform(_sobol(count, self.uniforms))


@dataclass(frozen=True)
class Box(Design):
    """Independent covariates, each uniform on its (lower, upper)."""

    sides: Sequence[Sequence[float]]

    def __post_init__(self) -> None:
        if not len(self.sides) or not all(np.shape(s) == (2,) and -np.inf < s[0] < s[1] < np.inf for s in self.sides):
            raise InputError(f"a uniform design is a list of [lower, upper] with lower < upper, not {self.sides}")
        _check_covariates(len(self.sides))

    @property
    def uniforms(self) -> int:
        return len(self.sides)

    def transform(self, u: Array) -> Array:
        lower, upper = np.transpose(self.sides)
        return lower + (upper - lower) * u


@dataclass(frozen=True)
class Normal(Design):
    """Independent standard normal covariates."""

    covariates: int

    def __post_init__(self) -> None:
        _check_covariates(self.covariates)

    @property
    def uniforms(self) -> int:
        return self.covariates

    def transform(self, u: Array) -> Array:
        return ndtri(u)

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return rng.standard_normal((n, self.covariates))


@dataclass(frozen=True)
class Mixture(Design):
    """Each row comes from one of the parts, with equal probabilities."""

    parts: Sequence[Design]

    @property
    def uniforms(self) -> int:
        return 1 + self.parts[0].uniforms

    def transform(self, u: Array) -> Array:
        chosen = (u[:, 0] * len(self.parts)).astype(int)
        return np.stack([part.transform(u[:, 1:]) for part in self.parts])[chosen, np.arange(len(u))]


@dataclass(frozen=True)
class RareLevels(Design):
    """Another design, followed by dummies. Each dummy marks exactly ``share`` of a sample, from its first row on."""

    base: Design
    levels: int
    share: float

    @property
    def uniforms(self) -> int:
        return 1 + self.base.uniforms

    def transform(self, u: Array) -> Array:
        return np.hstack([self.base.transform(u[:, 1:]), u[:, :1] // self.share == np.arange(self.levels)])

    def sample(self, n: int, rng: np.random.Generator) -> Array:
        return self.transform(np.column_stack([(np.arange(n) + 0.5) / n, rng.random((n, self.base.uniforms))]))


UNIT_INTERVAL = Box([(0.0, 1.0)])
