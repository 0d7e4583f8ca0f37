"""Pieces of cones, which cover all of ℝ^d and can be halved until they are small even at infinity."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from estimator.models import Array

_FIRST_RADIUS = 2.0
_GROWTH = 3.0
_FARTHEST = 1e30
_NARROWEST = 2.0**-48
"""Down to this half-width every centre is a float, so that two halves cover their parent exactly."""


@dataclass(frozen=True)
class Cones:
    """Each is {r·u : near ≤ r ≤ far, |u_j − centre_j| ≤ half_j}, with u on a face of the cube [−1, 1]^d.

    ``far`` may be infinite. ``bound`` is an upper bound on T in each.
    """

    centre: Array
    half: Array
    near: Array
    far: Array
    bound: Array

    @classmethod
    def covering(cls, d: int, bound: float) -> Self:
        """The 2d cones over the faces of the cube."""
        centre = np.vstack([np.eye(d), -np.eye(d)])
        return cls(centre, 1 - np.abs(centre), np.zeros(2 * d), np.full(2 * d, np.inf), np.full(2 * d, bound))

    @classmethod
    def joined(cls, *parts: Self) -> Self:
        return cls(*(np.concatenate(arrays) for arrays in zip(*(vars(part).values() for part in parts), strict=True)))

    def __len__(self) -> int:
        return len(self.bound)

    def __getitem__(self, index: Array | slice) -> Self:
        return type(self)(*(array[index] for array in vars(self).values()))

    @property
    def points(self) -> Array:
        """A point of each, on the side of the origin, where T is usually largest."""
        radius = np.where(np.isfinite(self.far), self.near + (self.far - self.near) / 4, self.near)
        return radius[:, None] * (self.centre - np.sign(self.centre) * self.half / 2)

    @property
    def can_split(self) -> Array:
        widest = self.half.max(axis=1)
        return np.where(
            self._splits_radius(widest), (self.near < _FARTHEST) & (self._cut() > self.near), widest > _NARROWEST
        )

    def halves(self) -> Self:
        """Each cut in two across its longest side. The halves inherit its bound."""
        each, side = np.arange(len(self)), self.half.argmax(axis=1)
        radial, cut = self._splits_radius(self.half[each, side]), self._cut()
        step = np.zeros_like(self.half)
        step[each, side] = np.where(radial, 0.0, self.half[each, side] / 2)
        inner = type(self)(self.centre - step, self.half - step, self.near, np.where(radial, cut, self.far), self.bound)
        outer = type(self)(self.centre + step, self.half - step, np.where(radial, cut, self.near), self.far, self.bound)
        return self.joined(inner, outer)

    def _splits_radius(self, widest: Array) -> Array:
        length = (1 - self.near / self.far) * np.linalg.norm(self.centre, axis=1)
        return np.where(np.isinf(self.far), self.near * widest < _FIRST_RADIUS, length > 1.6 * widest)

    def _cut(self) -> Array:
        middle = (self.near + self.far) / 2
        return np.where(
            np.isinf(self.far), np.maximum(_GROWTH * self.near, _FIRST_RADIUS), np.where(middle < self.far, middle, 0)
        )
