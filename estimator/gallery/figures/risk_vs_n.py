"""Risk against n."""

import pandas as pd
from matplotlib.figure import Figure

from estimator.gallery import style
from estimator.studies import Runner, Study, paper_scenario, risks, slope
from estimator.studies.scenarios import FAMILIES
from rhotheory.bounds import risk_bound

PARAMETERS, V = 6, 7


def compute(run: Runner, quick: bool) -> pd.DataFrame:
    plan = [((100, 300, 1000, 3000), 400), ((10_000, 30_000, 100_000), 60)]
    if quick:
        plan = [((100, 1000), 15), ((10_000,), 5)]
    scenarios = [paper_scenario("exact", family) for family in FAMILIES]
    table = risks(pd.concat(run(Study(scenarios, "rho-1", sizes, replications)) for sizes, replications in plan))
    return table.assign(
        asymptotic=PARAMETERS / (8 * table.n),
        direct=[float(risk_bound(n, V, route="direct")) for n in table.n],
        paper=[float(risk_bound(n, V, route="paper")) for n in table.n],
    )


def draw(table: pd.DataFrame) -> Figure:
    figure, panels = style.panels(3, height=3.1, sharey=True)
    for axes, (family, rows) in zip(panels, table.groupby("family", sort=False), strict=True):
        style.curve(axes, rows, "n", "paper", style.PAPER)
        style.curve(axes, rows, "n", "direct", style.DIRECT)
        axes.axhline(1, **style.TRIVIAL)
        style.band(axes, rows, "n", style.METHODS["rho-1"] | {"label": r"$\rho$-estimator"})
        style.curve(axes, rows, "n", "asymptotic", style.GUIDE | {"label": "$d/(8n)$"})
        axes.set(xscale="log", yscale="log", xlabel="$n$", title=style.FAMILIES[family]["label"])
    panels[0].set_ylabel(style.RISK)
    style.legend(figure, 5)
    return figure


def caption(table: pd.DataFrame) -> str:
    large = table[table.n >= 1000]
    slopes = ", ".join(
        f"{slope(rows.n, rows.risk, rows.se)} ({style.FAMILIES[family]['label']})"
        for family, rows in large.groupby("family", sort=False)
    )
    direct, paper = large.direct / large.risk, large.paper / large.risk
    return f"""
The paper's three exact models, with d = {PARAMETERS} parameters and V = {V}. Both bounds are of order V log(n/V)/n.
From n = 1000 the slopes are {slopes}.
There the direct bound is {direct.min():.0f} to {direct.max():.0f} times the risk,
and the paper's at least {paper.min() / 1e6:.0f} million times.
"""
