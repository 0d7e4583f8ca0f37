"""Sample points of regions. They steer the search away from false goals, and prove nothing."""

import math
from collections.abc import Iterator
from typing import Any

from flint import arb

from rhotheory.prover.algebra.intervals import Interval
from rhotheory.prover.algebra.terms import Term
from rhotheory.prover.algebra.values import Point
from rhotheory.prover.rules.regions import Region

_STRIDES = [math.sqrt(p) % 1 for p in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43)]
MAX_TRIES = 500


def spread(index: int, axis: int) -> float:
    """An evenly spread sequence in (0, 1), unrelated from one axis to the next."""
    return (0.37 + (index + 1) * (_STRIDES[axis % len(_STRIDES)] + axis // len(_STRIDES) / math.pi)) % 1


def coordinate(side: Interval, u: float, reach: float = 9) -> arb:
    """A number inside, increasing with u in (0, 1); ``reach`` is the logarithm of how near the ends it gets."""
    if not side.low.is_finite() and not side.high.is_finite():
        return coordinate(Interval(arb(0), side.high), abs(2 * u - 1), reach) * (1 if u > 0.5 else -1)
    v = 2 * u - 1
    odds = arb(2 * v + (reach - 2) * v**5).exp()
    if side.bounded:
        return ((side.low + side.high * odds) / (1 + odds)).mid()
    start = side.low if side.low.is_finite() else side.high
    step = max(abs(start) / 2, arb(1))
    return (start + step * odds if side.low.is_finite() else start - step / odds).mid()


class Samples:
    def __init__(self) -> None:
        self._in_box: dict[Any, list[Point]] = {}
        self._in_region: dict[Any, list[Point]] = {}
        self._signs: dict[Any, int | None] = {}

    def points(self, region: Region) -> list[Point]:
        if region.key not in self._in_region:
            wanted = (1, 20, 36)[len(region.ends)] if len(region.ends) < 3 else 48
            inside = (p for p in self._box_points(region) if all(p(fact) > 0 for fact in region.facts))
            self._in_region[region.key] = [p for _, p in zip(range(wanted), inside, strict=False)]
        return self._in_region[region.key]

    def _box_points(self, region: Region) -> Iterator[Point]:
        pool, sides = self._in_box.setdefault(region.key[0], []), sorted(region.box.coordinates.items())
        for i in range(MAX_TRIES if sides else 1):
            if i == len(pool):
                pool.append(Point({x: coordinate(side, spread(i, axis)) for axis, (x, side) in enumerate(sides)}))
            yield pool[i]

    def add(self, region: Region, point: Point) -> None:
        self.points(region).insert(0, point)
        self._signs.clear()

    def likely_sign(self, term: Term, region: Region) -> int | None:
        """The sign at the samples: 0 if it is zero at all of them, and None if it changes."""
        region = region.about(term)
        key = term, region.key
        if key not in self._signs:
            seen = set()
            for point in self.points(region):
                value = point(term)
                seen |= {1} if value > 0 else {-1} if value < 0 else set()
                if len(seen) == 2:
                    break
            self._signs[key] = None if len(seen) == 2 else sum(seen)
        return self._signs[key]

    def vanishes(self, term: Term, region: Region, x: Any, value: Term) -> bool:
        """Whether the term seems to be zero where x = value, at those samples for which that is in the region."""
        count = 0
        for point in self.points(region):
            moved = Point({**point.coordinates, x: point(value)})
            if region.contains(moved):
                if not abs(moved(term)) < 1e-30:
                    return False
                count += 1
                if count == 4 or len(region.ends) == 1:
                    return True
        return count > 1
