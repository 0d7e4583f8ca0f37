"""A collection of models fitted to one data set, ready to choose among with any multiple of the penalty."""

from collections import Counter
from math import inf
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from estimator.fitting import slack_value
from estimator.models import Array
from estimator.selection.collections import collection
from estimator.selection.models import Function, Problem
from estimator.selection.tournament import Tournament
from rhotheory import selection
from rhotheory.bounds import Bound
from rhotheory.errors import InputError

_FINALISTS = 8


class Choice(NamedTuple):
    winner: int
    function: Function
    criteria: Array
    """The Υ found for each model's candidate."""
    multiplier: float
    slack: float

    @property
    def upsilon(self) -> float:
        return float(self.criteria[self.winner])


def checked_multiplier(multiplier: Any) -> float:
    if not (isinstance(multiplier, Real) and 0 <= float(multiplier) < inf):
        raise InputError(f"multiplier must be a number, 0 or more, not {multiplier!r}.")
    return float(multiplier)


class Contest:
    """The models named by the options `models` and `weights`, each with its proven penalty and its refit."""

    def __init__(self, problem: Problem, models: Any, weights: Any = None) -> None:
        entries, self.problem = collection(models, weights, problem)
        self.models, self.weights = [entry.model for entry in entries], [entry.weight for entry in entries]
        self.names = [model.name(problem) for model in self.models]
        self.dimensions = [model.dimension(problem) for model in self.models]
        self._kinds = list(zip(self.dimensions, self.weights, strict=True))
        penalty = {kind: float(selection.penalty(len(problem.data.y), *kind)) for kind in set(self._kinds)}
        self.penalties = np.array([penalty[kind] for kind in self._kinds])
        self.refits, self.discounted = zip(*(model.refit(self.problem) for model in self.models), strict=True)
        self._tournament = Tournament(self.problem, self.models, self.refits, self.dimensions)

    def choose(self, multiplier: float, slack: float | str) -> Choice:
        """The refit of least Υ. If that Υ exceeds the slack, the best few models try again with their ρ-estimators."""
        pen = checked_multiplier(multiplier) * self.penalties
        winner, criteria = self._tournament.play(pen)
        allowed = slack_value(slack, self.discounted[winner])
        candidates = list(self.refits)
        if criteria[winner] > allowed:
            for i in np.argsort(criteria, kind="stable")[:_FINALISTS]:
                candidates[i] = self.models[i].fit(self.problem, allowed)
            winner, criteria = Tournament(self.problem, self.models, candidates, self.dimensions).play(pen)
        return Choice(winner, candidates[winner], criteria, float(multiplier), allowed)

    def total_weight(self) -> Bound:
        """Σ = Σₘ exp(−Δ(m)), rounded up."""
        models = [selection.Model("a model", *kind, count) for kind, count in Counter(self._kinds).items()]
        return selection.Collection(models).total_weight
