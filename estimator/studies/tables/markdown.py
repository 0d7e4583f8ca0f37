"""Our tables beside the paper's, for reading."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from estimator.studies.tables.measure import QUANTILES
from estimator.studies.tables.published import KEYS, REPLICATIONS, published


def as_markdown(table: pd.DataFrame) -> str:
    """Risks, excess risks, loop counts and times, from what `paper_tables` returned."""
    methods = list(table.method.unique())
    rhos = [name for name in methods if name.startswith("rho")]
    rivals = [name for name in methods if name not in rhos]
    ours = table.set_index(KEYS)
    cases = list(dict.fromkeys(zip(table.scenario, table.family, strict=True)))
    old, new = (published(version) for version in REPLICATIONS)

    def cells(source: pd.DataFrame, case: tuple, names: Sequence[str], show: Callable[[Any], str]) -> list[str]:
        return [show(source.loc[(*case, name)]) if (*case, name) in source.index else "" for name in names]

    def printed(case: tuple, name: str, show: Callable[[Any], str]) -> list[str]:
        return [*cells(old, case, [name], show), *cells(new, case, [name], show)]

    def risk_rows(name: str, shown: Sequence[str]) -> str:
        rows = [[*case, *printed(case, name, _published_risk), *cells(ours, case, shown, _risk)] for case in cases]
        gaps = name != "rho"
        if gaps:
            rows = [[*row, *cells(ours, case, [name], _gaps)] for row, case in zip(rows, cases, strict=True)]
        return _table(["2020", "revision", *shown, *["gaps"] * gaps], [row for row in rows if any(row[2:])])

    excesses = [
        [*case, name, *printed(case, name, lambda row: row.printed_excess), *(_excess(row, rho) for rho in rhos)]
        for (*case, name), row in ours.iterrows()
        if name in rivals
    ]
    loops = [[*case, *printed(case, "rho", _loops), *cells(ours, case, rhos, _loops)] for case in cases]
    times = [
        [*case, *cells(new, case, ["rho", "mle", "median"], _time), *cells(ours, case, methods, _time)]
        for case in cases
    ]
    sections = {
        "1000 × risk: the ρ-estimator": risk_rows("rho", rhos),
        "1000 × risk: the MLE": risk_rows("mle", ["mle"]),
        "1000 × risk: the median estimator": risk_rows("median", ["median", "median-corrected"]),
        "Excess risk of each rival": _table(["rival", "2020", "revision", *(f"over {rho}" for rho in rhos)], excesses),
        "Loops: quartiles and maximum": _table(["2020", "revision", *rhos], loops),
        "Time of one fit": _table(["revision: ρ", "revision: MLE", "revision: median", *methods], times),
    }
    return "\n".join(f"### {title}\n\n{body}" for title, body in sections.items())


def _table(header: list[str], rows: list[list[str]]) -> str:
    header = ["scenario", "family", *header]
    lines = "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])
    return re.sub(r" -(?=\d)", " −", lines)


def _digits(value: float, count: int = 3) -> str:
    return np.format_float_positional(value, count, fractional=False, trim="-")


def _with_error(value: float, se: float) -> str:
    """Both to the first digit of the standard error, or to its second after a 1."""
    if se < 0.005 and abs(value) < 0.005:
        return "0"
    decimals = int(np.clip(-np.floor(np.log10(se / 2)), 0, 3)) if se > 0 else 0
    return f"{value:z.{decimals}f} ± {se:.{decimals}f}"


def _published_risk(row: pd.Series) -> str:
    return _digits(1000 * row.risk)


def _risk(row: pd.Series) -> str:
    return _with_error(1000 * row.risk, 1000 * row.se) + (f" ({row.failed:.0f} failed)" if row.failed else "")


def _gaps(row: pd.Series) -> str:
    gaps = [row[f"gap_{version}"] for version in REPLICATIONS]
    return ", ".join(f"{gap:z.1f}" for gap in gaps if not np.isnan(gap))


def _excess(row: pd.Series, rho: str) -> str:
    return _with_error(100 * row[f"excess_over_{rho}"], 100 * row[f"excess_over_{rho}_se"]) + "%"


def _loops(row: pd.Series) -> str:
    if np.isnan(row.loops_median):
        return f"at most {row.loops_max:.0f}"
    return ", ".join(f"{row[column]:.0f}" for column in QUANTILES)


def _time(row: pd.Series) -> str:
    if np.isnan(row.seconds):
        return ""
    return f"{_digits(row.seconds, 2)} s" if row.seconds >= 0.1 else f"{_digits(1000 * row.seconds, 2)} ms"
