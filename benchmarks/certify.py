"""The tables of docs/certificates.md: python benchmarks/certify.py [scenarios] [small] [dimension] [steps]"""

import argparse
import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from estimator import RhoRegressor
from estimator.certify import Certificate
from estimator.models import likelihood
from estimator.studies.scenarios import PAPER_SCENARIOS, paper_scenario

FAMILIES = ("bernoulli", "poisson", "exponential", "gaussian")
LIMIT = 20


def timed(certify: Callable[[], Certificate]) -> tuple[Certificate, float]:
    start = time.process_time()
    return certify(), time.process_time() - start


def proved(runs: list[tuple[Certificate, float]]) -> str:
    return f"{sum(certificate.verdict == 'proved' for certificate, _ in runs)}/{len(runs)}"


def median(runs: list[tuple[Certificate, float]]) -> str:
    return f"{np.median([seconds for _, seconds in runs]):.2f}"


def exact_fit(family: str, parameters: int, seed: int, n: int = 500) -> RhoRegressor:
    """The default fit to an exact model: an intercept of 0.5, and normal covariates whose part of η has variance ¼."""
    rng, model = np.random.default_rng(seed), RhoRegressor(family)
    X = rng.normal(size=(n, parameters - 1))
    eta = 0.5 + X.sum(axis=1) / (2 * np.sqrt(parameters - 1))
    return model.fit(X, likelihood(family).sample(eta, rng))


def scenarios(replications: int) -> Iterator[list[str]]:
    yield ["Scenario", "Family", "Within its slack", "Median seconds", "υ ≤ 18.8"]
    for name, family in (pair for pair in PAPER_SCENARIOS if pair[0] != "separated"):
        scenario = paper_scenario(name, family)
        fits = [RhoRegressor(**scenario.options).fit(*scenario.sample(seed)) for seed in range(replications)]
        # The slack is 18.8 or more, so a proof at 18.8 serves for both.
        strict = [timed(partial(fit.certify, 18.8)) for fit in fits] if name != "contaminated" else []
        own = (
            [timed(fit.certify) for fit in fits]
            if not strict
            else [
                run if run[0].verdict == "proved" else timed(fit.certify) for fit, run in zip(fits, strict, strict=True)
            ]
        )
        yield [name, family, proved(own), median(own), proved(strict) if strict else "not tried"]


def small(replications: int) -> Iterator[list[str]]:
    yield ["Family", "υ ≤ 1, 2 parameters", "Median seconds", "υ ≤ 1, 3 parameters", "Median seconds"]
    for family in FAMILIES:
        runs = [[timed(partial(exact_fit(family, d, seed).certify, 1)) for seed in range(replications)] for d in (2, 3)]
        yield [family, *(column(run) for run in runs for column in (proved, median))]


def dimension(replications: int) -> Iterator[list[str]]:
    yield ["Parameters", *(f"{family}, υ ≤ {below}" for family in FAMILIES[:2] for below in (18.8, 1))]
    columns = [(family, below) for family in FAMILIES[:2] for below in (18.8, 1)]
    stopped = set()
    for d in range(4, 11):
        row = [str(d)]
        for column in columns:
            if column in stopped:
                row.append("")
                continue
            certificate, seconds = timed(partial(exact_fit(column[0], d, 0).certify, column[1], timeout=LIMIT))
            row.append(f"{seconds:.2f}" if certificate.verdict == "proved" else str(certificate.verdict))
            if seconds > LIMIT / 3 or certificate.verdict != "proved":
                stopped.add(column)
        yield row
        if len(stopped) == len(columns):
            return


def steps(replications: int) -> Iterator[list[str]]:
    yield ["Rows", "Cells", "poisson", "exponential"]
    for n, cells in ((10**3, 10), (10**5, 1000), (10**5, 10_000)):
        row = [f"{n:,}", f"{cells:,}"]
        for family in FAMILIES[1:3]:
            rng = np.random.default_rng(0)
            w = rng.random((n, 1))
            fit = RhoRegressor(family, cells=cells).fit(w, likelihood(family).sample(np.sin(6 * w[:, 0]), rng))
            certificate, seconds = timed(partial(fit.certify, tolerance=1e-3))
            row.append(f"{seconds:.2f}" if certificate.upper - certificate.lower <= 1e-3 else "not reached")
        yield row


TABLES = {table.__name__: table for table in (scenarios, small, dimension, steps)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", default=list(TABLES))
    parser.add_argument("--replications", type=int, default=20)
    arguments = parser.parse_args()
    with threadpool_limits(1):
        for name in arguments.tables:
            for k, row in enumerate(TABLES[name](arguments.replications)):
                print("\n" * (k == 0) + f"| {' | '.join(row)} |" + f"\n{'|---' * len(row)}|" * (k == 0), flush=True)
