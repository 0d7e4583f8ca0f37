"""The paper's simulations, run again."""

import numpy as np
import pandas as pd

from estimator.studies.runner import Runner
from estimator.studies.scenarios import PAPER_SCENARIOS, paper_scenario
from estimator.studies.study import Study
from estimator.studies.summaries import risks
from estimator.studies.tables.published import KEYS, REPLICATIONS, published

SLACKS = ["rho-1", "rho-18.8", "rho-auto"]
RIVALS = {"bernoulli": ["mle"], "poisson": ["mle", "median", "median-corrected"], "exponential": ["mle", "median"]}
QUANTILES = {"loops_q1": 0.25, "loops_median": 0.5, "loops_q3": 0.75, "loops_max": 1}


def paper_tables(replications: int = 500, seed: int = 0, cma: int = 0, run: Runner | None = None) -> pd.DataFrame:
    """One row for each scenario, family and method, with the published numbers beside ours.

    With ``cma``, the authors' Algorithm 1 also runs, on that many of the same samples.
    """
    studies = {}
    for kind, family in PAPER_SCENARIOS:
        scenario = paper_scenario(kind, family)
        studies[kind, family] = [Study(scenario, SLACKS + RIVALS[family], replications=replications, seed=seed)]
        if cma:
            studies[kind, family].append(Study(scenario, "rho-cma", replications=cma, seed=seed))
    fits = (pd.concat(map(run or Runner(), parts)) for parts in studies.values())
    return pd.concat(map(beside_published, fits), ignore_index=True)


def excess(rival: pd.Series, reference: pd.Series) -> tuple[float, float]:
    """(35), with its standard error by the delta method. The two series hold losses on the same samples."""
    pairs = pd.concat([rival, reference], axis=1).dropna().to_numpy()
    if len(pairs) < 2:
        return np.nan, np.nan
    ratio = pairs[:, 0].mean() / pairs[:, 1].mean()
    return ratio - 1, np.std(pairs @ [1, -ratio], ddof=1) / np.sqrt(len(pairs)) / pairs[:, 1].mean()


def _summary(fits: pd.DataFrame) -> pd.DataFrame:
    table, groups = risks(fits).set_index("method", drop=False), fits.groupby("method")
    table["seconds"] = groups.seconds.median()
    table["upsilon"] = groups.upsilon.median()
    rhos = [name for name in table.index if name.startswith("rho")]
    for column, level in QUANTILES.items():
        table[column] = groups.loops.quantile(level, interpolation="nearest")[rhos]
    losses = fits.pivot(index="replication", columns="method", values="loss")
    for rho in rhos:
        for rival in table.index.drop(rhos):
            table.loc[rival, [f"excess_over_{rho}", f"excess_over_{rho}_se"]] = excess(losses[rival], losses[rho])
    return table


def beside_published(fits: pd.DataFrame) -> pd.DataFrame:
    """The summary of the fits on one of the paper's scenarios, with each version's numbers.

    ``gap`` is our risk less the published one, beyond its rounding, in standard errors of the difference.
    """
    table = _summary(fits.assign(scenario=fits.scenario.str.split().str[0])).reset_index(drop=True)
    keys = pd.MultiIndex.from_frame(table[KEYS].assign(method=table.method.str.replace("rho-.*", "rho", regex=True)))
    for version, replications in REPLICATIONS.items():
        printed = published(version).dropna(axis=1, how="all").reindex(keys).reset_index(drop=True)
        difference = table.risk - printed.risk
        beyond = difference - difference.clip(-printed.rounding, printed.rounding)
        printed["gap"] = beyond / (table.se * np.sqrt(1 + table.replications / replications))
        table = table.join(printed.drop(columns=["printed_excess", "rounding"]).add_suffix(f"_{version}"))
    return table
