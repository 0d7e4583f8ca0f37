"""The tail of the loss against the deviation bound."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.stats import binom, chi2

from estimator.gallery import style
from estimator.gallery.figures.risk_vs_n import PARAMETERS, V
from estimator.studies import Runner, Study, paper_scenario
from estimator.studies.scenarios import FAMILIES
from rhotheory.bounds import deviation_bound

N = 500


def compute(run: Runner, quick: bool) -> pd.DataFrame:
    replications, largest_xi = (80, 3) if quick else (2000, 6)
    fits = run(Study([paper_scenario("exact", family) for family in FAMILIES], "rho-1", [N], replications))
    xi = np.arange(1, 2 * largest_xi + 1) / 2
    level = -np.expm1(-xi)
    formulas = {
        "xi": xi,
        "asymptotic": chi2.ppf(level, PARAMETERS) / (8 * N),
        **{route: [float(deviation_bound(N, V, p, route=route)) for p in level] for route in ("direct", "paper")},
    }
    tables = []
    for family, losses in fits.groupby("family", sort=False).loss:
        ordered = np.sort(losses.dropna())
        # The number of losses below a quantile is binomial, so two order statistics enclose it.
        fewest, most = binom.interval(0.95, len(ordered), level)
        low, high = (ordered.take(rank.astype(int), mode="clip") for rank in (fewest - 1, most))
        measured = {"quantile": np.quantile(ordered, level), "low": low, "high": high}
        tables.append(pd.DataFrame({"family": family, **formulas, **measured, "replications": len(ordered)}))
    return pd.concat(tables)


def draw(table: pd.DataFrame) -> Figure:
    figure, (left, right) = style.panels(2, height=3.2)
    for axes in left, right:
        for family, rows in table.groupby("family", sort=False):
            style.ribbon(axes, rows.xi, rows["quantile"], rows.low, rows.high, style.FAMILIES[family])
        style.curve(axes, table, "xi", "asymptotic", style.GUIDE | {"label": r"$\chi^2_d/(8n)$"})
        axes.set(xlabel=r"$\xi$", ylabel=r"$h^2$ exceeded with probability $e^{-\xi}$")
    style.curve(left, table, "xi", "paper", style.PAPER)
    style.curve(left, table, "xi", "direct", style.DIRECT)
    left.axhline(1, **style.TRIVIAL)
    left.set_yscale("log")
    right.set_ylim(0, None)
    style.legend(figure, 4)
    return figure


def caption(table: pd.DataFrame) -> str:
    rise = N * np.polyfit(table.xi, table["quantile"], 1)[0]
    allowed = N * np.polyfit(table.xi, table.direct, 1)[0]
    return f"""
Quantiles of the loss in the three exact models at n = {N}, from {table.replications.min():,} fits each. The right
panel shows them without the bounds. The tail is exponential, as the bounds say: n·h² rises by {rise:.2f} for each unit
of ξ, where the direct route allows {allowed:.0f}. Bands come from order statistics.
"""
