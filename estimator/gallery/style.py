"""The one style. Series differ by marker and dashes as well as by colour, so that they can be told apart in grey."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

Look = dict[str, Any]

COLUMN, PAGE = 3.4, 6.0
"""Widths in inches: a column of a two-column journal, and the text of a one-column journal."""

_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")  # Okabe and Ito's
_DASHES = ("-", (0, (5, 1.5)), (0, (1, 1)), (0, (5, 1.2, 1, 1.2)), (0, (2.5, 1.5)))
_MARKERS = "os^Dv<>P"


def series(index: int) -> Look:
    """The look of a measured curve."""
    look = {"color": _COLOURS[index % 7], "linestyle": _DASHES[index % 5], "marker": _MARKERS[index % 8]}
    return look | ({"markerfacecolor": "white"} if index % 2 else {})


METHODS: dict[str, Look] = {
    "rho-1": series(0) | {"label": r"$\rho$, slack 1"},
    "rho-18.8": series(1) | {"label": r"$\rho$, slack 18.8"},
    "rho-auto": series(2) | {"label": r"$\rho$, automatic slack"},
    "mle": series(3) | {"label": "MLE"},
    "median": series(4) | {"label": "median"},
}
FAMILIES: dict[str, Look] = {
    "bernoulli": series(0) | {"label": "Bernoulli"},
    "poisson": series(1) | {"label": "Poisson"},
    "exponential": series(2) | {"label": "exponential"},
    "gaussian": series(3) | {"label": "Gaussian"},
}

# Curves that come from a formula are black or grey, and have no markers.
DIRECT: Look = {"color": "black", "label": "bound, direct route"}
PAPER: Look = {"color": "black", "linestyle": (0, (6, 2)), "label": "bound, paper's route"}
LOWER: Look = {"color": "black", "linestyle": (0, (4, 1.5, 1, 1.5)), "label": "minimax lower bound"}
TRIVIAL: Look = {"color": "0.45", "linestyle": (0, (1, 2)), "linewidth": 0.8, "label": "trivial bound"}
GUIDE: Look = {"color": "0.72", "linewidth": 2.2, "zorder": 1}

RISK = r"risk $\mathrm{\mathbb{E}}\,h^2$"


def panels(columns: int = 1, rows: int = 1, height: float = 2.9, **shared: Any) -> tuple[Figure, Any]:
    """A figure one column wide for a single panel and a page wide for more, with its axes in a flat array."""
    figure = Figure(figsize=(COLUMN if columns == 1 else PAGE, height))
    return figure, figure.subplots(rows, columns, squeeze=False, **shared).ravel()


def band(axes: Axes, rows: pd.DataFrame, x: str, look: Look, y: str = "risk", se: str = "se") -> None:
    """A measured curve inside its pointwise 95% band: ±1.96 standard errors of log y, so that it stays positive."""
    rows = rows.sort_values(x)
    factor = np.exp(1.96 * rows[se] / rows[y])
    ribbon(axes, rows[x], rows[y], rows[y] / factor, rows[y] * factor, look)


def ribbon(axes: Axes, x: pd.Series, y: pd.Series, low: pd.Series, high: pd.Series, look: Look) -> None:
    """A measured curve inside any band."""
    axes.fill_between(x, low, high, color=look["color"], alpha=0.2, linewidth=0)
    axes.plot(x, y, **look)


def curve(axes: Axes, rows: pd.DataFrame, x: str, y: str, look: Look) -> None:
    """A curve that comes from a formula."""
    rows = rows.drop_duplicates(x).sort_values(x)
    axes.plot(rows[x], rows[y], **look)


def legend(figure: Figure, columns: int) -> None:
    """One legend under the panels, with each label once."""
    entries: dict[str, Any] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    figure.legend(entries.values(), list(entries), loc="outside lower center", ncols=columns)


def save(draw: Callable[[pd.DataFrame], Figure], table: pd.DataFrame, path: Path) -> None:
    """Draw in the style, and write a PDF and a PNG beside ``path``. Neither holds a date."""
    with matplotlib.style.context(["default", Path(__file__).with_name("journal.mplstyle")]):
        figure = draw(table)
        figure.savefig(path.with_suffix(".pdf"), metadata={"CreationDate": None})
        figure.savefig(path.with_suffix(".png"))
