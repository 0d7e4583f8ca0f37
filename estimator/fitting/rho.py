"""The ρ-estimator: the member of the set {υ ≤ inf υ + slack} that is nearest the refit."""

from dataclasses import dataclass
from math import inf
from numbers import Real

import numpy as np

from estimator.fitting.challengers import Challenge, challenge_refit, search_upsilon
from estimator.fitting.minimax import nearest_member
from estimator.fitting.narrow import on_own_scale
from estimator.fitting.refit import Refit, refit
from estimator.models import Array, Sample
from rhotheory.errors import InputError

REVISION_SLACK = 18.8
"""κ/25 with κ = 35 a2²/a1 + 74, recalled as the slack of the paper's revision. The 2020 text has 1."""


@dataclass(frozen=True)
class RhoFit:
    beta: Array
    challenge: Challenge
    slack: float
    least_upsilon: float | None
    """The least υ found anywhere. It is sought only if the refit's υ exceeds the slack."""
    refit: Refit
    steps: int


def slack_value(slack: float | str, n_discounted: int) -> float:
    """The number meant by a `slack` option."""
    if isinstance(slack, str) and slack == "auto":
        return REVISION_SLACK + n_discounted
    if not (isinstance(slack, Real) and 0 < float(slack) < inf):
        raise InputError(f"slack must be 'auto' or a positive number, not {slack!r}.")
    return float(slack)


def fit_rho(
    sample: Sample, slack: float | str = "auto", rng: np.random.Generator | None = None, lacks_sigma: bool = False
) -> RhoFit:
    rng = rng or np.random.default_rng(0)
    first = refit(sample, rng)
    if lacks_sigma:
        first = on_own_scale(sample, first, rng)
    n_discounted = sample.n - int(np.count_nonzero(first.kept))
    allowed = slack_value(slack, n_discounted)
    restarts = 6 if first.starts is None else int(np.clip(20_000 // sample.n, 12, 200) * max(1, sample.p / 6))
    challenge = challenge_refit(first)
    # The discounted rows add at most their number to T. Search widely unless the others are plainly regular and the
    # slack has room for that number.
    regular = first.starts is None or (slack == "auto" and first.dispersion == 1 and not sample.few_rows)
    if not regular or challenge.value <= allowed < n_discounted:
        hints = challenge.betas if first.starts is None else np.vstack([challenge.betas, first.starts])
        challenge = search_upsilon(sample, first.beta, rng, restarts=restarts, hints=hints, tolerance=1e-4)
    if slack == "auto" and first.dispersion > 1 and challenge.value > allowed:
        # Under overdispersion T compares fits nearly by a vote of the rows, and its minimax estimates a median.
        # The slack makes room for the refit, which estimates the mean; the risk bound grows accordingly.
        allowed = REVISION_SLACK + challenge.value
    if challenge.value <= allowed:
        return RhoFit(first.beta, challenge, allowed, None, first, first.rounds)
    information = first.residuals.information * first.kept
    metric = sample.gram(information + 1e-4 * information.mean() + 1e-12)
    member = nearest_member(sample, first.beta, challenge, allowed, metric, rng, restarts)
    return RhoFit(member.beta, member.challenge, allowed, member.least_upsilon, first, first.rounds + member.steps)
