"""Theorem 2 against simulated suprema."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from estimator.gallery import style
from estimator.studies import Runner
from estimator.studies.seeds import named_rng
from estimator.studies.suprema import half_lines, intervals
from rhotheory.bounds import supremum_bound

_CLASSES = {"half-lines": (half_lines, 1), "intervals": (intervals, 2)}
N, SIGMA = 10_000, 0.5


def compute(run: Runner, quick: bool) -> pd.DataFrame:
    points = [("n", n, SIGMA) for n in (100, 300, 1000, 3000, 10_000, 30_000, 100_000)]
    points += [("sigma", N, sigma) for sigma in (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)]
    rows = []
    for name, (supremum, V) in _CLASSES.items():
        for against, n, sigma in points:
            rng = named_rng("suprema", name, n, str(sigma))
            Z = [supremum(np.sort(rng.random(n)), sigma**2) for _ in range(5 if quick else 100)]
            bounds = {route: float(supremum_bound(n, V, sigma, route=route)) for route in ("direct", "paper")}
            measured = {"mean": np.mean(Z), "se": np.std(Z, ddof=1) / np.sqrt(len(Z)), "replications": len(Z)}
            rows.append({"sets": name, "V": V, "against": against, "n": n, "sigma": sigma, **measured, **bounds})
    return pd.DataFrame(rows)


def draw(table: pd.DataFrame) -> Figure:
    figure, panels = style.panels(2, 2, height=4.8, sharey=True)
    for axes, ((name, against), rows) in zip(panels, table.groupby(["sets", "against"], sort=False), strict=True):
        style.curve(axes, rows, against, "paper", style.PAPER)
        style.curve(axes, rows, against, "direct", style.DIRECT)
        style.band(axes, rows, against, style.series(0) | {"label": "simulated"}, y="mean")
        xlabel, fixed = (
            ("$n$", rf"\sigma = {rows.sigma.max():g}") if against == "n" else (r"$\sigma$", f"n = {rows.n.max()}")
        )
        axes.set(xscale="log", yscale="log", xlabel=xlabel, title=f"{name}, $V = {rows.V.max()}$, ${fixed}$")
    for axes in panels[::2]:
        axes.set_ylabel(r"$\mathrm{\mathbb{E}}\,Z(\mathcal{F})$")
    style.legend(figure, 3)
    return figure


def caption(table: pd.DataFrame) -> str:
    direct, paper = table.direct / table["mean"], table.paper / table["mean"]
    return f"""
The expected supremum of (37) for a uniform sample on [0, 1], over the indicators of the sets [0, t] and of the
intervals, in both cases of length at most σ². Each supremum is computed exactly. The paper's bound is
{paper.min():.0f} to {paper.max():.0f} times the simulated mean,
and the direct one {direct.min():.0f} to {direct.max():.0f} times.
"""
