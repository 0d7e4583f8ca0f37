"""From a fitted regressor to its summary."""

from math import floor
from numbers import Integral, Real
from statistics import NormalDist

import numpy as np

from estimator.fitting import mle, slack_value
from estimator.models import Array
from estimator.models.floats import special
from estimator.regressors.base import LinearRegressor, boundary_message
from estimator.regressors.mle import MLERegressor
from estimator.regressors.rho import RhoRegressor
from estimator.report.summary import DiscountedRow, Summary
from estimator.report.uncertainty import dispersion_of, standard_errors
from rhotheory.errors import InputError

_REMEDIES = {
    "gaussian": "Set sigma to the noise's standard deviation.",
    "poisson": "The negative_binomial family may suit them better.",
    "exponential": "The gamma family with another shape may suit them better.",
    "gamma": "Another shape may suit them better.",
    "negative_binomial": "Another shape may suit them better.",
}


def summarise(model: LinearRegressor, level: float) -> Summary:
    if not (isinstance(level, Real) and 0 < level < 1):
        raise InputError(f"level must lie between 0 and 1, such as 0.95, not {level!r}.")
    data, likelihood = model.data_, model.likelihood_
    name = type(model).__name__
    summary = Summary(name, likelihood.family, likelihood.link, len(data.y), data.n_dropped, level)
    if data.labels:
        summary.success = str(data.labels[1])
    if hasattr(model, "steps_"):
        eta = model.steps_.eta
        summary.cells = {"predictor": eta.tolist(), "mean": _finite_mean(model, eta).tolist()}
    else:
        summary.coefficients, summary.undetermined = model.coefficients_, model.undetermined_
        if model.undetermined_:
            summary.notes.append(boundary_message(model.undetermined_))
        if isinstance(model, MLERegressor):
            _add_uncertainty(summary, model, model.beta_)
        if isinstance(model, RhoRegressor):
            _add_uncertainty(summary, model, model.refit_beta_ if model.solver == "newton" else model.beta_)
            _add_mle(summary, model)
    if isinstance(model, RhoRegressor):
        _add_discounted(summary, model)
        _add_upsilon(summary, model)
        _add_risk_bound(summary, model)
    return summary


def _finite_mean(model: LinearRegressor, eta: Array, trials: Array | float = 1.0) -> Array:
    with np.errstate(over="ignore"):
        return np.nan_to_num(model.likelihood_.mean(eta, trials))


def _add_uncertainty(summary: Summary, model: LinearRegressor, beta: Array) -> None:
    """The standard errors of β, which is the MLE on the model's kept rows."""
    sample, kept = model.sample_, model.kept_rows()
    dispersion, overdispersed = summary.dispersion, summary.overdispersed = dispersion_of(sample, beta, kept)
    freedom, share = int(kept.sum()) - sample.p, (1 + summary.level) / 2
    estimated = overdispersed or (model.lacks_sigma() and freedom > 0)
    errors = standard_errors(sample, model.design_, beta, kept, dispersion if estimated else 1.0, overdispersed)
    quantile = float(special().stdtrit(freedom, share)) if estimated else NormalDist().inv_cdf(share)
    for (name, value), error in zip(summary.coefficients.items(), errors.tolist(), strict=True):
        known = name not in summary.undetermined
        summary.standard_errors[name] = error if known else None
        summary.intervals[name] = [value - quantile * error, value + quantile * error] if known else None

    rows = "the rows" if kept.all() else "the rows not discounted"
    remedy = _REMEDIES.get(summary.family, "")
    if overdispersed:
        summary.notes.append(
            f"Overdispersion: {rows} vary {dispersion:.3g} times as much as the {summary.family} family allows. "
            f"{remedy} The standard errors are widened. They assume independent rows and a right model for the mean."
        )
        return
    if estimated:
        summary.notes.append(
            f"No sigma was given. The standard errors use the residual standard deviation of {rows}, "
            f"{dispersion**0.5:.3g}; υ and the risk bound take σ = 1."
        )
    elif dispersion < 0.25 and freedom >= 10 and not sample.likelihood.edge(sample.y, sample.trials).any():
        summary.notes.append(
            f"Underdispersion: {rows} vary only {dispersion:.3g} times as much as the {summary.family} family says, "
            f"so the standard errors are too large and outliers may pass unseen. {remedy}"
        )
    summary.notes.append(f"The standard errors are asymptotic, and assume that {rows} follow the model independently.")


def _add_mle(summary: Summary, model: RhoRegressor) -> None:
    if model.kept_rows().all() and model.least_upsilon_ is None and model.solver == "newton":
        return
    values = model.design_.to_original() @ mle(model.sample_)
    pairs = zip(values, summary.coefficients.values(), summary.standard_errors.values(), strict=True)
    if any(abs(value - ours) > 0.01 * (error or 0.0) for value, ours, error in pairs):
        summary.mle = dict(zip(summary.coefficients, values.tolist(), strict=True))


def _add_discounted(summary: Summary, model: RhoRegressor) -> None:
    data, eta = model.data_, model.fitted_predictor()
    residuals = model.likelihood_.residual(data.y, eta, data.trials)
    means = _finite_mean(model, eta, data.trials)
    for i in sorted(np.flatnonzero(model.discounted_).tolist(), key=lambda i: -abs(residuals[i])):
        label = int(data.rows[i]) if isinstance(data.rows[i], Integral) else str(data.rows[i])
        summary.discounted.append(DiscountedRow(label, float(data.y[i]), float(means[i]), float(residuals[i])))


def _add_upsilon(summary: Summary, model: RhoRegressor) -> None:
    value, slack, least = model.upsilon_, model.slack_, model.least_upsilon_
    summary.upsilon, summary.slack, summary.least_upsilon = value, slack, least
    summary.within_slack = bool(value <= slack + (least or 0.0) + 1e-9)
    found = f"The search found υ ≥ {floor(1000 * value) / 1000:g}, and the slack is {slack:.4g}"
    if model.slack == "auto":
        usual = slack == slack_value("auto", len(summary.discounted))
        found += " (18.8 plus the rows discounted)" if usual else " (18.8 plus that υ, because of the overdispersion)"
    if model.solver == "cma":
        origin = f"The fit is where Algorithm 1 stopped, at loop {model.n_iter_}."
    elif summary.cells:
        origin = "The fit is the step function within the slack that is nearest a robust refit."
    elif np.array_equal(model.beta_, model.refit_beta_):
        origin = "The fit is the MLE on the rows that a robust fit explains, and its υ was then checked."
    else:
        origin = "The fit was moved from the robust refit, whose standard errors are shown, to come within the slack."
    if not summary.within_slack:
        status = "So it may not be a ρ-estimator."
    elif least is None:
        status = "A search bounds υ only from below: a certificate bounds it from above."
    elif summary.cells:
        status = f"That is within the slack of {least:.4g}, a bound on inf υ found in floats: membership is unproved."
    else:
        status = f"That is within the slack of the least υ found anywhere, {least:.4g}: membership is unproved."
    summary.notes.append(f"{origin} {found}. {status}")


def _add_risk_bound(summary: Summary, model: RhoRegressor) -> None:
    from rhotheory.bounds import risk_bound

    summary.V = len(summary.cells["mean"] if summary.cells else summary.coefficients)
    bound = risk_bound(summary.n, summary.V, slack=model.slack_)
    summary.risk_bound = float(bound)
    summary.notes.append(
        f"For a ρ-estimator with n = {summary.n}, V = {summary.V} and this slack, the risk E h²/n is at most {bound} "
        "if the model is exact; otherwise a bias term is added. The bound rests on Theorem A, whose proof is "
        "model-written and not refereed."
    )
