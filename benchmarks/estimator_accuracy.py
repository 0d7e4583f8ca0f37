"""1000 × the risk of the default fit, beside the MLE and R's glmrob, and the coverage of its intervals.

Run with `paper`, `stress`, `hard` or `coverage` for one table.
"""

import sys
import warnings
from collections.abc import Iterator, Mapping

import numpy as np
from peers import glmrob, print_table
from threadpoolctl import threadpool_limits

from estimator import MLERegressor, RhoRegressor
from estimator.regressors.base import BoundaryWarning
from estimator.studies.scenarios import PAPER_SCENARIOS, STRESS_SCENARIOS, Scenario, paper_scenario
from estimator.studies.scenarios.contamination import Outliers
from estimator.studies.scenarios.designs import Normal
from estimator.studies.scenarios.truths import Linear

PAPER = {f"{kind}, {family}": paper_scenario(kind, family) for kind, family in PAPER_SCENARIOS if kind != "separated"}


def hard() -> dict[str, Scenario]:
    logit, counts = Linear((0, 2, -1, 1, 0)), Linear((1.5, 0.5, -0.3, 0.2, 0))

    def cluster(count: int, distance: float) -> Outliers:
        return Outliers(count, y=0, w=(distance, 0, 0, 0), spread=0.1)

    def three_to_five(mean: np.ndarray, y: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        return np.round(mean + rng.uniform(3, 5, len(y)) * np.sqrt(mean))

    cases = {
        "logit, 20% in a cluster 4 sd out": ("bernoulli", logit, cluster(100, 4), 500),
        "Poisson, 20% in a cluster 4 sd out": ("poisson", counts, cluster(100, 4), 500),
        "Poisson, 10% at 3 to 5 sd": ("poisson", counts, Outliers(50, y=three_to_five), 500),
        "Poisson, 40% at 10μ + 20": (
            "poisson",
            counts,
            Outliers(200, y=lambda mean, *_: np.round(10 * mean + 20)),
            500,
        ),
        "exponential, 15% at 200, n = 200": ("exponential", counts, Outliers(30, y=200), 200),
        "exponential, 15% at 200, n = 60": ("exponential", counts, Outliers(9, y=200), 60),
        "Poisson, 10% set to 0": ("poisson", counts, Outliers(50, y=0), 500),
        "Poisson, 30% in a cluster 4 sd out": ("poisson", counts, cluster(150, 4), 500),
        "logit, 6% in a cluster 2.5 sd out": ("bernoulli", logit, cluster(30, 2.5), 500),
        "logit, 10% of labels flipped": ("bernoulli", logit, Outliers(50, y=lambda mean, y, rng: 1 - y), 500),
        "logit, clean, n = 30": ("bernoulli", logit, None, 30),
    }
    return {
        name: Scenario(name, family, Normal(4), truth, outliers=outliers, n=n)
        for name, (family, truth, outliers, n) in cases.items()
    }


def risks(scenarios: Mapping[str, Scenario], replications: int) -> Iterator[list[str]]:
    for name, scenario in scenarios.items():
        data_sets = [scenario.sample(seed) for seed in range(replications)]
        columns = [
            [scenario.loss(regressor(**scenario.options).fit(X, y)) for X, y in data_sets]
            for regressor in (RhoRegressor, MLERegressor)
        ]
        with np.errstate(over="ignore"):
            means = (scenario.model.mean(b[0] + scenario.points @ b[1:]) for b in glmrob(scenario.model, data_sets)[1])
            columns.append([scenario.losses(mean)[0] for mean in means])
        yield [name, *(f"{1000 * np.mean(c):.2f} ± {1000 * np.std(c) / replications**0.5:.2f}" for c in columns)]


def coverage(replications: int) -> Iterator[list[str]]:
    for name, scenario in PAPER.items():
        truth, covered = np.array(scenario.truth.coefficients), []
        for seed in range(replications):
            summary = RhoRegressor(**scenario.options).fit(*scenario.sample(seed)).summary()
            low, high = np.array(list(summary.intervals.values())).T
            covered.append((low <= truth) & (truth <= high))
        shares = 100 * np.mean(covered, axis=0)
        yield [name, f"{shares.mean():.1f}%", f"{shares.min():.1f}% to {shares.max():.1f}%"]


if __name__ == "__main__":
    warnings.simplefilter("ignore", BoundaryWarning)
    parts = sys.argv[1:] or ["paper", "stress", "hard", "coverage"]
    with threadpool_limits(1):
        for part, scenarios, count in (("paper", PAPER, 500), ("stress", STRESS_SCENARIOS, 500), ("hard", hard(), 100)):
            if part in parts:
                print_table(["Scenario", "default", "MLE", "`glmrob`"], risks(scenarios, count))
        if "coverage" in parts:
            print_table(["Scenario", "coverage of 95% intervals", "range over the coefficients"], coverage(1000))
