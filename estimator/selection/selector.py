"""The estimator of Theorem B."""

import warnings
from collections.abc import Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from estimator.fitting import slack_value
from estimator.fitting.randomness import generator
from estimator.models import Array
from estimator.regressors.base import BoundaryWarning, Regressor
from estimator.selection.contest import Contest, checked_multiplier
from estimator.selection.linear import Variables
from estimator.selection.models import Problem
from estimator.selection.summary import SelectionSummary
from rhotheory import selection
from rhotheory.arguments import exact
from rhotheory.bounds import Bound
from rhotheory.errors import InputError

if TYPE_CHECKING:
    import pandas as pd


class RhoSelector(Regressor):
    """The θ of least Υ(θ) = sup [T(θ, θ′) − pen(θ′)] + pen(θ), where θ and θ′ range over a collection of models.

    Parameters
    ----------
    family, link, slack, sigma, shape, missing, random_state : as for `RhoRegressor`.
    models : "dyadic_steps", "dyadic_polynomials", "nested" or "subsets"; or a list of `Steps`, `Polynomials`,
        `Basis` and lists of columns.
    weights : Δ(m) for each model of a list. By default each of M models has log M.
    multiplier : scales the penalty. 1 is the proven one, and 0.04 is more accurate in simulations.

    Attributes
    ----------
    model_, index_, dimension_ : the name, position and dimension of the model chosen.
    upsilon_ : the Υ found for the fit, which is a lower bound.
    slack_ : the slack used.
    criteria_ : every model's dimension, weight, penalty and criterion.
    intercept_, coef_ : the fit, if the model is a set of variables. Those left out have the coefficient 0.
    """

    def __init__(
        self,
        family: Any = "gaussian",
        link: str | None = None,
        *,
        models: str | Sequence[Any] = "dyadic_steps",
        weights: Sequence[Any] | None = None,
        multiplier: float = 1.0,
        slack: float | str = "auto",
        sigma: float | None = None,
        shape: float | None = None,
        missing: str = "raise",
        random_state: Any = 0,
    ) -> None:
        self.family = family
        self.link = link
        self.models = models
        self.weights = weights
        self.multiplier = multiplier
        self.slack = slack
        self.sigma = sigma
        self.shape = shape
        self.missing = missing
        self.random_state = random_state

    def fit(self, X: Any, y: Any, offset: Any = None, trials: Any = None) -> Self:
        data = self._read(X, y, offset, trials)
        checked_multiplier(self.multiplier)
        slack_value(self.slack, 0)
        seed = int(generator(self.random_state).integers(2**32))
        self.contest_ = Contest(Problem(self.likelihood_, data, seed), self.models, self.weights)
        return self._choose()

    def _choose(self) -> Self:
        contest = self.contest_
        self.choice_ = choice = contest.choose(self.multiplier, self.slack)
        self.index_, self.upsilon_, self.slack_ = choice.winner, choice.upsilon, choice.slack
        self.model_, self.dimension_ = contest.names[choice.winner], contest.dimensions[choice.winner]
        self.__dict__.pop("intercept_", None)
        self.__dict__.pop("coef_", None)
        if isinstance(model := contest.models[choice.winner], Variables):
            self.intercept_, self.coef_ = model.coefficients(contest.problem, choice.function)
            if model.is_on_boundary(contest.problem, choice.function):
                message = f"A boundary fit: the data do not determine all the coefficients of {self.model_}."
                warnings.warn(message, BoundaryWarning, stacklevel=3)
        return self

    def with_multiplier(self, multiplier: float) -> Self:
        """The fit to the same data with another multiplier. It reuses the candidates and the searches made so far."""
        self._require_fit()
        return copy(self).set_params(multiplier=multiplier)._choose()

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "choice_")

    def _predictor(self, X: Array) -> Array:
        return self.choice_.function.predictor(X)

    def predict_model(self, index: int, X: Any, offset: Any = None, trials: Any = None) -> Array:
        """The mean response under the refit of the model in this row of `criteria_`."""
        self._require_fit()
        other = copy(self)
        other.choice_ = self.choice_._replace(function=self.contest_.refits[index])
        return other.predict(X, offset, trials)

    @property
    def criteria_(self) -> "pd.DataFrame":
        """The penalty includes the multiplier. A losing model's criterion is searched only until it has lost."""
        import pandas as pd

        self._require_fit()
        contest = self.contest_
        weights = {weight: float(exact("a weight", weight)) for weight in set(contest.weights)}
        return pd.DataFrame(
            {
                "model": contest.names,
                "dimension": contest.dimensions,
                "weight": [weights[weight] for weight in contest.weights],
                "penalty": self.choice_.multiplier * contest.penalties,
                "criterion": self.choice_.criteria,
            }
        )

    def oracle_bound(self, confidence: float = 0.95, bias: float = 0) -> Bound:
        """Theorem B's bound on the fit's h²/n, if the model chosen is within `bias` of the truth in h²/n.

        Since inf Υ ≥ 0, the fit minimises Υ up to δ = Υ. The bound takes the Υ found for that δ.
        """
        self._require_fit()
        choice = self.choice_
        if choice.multiplier < 1:
            raise InputError(f"Theorem B needs a multiplier of at least 1, and this fit has {choice.multiplier:g}.")
        penalty = np.nextafter(choice.multiplier * self.contest_.penalties[choice.winner], np.inf)
        total_weight = self.contest_.total_weight()
        return selection.oracle_bound(
            len(self.data_.y), penalty, total_weight, confidence, bias=bias, slack=choice.upsilon
        )

    def summary(self) -> SelectionSummary:
        """The model chosen, its rivals, and the oracle bound where it applies. Print it, or call its `to_dict`."""
        self._require_fit()
        model, choice = self.likelihood_, self.choice_
        return SelectionSummary(
            family=model.family,
            link=model.link,
            n=len(self.data_.y),
            n_dropped=self.data_.n_dropped,
            multiplier=choice.multiplier,
            model=self.model_,
            upsilon=self.upsilon_,
            slack=self.slack_,
            criteria=self.criteria_,
            oracle_bound=self.oracle_bound() if choice.multiplier >= 1 else None,
        )
