"""Section 5: small seeded versions of the tables, and what explains the differences."""

from __future__ import annotations

from functools import cache
from math import floor
from typing import TYPE_CHECKING

from rhotheory.claims import Claim, Erratum, Evidence, Finding, simulated
from rhotheory.verdict import Verdict

if TYPE_CHECKING:
    from pandas import DataFrame

    from estimator.studies.early_stop import EarlyStop

ALL, WITH_A_MEDIAN = ("bernoulli", "poisson", "exponential"), ("poisson", "exponential")
GAP = 3
"""Risks agree if they differ by at most this many standard errors, beyond the rounding of the printed one."""


@cache
def small_table(kind: str, families: tuple[str, ...], method: str, replications: int) -> DataFrame:
    import pandas

    from estimator.studies import Runner, Study, paper_scenario
    from estimator.studies.tables import beside_published

    studies = (Study(paper_scenario(kind, family), method, replications=replications) for family in families)
    return pandas.concat(beside_published(Runner()(study)) for study in studies)


def in_words(table: DataFrame) -> str:
    return "; ".join(
        f"{row.scenario} {row.family} {row.risk:.3g} ± {row.se:.1g} (printed {row.risk_revision:.3g})"
        for row in table.itertuples()
    )


def as_printed(kind: str, families: tuple[str, ...], method: str, replications: int) -> Evidence:
    def experiment() -> tuple[bool, str]:
        table = small_table(kind, families, method, replications)
        agrees = (table.gap_revision.abs() <= GAP).all() and not table.failed.any()
        return bool(agrees), f"{method}, {replications} samples each: {in_words(table)}"

    return simulated(experiment)


def rho_is_the_mle() -> tuple[bool, str]:
    rho, mle = (small_table("exact", ALL, method, 30) for method in ("rho-1", "mle"))
    largest = abs(rho.risk / mle.risk - 1).max()
    return bool(largest < 0.01), f"on the same 30 samples their risks differ by at most {largest:.2%}"


def at_most(limit: float, kind: str, families: tuple[str, ...], replications: int) -> Evidence:
    def experiment() -> tuple[bool, str]:
        table = small_table(kind, families, "rho-auto", replications)
        agrees = (table.risk + 2 * table.se < limit).all() and not table.failed.any()
        return bool(agrees), f"rho-auto, {replications} samples each: {in_words(table)}"

    return simulated(experiment)


def riemann_sum_explains_the_difference() -> tuple[bool, str]:
    import numpy as np

    from estimator.studies import paper_scenario

    scenario, step = paper_scenario("contaminated", "exponential"), 0.01
    rate, y = 1 / scenario.mean(scenario.points[:64])[:, None], step * np.arange(1, 10_001)
    q = rate * np.exp(-rate * y)
    summed = 1 - step * np.sqrt((0.95 * q + 0.05 * ((y > 50) & (y <= 60)) / 10) * q).sum(axis=1).mean()
    median = small_table("contaminated", ("exponential",), "median", 20).iloc[0]
    raised = median.risk + summed - scenario.floor
    return (
        round(summed, 3) == 0.029 and abs(raised - median.risk_revision) < GAP * median.se,
        f"the sum gives {summed:.4f} for {scenario.floor:.4f}, which takes the median estimator's risk from"
        f" {median.risk:.4f} to {raised:.4f} ± {median.se:.4f} (printed {median.risk_revision:.4f})",
    )


def median_without_its_floor() -> tuple[bool, str]:
    mle, printed, corrected = (
        small_table("exact", ("poisson",), method, 30).risk.item() for method in ("mle", "median", "median-corrected")
    )
    before, after = printed / mle - 1, corrected / mle - 1
    return after < before / 2, f"on 30 samples the excess over the MLE falls from {before:+.0%} to {after:+.0%}"


@cache
def stopped() -> EarlyStop | None:
    from estimator.studies.early_stop import early_stop

    return early_stop("poisson")


def upsilon_where_it_stops() -> list[Finding]:
    """υ is a supremum, so one challenger with T > 1 in Arb refutes υ ≤ 1, however floats found it."""
    basis = "T in Arb, on a seeded sample of the contaminated Poisson model"
    if not (stop := stopped()) or not (lower := stop.t_along(1)[0]) > 1:
        return [Finding(Verdict.UNDECIDED, basis)]
    returned, challenger = (point.round(3).tolist() for point in (stop.returned, stop.challenger))
    witness = f"it returns η ≈ {returned}, against which η′ ≈ {challenger} has T ≥ {floor(100 * lower) / 100}"
    return [Finding(Verdict.REFUTED, basis, witness=witness)]


def upsilon_exceeds_what_was_found() -> tuple[bool, str]:
    if not (stop := stopped()):
        return False, "the algorithm did not stop"
    last, lower = stop.found[-1], stop.t_along(1)[0]
    return lower > 5, f"loop {len(stop.found)} found T = {last:.1f}, and returned a point with υ ≥ {floor(lower)}"


claims = [
    Claim(
        "simulation.exact",
        "When the model is exact, the ρ-estimator and the MLE have the same risk, near 0.0015, in all three models.",
        as_printed("exact", ALL, "rho-1", 30),
        as_printed("exact", ALL, "mle", 30),
        simulated(rho_is_the_mle),
        where="Table 1",
        revision="Table 1",
    ),
    Claim(
        "simulation.outlier",
        "One outlier ruins the MLE as printed, and leaves the ρ-estimator (with the automatic slack) below 0.003.",
        as_printed("outlier", ALL, "mle", 15),
        at_most(0.003, "outlier", ALL, 15),
        where="Table 2",
        revision="Table 3",
    ),
    Claim(
        "simulation.contaminated",
        """With 5% of contamination the MLE has the printed risks. The ρ-estimator with the automatic slack stays below
        0.029, where the true parameter has 0.0253.""",
        as_printed("contaminated", WITH_A_MEDIAN, "mle", 15),
        at_most(0.029, "contaminated", WITH_A_MEDIAN, 10),
        where="Table 4",
        revision="Table 6",
    ),
    Claim(
        "simulation.median",
        "The median estimator has the printed risks, apart from the contaminated exponential model.",
        as_printed("exact", WITH_A_MEDIAN, "median", 30),
        as_printed("outlier", WITH_A_MEDIAN, "median", 10),
        as_printed("contaminated", ("poisson",), "median", 10),
        where="Tables 1, 2 and 4",
        revision="Tables 1, 3 and 6",
    ),
    Claim(
        "simulation.riemann-sum",
        """The printed risks of the contaminated exponential model are up to 0.004 too high. The authors' script takes
        h² from a Riemann sum at the right ends of steps of 0.01, which turns the true parameter's 0.0253 into the
        printed 0.029, and accounts for the median estimator's printed risk.""",
        simulated(riemann_sum_explains_the_difference),
        where="Section 5.4 and Table 4",
        revision="Table 6",
    ),
    Claim(
        "simulation.median-floor",
        """Most of the median estimator's +440% in the Poisson model comes from the formula μ + 1/3 − 0.02/μ. Its floor
        is the median, so it is too high by ½ on average. With μ − 1/6 in its place, over half of the excess goes.""",
        simulated(median_without_its_floor),
        depends_on=["median.poisson"],
        where="Table 1",
        revision="Table 1",
    ),
    Claim(
        "simulation.early-stop-as-printed",
        """When Algorithm 1, run with CMA as in the authors' scripts, meets its stopping rule on contaminated data, the
        point returned has υ ≤ 1.""",
        upsilon_where_it_stops,
        where="Sections 5.1 and 5.4",
        revision="Sections 5.1 and 5.4",
        erratum=Erratum(
            "The rule compares 1 with the T that the search found, which is only a lower bound on υ.",
            repair="simulation.early-stop",
            effect="No theorem changes. The contaminated ρ risks are those of points not shown to be ρ-estimators.",
        ),
    ),
    Claim(
        "simulation.early-stop",
        """The stopping rule shows only that one search found no T above 1. On contaminated data the point returned can
        have υ far above 1.""",
        simulated(upsilon_exceeds_what_was_found),
        where="Section 5.4",
        revision="Section 5.4",
    ),
]
