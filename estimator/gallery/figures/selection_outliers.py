"""Model selection: the dimension chosen, with and without outliers."""

from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from estimator.gallery import style
from estimator.selection import CALIBRATED
from estimator.selection.studies import AIC, BIC, selector_method
from estimator.studies import Outliers, Runner, Study, Takagi, holder_scenario, risks

ALPHA, M, OUTLIER = 0.5, 1.5, 200


def compute(run: Runner, quick: bool) -> pd.DataFrame:
    counts, n, replications = ((0, 5, 20), 2000, 3) if quick else ((0, 1, 2, 5, 10, 20, 50), 10_000, 10)
    clean = holder_scenario("poisson", Takagi(ALPHA, M), n)
    methods = [selector_method("rho", multiplier=CALIBRATED), AIC, BIC]
    # The scenarios share their name, hence their samples, so each has a study of its own.
    scenarios = [replace(clean, outliers=Outliers(count, OUTLIER), labels={"outliers": count}) for count in counts]
    fits = pd.concat(run(Study(scenario, methods, replications=replications)) for scenario in scenarios)
    logs = np.log(fits.dimension).groupby([fits.outliers, fits.method])
    chosen = pd.DataFrame({"dimension": np.exp(logs.mean()), "dimension_se": np.exp(logs.mean()) * logs.sem()})
    return risks(fits, by=["outliers"]).join(chosen, on=["outliers", "method"])


def draw(table: pd.DataFrame) -> Figure:
    figure, (left, right) = style.panels(2)
    labels = {"rho": rf"$\rho$, multiplier {CALIBRATED}, automatic slack", "AIC": "AIC", "BIC": "BIC"}
    for i, (method, rows) in enumerate(table.groupby("method", sort=False)):
        look = style.series(i) | {"label": labels[method]}
        style.band(left, rows, "outliers", look, "dimension", "dimension_se")
        style.band(right, rows, "outliers", look)
    counts = sorted(set(table.outliers))
    for axes in (left, right):
        axes.set_xscale("symlog", linthresh=1, linscale=0.3)
        axes.set_xticks(counts, map(str, counts))
        axes.set_xticks([], minor=True)
        axes.set_xlabel("number of outliers")
    left.set_yscale("log", base=2)
    left.yaxis.set_major_formatter("{x:.0f}")
    left.set_ylabel("cells chosen")
    right.set(yscale="log", ylabel=style.RISK)
    style.legend(figure, 3)
    return figure


def caption(table: pd.DataFrame) -> str:
    risk = table.pivot(index="outliers", columns="method", values="risk")
    growth = risk.loc[5] / risk.loc[0]
    return f"""
Dyadic step functions for a Poisson truth of ℋ_{ALPHA}({M}), with n = {table.n.iloc[0]:,} and some responses replaced by
{OUTLIER}. Left: the geometric mean of the number of cells chosen. Right: the risk against the clean law. Five outliers
multiply the risk of `RhoSelector` by {growth["rho"]:.2f}, that of the MLE chosen by AIC by {growth["AIC"]:.1f},
and that of the MLE chosen by BIC by {growth["BIC"]:.1f}.
"""
