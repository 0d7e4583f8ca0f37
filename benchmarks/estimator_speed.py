"""CPU time and memory of the default fit, beside R's glmrob and glum's MLE. Run with `small` or `large` for a part."""

import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from glum import GeneralizedLinearRegressor
from peers import glmrob, print_table
from threadpoolctl import threadpool_limits

from estimator import RhoRegressor
from estimator.models import Array, likelihood
from estimator.studies.scenarios import PAPER_SCENARIOS, paper_scenario

DataSet = tuple[Array, Array]


def milliseconds(fit: Callable[[Array, Array], object], data_sets: Sequence[DataSet]) -> float:
    """The mean over the data sets, after a first fit that loads the code."""
    fit(*(array[-2000:] for array in data_sets[0]))
    start = time.process_time()
    for X, y in data_sets:
        fit(X, y)
    return 1000 * (time.process_time() - start) / len(data_sets)


def small() -> Iterator[list[str]]:
    for kind, family in PAPER_SCENARIOS:
        if kind == "separated":
            continue
        scenario = paper_scenario(kind, family)
        data_sets = [scenario.sample(seed) for seed in range(200)]
        ours = milliseconds(RhoRegressor(**scenario.options).fit, data_sets)
        theirs = 1000 * glmrob(scenario.model, data_sets)[0].mean()
        strict = milliseconds(RhoRegressor(**scenario.options, slack=1).fit, data_sets[:40])
        yield [f"{kind}, {family}", f"{ours:.1f}", f"{theirs:.1f}", f"{theirs / ours:.1f}", f"{strict:.1f}"]


def large_sample(family: str, n: int, d: int, contaminated: bool, seed: int) -> DataSet:
    """Normal covariates. Contamination takes 5% of the rows: inflated counts, or a remote cluster labelled 0."""
    rng = np.random.default_rng(seed)
    X, direction = rng.normal(size=(n, d)), np.full(d, d**-0.5)
    y = likelihood(family).sample(1 + X @ direction / 2 if family == "poisson" else 2 * X @ direction, rng)
    bad = slice(n // 20 if contaminated else 0)
    if family == "poisson":
        y[bad] = 10 * y[bad] + 30
    else:
        X[bad], y[bad] = 4 * direction + X[bad] / 10, 0
    return X, y


def large() -> Iterator[list[str]]:
    for n, d, repeats in ((10**4, 20, 10), (10**5, 20, 2), (10**6, 10, 1)):
        for family in ("poisson", "bernoulli"):
            for contaminated in (False, True):
                data_sets = [large_sample(family, n, d, contaminated, seed) for seed in range(repeats)]
                ours = milliseconds(RhoRegressor(family).fit, data_sets)
                theirs = 1000 * glmrob(likelihood(family), data_sets)[0].mean()
                mle = GeneralizedLinearRegressor(family="poisson" if family == "poisson" else "binomial", alpha=0)
                floor = milliseconds(mle.fit, data_sets)
                tracemalloc.start()
                RhoRegressor(family).fit(*data_sets[0])
                memory = tracemalloc.get_traced_memory()[1] / data_sets[0][0].nbytes
                tracemalloc.stop()
                case = f"{n:,} × {d}, {family}, {'contaminated' if contaminated else 'clean'}"
                yield [case, f"{ours:.0f}", f"{theirs:.0f}", f"{theirs / ours:.1f}", f"{floor:.0f}", f"{memory:.1f}"]


if __name__ == "__main__":
    parts = sys.argv[1:] or ["small", "large"]
    with threadpool_limits(1):
        if "small" in parts:
            print_table(["n = 500", "default, ms", "`glmrob`, ms", "ratio", "`slack=1`, ms"], small())
        if "large" in parts:
            print_table(["n × d", "default, ms", "`glmrob`, ms", "ratio", "glum's MLE, ms", "memory / X"], large())
