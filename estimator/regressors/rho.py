"""The ρ-estimator."""

import warnings
from typing import TYPE_CHECKING, Any

import numpy as np

from estimator.fitting import fit_rho, search_upsilon, slack_value
from estimator.fitting.randomness import generator
from estimator.models import Array, Data, Design, Sample
from estimator.regressors.base import LinearRegressor
from rhotheory.errors import InputError

if TYPE_CHECKING:
    from estimator.certify import Certificate


class SlackWarning(UserWarning):
    """The fit's υ exceeds its slack, and nothing shows that it is a ρ-estimator."""


class RhoRegressor(LinearRegressor):
    """Baraud and Chen's ρ-estimator: of the coefficients with υ ≤ inf υ + slack, those nearest a robust refit.

    Parameters
    ----------
    family, link : a family's name or a `rhotheory` family, and one of its links (by default the usual one).
    slack : 1 is the 2020 text's and 18.8 the revision's. "auto" is 18.8 plus the number of rows discounted,
        or 18.8 plus the refit's υ if the data are so overdispersed that it needs more.
    sigma, shape : the known second parameter of the Gaussian, and of the gamma or the negative binomial.
        Without sigma, υ takes it to be 1, while outliers and standard errors are judged on the residuals' own scale.
    cells : fit a step function, on this many equal cells along each covariate or between these break points.
    solver : "newton", or "cma" for Algorithm 1 as the authors ran it.
    missing : "raise" refuses incomplete rows, and "drop" leaves them out.
    random_state : the seed of the searches.

    Attributes
    ----------
    intercept_, coef_, coefficients_ : the fit, the last by name. With `cells`, `steps_` holds it instead.
    upsilon_ : the largest T found against the fit, which is a lower bound on its υ.
    slack_ : the slack used.
    least_upsilon_ : the least υ found at any point, or None if υ ≤ slack made that search needless.
    discounted_ : for each row used, whether the refit left it out.
    dispersion_ : Pearson's dispersion of the other rows if they are overdispersed, and otherwise 1.
    undetermined_ : the names of the coefficients whose best value is infinite.
    n_iter_ : the number of refits and minimax steps, or of Algorithm 1's loops, whose record is `search_`.
    """

    def __init__(
        self,
        family: Any = "gaussian",
        link: str | None = None,
        *,
        slack: float | str = "auto",
        sigma: float | None = None,
        shape: float | None = None,
        fit_intercept: bool = True,
        cells: Any = None,
        solver: str = "newton",
        missing: str = "raise",
        random_state: Any = 0,
    ) -> None:
        self.family = family
        self.link = link
        self.slack = slack
        self.sigma = sigma
        self.shape = shape
        self.fit_intercept = fit_intercept
        self.cells = cells
        self.solver = solver
        self.missing = missing
        self.random_state = random_state

    def _fit(self, data: Data) -> None:
        if self.solver not in ("newton", "cma"):
            raise InputError(f"solver must be 'newton' or 'cma', not {self.solver!r}.")
        slack_value(self.slack, 0)
        if self.cells is None:
            super()._fit(data)
            return
        if self.solver == "cma":
            raise InputError("solver='cma' fits linear models. Leave it out to fit a step function.")
        from estimator.steps import fit_steps

        self.steps_ = steps = fit_steps(self.likelihood_, data, self.cells, self.slack)
        self.upsilon_, self.slack_, self.discounted_, self.n_iter_ = steps.upsilon, steps.slack, steps.discounted, 1
        self.least_upsilon_: float | None = steps.least_upsilon if steps.upsilon > steps.slack else None

    def _solve(self, sample: Sample, design: Design) -> Array:
        rng = generator(self.random_state)
        if self.solver == "cma":
            return self._algorithm_1(sample, design, rng)
        fit = fit_rho(sample, self.slack, rng, self.lacks_sigma())
        self.upsilon_, self.slack_, self.least_upsilon_ = fit.challenge.value, fit.slack, fit.least_upsilon
        self.discounted_, self.dispersion_, self.n_iter_ = ~fit.refit.kept, fit.refit.dispersion, fit.steps
        self.refit_beta_ = fit.refit.beta
        return fit.beta

    def _algorithm_1(self, sample: Sample, design: Design, rng: np.random.Generator) -> Array:
        from estimator.paper import algorithm_1

        self.search_ = run = algorithm_1(sample, design, rng)
        self.upsilon_ = search_upsilon(sample, run.beta, rng, hints=run.start).value
        self.slack_, self.least_upsilon_ = slack_value(self.slack, 0), None
        self.discounted_, self.dispersion_, self.n_iter_ = np.zeros(sample.n, dtype=bool), 1.0, run.loops
        if self.upsilon_ > self.slack_:
            message = (
                f"Algorithm 1 stopped with T = {run.found[-1]:.3g}, but υ is at least {self.upsilon_:.3g}, "
                f"above the slack {self.slack_:g}. The fit may not be a ρ-estimator."
            )
            warnings.warn(message, SlackWarning, stacklevel=4)
        return run.beta

    def kept_rows(self) -> Array:
        return ~self.discounted_

    def certify(self, below: float | None = None, **options: Any) -> "Certificate":
        """Prove or refute υ ≤ `below`, by default the slack. The options are those of `certify_upsilon`."""
        from estimator.certify import certify_steps, certify_upsilon

        self._require_fit()
        data = self.data_
        options |= {"family": self.likelihood_, "below": self.slack_ if below is None else below, "offset": data.offset}
        if hasattr(self, "steps_"):
            return certify_steps(self.steps_.partition.locate(data.X), data.y, self.steps_.eta, **options)
        intercept = self.intercept_ if self.design_.has_intercept else None
        return certify_upsilon(data.X, data.y, intercept, self.coef_, **options)
