"""Theorem B's criterion, Υ(θ) = sup_θ′ [T(θ, θ′) − pen(θ′)] + pen(θ), and the candidate for which it is least."""

import heapq
from collections.abc import Sequence

import numpy as np

from estimator.models import Array, t_statistic
from estimator.selection.models import Function, Model, Problem

RIVALS = 32
"""The most models that are searched for a challenger. Any others challenge with their candidates."""
_MOST_KEPT = 10**7


class Tournament:
    """One candidate from each model. T does not depend on the penalty, so what is found serves every penalty."""

    def __init__(
        self, problem: Problem, models: Sequence[Model], candidates: Sequence[Function], dimensions: Sequence[int]
    ) -> None:
        self.problem, self.models, self.candidates, self.dimensions = problem, models, candidates, dimensions
        self._losses: dict[int, Array] = {}
        self._duels: dict[tuple[int, int], float] = {}
        self._searches: dict[tuple[int, int], float] = {}

    def play(self, pen: Array) -> tuple[int, Array]:
        """The candidate of least Υ, the smaller model in a tie, and each candidate's Υ as far as it was searched.

        A search can only raise Υ, so each goes to the candidate that is least so far. The first to stay least with no
        search left has won, and the others' remaining searches could not change that.
        """
        everyone = range(len(self.models))
        champion = 0
        for j in everyone:
            if self.duel(champion, j) > pen[j] - pen[champion]:
                champion = j
        standing = np.array([self.duel(champion, j) for j in everyone]) - pen
        rivals = np.argsort(-standing, kind="stable")[:RIVALS].tolist()

        criteria = np.maximum(-standing - pen[champion], 0.0)
        for i in rivals:
            criteria[i] = max(self.duel(i, j) - pen[j] for j in rivals) + pen[i]
        queue = [(criteria[i], self.dimensions[i], i, 0) for i in everyone]
        heapq.heapify(queue)
        while True:
            _, dimension, i, done = heapq.heappop(queue)
            agenda = list(dict.fromkeys([i, champion, *rivals]))
            if done < len(agenda):
                found = self.search(i, agenda[done]) - pen[agenda[done]]
            elif done == len(agenda):
                found = max(self.duel(i, j) - pen[j] for j in everyone)
                found = max(found, self.models[i].scattered_search(self.problem, self.candidates[i]) - pen[i])
            else:
                self._losses.clear()
                return i, criteria
            criteria[i] = max(criteria[i], found + pen[i])
            heapq.heappush(queue, (criteria[i], dimension, i, done + 1))

    def duel(self, i: int, j: int) -> float:
        """T of candidate i against candidate j."""
        if i > j:
            return -self.duel(j, i)
        if (i, j) not in self._duels:
            self._duels[i, j] = float(t_statistic(self._loss(i), self._loss(j)))
        return self._duels[i, j]

    def search(self, i: int, j: int) -> float:
        """The largest T found for candidate i over model j."""
        if (i, j) not in self._searches:
            self._searches[i, j] = self.models[j].challenge(self.problem, self.candidates[j], self.candidates[i])
        return self._searches[i, j]

    def _loss(self, i: int) -> Array:
        """Candidate i's losses. The most recently used are kept."""
        loss = self._losses.pop(i) if i in self._losses else self.problem.loss(self.candidates[i])
        self._losses[i] = loss
        if len(self._losses) > max(2, _MOST_KEPT // len(loss)):
            del self._losses[next(iter(self._losses))]
        return loss
