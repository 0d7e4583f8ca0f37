"""Risk against V, and its collapse in n/V."""

import pandas as pd
from matplotlib.figure import Figure

from estimator.gallery import style
from estimator.studies import Linear, Normal, Runner, Scenario, Study, risks, slope
from estimator.studies.scenarios import FAMILIES
from rhotheory.bounds import risk_bound


def _scenario(family: str, V: int) -> Scenario:
    slopes = [0.5 / (V - 1) ** 0.5] * (V - 1)
    truth = Linear([1.0 if family == "poisson" else 0.0, *slopes])
    return Scenario(f"{family} {V}", family, Normal(V - 1), truth, labels={"V": V})


def compute(run: Runner, quick: bool) -> pd.DataFrame:
    sizes, dimensions = ((1000, 4000), (2, 8)) if quick else ((1000, 4000, 16_000), (2, 4, 8, 16, 32))
    # The loss has the relative spread √(2/V), so larger models need fewer replications.
    studies = [
        Study([_scenario(family, V) for family in FAMILIES], "rho-1", sizes, (40 if quick else 640) // V)
        for V in dimensions
    ]
    table = risks(pd.concat(map(run, studies)), by=["V"])
    direct = [float(risk_bound(n, V)) for n, V in zip(table.n, table.V, strict=True)]
    return table.assign(ratio=table.n / table.V, asymptotic=table.V / (8 * table.n), direct=direct)


def draw(table: pd.DataFrame) -> Figure:
    figure, (left, right) = style.panels(2, height=3.1)
    for (family, _), rows in table.groupby(["family", "n"], sort=False):
        style.band(left, rows, "V", style.FAMILIES[family])
        style.band(right, rows, "ratio", style.FAMILIES[family])
    for n, rows in table.groupby("n"):
        style.curve(left, rows, "V", "asymptotic", style.GUIDE | {"label": "$V/(8n)$"})
        end = (rows.V.max(), rows.asymptotic.max())
        left.annotate(f"$n = {n}$", end, (6, 0), textcoords="offset points", va="center", size=8)
        style.curve(right, rows, "ratio", "direct", style.DIRECT)
    style.curve(right, table, "ratio", "asymptotic", style.GUIDE)
    right.axhline(1, **style.TRIVIAL)
    left.set(xscale="log", yscale="log", xlabel="$V$", ylabel=style.RISK)
    left.set_xticks(table.V.unique(), table.V.unique())
    left.set_xticks([], minor=True)
    right.set(xscale="log", yscale="log", xlabel="$n/V$")
    style.legend(figure, 3)
    return figure


def caption(table: pd.DataFrame) -> str:
    scaled = table.risk / table.asymptotic
    return f"""
Linear models with V parameters, whose dimension is exactly V: an intercept and V − 1 standard normal covariates, the
usual links, and slopes of norm ½. On the right all the curves of the left fall on one, of slope
{slope(table.ratio, table.risk, table.se)}. The risk is {scaled.min():.2f} to {scaled.max():.2f} times V/(8n).
"""
