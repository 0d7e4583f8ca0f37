"""T from the point where the authors' search stopped."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from estimator.gallery import style
from estimator.studies import Runner
from estimator.studies.early_stop import early_stop


def compute(run: Runner, quick: bool) -> pd.DataFrame:
    steps = np.linspace(-0.25, 2, 19 if quick else 91)
    tables = []
    for family in ("poisson", "exponential"):
        if stop := early_stop(family):
            T = [stop.t_along(step)[0] for step in steps]
            outcome = {"loops": len(stop.found), "found": stop.found[-1]}
            tables.append(pd.DataFrame({"family": family, "step": steps, "T": T, **outcome}))
    return pd.concat(tables)


def draw(table: pd.DataFrame) -> Figure:
    figure, panels = style.panels(2, height=3.0)
    for axes, (family, rows) in zip(panels, table.groupby("family", sort=False), strict=False):
        style.curve(axes, rows, "step", "T", style.series(0) | {"marker": ""})
        axes.axhline(1, **style.TRIVIAL | {"label": r"stopping rule, $T = 1$"})
        top = rows.loc[rows["T"].idxmax()]
        marks = {"point returned": (0, 0), "maximum missed": (top.step, top["T"])}
        for index, (label, point) in enumerate(marks.items(), 1):
            axes.plot(*point, **style.series(index) | {"linestyle": "", "markersize": 5, "label": label})
        axes.set(xlabel="$s$", title=style.FAMILIES[family]["label"])
        axes.set_ylabel(r"$\mathbf{T}(\mathbf{X}, \hat\eta, \hat\eta + s\,(\tilde\eta - \hat\eta))$")
    style.legend(figure, 3)
    return figure


def caption(table: pd.DataFrame) -> str:
    cases = " ".join(
        f"For the {style.FAMILIES[family]['label']} sample it stopped after {rows.loops.max()} loops, when its search"
        f" found T = {rows.found.max():.1f}; at the point returned, υ ≥ {np.floor(10 * rows['T'].max()) / 10}."
        for family, rows in table.groupby("family", sort=False)
    )
    return f"""
Algorithm 1, as its authors ran it, on contaminated samples of Section 5.4. It returns η̂ once a search finds no T above
1. The line runs from η̂ to the maximiser η̃ that Newton's method finds, and each value on it is a lower bound from Arb.
{cases.replace("= -", "= −")}
"""
