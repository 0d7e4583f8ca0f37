"""Hölder rates in the stabilised parametrisation."""

import pandas as pd
from matplotlib.figure import Figure

from estimator.gallery import style
from estimator.studies import Runner, Study, Takagi, Teeth, holder_scenario, method, risks, slope
from estimator.studies.scenarios import FAMILIES
from estimator.studies.summaries import logarithmic_slope
from rhotheory.bounds import holder_cells, holder_lower, holder_upper

ALPHAS = (0.3, 0.5, 1)
# (30) holds with this c_K on any interval of length 2·L_BAR, in all three families.
C_K, L_BAR = 0.9, 0.25
_TRUTHS = {"teeth": "least favourable", "takagi": "fixed truth"}


def compute(run: Runner, quick: bool) -> pd.DataFrame:
    sizes = (1000, 3000, 10_000) if quick else (1000, 3000, 10_000, 30_000, 100_000, 300_000)
    tables = []
    for alpha in ALPHAS:
        cells = {n: holder_cells(n, alpha) for n in sizes}
        scenarios = [
            holder_scenario(family, gamma, n)
            for n in sizes
            for gamma in (Teeth(alpha, cells[n]), Takagi(alpha))
            for family in FAMILIES
        ]
        table = risks(
            run(Study(scenarios, method("rho-1", cells), replications=2 if quick else 16)), ["alpha", "truth"]
        )
        upper = {n: float(holder_upper(n, alpha)) for n in sizes}
        lower = {n: float(holder_lower(n, alpha, c_K=C_K, L_bar=L_BAR)) for n in sizes}
        tables.append(table.assign(cells=table.n.map(cells), upper=table.n.map(upper), lower=table.n.map(lower)))
    return pd.concat(tables)


def draw(table: pd.DataFrame) -> Figure:
    figure, panels = style.panels(3, 2, height=5.2, sharex=True, sharey=True)
    for axes, (truth, alpha) in zip(panels, [(truth, alpha) for truth in _TRUTHS for alpha in ALPHAS], strict=True):
        rows = table[(table.truth == truth) & (table.alpha == alpha)]
        slopes = []
        for family, line in rows.groupby("family", sort=False):
            style.band(axes, line, "n", style.FAMILIES[family])
            slopes.append(f"{style.FAMILIES[family]['label']} {slope(line.n, line.risk, line.se)}")
        style.curve(axes, rows, "n", "upper", style.DIRECT)
        style.curve(axes, rows, "n", "lower", style.LOWER)
        axes.axhline(1, **style.TRIVIAL)
        axes.text(0.04, 0.03, "\n".join(slopes), transform=axes.transAxes, va="bottom", size=7, linespacing=1.1)
        axes.set(xscale="log", yscale="log", xlabel="$n$", ylabel=style.RISK)
        axes.set_title(rf"$\alpha = {alpha}$, {_TRUTHS[truth]}")
        axes.label_outer()
    panels[0].set_ylim(bottom=table.lower.min() / 30)  # room for the slopes
    style.legend(figure, 3)
    return figure


def caption(table: pd.DataFrame) -> str:
    lines = []
    for (truth, alpha), rows in table.sort_values("truth", ascending=False, kind="stable").groupby(
        ["truth", "alpha"], sort=False
    ):
        rate = 2 * alpha / (1 + 2 * alpha)
        slopes = [str(slope(line.n, line.risk, line.se)) for _, line in rows.groupby("family", sort=False)]
        theory = [f"−{abs(value):.3f}" for value in (rate, logarithmic_slope(rows.n, rate))]
        lines.append(f"| {' | '.join([_TRUTHS[truth], f'{alpha:g}', *theory, *slopes])} |")
    body = "\n".join(lines)
    return f"""
Step functions on the ⌈(n/log(en))^(1/(1+2α))⌉ cells of Proposition 3, for truths in ℋ_α(1). The bounds are those of
Propositions 3 and 4 (c_K = {C_K}, L̄ = {L_BAR}), and are about the worst truth of the class. In the top row the truth
is chosen anew at each n, with teeth two cells wide. In the bottom row it is one Takagi–Landsberg function, or a tent
for α = 1. For α < 1 its bias is small, so its risk is mostly the variance cells/(8n), in which the logarithm divides:
hence the steeper slopes. Slopes have 95% intervals.

| truth | α | −2α/(1+2α) | with its logarithm | Bernoulli | Poisson | exponential |
|---|---|---|---|---|---|---|
{body}
"""
