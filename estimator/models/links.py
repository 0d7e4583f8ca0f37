"""Links: maps from the linear predictor η to a family's working parameter t."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from estimator.models.floats import Array, Jet, capped_exp, inverse_softplus, softplus, special

_LINEAR_BELOW = -40.0
"""Below this, log softplus(η) and log expm1(e^η) both equal η to the last bit."""


class Link(ABC):
    """A monotone map of the line onto itself."""

    direction = 1
    """1 if it increases, −1 if it decreases."""

    @abstractmethod
    def __call__(self, eta: Array) -> Array: ...

    @abstractmethod
    def derivatives(self, eta: Array) -> Jet:
        """t with its first two derivatives in η."""

    @abstractmethod
    def inverse(self, t: Array) -> Array: ...


@dataclass(frozen=True)
class Direct(Link):
    """t = η: each family's usual link."""

    def __call__(self, eta: Array) -> Array:
        return eta

    def derivatives(self, eta: Array) -> Jet:
        return eta, np.ones_like(eta), np.zeros_like(eta)

    def inverse(self, t: Array) -> Array:
        return t


@dataclass(frozen=True)
class Softplus(Link):
    """The mean is log(1 + e^η), as in (32)."""

    def __call__(self, eta: Array) -> Array:
        clipped = np.maximum(eta, _LINEAR_BELOW)
        return np.log(softplus(clipped)) + (eta - clipped)

    def derivatives(self, eta: Array) -> Jet:
        clipped = np.maximum(eta, _LINEAR_BELOW)
        s = softplus(clipped)
        rise = np.exp(clipped - s)
        slope = rise / s
        return np.log(s) + (eta - clipped), slope, slope * (1 - rise - slope)

    def inverse(self, t: Array) -> Array:
        return inverse_softplus(np.exp(t))


@dataclass(frozen=True)
class SoftplusRate(Softplus):
    """The rate, shape / mean, is log(1 + e^η), as in (32)."""

    log_shape: float = 0.0
    direction = -1

    def __call__(self, eta: Array) -> Array:
        return self.log_shape - super().__call__(eta)

    def derivatives(self, eta: Array) -> Jet:
        log_rate, slope, bend = super().derivatives(eta)
        return self.log_shape - log_rate, -slope, -bend

    def inverse(self, t: Array) -> Array:
        return super().inverse(self.log_shape - t)


@dataclass(frozen=True)
class Probit(Link):
    """The probability is Φ(η)."""

    def __call__(self, eta: Array) -> Array:
        return special().log_ndtr(eta) - special().log_ndtr(-eta)

    def derivatives(self, eta: Array) -> Jet:
        up, down = (
            np.sqrt(2 / np.pi) / special().erfcx(side * eta / np.sqrt(2)) for side in (-1, 1)
        )  # φ/Φ and φ/(1 − Φ)
        return self(eta), up + down, down * (down - eta) - up * (up + eta)

    def inverse(self, t: Array) -> Array:
        return -np.sign(t) * special().ndtri_exp(-softplus(np.abs(t)))


@dataclass(frozen=True)
class ComplementaryLogLog(Link):
    """The probability is 1 − exp(−e^η)."""

    def __call__(self, eta: Array) -> Array:
        return self.derivatives(eta)[0]

    def derivatives(self, eta: Array) -> Jet:
        clipped = np.maximum(eta, _LINEAR_BELOW)
        hazard = capped_exp(clipped)
        probability = -np.expm1(-hazard)
        slope = hazard / probability
        return hazard + np.log(probability) + (eta - clipped), slope, slope * (1 - slope * np.exp(-hazard))

    def inverse(self, t: Array) -> Array:
        return np.log(softplus(t))
