"""The ρ-estimator, the MLE and υ in a model of step functions."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from estimator.fitting import slack_value
from estimator.models import Array, Data, Likelihood
from estimator.steps.cells import group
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


def mle_steps(likelihood: Likelihood, data: Data, cells: Any) -> StepFunction:
    """The MLE on `cells`: a number of equal cells along each covariate, or break points."""
    grid = partition(cells, data.X)
    grouping = group(likelihood, data, grid.locate(data.X))
    return StepFunction(grid, cell_mle(grouping.cells)[grid.nearest(grouping.occupied)])


def fit_steps(likelihood: Likelihood, data: Data, cells: Any, slack: float | str = "auto") -> StepFit:
    """The step function with υ ≤ inf υ + slack that is nearest the refit."""
    grid = partition(cells, data.X)
    cell = grid.locate(data.X)
    grouping = group(likelihood, data, cell)
    atoms, source = grouping.cells, grid.nearest(grouping.occupied)
    mle = cell_mle(atoms)
    refit, kept = cell_refit(atoms, mle)
    discounted = grouping.marked(~kept)
    allowed = slack_value(slack, int(discounted.sum()))
    found = challenge(atoms, refit)
    eta, floor = nearest_member(atoms, refit, found.upsilon, allowed)
    if (eta != refit).any():
        found = challenge(atoms, eta)
    return StepFit(
        grid,
        eta[source],
        upsilon=float(found.upsilon.sum()),
        challenger=found.best[source],
        least_upsilon=floor,
        slack=allowed,
        mle=mle[source],
        rows=np.bincount(cell, minlength=grid.size),
        boundary=((boundary(atoms.keep(kept)) != 0) & (eta == refit))[source],
        discounted=discounted,
    )
