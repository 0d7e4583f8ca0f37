"""The figures of docs/selection.md, docs/steps.md and docs/paper-methods.md, as Markdown tables.

OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 python benchmarks/selection.py [risk] [outliers] [time] [steps] [median]
"""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from peers import print_table

from estimator import MedianRegressor, RhoRegressor, RhoSelector
from estimator.paper import median_of
from estimator.paper.algorithm import cma_minimum
from estimator.selection import CALIBRATED
from estimator.selection.studies import AIC, BIC, against_best_model, selector_method
from estimator.studies import Outliers, Runner, Study, Takagi, holder_scenario, paper_scenario, risks

FAMILIES = ("bernoulli", "poisson", "exponential")
M = 1.5
RUN = Runner()
Rows = Iterator[Iterable[Any]]


def seconds(job: Callable[[], Any], repeats: int = 3) -> float:
    """The least CPU time of a few runs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return min(times)


def risk() -> Rows:
    """Risk over the best model's, with the calibrated multiplier (± its standard error) and with the proven one."""
    plan = [(1000, 60), (10_000, 20), (100_000, 5)]
    yield "Family", "α", *(f"n = {n:,} ({replications} samples)" for n, replications in plan)
    for family in FAMILIES:
        for alpha in (0.5, 1):
            table = against_best_model(RUN, holder_scenario(family, Takagi(alpha, M)), plan, (CALIBRATED, 1))
            pairs = [tuple(rows.itertuples()) for _, rows in table.groupby("n")]
            yield family, alpha, *(f"{a.ratio:.2f} ± {a.ratio_se:.2f}; {b.ratio:.1f}" for a, b in pairs)


def outliers() -> Rows:
    """Risk with five of 10,000 responses set to 1,000, over the risk without them; α = 0.5, 30 samples."""
    methods = [selector_method(f"multiplier {c}", multiplier=c) for c in (CALIBRATED, 1)] + [AIC, BIC]
    yield "Family", *(method.name for method in methods)
    for family in FAMILIES[1:]:
        clean = holder_scenario(family, Takagi(0.5, M), 10_000)
        spoilt = replace(clean, outliers=Outliers(5, 1000))
        before, after = (risks(RUN(Study(scenario, methods, replications=30))).risk for scenario in (clean, spoilt))
        yield family, *(f"{ratio:.2f}" for ratio in after / before)


def selection_time() -> Rows:
    """CPU seconds for one selection with the calibrated multiplier, imports aside."""
    yield "Collection", "Family", "n", "Models", "Clean", "5 outliers"
    rng = np.random.default_rng(0)
    cases = [("dyadic_steps", family, n) for family in FAMILIES[1:] for n in (10_000, 100_000)]
    cases += [("dyadic_polynomials", "poisson", 10_000), ("nested", "poisson", 100_000), ("subsets", "poisson", 1000)]
    for models, family, n in cases:
        if models.startswith("dyadic"):
            X, y = holder_scenario(family, Takagi(0.5, M)).sample(rng, n)
        else:
            X = rng.normal(size=(n, 12))
            y = rng.poisson(np.exp(0.5 + X[:, [1, 4, 7]] @ [0.6, -0.5, 0.4]))
        selector = RhoSelector(family, models=models, multiplier=CALIBRATED)
        times = [seconds(partial(selector.fit, X, given), 2) for given in (y, np.r_[[1000] * 5, y[5:]])]
        yield models, family, f"{n:,}", len(selector.criteria_), *(f"{t:.2f}" for t in times)


def steps() -> Rows:
    """CPU seconds for `RhoRegressor(cells=1000)`. The contaminated data have 5% of the responses set to 1,000."""
    yield "Family", "n", "Clean, slack 1", "Contaminated, default", "Contaminated, slack 1"
    for family in FAMILIES[1:]:
        for n in (100_000, 1_000_000):
            X, y = holder_scenario(family, Takagi(0.5, M)).sample(0, n)
            spoilt = np.where(np.arange(n) < n // 20, 1000, y)
            cases = (1, y), ("auto", spoilt), (1, spoilt)
            jobs = [partial(RhoRegressor(family, cells=1000, slack=slack).fit, X, given) for slack, given in cases]
            yield family, f"{n:,}", *(f"{seconds(job, 2):.2f}" for job in jobs)


def median() -> Rows:
    """The median estimator against cma from 0 at n = 500, over 10 samples. The excess is ours less cma's."""
    yield "Scenario", "Family", "ms", "cma, ms", "Least excess of the criterion", "Greatest"
    for kind in ("exact", "outlier", "contaminated"):
        for family in FAMILIES[1:]:
            ours, theirs, excess = np.array([_median_pair(kind, family, seed) for seed in range(10)]).T
            times = f"{1000 * np.median(ours):.1f}", f"{1000 * np.median(theirs):.0f}"
            yield kind, family, *times, f"{excess.min():.0e}", f"{excess.max():.0e}"


def _median_pair(kind: str, family: str, seed: int) -> tuple[float, float, float]:
    scenario = paper_scenario(kind, family)
    (X, y), m, fit = scenario.sample(seed), median_of(scenario.model), MedianRegressor(**scenario.options)

    def criterion(eta: Any) -> Any:
        return np.abs(y - m(eta[..., :1] + eta[..., 1:] @ X.T)).sum(axis=-1)

    ours, start = seconds(partial(fit.fit, X, y)), time.process_time()
    _, value = cma_minimum(criterion, np.zeros(6), np.random.default_rng(seed))
    return ours, time.process_time() - start, criterion(np.r_[fit.intercept_, fit.coef_]) - value


TABLES = {"risk": risk, "outliers": outliers, "time": selection_time, "steps": steps, "median": median}

if __name__ == "__main__":
    for name in sys.argv[1:] or TABLES:
        print(f"\n{TABLES[name].__doc__}\n")
        rows = (list(map(str, row)) for row in TABLES[name]())
        print_table(next(rows), rows)
