"""A study of the user's own, from start to finish: its fits, its risks and its rate figure."""

import textwrap
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from estimator.gallery import style
from estimator.studies.csv_files import read_table, refuse_foreign, write_table
from estimator.studies.runner import Runner
from estimator.studies.study import Study
from estimator.studies.summaries import risks, slope
from estimator.studies.toml_file import read_study

_MOST_TICKS = 5


def run_study(
    study: Study | str | Path, out: str | Path, *, jobs: int = 1, scheduler: str | None = None, progress: bool = False
) -> pd.DataFrame:
    """Run a study or a TOML file, and return its risks. Running it again in the same folder resumes it.

    ``out`` gets fits.csv (one row a fit), risks.csv, the figure risks.pdf and risks.png, and study.sqlite.
    """
    study, out = study if isinstance(study, Study) else read_study(study), Path(out)
    out.mkdir(parents=True, exist_ok=True)
    for name in ("fits.csv", "risks.csv"):
        refuse_foreign(out / name)
    fits = Runner(out / "study.sqlite", jobs, scheduler, progress)(study)
    write_table(fits, out / "fits.csv")
    table = risks(fits)
    write_table(table, out / "risks.csv")
    style.save(draw, read_table(out / "risks.csv"), out / "risks.csv")
    return table


def draw(table: pd.DataFrame) -> Figure:
    """Risk against n, for each scenario. Names are shown as typed, never read as mathematics."""
    methods, scenarios = list(table.method.unique()), []
    for name, results in table.groupby("scenario", sort=False, dropna=False):
        scenarios.append((name, results))
        if not results.risk.equals(results.clean_risk):  # Contamination puts a floor under the first, hiding the rate.
            scenarios.append(("against the clean law", results.assign(risk=results.clean_risk, se=results.clean_se)))
    columns = min(len(scenarios), 2)
    rows = -(-len(scenarios) // columns)
    figure, panels = style.panels(columns, rows, height=rows * (2.6 + 0.17 * len(methods)))
    for axes in panels[len(scenarios) :]:
        axes.remove()
    for axes, (name, results) in zip(panels, scenarios, strict=False):
        labels = []
        for method, line in results[results.risk > 0].groupby("method", sort=False):
            style.band(axes, line, "n", style.series(methods.index(method)))
            labels.append(f"{method}, slope {slope(line.n, line.risk, line.se)}" if len(line) > 1 else method)
        axes.set(xlabel="$n$", ylabel=style.RISK)
        axes.set_title(textwrap.fill(str(name), 44), parse_math=False)
        if labels:
            axes.set(xscale="log", yscale="log")
            if len(sizes := results.n.unique()) <= _MOST_TICKS:
                axes.set_xticks(sizes, sizes)
                axes.set_xticks([], minor=True)
            for text in axes.legend(axes.lines, labels, loc="upper center", bbox_to_anchor=(0.5, -0.2)).get_texts():
                text.set_parse_math(False)
    return figure
