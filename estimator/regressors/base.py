"""What all the regressors share: their options, their checks, and prediction."""

import warnings
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.exceptions import DataConversionWarning, NotFittedError

from estimator.fitting.boundary import free_directions
from estimator.models import Array, Data, Design, Likelihood, Sample, likelihood, read_data
from estimator.models.inputs import read_new_data
from rhotheory.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from estimator.report.summary import Summary


class BoundaryWarning(UserWarning):
    """The best fit lies at infinity, so the data do not determine some coefficients."""


class Regressor(RegressorMixin, BaseEstimator):
    """A regression in an exponential family. A subclass calls `_read` in its `fit`, and writes `_predictor`."""

    family: Any
    link: str | None
    sigma: float | None
    shape: float | None
    missing: str
    likelihood_: Likelihood
    data_: Data

    def _read(self, X: Any, y: Any, offset: Any, trials: Any, fit_intercept: bool = True) -> Data:
        """Forget any earlier fit, check the data, and record what prediction needs."""
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        model = likelihood(self.family, self.link, sigma=self.sigma, shape=self.shape)
        data = read_data(model, X, y, offset, trials, missing=self.missing, fit_intercept=fit_intercept)
        if not data.columns.inputs and not hasattr(X, "iloc"):
            raise InputError(
                f"X has 0 feature(s) (shape={data.X.shape}) while a minimum of 1 is required. "
                "For an intercept alone, pass a data frame with no columns."
            )
        if getattr(y, "ndim", 1) == 2:
            message = "A column-vector y was passed when a 1d array was expected. It is read as one."
            warnings.warn(message, DataConversionWarning, stacklevel=3)
        self.likelihood_, self.data_, self.n_features_in_ = model, data, len(data.columns.inputs)
        if data.columns.named:
            self.feature_names_in_ = np.array(data.columns.inputs, dtype=object)
        return data

    def _predictor(self, X: Array) -> Array:
        """The fitted function at the rows of a checked matrix, without the offset."""
        raise NotImplementedError

    def _require_fit(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "data_")

    def predict_linear(self, X: Any, offset: Any = None) -> Array:
        """The linear predictor η, offset included."""
        return self._evaluate(X, offset, None)[0]

    def predict(self, X: Any, offset: Any = None, trials: Any = None) -> Array:
        """The mean response. In the binomial family it is the probability of success, times `trials` if given."""
        eta, m = self._evaluate(X, offset, trials)
        return self.likelihood_.mean(eta, m)

    def _evaluate(self, X: Any, offset: Any, trials: Any) -> tuple[Array, Array | float]:
        self._require_fit()
        matrix, shift, m = read_new_data(self.data_, type(self).__name__, X, offset, trials)
        return self._predictor(matrix) + shift, m


class LinearRegressor(Regressor):
    """A regressor whose predictor is linear in the covariates. A subclass writes `_solve`."""

    fit_intercept: bool
    steps_: Any
    """The step function, which replaces the coefficients in a regressor with `cells`."""

    def fit(self, X: Any, y: Any, offset: Any = None, trials: Any = None) -> Self:
        """Fit to the covariates X, an array or a data frame. `offset` is added to the linear predictor."""
        data = self._read(X, y, offset, trials, self.fit_intercept)
        self._fit(data)
        return self

    def _fit(self, data: Data) -> None:
        self.design_, self.sample_ = data.whitened(self.likelihood_, self.fit_intercept)
        self.beta_ = self._solve(self.sample_, self.design_)
        self.intercept_, self.coef_ = self.design_.coefficients(self.beta_)
        self.undetermined_ = self._undetermined()
        if self.undetermined_:
            warnings.warn(boundary_message(self.undetermined_), BoundaryWarning, stacklevel=3)

    def _solve(self, sample: Sample, design: Design) -> Array:
        """The whitened coefficients β."""
        raise NotImplementedError

    def lacks_sigma(self) -> bool:
        """Whether the family is Gaussian and its σ = 1 is only a default."""
        return isinstance(self.family, str) and self.likelihood_.family == "gaussian" and self.sigma is None

    def kept_rows(self) -> Array:
        """Whether each row counts in the fit."""
        return np.ones(len(self.data_.y), dtype=bool)

    def _undetermined(self) -> list[str]:
        free = free_directions(self.sample_, self.beta_, self.kept_rows())
        if len(free) == 0:
            return []
        matrix = self.design_.to_original()
        moved = np.linalg.norm(matrix @ free.T, axis=1) > 1e-5 * np.linalg.norm(matrix, axis=1)
        return [name for name, is_moved in zip(self._names(), moved, strict=True) if is_moved]

    def _names(self) -> list[str]:
        return ["Intercept"] * self.design_.has_intercept + self.data_.columns.names

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "coef_") or hasattr(self, "steps_")

    @property
    def coefficients_(self) -> dict[str, float]:
        """The coefficients by name. The intercept's is Intercept."""
        self._require_fit()
        values = [self.intercept_] * self.design_.has_intercept + self.coef_.tolist()
        return dict(zip(self._names(), values, strict=True))

    def _predictor(self, X: Array) -> Array:
        if hasattr(self, "steps_"):
            return self.steps_.predictor(X)
        return X @ self.coef_ + self.intercept_

    def summary(self, level: float = 0.95) -> "Summary":
        """The fit as a statistician reads it, with intervals at this level. Print it, or call its `to_dict`."""
        from estimator.report.summarise import summarise

        self._require_fit()
        return summarise(self, level)

    def plot(self) -> "Figure":
        """The diagnostic plot, as a matplotlib figure."""
        from estimator.report.diagnostic import diagnostic_plot

        self._require_fit()
        return diagnostic_plot(self)

    def fitted_predictor(self) -> Array:
        """η at the rows of the fit, offset included."""
        offset = self.data_.offset
        return self._predictor(self.data_.X) + (0.0 if offset is None else offset)


def boundary_message(names: list[str]) -> str:
    return (
        f"A boundary fit: the data do not determine the coefficient{'s' * (len(names) > 1)} of {', '.join(names)}. "
        "Some responses are separated from the rest, or all zero, so the likelihood rises towards infinity. "
        "The fitted means are at their limits, but the size of such a coefficient is arbitrary."
    )
