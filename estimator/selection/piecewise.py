"""Models that are free in each cell of a partition, so that T is a sum over the cells."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from numbers import Integral
from typing import Any

import numpy as np

from estimator.fitting import fit_rho, refit
from estimator.models import Array, Design, Sample
from estimator.selection.linear import linear_challenge, linear_sample
from estimator.selection.models import Function, Model, Problem
from estimator.steps import StepFunction, fit_steps
from estimator.steps.cells import group, pooled, tally
from estimator.steps.fit import Binned
from estimator.steps.partition import Partition, partition
from estimator.steps.refit import cell_mle, cell_refit
from estimator.steps.search import challenge
from rhotheory.errors import InputError

MOST_TERMS = 100


def _cells_name(grid: Partition) -> str:
    return f"{' × '.join(map(str, grid.shape))} cell{'s' * (grid.size > 1)}"


@dataclass(frozen=True)
class Steps(Model):
    """Step functions on `cells`: a number of equal cells along each covariate, or break points."""

    cells: Any

    def name(self, problem: Problem) -> str:
        return _cells_name(partition(self.cells, problem.data.X))

    def dimension(self, problem: Problem) -> int:
        return partition(self.cells, problem.data.X).size

    def refit(self, problem: Problem) -> tuple[Function, int]:
        binned = Binned(problem.likelihood, problem.data, self.cells)
        eta, kept = cell_refit(binned.atoms, cell_mle(binned.atoms))
        return binned.function(eta), len(binned.atoms.by_row(kept, ~kept))

    def fit(self, problem: Problem, slack: float) -> Function:
        return fit_steps(problem.likelihood, problem.data, self.cells, slack)

    def challenge(self, problem: Problem, near: Any, theta: Function) -> float:
        X, atoms = problem.data.X, pooled(problem.likelihood, problem.data)
        cell = near.partition.locate(X)
        if isinstance(theta, StepFunction):  # Rows can be merged where both functions are constant.
            atoms, pair = tally(atoms, cell * len(theta.eta) + theta.partition.locate(X))
            cell, eta = pair // len(theta.eta), theta.eta[pair % len(theta.eta)]
        else:
            eta = theta.predictor(X)
        reference = problem.likelihood.loss(atoms.y, eta if atoms.offset is None else eta + atoms.offset, atoms.trials)
        cells, occupied, order = group(atoms, cell)
        return float(challenge(cells, near.eta[occupied], reference[order]).upsilon.sum())


def _monomials(X: Array, degree: int) -> Array:
    """The products of powers up to `degree` of each column, the constant aside."""
    powers = list(product(range(degree + 1), repeat=X.shape[1]))[1:]
    return np.array([np.prod(X**power, axis=1) for power in powers]).reshape(-1, len(X)).T


@dataclass(frozen=True)
class _Piece:
    """A polynomial in x − centre."""

    centre: Array
    degree: int
    intercept: float
    coef: Array

    def predictor(self, X: Array) -> Array:
        return self.intercept + _monomials(X - self.centre, self.degree) @ self.coef


def _rows_by_cell(cell: Array) -> Iterator[tuple[int, Array]]:
    order = np.argsort(cell, kind="stable")
    numbers, starts = np.unique(cell[order], return_index=True)
    return zip(numbers.tolist(), np.split(order, starts[1:]), strict=True)


@dataclass(frozen=True)
class PiecewisePolynomial:
    partition: Partition
    pieces: dict[int, _Piece]
    """The polynomial of each cell that held data. An empty cell takes the central value of the nearest."""

    def predictor(self, X: Array) -> Array:
        eta, occupied = np.empty(len(X)), list(self.pieces)
        nearest = self.partition.nearest(np.array(occupied))
        for cell, rows in _rows_by_cell(self.partition.locate(X)):
            piece = self.pieces[occupied[nearest[cell]]]
            eta[rows] = piece.predictor(X[rows]) if cell in self.pieces else piece.intercept
        return eta


@dataclass(frozen=True)
class Polynomials(Model):
    """In each of `cells`, as for `Steps`, a polynomial of at most this degree in each covariate."""

    cells: Any
    degree: int

    def name(self, problem: Problem) -> str:
        return f"{_cells_name(partition(self.cells, problem.data.X))}, degree {self.degree}"

    def dimension(self, problem: Problem) -> int:
        if not isinstance(self.degree, Integral) or self.degree < 0:
            raise InputError(f"A degree must be a whole number, 0 or more, not {self.degree!r}.")
        d = problem.data.X.shape[1]
        if (terms := (int(self.degree) + 1) ** d) > MOST_TERMS:
            raise InputError(f"Degree {self.degree} in {d} covariates passes the limit of {MOST_TERMS} terms a cell.")
        return partition(self.cells, problem.data.X).size * terms

    def _local(self, problem: Problem, rows: Array) -> tuple[Array, int, Design, Sample]:
        """One cell's model. Its degree is the highest that the cell's covariates can determine."""
        X = problem.data.X[rows]
        centre = X.mean(axis=0)
        for degree in range(self.degree, 0, -1):
            try:
                return centre, degree, *linear_sample(problem, _monomials(X - centre, degree), rows=rows)
            except InputError:
                continue
        return centre, 0, *linear_sample(problem, X[:, :0], rows=rows)

    def _solve(self, problem: Problem, solver: Callable[[Sample], Array]) -> Function:
        grid, pieces = partition(self.cells, problem.data.X), {}
        for cell, rows in _rows_by_cell(grid.locate(problem.data.X)):
            centre, degree, design, sample = self._local(problem, rows)
            pieces[cell] = _Piece(centre, degree, *design.coefficients(solver(sample)))
        return PiecewisePolynomial(grid, pieces)

    def refit(self, problem: Problem) -> tuple[Function, int]:
        rng, discounted = problem.rng(), []

        def solver(sample: Sample) -> Array:
            found = refit(sample, rng)
            discounted.append(int((~found.kept).sum()))
            return found.beta

        return self._solve(problem, solver), sum(discounted)

    def fit(self, problem: Problem, slack: float) -> Function:
        """The cells share the slack equally."""
        rng, share = problem.rng(), slack / partition(self.cells, problem.data.X).size
        return self._solve(problem, lambda sample: fit_rho(sample, share, rng).beta)

    def challenge(self, problem: Problem, near: Any, theta: Function) -> float:
        eta, loss, total = theta.predictor(problem.data.X), problem.loss(theta), 0.0
        for cell, rows in _rows_by_cell(near.partition.locate(problem.data.X)):
            piece, (*_, design, sample) = near.pieces[cell], self._local(problem, rows)
            total += linear_challenge(sample, design.whitened(piece.intercept, piece.coef), eta[rows], loss[rows])
        return total
