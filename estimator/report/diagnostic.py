"""The diagnostic plot of a fit."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from estimator.fitting.screening import gross_cut
from estimator.models import Array
from estimator.regressors.base import LinearRegressor

_MOST_POINTS = 5000


def diagnostic_plot(model: LinearRegressor) -> Figure:
    """Deviance residuals against the predictor and against leverage, with the discounted rows marked.

    A step function has no leverage, so its residuals are drawn against the row's position instead.
    """
    data, eta, kept = model.data_, model.fitted_predictor(), model.kept_rows()
    residuals = model.likelihood_.residual(data.y, eta, data.trials)
    cut = np.sqrt(2 * gross_cut(len(eta)) * getattr(model, "dispersion_", 1.0))
    figure = Figure(figsize=(8, 3.8), layout="constrained")
    left, right = figure.subplots(1, 2, sharey=True)
    left.set(xlabel="linear predictor", ylabel="deviance residual")
    if hasattr(model, "steps_"):
        across = np.arange(len(eta))
        right.set_xlabel("row")
    else:
        Z = model.design_.Z
        across = np.einsum("ij,ij->j", Z, Z) / len(eta)
        right.set_xlabel("leverage")
    if np.abs(residuals).max() > 8 * cut:
        left.set_yscale("symlog", linthresh=10 ** np.ceil(np.log10(cut)), linscale=2)
    worst = [i for i in np.argsort(-np.abs(residuals))[:3] if not kept[i]]
    for axes, x in ((left, eta), (right, across)):
        _scatter(axes, x, residuals, kept, cut)
        for i in worst:
            label = str(data.rows[i])
            axes.annotate(label, (x[i], residuals[i]), (4, 2), textcoords="offset points", size=7, parse_math=False)
    figure.legend(*left.get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    likelihood = model.likelihood_
    figure.suptitle(f"{likelihood.family} family, {likelihood.link} link, n = {len(eta)}", size=10, parse_math=False)
    return figure


def _scatter(axes: Axes, x: Array, residuals: Array, kept: Array, cut: float) -> None:
    crowded = len(x) > _MOST_POINTS
    axes.plot(x[kept], residuals[kept], ".", color="#0072B2", ms=3, rasterized=crowded, label=f"kept ({kept.sum()})")
    if not kept.all():
        label = f"discounted ({(~kept).sum()})"
        axes.plot(x[~kept], residuals[~kept], "x", color="#D55E00", ms=5, rasterized=crowded, label=label)
    axes.axhline(cut, color="0.4", linestyle="--", linewidth=0.8, label="cut for a single outlier")
    axes.axhline(-cut, color="0.4", linestyle="--", linewidth=0.8)
    typical = np.quantile(np.abs(x), 0.9)
    if np.abs(x).max() > 30 * typical > 0:
        axes.set_xscale("symlog", linthresh=10 ** np.ceil(np.log10(typical)), linscale=2)
