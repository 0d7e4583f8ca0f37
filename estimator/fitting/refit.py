"""The refit: the MLE on the rows that a robust fit explains."""

from dataclasses import dataclass

import numpy as np

from estimator.fitting.leverage import find_bulk
from estimator.fitting.newton import mle, ridged
from estimator.fitting.screening import excess_level, gross_cut, median_dispersion, pearson_dispersion
from estimator.fitting.start import robust_start
from estimator.models import Array, Sample
from estimator.models.floats import special

_MOST_ROUNDS = 12


@dataclass(frozen=True)
class Refit:
    beta: Array
    kept: Array
    """Whether each row is explained. The others are *discounted*."""
    dispersion: float
    """Pearson's dispersion of the kept rows if they are overdispersed, and otherwise 1."""
    start: Array
    rounds: int


def refit(sample: Sample, rng: np.random.Generator | None = None) -> Refit:
    """First suppose that the model is right but for outliers. If what it keeps is overdispersed, allow for that."""
    pilot = sample.thinned(max(2000, 60 * sample.p), rng or np.random.default_rng(0))
    bulk = find_bulk(pilot)
    remoteness = bulk.remoteness(sample.Z)
    start = robust_start(pilot, remoteness if pilot is sample else bulk.remoteness(pilot.Z))
    return _with_outliers(sample, start, remoteness > 1) or _with_overdispersion(sample, start)


class _Residuals:
    def __init__(self, sample: Sample, beta: Array) -> None:
        self.sample, self.beta = sample, beta
        loss, self.slope, _ = sample.derivatives(beta)
        self.half_deviance = loss - sample.least_loss
        self.information = sample.information(beta)

    def squares(self, kept: Array) -> Array:
        """Pearson's squared residuals."""
        return self.slope[kept] ** 2 / (self.information[kept] + 1e-300)

    def predicted(self, rows: Array, fitted: Array, dispersion: Array | float = 1.0) -> Array:
        """The half-deviances of `rows`, reduced by the uncertainty of predicting those that are not among `fitted`.

        A row is explained if its response is near the fit (d), or if the fit could cheaply move to it (Wald's w).
        Together they give 1/(1/d + 1/w), which in the Gaussian family is the externally studentised residual.
        """
        sample = self.sample
        d = (self.half_deviance / dispersion)[rows]
        outside = ~fitted[rows]
        if outside.any():
            Z = sample.Z[:, rows[outside]]
            covariance = np.linalg.inv(ridged(sample.gram(self.information * fitted / dispersion)))
            variance = np.abs((Z * (covariance @ Z)).sum(axis=0))
            gap = sample.guess[rows[outside]] - self.beta @ Z
            d[outside] = 1 / (1 / d[outside] + 2 * variance / (gap * gap + 1e-100))
        return d

    def gross(self, fitted: Array, dispersion: Array | float = 1.0) -> Array:
        cut = gross_cut(self.sample.n)
        gross = self.half_deviance > cut * dispersion
        rows = np.flatnonzero(gross)
        if len(rows):
            rows = rows[self.predicted(rows, fitted, dispersion) <= cut]
            gross[rows] = self._cost(rows, fitted, dispersion) > cut
        return gross

    def _cost(self, rows: Array, fitted: Array, dispersion: Array | float) -> Array:
        """What each row would add to the half-deviance of the fit, at most. Wald's w can fall far short of it."""
        if len(rows) == 0 or self.sample.likelihood.family != "bernoulli":
            return np.zeros(len(rows))
        sample = self.sample
        covariance = np.linalg.inv(ridged(sample.gram(self.information * fitted)))
        costs = np.empty(len(rows))
        for k, row in enumerate(rows):
            z = sample.Z[:, row]
            step = covariance @ z * ((sample.guess[row] - self.beta @ z) / (z @ covariance @ z))
            tries = np.array([self.beta + step / 4, self.beta + step * 0.7, self.beta / 2, self.beta / 6])
            loss = sample.loss(tries)
            costs[k] = (loss @ fitted + loss[:, row]).min() - self.half_deviance @ fitted
        return costs

    def excessive(self, fitted: Array, gross: Array, remote: Array) -> Array:
        sample = self.sample
        excessive = np.zeros(sample.n, dtype=bool)
        suspect = (self.half_deviance > np.where(remote, 1.5, 2.7)) & ~gross
        rows = np.flatnonzero(suspect)
        if len(rows) < 3:
            return excessive
        trials = sample.trials[rows] if isinstance(sample.trials, np.ndarray) else sample.trials
        exact = sample.likelihood.tail(sample.y[rows], sample.predictor(self.beta)[rows], trials)
        groups = 2 * remote[rows] + (self.slope[rows] > 0)
        n_remote = np.count_nonzero(remote)
        tails = None
        for group in np.flatnonzero(np.bincount(groups) >= 3):
            size, cap = (n_remote, 0.2) if group >= 2 else (sample.n - n_remote, 0.01)
            members = groups == group
            if excess_level(exact[members & (exact <= cap)], size) < 0:
                continue
            if tails is None:
                tails = np.maximum(exact, special().ndtr(-np.sqrt(2 * self.predicted(rows, fitted))))
            level = excess_level(tails[members & (tails <= cap)], size)
            excessive[rows[members & (tails <= level)]] = True
        return excessive


def _with_outliers(sample: Sample, start: Array, remote: Array) -> Refit | None:
    residuals = _Residuals(sample, start)
    near = residuals.half_deviance <= gross_cut(sample.n)
    gross = residuals.gross(near)
    kept = ~(gross | residuals.excessive(near & ~remote, gross, remote))
    seen = []
    beta = start
    for rounds in range(1, _MOST_ROUNDS + 1):
        if 2 * np.count_nonzero(kept) < sample.n + sample.p:
            return None
        beta = mle(sample, kept, beta)
        residuals = _Residuals(sample, beta)
        gross = residuals.gross(kept)
        explained = ~(gross | residuals.excessive(kept, gross, remote))
        if explained.tobytes() in seen:
            explained |= kept
        if np.count_nonzero(explained != kept) <= sample.n // 5000 or rounds == _MOST_ROUNDS:
            break
        seen.append(kept.tobytes())
        kept = explained
    if sample.likelihood.family != "bernoulli" and pearson_dispersion(residuals.squares(kept), sample.p)[1]:
        return None
    return Refit(beta, kept, 1.0, start, rounds)


def _with_overdispersion(sample: Sample, start: Array) -> Refit:
    residuals = _Residuals(sample, start)
    scale = median_dispersion(residuals.half_deviance, sample.p)
    kept = ~residuals.gross(residuals.half_deviance <= scale * gross_cut(sample.n), scale)
    beta = start
    for rounds in range(1, 2 * _MOST_ROUNDS + 1):
        beta = mle(sample, kept, beta)
        residuals = _Residuals(sample, beta)
        dispersion, overdispersed = pearson_dispersion(residuals.squares(kept), sample.p)
        relative = residuals.information / (residuals.information[kept].mean() + 1e-300)
        relative = np.clip(relative, 1, relative[kept].max())
        explained = ~residuals.gross(kept, 1 + (dispersion - 1) * relative)
        if rounds > 3:
            explained |= kept
        if np.count_nonzero(explained != kept) <= sample.n // 5000 or rounds == 2 * _MOST_ROUNDS:
            break
        kept = explained
    return Refit(beta, kept, dispersion if overdispersed else 1.0, start, rounds)
