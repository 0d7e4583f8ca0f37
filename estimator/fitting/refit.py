"""The refit: the MLE on the rows that a robust fit explains."""

from dataclasses import dataclass, replace

import numpy as np

from estimator.fitting.boundary import free_directions
from estimator.fitting.leverage import find_bulk
from estimator.fitting.newton import mle
from estimator.fitting.residuals import Residuals
from estimator.fitting.screening import gross_cut, median_dispersion
from estimator.fitting.start import leverage_weights, quick_start, robust_starts
from estimator.models import Array, Sample

_MOST_ROUNDS = 12
_FAR = 3.0


@dataclass(frozen=True)
class Refit:
    residuals: Residuals
    kept: Array
    """Whether each row is explained. The others are *discounted*."""
    rounds: int
    dispersion: float = 1.0
    """Pearson's dispersion of the kept rows if they are overdispersed, and otherwise 1."""
    scaled: bool = False
    """Whether the rows were judged on a scale of their own, wider than the family's."""
    starts: Array | None = None
    """The robust starts, if the data called for them."""

    @property
    def beta(self) -> Array:
        return self.residuals.beta


def refit(sample: Sample, rng: np.random.Generator | None = None) -> Refit:
    """Try three accounts of the data in turn: plain outliers or none, hidden outliers, and overdispersion."""
    rng = rng or np.random.default_rng(0)
    pilot = sample.thinned(rng)
    bulk = find_bulk(pilot)
    remoteness = bulk.remoteness(pilot.Z)
    weights = leverage_weights(remoteness)
    plain = None if pilot.few_rows else _plain(pilot, quick_start(pilot, weights), remoteness)
    chosen = plain or _best_account(pilot, robust_starts(pilot, weights, rng), remoteness > 1)
    if pilot is sample:
        return chosen

    # A large sample is given the account that was chosen on a part of it, as long as that holds.
    remoteness, start, starts = bulk.remoteness(sample.Z), chosen.beta, chosen.starts
    if starts is None:
        if whole := _plain(sample, start, remoteness):
            return whole
        starts = robust_starts(pilot, weights, rng)
        start = starts[0]
    whole = None if chosen.scaled else _with_outliers(sample, start, remoteness > 1)
    if whole is None or (whole.dispersion > 1 and chosen.dispersion == 1):
        whole = _with_overdispersion(sample, start)
    return replace(whole, starts=starts)


def _best_account(sample: Sample, starts: Array, remote: Array) -> Refit:
    """Hidden outliers or overdispersion, whichever describes the residuals more briefly."""

    def length(fit: Refit, remote_weight: float = 0.1) -> float:
        """Starts are compared mainly on the bulk: a fit that remote rows have captured describes those best."""
        return fit.residuals.description_length(fit.kept, remote, fit.scaled, remote_weight)

    ample = sample.n >= 300 and not sample.few_rows
    accounts = []
    for start in starts:
        if fit := _with_outliers(sample, start, remote):
            if ample and fit.dispersion == 1 and not _small_counts(sample, fit.kept):
                return replace(fit, starts=starts)
            accounts.append(fit)
    best = min(accounts, key=length, default=None)
    if best is None or (not sample.binary and (best.dispersion > 1 or not best.kept.all())):
        spread = min((_with_overdispersion(sample, start) for start in starts), key=length)
        # In a small sample the remote rows are too large a part of the evidence on dispersion to be set aside.
        weight = 0.1 if ample else 0.3 if best and best.dispersion == 1 else 1.0
        if best is None or (spread.dispersion > 1 and length(spread, weight) < length(best, weight) + 2):
            best = spread
    return replace(best, starts=starts)


def _small_counts(sample: Sample, kept: Array) -> bool:
    """Among small counts a long tail is hard to tell from outliers, and it is the likelier of the two."""
    return 5 * int(np.count_nonzero(sample.likelihood.edge(sample.y, sample.trials)[kept])) > sample.n


def _too_few(sample: Sample, kept: Array) -> bool:
    return 2 * int(np.count_nonzero(kept)) < sample.n + sample.p


def _settled(kept: Array, explained: Array) -> bool:
    return int(np.count_nonzero(explained != kept)) <= len(kept) // 20_000


def _plain(sample: Sample, start: Array, remoteness: Array) -> Refit | None:
    """The MLE without the gross outliers, if it leaves nothing suspect."""
    remote = remoteness > 1
    kept, beta = sample.loss(start) - sample.least_loss <= np.where(remote, 1.5, 3) * gross_cut(sample.n), start
    for rounds in range(1, 4):
        if np.count_nonzero(kept) < 0.75 * sample.n:
            break
        beta = mle(sample, kept, beta)
        residuals = Residuals(sample, beta)
        gross = residuals.gross(kept)
        if _settled(kept, ~gross):
            suspect = (
                remoteness[kept].max() > _FAR
                or residuals.dispersion(kept)[1]
                or residuals.disagree(kept, remote)
                or residuals.excessive(kept, gross, remote).any()
            )
            return None if suspect else Refit(residuals, kept, rounds)
        kept = ~gross
    return None


def _with_outliers(sample: Sample, start: Array, remote: Array) -> Refit | None:
    """Discount gross outliers and excessive tails, unless the rows that remain are too few or too spread out."""
    residuals = Residuals(sample, start)
    near = residuals.half_deviance <= gross_cut(sample.n)
    gross = residuals.gross(near)
    kept = ~(gross | residuals.excessive(near & ~remote, gross, remote))
    seen = []
    for rounds in range(1, _MOST_ROUNDS + 1):
        if _too_few(sample, kept):
            return None
        residuals = Residuals(sample, mle(sample, kept, residuals.beta))
        gross = residuals.gross_by_deletion(kept)
        explained = ~(gross | residuals.excessive(kept, gross, remote))
        if explained.tobytes() in seen:
            explained |= kept
        if _settled(kept, explained) or rounds == _MOST_ROUNDS:
            break
        seen.append(kept.tobytes())
        kept = explained

    n_discounted = sample.n - np.count_nonzero(kept)
    dispersion, overdispersed = residuals.dispersion(kept)
    if overdispersed and _small_counts(sample, kept):
        return None
    if n_discounted and sample.binary and len(free_directions(sample, residuals.beta, kept)):
        # In a small sample, discounting a row or two by chance often separates the classes.
        whole = Residuals(sample, mle(sample))
        if whole.loss.sum() - residuals.loss @ kept < n_discounted * gross_cut(sample.n):
            return Refit(whole, np.ones_like(kept), rounds + 1)
    return Refit(residuals, kept, rounds, dispersion if overdispersed else 1.0)


def _with_overdispersion(sample: Sample, start: Array) -> Refit:
    """Discount only the rows that are gross on the scale of the others."""
    residuals = Residuals(sample, start)
    scale = median_dispersion(residuals.half_deviance, sample.p)
    kept = ~residuals.gross(residuals.half_deviance <= scale * gross_cut(sample.n), scale)
    for rounds in range(1, 2 * _MOST_ROUNDS + 1):
        residuals = Residuals(sample, mle(sample, kept, residuals.beta))
        dispersion, overdispersed = residuals.dispersion(kept)
        # The median stops outliers from widening the scale step by step. As in a negative binomial, the scale may
        # grow with a row's information.
        scale = min(dispersion, 2.5 * median_dispersion(residuals.half_deviance[kept], sample.p))
        relative = residuals.information / (residuals.information[kept].mean() + 1e-300)
        explained = ~residuals.gross_by_deletion(kept, 1 + (scale - 1) * np.clip(relative, 1, relative[kept].max()))
        if rounds > _MOST_ROUNDS // 2:
            explained |= kept
        if _settled(kept, explained) or _too_few(sample, explained) or rounds == 2 * _MOST_ROUNDS:
            break
        kept = explained
    return Refit(residuals, kept, rounds, dispersion if overdispersed else 1.0, scaled=True)
