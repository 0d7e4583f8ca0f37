"""Model selection: the Hölder rate, with α unknown."""

import pandas as pd
from matplotlib.figure import Figure

from estimator.gallery import style
from estimator.selection import CALIBRATED
from estimator.selection.studies import against_best_model, dyadic_oracle_bound
from estimator.studies import Runner, Takagi, holder_scenario, slope

M = 3


def compute(run: Runner, quick: bool) -> pd.DataFrame:
    plan = [(300, 30), (1000, 25), (3000, 15), (10_000, 10), (30_000, 6), (100_000, 5)]
    if quick:
        plan = [(300, 3), (3000, 2)]
    tables = []
    for alpha in (0.3, 0.5, 1):
        scenario = holder_scenario("poisson", Takagi(alpha, M))
        table = against_best_model(run, scenario, plan, (CALIBRATED, 1))
        tables.append(table.assign(bound=table.n.map({n: dyadic_oracle_bound(scenario, n) for n, _ in plan})))
    return pd.concat(tables)


def draw(table: pd.DataFrame) -> Figure:
    figure, panels = style.panels(3, sharey=True)
    for axes, (alpha, rows) in zip(panels, table.groupby("alpha"), strict=True):
        style.curve(axes, rows, "n", "bound", style.DIRECT | {"label": "oracle bound, 95%"})
        axes.axhline(1, **style.TRIVIAL)
        for i, c in enumerate((1, CALIBRATED)):
            style.band(axes, rows[rows.multiplier == c], "n", style.series(i) | {"label": f"multiplier {c}"})
        style.curve(axes, rows, "n", "best_risk", style.GUIDE | {"label": "best model"})
        axes.set(xscale="log", yscale="log", xlabel="$n$", title=rf"$\alpha = {alpha:g}$")
    panels[0].set_ylabel(style.RISK)
    style.legend(figure, 5)
    return figure


def _slopes(rows: pd.DataFrame) -> str:
    return ", ".join(str(slope(curve.n, curve.risk, curve.se)) for _, curve in rows.groupby("alpha"))


def caption(table: pd.DataFrame) -> str:
    alphas, proven = sorted(set(table.alpha)), table[table.multiplier == 1]
    rates = ", ".join(f"−{2 * alpha / (1 + 2 * alpha):.3f}" for alpha in alphas)
    return f"""
`RhoSelector` among dyadic step functions, for a Poisson truth of ℋ_α({M}) in the stabilised parametrisation. The
estimator is not told α. For α = {", ".join(f"{alpha:g}" for alpha in alphas)} the rate −2α/(1 + 2α) is {rates}, up to a
logarithm. The slopes are {_slopes(table[table.multiplier == CALIBRATED])} with multiplier {CALIBRATED},
and {_slopes(proven)} with the proven penalty. Theorem B's bound is for the proven penalty alone, and is
{(proven.bound / proven.risk).min():.0f} to {(proven.bound / proven.risk).max():.0f} times its risk.
"""
