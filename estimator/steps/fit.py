"""The ρ-estimator, the MLE and υ in a model of step functions."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from estimator.fitting import slack_value
from estimator.models import Array, Data, Likelihood
from estimator.steps.cells import group, pooled, tally
from estimator.steps.minimax import nearest_member
from estimator.steps.partition import Partition, partition
from estimator.steps.refit import boundary, cell_mle, cell_refit
from estimator.steps.search import challenge


@dataclass(frozen=True)
class StepFunction:
    partition: Partition
    eta: Array
    """The linear predictor in each cell. It is finite, and an empty cell takes its nearest neighbour's."""

    def predictor(self, X: Array) -> Array:
        return self.eta[self.partition.locate(X)]


@dataclass(frozen=True)
class StepFit(StepFunction):
    """A ρ-estimator. Arrays have one entry for each cell, except `discounted`, which has one for each row."""

    upsilon: float
    """The largest T found against it, which `challenger` attains."""
    challenger: Array
    least_upsilon: float
    """A lower bound on inf υ, with upsilon ≤ least_upsilon + slack. It is 0 when that is enough."""
    slack: float
    mle: Array
    rows: Array
    """The number of rows in the cell."""
    boundary: Array
    """Whether the fit stands for an infinite predictor, such as the Poisson mean 0."""
    discounted: Array


class Binned:
    """A data set on `cells`: a number of equal cells along each covariate, or break points."""

    def __init__(self, likelihood: Likelihood, data: Data, cells: Any) -> None:
        self.data, self.partition = data, partition(cells, data.X)
        self.cell = self.partition.locate(data.X)
        self.atoms, self._occupied, self._order = group(*tally(pooled(likelihood, data), self.cell))
        self.source = self.partition.nearest(self._occupied)
        """For each cell of the partition, the occupied cell whose value it takes."""

    def function(self, eta: Array) -> StepFunction:
        return StepFunction(self.partition, eta[self.source])

    def rows(self, marked: Array) -> Array:
        """Whether each row belongs to a marked atom."""
        atoms, y = self.atoms, self.data.y
        if atoms.count is None:
            return np.bincount(self._order[marked], minlength=len(y)) > 0
        size, cell = self._occupied[-1] + 1, np.repeat(self._occupied, atoms.sizes)
        return np.isin(y * size + self.cell, (atoms.y * size + cell)[marked])


def mle_steps(likelihood: Likelihood, data: Data, cells: Any) -> StepFunction:
    binned = Binned(likelihood, data, cells)
    return binned.function(cell_mle(binned.atoms))


def fit_steps(likelihood: Likelihood, data: Data, cells: Any, slack: float | str = "auto") -> StepFit:
    """The step function with υ ≤ inf υ + slack that is nearest the refit."""
    binned = Binned(likelihood, data, cells)
    atoms, source = binned.atoms, binned.source
    mle = cell_mle(atoms)
    refit, kept = cell_refit(atoms, mle)
    discounted = binned.rows(~kept)
    allowed = slack_value(slack, int(discounted.sum()))
    found = challenge(atoms, refit)
    eta, floor = nearest_member(atoms, refit, found.upsilon, allowed)
    if (eta != refit).any():
        found = challenge(atoms, eta)
    return StepFit(
        binned.partition,
        eta[source],
        upsilon=float(found.upsilon.sum()),
        challenger=found.best[source],
        least_upsilon=floor,
        slack=allowed,
        mle=mle[source],
        rows=np.bincount(binned.cell, minlength=binned.partition.size),
        boundary=((boundary(atoms.keep(kept)) != 0) & (eta == refit))[source],
        discounted=discounted,
    )
