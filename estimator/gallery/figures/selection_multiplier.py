"""Model selection: risk against the multiplier of the penalty."""

import pandas as pd
from matplotlib.figure import Figure

from estimator.gallery import style
from estimator.selection import CALIBRATED
from estimator.selection.studies import against_best_model
from estimator.studies import Runner, Takagi, holder_scenario
from estimator.studies.scenarios import FAMILIES

M = 1.5


def compute(run: Runner, quick: bool) -> pd.DataFrame:
    plan = [(1000, 3)] if quick else [(1000, 24), (10_000, 8)]
    multipliers = (0.01, CALIBRATED, 0.2, 1) if quick else (0.01, 0.02, 0.03, CALIBRATED, 0.06, 0.1, 0.2, 0.5, 1)
    scenarios = [holder_scenario(family, Takagi(alpha, M)) for family in FAMILIES for alpha in (0.5, 1)]
    return pd.concat(against_best_model(run, scenario, plan, multipliers) for scenario in scenarios)


def draw(table: pd.DataFrame) -> Figure:
    figure, panels = style.panels(3, sharey=True)
    for axes, (family, rows) in zip(panels, table.groupby("family", sort=False), strict=True):
        axes.axvline(CALIBRATED, **style.GUIDE)
        axes.axhline(1, **style.TRIVIAL | {"label": None})
        for i, ((alpha, n), curve) in enumerate(rows.groupby(["alpha", "n"])):
            look = style.series(i) | {"label": rf"$\alpha = {alpha:g}$, $n = 10^{len(str(n)) - 1}$"}
            style.band(axes, curve, "multiplier", look, "ratio", "ratio_se")
        axes.set(xscale="log", yscale="log", xlabel="multiplier", title=style.FAMILIES[family]["label"])
        axes.set_yticks([1, 2, 5, 10], ["1", "2", "5", "10"])
        axes.set_yticks([], minor=True)
    panels[0].set_ylabel("risk / best model's risk")
    style.legend(figure, 4)
    return figure


def caption(table: pd.DataFrame) -> str:
    proven, calibrated = (table.ratio[table.multiplier == c] for c in (1, CALIBRATED))
    return f"""
`RhoSelector` among dyadic step functions, with Theorem B's penalty times a multiplier. The truth is a Takagi–Landsberg
function of ℋ_α({M}) in the stabilised parametrisation. With the proven penalty (multiplier 1) the risk is
{proven.min():.1f} to {proven.max():.1f} times the best model's. At {CALIBRATED} (the grey line),
which no theorem covers, it is {calibrated.min():.2f} to {calibrated.max():.2f} times.
"""
