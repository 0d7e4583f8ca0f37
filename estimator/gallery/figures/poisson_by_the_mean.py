"""Poisson by the mean: the slower rate."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from estimator.gallery import style
from estimator.models import Array
from estimator.studies import UNIT_INTERVAL, Runner, Scenario, Study, Teeth, method, risks, slope
from estimator.studies.scenarios.holder import NODES
from estimator.studies.summaries import logarithmic_slope
from rhotheory.bounds import holder_cells, poisson_mean_cells, poisson_mean_lower, poisson_mean_upper

ALPHAS = (0.5, 1)
_TRUTHS = {"zero": "the mean touches 0", "one": "the mean stays above 1"}


@dataclass(frozen=True)
class _Log:
    mean: Teeth

    def __call__(self, w: Array) -> Array:
        return np.log(self.mean(w))


def compute(run: Runner, quick: bool) -> pd.DataFrame:
    sizes = (1000, 3000, 10_000) if quick else (1000, 3000, 10_000, 30_000, 100_000, 300_000)
    tables = []
    for alpha in ALPHAS:
        for truth, base, rule in (("zero", 1e-12, poisson_mean_cells), ("one", 1, holder_cells)):
            cells, labels = {n: rule(n, alpha) for n in sizes}, {"alpha": alpha, "truth": truth}
            truths = {n: _Log(Teeth(alpha, cells[n], base=base)) for n in sizes}
            scenarios = [
                Scenario(f"{truth} {alpha}", "poisson", UNIT_INTERVAL, truths[n], n=n, nodes=NODES, labels=labels)
                for n in sizes
            ]
            table = risks(run(Study(scenarios, method("rho-1", cells), replications=3 if quick else 25)), list(labels))
            upper = [float(poisson_mean_upper(n, alpha)) for n in sizes]
            lower = [float(poisson_mean_lower(n, alpha)) for n in sizes]
            tables.append(table.assign(cells=table.n.map(cells), upper=upper, lower=lower))
    return pd.concat(tables)


def draw(table: pd.DataFrame) -> Figure:
    figure, panels = style.panels(2, height=3.3, sharey=True)
    for axes, (alpha, rows) in zip(panels, table.groupby("alpha"), strict=True):
        slopes = []
        for index, (truth, line) in enumerate(rows.groupby("truth", sort=False)):
            style.band(axes, line, "n", style.series(index) | {"label": _TRUTHS[truth]})
            slopes.append(f"{_TRUTHS[truth].removeprefix('the mean ')}: {slope(line.n, line.risk, line.se)}")
        style.curve(axes, rows, "n", "upper", style.DIRECT)
        style.curve(axes, rows, "n", "lower", style.LOWER)
        axes.axhline(1, **style.TRIVIAL)
        axes.text(0.98, 0.68, "\n".join(slopes), transform=axes.transAxes, ha="right", va="center", size=8)
        axes.set(xscale="log", yscale="log", xlabel="$n$", title=rf"$\alpha = {alpha:g}$")
    panels[0].set_ylabel(style.RISK)
    style.legend(figure, 3)
    return figure


def caption(table: pd.DataFrame) -> str:
    lines = []
    for (truth, alpha), rows in table.groupby(["truth", "alpha"], sort=False):
        rate = alpha / (1 + alpha) if truth == "zero" else 2 * alpha / (1 + 2 * alpha)
        theory = f"−{rate:.3f} | −{-logarithmic_slope(rows.n, rate):.3f}"
        lines.append(f"| {_TRUTHS[truth]} | {alpha:g} | {theory} | {slope(rows.n, rows.risk, rows.se)} |")
    body = "\n".join(lines)
    return f"""
The Poisson *mean* is in ℋ_α(1), with teeth two cells wide, chosen anew at each n. Where they touch 0 the rate is
−α/(1+α), as in Proposition 1, whose lower bound is drawn. The upper bound is our reconstruction of the revision's
Proposition 5. Away from 0, with the cells of Proposition 3, the usual rate −2α/(1+2α) returns.

| truth | α | rate | with its logarithm | fitted slope, 95% |
|---|---|---|---|---|
{body}
"""
