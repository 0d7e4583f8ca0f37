"""Risk under contamination."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from estimator.gallery import style
from estimator.studies import Runner, Study, paper_scenario, risks

FAMILIES = ("poisson", "exponential")


def compute(run: Runner, quick: bool) -> pd.DataFrame:
    shares = (0, 0.05, 0.2) if quick else (0, 0.01, 0.025, 0.05, 0.1, 0.15, 0.2)
    plan: list[tuple[str, float, tuple[int, ...], int]]
    plan = [("share", share, (500,), 3 if quick else 50) for share in shares]
    if quick:
        plan += [("n", 0.05, (100, 2000), 3)]
    else:
        plan += [("n", 0.05, (100, 300, 1000), 50), ("n", 0.05, (3000, 10_000, 30_000), 8)]
    tables = []
    for against, share, sizes, replications in plan:
        scenarios = [paper_scenario("contaminated", family, share) for family in FAMILIES]
        table = risks(run(Study(scenarios, list(style.METHODS), sizes, replications)))
        floors = {scenario.name: scenario.floor for scenario in scenarios}
        tables.append(table.assign(against=against, share=share, floor=table.scenario.map(floors).round(12)))
    return pd.concat(tables)


def draw(table: pd.DataFrame) -> Figure:
    figure, panels = style.panels(2, 2, height=5.2)
    for axes, ((against, family), rows) in zip(panels, table.groupby(["against", "family"], sort=False), strict=True):
        for method, line in rows.groupby("method", sort=False):
            style.band(axes, line, against, style.METHODS[method])
        style.curve(axes, rows, against, "floor", style.GUIDE | {"label": "floor: the true parameter"})
        fixed = "$n = 500$" if against == "share" else "5% contaminated"
        axes.set(ylabel=style.RISK, title=f"{style.FAMILIES[family]['label']}, {fixed}", ylim=(0, None))
        if against == "share":
            axes.set_xlabel(r"contaminated share $\varepsilon$")
            axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        else:
            axes.set(xscale="log", xlabel="$n$")
    style.legend(figure, 3)
    return figure


def caption(table: pd.DataFrame) -> str:
    rows = table[table.against == "n"]
    largest = rows[rows.n == rows.n.max()].groupby("method").risk
    last = {method: " and ".join(f"{risk:.3f}" for risk in values) for method, values in largest}
    return f"""
The contaminated models of Section 5.4. The risk is against the contaminated law, so that even the true parameter has
the risk 1 − √(1 − ε): the floor, {rows.floor.mean():.4f} at 5%. A fixed slack stops protecting the fit as n grows.
At n = {rows.n.max():,} the Poisson and exponential risks are {last["rho-1"]} with slack 1,
{last["rho-18.8"]} with slack 18.8, and {last["rho-auto"]} with the automatic slack.
"""
