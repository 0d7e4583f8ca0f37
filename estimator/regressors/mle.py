"""The maximum likelihood estimator."""

from typing import Any

from estimator.fitting.newton import counted_mle
from estimator.models import Array, Data, Design, Sample
from estimator.regressors.base import LinearRegressor


class MLERegressor(LinearRegressor):
    """The MLE, with the options and the interface of `RhoRegressor`."""

    def __init__(
        self,
        family: Any = "gaussian",
        link: str | None = None,
        *,
        sigma: float | None = None,
        shape: float | None = None,
        fit_intercept: bool = True,
        cells: Any = None,
        missing: str = "raise",
    ) -> None:
        self.family = family
        self.link = link
        self.sigma = sigma
        self.shape = shape
        self.fit_intercept = fit_intercept
        self.cells = cells
        self.missing = missing

    def _fit(self, data: Data) -> None:
        if self.cells is None:
            super()._fit(data)
            return
        from estimator.steps import mle_steps

        self.steps_ = mle_steps(self.likelihood_, data, self.cells)
        self.n_iter_ = 1

    def _solve(self, sample: Sample, design: Design) -> Array:
        beta, self.n_iter_ = counted_mle(sample)
        return beta
