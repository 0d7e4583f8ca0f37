"""The constants against their free parameters."""

import numpy as np
import pandas as pd
import sympy
from matplotlib.figure import Figure

from estimator.gallery import style
from estimator.studies import Runner
from rhotheory.bounds.risk import setting
from rhotheory.constants import DIRECT, PAPER, Route, direct
from rhotheory.constants.search import largest_lam

N, V = 500, 7
HEIGHTS = (3, 5, 10)
_PANELS = {
    ("q", "K1"): "$K_1$",
    ("q", "c0"): "$c_0$",
    ("q", "c2"): "$c_2$",
    ("k", "c2"): "$c_2$",
    ("k", "c0"): "$c_0$",
    ("k", "bound"): "bound on $h^2$",
}


def _rows(route: Route, line: str, parameter: str, inputs: dict[str, np.ndarray]) -> pd.DataFrame:
    """The route's own formulas, unrounded, at these inputs and then at the defaults."""
    known = {**{name: route.published[name] for name in route.inputs}, **setting(N, V)}
    fixed = {sympy.Symbol(name): value for name, value in known.items() if name not in inputs}
    columns = {}
    for name in ("K1", "c0", "c2", "bound"):
        formula = route.unrounded(route.deviation if name == "bound" else sympy.Symbol(name)).xreplace(fixed)
        function = np.vectorize(sympy.lambdify(sympy.symbols(list(inputs)), formula, "math"), otypes=[float])
        columns[name] = function(*inputs.values())
        columns[f"{name}_default"] = function(*(float(known[given]) for given in inputs))
    names = {"route": route.name, "line": line, "parameter": parameter, "default": float(known[parameter])}
    return pd.DataFrame({**names, **inputs, **columns})


def compute(run: Runner, quick: bool) -> pd.DataFrame:
    q = np.geomspace(1e-3, 0.3, 80)
    tables = [_rows(PAPER, "paper's route", "q", {"q": q}), _rows(DIRECT, "direct route", "q", {"q": q})]
    for B in HEIGHTS:
        k = np.unique(np.ceil(np.geomspace(float(direct.LIPSCHITZ.subs(direct.B, B)), 1e4, 15 if quick else 60)))
        inputs = {"B": np.full(len(k), B), "k": k, "lam": np.array([largest_lam(B, each) for each in k])}
        tables.append(_rows(DIRECT, f"direct route, $B = {B}$", "k", inputs))
    return pd.concat(tables)


def draw(table: pd.DataFrame) -> Figure:
    figure, panels = style.panels(3, 2, height=4.8)
    looks = [style.PAPER, style.DIRECT, *(style.series(index) | {"marker": ""} for index in (1, 0, 3))]
    look_of = dict(zip(table.line.unique(), looks, strict=True))
    for axes, ((parameter, name), label) in zip(panels, _PANELS.items(), strict=True):
        for line, rows in table[table.parameter == parameter].groupby("line", sort=False):
            if rows[name].nunique() > 1:
                style.curve(axes, rows, parameter, name, look_of[line] | {"label": line})
                default = rows.default.iloc[0], rows[f"{name}_default"].iloc[0]
                axes.plot(*default, "o", color="black", zorder=3, label="default")
        axes.set(xscale="log", xlabel=f"${parameter}$", ylabel=label)
    style.legend(figure, 3)
    return figure


def caption(table: pd.DataFrame) -> str:
    rows = table[table.parameter == "k"]
    return f"""
Top: the ratio q of the radii in the chaining. Bottom: the number k of ghost samples and the height B on the direct
route, with the largest λ that condition (G) allows on a grid. A larger k lowers c₂ but raises c₀. The last panel is the
95% deviation bound at n = {N} and V = {V}: its least value
is {rows.bound.min():.3f}, and the defaults give {rows.bound_default.iloc[0]:.3f}. These curves are the routes' formulas
in floats, and are not certified; `rhotheory constants --set` certifies any one point.
"""
