"""Models spanned by a few columns: some of the variables, or any basis."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np

from estimator.fitting import ascend, fit_rho, mle, refit, search_upsilon
from estimator.fitting.boundary import free_directions
from estimator.fitting.newton import ridged
from estimator.fitting.screening import gross_cut
from estimator.models import Array, Design, Sample, whiten
from estimator.models.design import measured_span
from estimator.models.inputs import require_finite
from estimator.selection.models import Function, Model, Problem
from rhotheory.errors import InputError

_RESTARTS = 60
_STANDARD_ERRORS = (0.3, 1.5, 6)


def linear_sample(
    problem: Problem, columns: Array, names: Sequence[str] | None = None, rows: Array | slice = slice(None)
) -> tuple[Design, Sample]:
    """The model of an intercept and these columns, which are given for `rows`."""
    data, design = problem.data, whiten(columns, True, names)
    offset = None if data.offset is None else data.offset[rows]
    trials = data.trials[rows] if isinstance(data.trials, np.ndarray) else data.trials
    return design, Sample(problem.likelihood, design.Z, data.y[rows], offset, trials, measured_span(columns, design))


def linear_challenge(sample: Sample, beta: Array, eta: Array, reference: Array) -> float:
    """The largest T found against the predictor η, whose losses are `reference`, from the member β.

    A gross outlier adds 1 to T once the challenger has passed η in its direction, and gives no gradient before. So the
    climbs start at β, at η's projection, and at some standard errors from β towards the outliers.
    """
    starts = [beta, np.linalg.solve(sample.gram(np.ones(sample.n)), sample.Z @ eta)]
    loss, slope, _ = sample.derivatives(beta)
    pull = sample.Z @ np.where(loss - sample.least_loss > gross_cut(sample.n), -np.sign(slope), 0.0)
    if pull.any():
        direction = np.linalg.solve(ridged(sample.gram(sample.information(beta))), pull)
        starts += [beta + direction * (length / np.sqrt(abs(direction @ pull))) for length in _STANDARD_ERRORS]
    return float(ascend(sample, reference, np.array(starts), steps=25, tolerance=1e-3)[0].max())


@dataclass(frozen=True)
class LinearFunction:
    columns: Callable[[Array], Array]
    intercept: float
    coef: Array

    def predictor(self, X: Array) -> Array:
        return self.intercept + self.columns(X) @ self.coef


class _Linear(Model):
    @abstractmethod
    def _columns(self, problem: Problem) -> tuple[Callable[[Array], Array], list[str]]:
        """The map from X to the model's columns, and their names."""

    def dimension(self, problem: Problem) -> int:
        return 1 + len(self._columns(problem)[1])

    def _bind(self, problem: Problem) -> tuple[Callable[[Array], Array], Design, Sample]:
        columns, names = self._columns(problem)
        return columns, *linear_sample(problem, columns(problem.data.X), names)

    def explained(self, problem: Problem) -> Array:
        """Whether the refit keeps each row."""
        return refit(self._bind(problem)[2], problem.rng()).kept

    def refit(self, problem: Problem) -> tuple[Function, int]:
        columns, design, sample = self._bind(problem)
        if problem.kept is None:
            found = refit(sample, problem.rng())
            beta, kept = found.beta, found.kept
        else:
            beta, kept = mle(sample, problem.kept), problem.kept
        return LinearFunction(columns, *design.coefficients(beta)), int((~kept).sum())

    def fit(self, problem: Problem, slack: float) -> Function:
        columns, design, sample = self._bind(problem)
        return LinearFunction(columns, *design.coefficients(fit_rho(sample, slack, problem.rng()).beta))

    def challenge(self, problem: Problem, near: Any, theta: Function) -> float:
        _, design, sample = self._bind(problem)
        beta = design.whitened(near.intercept, near.coef)
        return linear_challenge(sample, beta, theta.predictor(problem.data.X), problem.loss(theta))

    def scattered_search(self, problem: Problem, theta: Any) -> float:
        _, design, sample = self._bind(problem)
        beta = design.whitened(theta.intercept, theta.coef)
        return search_upsilon(sample, beta, problem.rng(), restarts=_RESTARTS).value


@dataclass(frozen=True)
class _Take:
    positions: list[int]

    def __call__(self, X: Array) -> Array:
        return X[:, self.positions]


@dataclass(frozen=True)
class Variables(_Linear):
    """An intercept and these variables, each given by its name or by its position from 0."""

    variables: Sequence[int | str]

    def names(self, problem: Problem) -> list[str]:
        inputs = problem.data.columns.inputs
        known: dict[Any, str] = {**dict(enumerate(inputs)), **{name: name for name in inputs}}
        for variable in self.variables:
            if not isinstance(variable, Integral | str) or isinstance(variable, bool) or variable not in known:
                raise InputError(f"X has no column {variable!r}. Its columns are {', '.join(inputs)}.")
        return list(dict.fromkeys(known[variable] for variable in self.variables))

    def name(self, problem: Problem) -> str:
        return " + ".join(self.names(problem)) or "constant"

    def _columns(self, problem: Problem) -> tuple[Callable[[Array], Array], list[str]]:
        wanted, columns = self.names(problem), problem.data.columns
        positions, names = [j for j, source in enumerate(columns.sources) if source in wanted], columns.names
        return _Take(positions), [names[j] for j in positions]

    def coefficients(self, problem: Problem, member: Any) -> tuple[float, Array]:
        """A member's intercept, and its coefficient for every column of X."""
        coef = np.zeros(problem.data.X.shape[1])
        coef[member.columns.positions] = member.coef
        return member.intercept, coef

    def is_on_boundary(self, problem: Problem, member: Any) -> bool:
        _, design, sample = self._bind(problem)
        kept = np.ones(sample.n, dtype=bool) if problem.kept is None else problem.kept
        return len(free_directions(sample, design.whitened(member.intercept, member.coef), kept)) > 0


@dataclass(frozen=True)
class Basis(_Linear):
    """An intercept and the columns of `function(X)`, where X is a matrix. The function must act row by row."""

    function: Callable[[Array], Any]
    label: str = ""

    def name(self, problem: Problem) -> str:
        return self.label or f"basis of dimension {self.dimension(problem)}"

    def _evaluate(self, X: Array) -> Array:
        columns = np.asarray(self.function(X), dtype=float)
        if columns.ndim not in (1, 2) or len(columns) != len(X):
            raise InputError(f"A basis must return one row for each of the {len(X)} rows of X, not {columns.shape}.")
        columns = columns.reshape(len(X), -1)
        require_finite(columns, self._names(columns), range(len(X)))
        return columns

    def _names(self, columns: Array) -> list[str]:
        return [f"{self.label or 'basis'}[{j}]" for j in range(columns.shape[1])]

    def _columns(self, problem: Problem) -> tuple[Callable[[Array], Array], list[str]]:
        return self._evaluate, self._names(self._evaluate(problem.data.X))
