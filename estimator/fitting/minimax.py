"""The set of ρ-estimators, {β : υ(β) ≤ inf υ + slack}, and its member nearest a given point.

υ is the largest of several smooth branches, one for each local maximum of T(β, ·). Both problems are solved by a
bundle method: each challenger β + δ gives the cut υ(β + s) ≳ T(β, β + δ) + g·s, where g is the gradient of
β ↦ T(β, β + δ). The challenger moves with β because a gross outlier makes T jump where the two cross.
"""

from dataclasses import dataclass

import numpy as np

from estimator.fitting.challengers import Challenge, climb, search_upsilon
from estimator.fitting.newton import ridged
from estimator.models import Array, Sample, t_terms

_MOST_STEPS = 60
_IMPROVED = 4
"""How many challengers climb at each step."""


@dataclass(frozen=True)
class Point:
    """A point with its cuts: the values of its challengers, and their gradients in units of standard errors."""

    beta: Array
    challengers: Array
    values: Array
    gradients: Array

    @property
    def upsilon(self) -> float:
        return float(self.values[0])


@dataclass(frozen=True)
class Member:
    beta: Array
    challenge: Challenge
    least_upsilon: float
    steps: int


def nearest_member(
    sample: Sample,
    target: Array,
    challenge: Challenge,
    slack: float,
    information: Array,
    rng: np.random.Generator,
    restarts: int,
) -> Member:
    """The member nearest `target`, whose challengers are given, in the metric of the matrix `information`."""
    bundle = _Bundle(sample, information, slack, rng, restarts)
    origin = bundle.cuts(target, challenge.betas)
    lowest = bundle.minimise(origin)
    member = origin if origin.upsilon <= lowest.upsilon + slack else bundle.project(origin, lowest, slack)
    least = min(lowest.upsilon, member.upsilon)
    return Member(member.beta, Challenge(member.values, member.challengers), least, bundle.steps)


class _Bundle:
    def __init__(
        self, sample: Sample, information: Array, slack: float, rng: np.random.Generator, restarts: int
    ) -> None:
        self.sample, self.rng, self.restarts = sample, rng, restarts
        self.root = np.linalg.cholesky(ridged(information))
        self.unit = np.linalg.inv(self.root)
        self.tolerance = max(0.03 * slack, 1e-3)
        self.size = 2 * min(sample.p, 10) + 4
        self.steps = 0

    def cuts(self, beta: Array, challengers: Array, known: Point | None = None) -> Point:
        """The point β with the best distinct cuts among those of `challengers` and those already `known` at β."""
        sample = self.sample
        loss, slope, _ = sample.derivatives(beta)
        values, gradients = np.empty(len(challengers)), np.empty_like(challengers)
        size = max(1, 60_000 // sample.n)
        for first in range(0, len(challengers), size):
            their_loss, their_slope, _ = sample.derivatives(challengers[first : first + size])
            terms = t_terms(loss, their_loss)
            values[first : first + size] = terms.sum(axis=1)
            gradients[first : first + size] = ((1 - terms * terms) * (slope - their_slope)) @ sample.Z.T
        gradients = gradients @ self.unit.T / 4
        if known:
            challengers, values = np.vstack([challengers, known.challengers]), np.append(values, known.values)
            gradients = np.vstack([gradients, known.gradients])
        order = np.argsort(-values, kind="stable")
        places = (challengers[order] - beta) @ self.root
        close = np.square(places[:, None] - places).sum(axis=2) <= 0.01 * np.square(places).sum(axis=1)
        order = order[~np.tril(close, -1).any(axis=1)][: self.size]
        return Point(beta, challengers[order], values[order], gradients[order])

    def visit(self, origin: Point, step: Array) -> Point:
        """The point `step` away, with the challengers of `origin` carried over and the best of them improved."""
        self.steps += 1
        shift = step @ self.unit
        point = self.cuts(origin.beta + shift, origin.challengers + shift)
        found = climb(
            self.sample, point.beta, np.vstack([point.challengers[:_IMPROVED], origin.beta]), 2, self.tolerance
        )
        return self.cuts(point.beta, found.betas, point)

    def audit(self, point: Point) -> Point:
        """The same point after a fresh search for challengers."""
        hints = point.challengers[: max(_IMPROVED, self.restarts // 4)]
        found = search_upsilon(
            self.sample, point.beta, self.rng, restarts=self.restarts, hints=hints, tolerance=self.tolerance / 4
        )
        return self.cuts(point.beta, found.betas[: self.size], point)

    def minimise(self, point: Point) -> Point:
        stiffness, audited = 0.25, True
        for _ in range(_MOST_STEPS):
            step = _proximal_step(point.values, point.gradients, stiffness)
            promise = point.upsilon - (point.values + point.gradients @ step).max()
            if promise < self.tolerance:
                if audited:
                    return point
                before, point, audited = point.upsilon, self.audit(point), True
                if point.upsilon < before + self.tolerance:
                    return point
                stiffness = min(stiffness, 0.25)
                continue
            trial = self.visit(point, step)
            gain = point.upsilon - trial.upsilon
            if gain > 0:
                point, audited = trial, False
                stiffness *= 0.5 if gain > 0.7 * promise else 1.0
            else:
                point = self.cuts(point.beta, trial.challengers[: 2 * _IMPROVED] + (point.beta - trial.beta), point)
                stiffness *= 2
        return point if audited else self.audit(point)

    def project(self, origin: Point, lowest: Point, slack: float) -> Point:
        level = lowest.upsilon + slack
        aim = level - min(1.5 * self.tolerance, slack)
        point = lowest
        for _ in range(_MOST_STEPS // 2):
            home = (origin.beta - point.beta) @ self.root
            step = _shortest(point.gradients, aim - point.values - point.gradients @ home)
            if step is None:
                break
            step = step + home
            settled = -(step @ step) + 2 * step @ home < 0.02 * (home @ home)
            if settled and point.upsilon <= level - self.tolerance / 2:
                point = self.audit(point)
                if point.upsilon <= level:
                    return point
            else:
                point = self.visit(point, step)
        for _ in range(12):
            point = self.audit(point)
            if point.upsilon <= level:
                return point
            share = min(1.0, max(0.2, (point.upsilon - aim) / (point.upsilon - lowest.upsilon)))
            point = self.visit(point, share * (lowest.beta - point.beta) @ self.root)
        return lowest


def _shortest(A: Array, b: Array) -> Array | None:
    """The shortest x with A x ≤ b, or None if there is none, by its dual non-negative least squares problem."""
    from scipy.optimize import nnls

    system = -np.vstack([A.T, b])
    system /= np.sqrt(np.square(system).sum(axis=0)) + 1e-300
    last = np.zeros(len(system))
    last[-1] = 1.0
    residual = system @ nnls(system, last, maxiter=100 * len(b))[0] - last
    return -residual[:-1] / residual[-1] if residual[-1] < -1e-12 else None


def _proximal_step(values: Array, gradients: Array, stiffness: float) -> Array:
    """The s that minimises max(values + gradients·s) + stiffness |s|²/2, nearly.

    The maximum t enters as (t − floor)²/2c, which has slope 1 near the present maximum when floor lies c below it.
    """
    c = 10 * (values[0] + 1)
    A = np.column_stack([gradients / np.sqrt(stiffness), np.full(len(values), -np.sqrt(c))])
    x = _shortest(A, values[0] - c - values)
    return np.zeros(gradients.shape[1]) if x is None else x[:-1] / np.sqrt(stiffness)
