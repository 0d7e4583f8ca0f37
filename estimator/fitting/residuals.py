"""The residuals of a fit, and the tests that find the rows it does not explain."""

from functools import cached_property

import numpy as np

from estimator.fitting.newton import mle, ridged
from estimator.fitting.screening import excess_level, gross_cut, pearson_dispersion
from estimator.models import Array, Sample
from estimator.models.floats import special, x_log_x

_SMALL = 300
_MOST_APPEALS = 20
_SHARES = np.array([[0.1], [0.25], [0.45], [0.7], [0.9], [1.0]])
_SUSPECT = (2.0, 1.3)
_LARGEST_TAIL = (0.015, 0.2)
"""For rows in the bulk and for remote rows: the least half-deviance and the largest tail of one outlier among many."""


class Residuals:
    """Arguments named `fitted` mark the rows from which β was estimated."""

    def __init__(self, sample: Sample, beta: Array) -> None:
        self.sample, self.beta, self.eta = sample, beta, sample.predictor(beta)
        self.loss, self.slope, self.curvature = sample.likelihood.derivatives(sample.y, self.eta, sample.trials)
        self.half_deviance = self.loss - sample.least_loss

    @cached_property
    def information(self) -> Array:
        return self.sample.likelihood.information(self.eta, self.sample.trials)

    def squares(self, rows: Array) -> Array:
        """Pearson's squared residuals."""
        return np.minimum(np.abs(self.slope[rows]) / np.sqrt(self.information[rows] + 1e-100), 1e100) ** 2

    def dispersion(self, fitted: Array) -> tuple[float, bool]:
        """Pearson's dispersion, and whether it is clearly above 1, which for one trial it cannot be."""
        return (1.0, False) if self.sample.binary else pearson_dispersion(self.squares(fitted), self.sample.p)

    def description_length(self, kept: Array, remote: Array, scaled: bool, remote_weight: float) -> float:
        """−log likelihood of the deviance residuals r, less a constant, by which accounts of the data are compared.

        Kept rows are normal: of variance 1, or if `scaled` of a fitted variance, constant or growing with their
        information. A discounted row pays for saying which it is and on which side, and for its size at density 1/|r|.
        """
        d, weights = np.maximum(self.half_deviance, 0.0), np.where(remote, remote_weight, 1.0)
        variances = [np.ones(1)]
        if scaled:
            excess = max(0.0, 2 * d[kept].mean() - 1)
            relative = self.information[kept] / (self.information[kept].mean() + 1e-300)
            variances = [np.full(1, 1 + excess), 1 + excess * relative]
        # That normal law is the saddlepoint form of the density. With a shape k it lacks Stirling's term at k/v,
        # which is close to log(1 + v/6k)/2.
        shape = getattr(self.sample.likelihood.distribution, "shape", np.inf)
        length = min((d[kept] / v + np.log(v) / 2 + np.log1p(v / (6 * shape)) / 2) @ weights[kept] for v in variances)
        for group in (remote, ~remote):
            counts = np.bincount(np.where(kept, 0, 1 + (self.slope > 0))[group], weights[group])
            length += x_log_x(counts.sum()) - x_log_x(counts).sum()
        return float(length + np.log(np.sqrt(2 * d[~kept] + 1) / self._stretch(~kept)) @ weights[~kept])

    def _stretch(self, rows: Array) -> Array:
        """|dr/dy| √Var(y), which turns a density of r into one of y on the scale of the kept rows; 1 at least.

        It is 1 in the Gaussian family, but about r/2 in the upper tail of a gamma.
        """
        sample, model = self.sample, self.sample.likelihood
        trials = sample.trials[rows] if isinstance(sample.trials, np.ndarray) else sample.trials
        own = model.guess(sample.y[rows], trials)
        with np.errstate(all="ignore"):
            theta = model.natural(own)
            gap = (theta - model.natural(self.eta[rows])) * 1e-4 / (model.natural(own + 1e-4) - theta)
            stretch = np.sqrt(gap * gap * model.information(own, trials) / (2 * self.half_deviance[rows]))
        return np.where(np.isfinite(stretch), np.clip(stretch, 1.0, np.sqrt(2 * self.half_deviance[rows] + 1)), 1.0)

    def disagree(self, fitted: Array, remote: Array) -> bool:
        """Whether the remote rows pull the MLE of the fitted rows further than chance would: Hausman's test."""
        sample, remote = self.sample, remote & fitted
        whole, part = sample.gram(self.curvature * fitted), sample.gram(self.curvature * remote)
        score = sample.Z @ (self.slope * remote)
        variance = part - part @ np.linalg.solve(ridged(whole), part) + 1e-6 * whole
        return bool(score @ np.linalg.solve(variance, score) > sample.p + 3 * (2 * sample.p) ** 0.5)

    def gross(self, fitted: Array, dispersion: Array | float = 1.0) -> Array:
        """The rows that are each too far from the fit to be the model's own."""
        cut = gross_cut(self.sample.n)
        gross = self.half_deviance > cut * dispersion
        if gross.any():
            rows = np.flatnonzero(gross)
            rows = rows[self._predicted(rows, fitted, dispersion) <= cut]
            if len(rows) > _MOST_APPEALS:
                gross[rows] = self.sample.binary
            elif len(rows):
                gross[rows] = self._costs(rows, fitted, dispersion) > cut
        return gross

    def gross_by_deletion(self, fitted: Array, dispersion: Array | float = 1.0) -> Array:
        """`gross` for an MLE. In a small sample, doubtful rows are judged by what each adds to the least deviance.

        That number is the same whether the row was fitted or not, so the verdict does not depend on the start.
        """
        sample, cut = self.sample, gross_cut(self.sample.n)
        gross = self.gross(fitted, dispersion)
        if sample.n > _SMALL:
            return gross
        hat = self.information * (sample.Z * (self._covariance(fitted) @ sample.Z)).sum(axis=0)
        d = self.half_deviance / dispersion
        doubtful = np.where(fitted, d > np.maximum(1 - hat, 1e-6) * cut / 2, (d > cut) & ((d < 4 * cut) | ~gross))
        costs = np.zeros(sample.n)
        for row in np.flatnonzero(doubtful):
            other = fitted ^ (np.arange(sample.n) == row)
            costs[row] = abs(
                (sample.loss(mle(sample, other, self.beta)) - sample.least_loss) @ other - self.half_deviance @ fitted
            )
        costs /= dispersion
        # An outlier makes the rows beside it costly too, so of the fitted rows only the costliest goes at a time.
        worst = costs >= (costs * fitted).max() * (1 - 1e-4)
        return np.where(doubtful, (costs > cut) & (worst | ~fitted), gross)

    def excessive(self, fitted: Array, gross: Array, remote: Array) -> Array:
        """The rows in a tail that holds far too many. Each side is tested, in the bulk and among the remote rows."""
        sample = self.sample
        excessive = np.zeros(sample.n, dtype=bool)
        rows = np.flatnonzero((self.half_deviance > np.where(remote, _SUSPECT[1], _SUSPECT[0])) & ~gross)
        groups = 2 * remote + (self.slope > 0)
        n_remote = int(np.count_nonzero(remote))
        for group, count in enumerate(np.bincount(groups[rows]).tolist()):
            size, largest = (sample.n - n_remote, n_remote)[group // 2], _LARGEST_TAIL[group // 2]
            if count < 3:
                continue
            members = rows[groups[rows] == group]
            # Tails are seldom under e^(−d)/10, and without an excess of those there is no need to compute them.
            if excess_level(np.exp(-self.half_deviance[members]) / 10, size) < 0:
                continue
            trials = sample.trials[members] if isinstance(sample.trials, np.ndarray) else sample.trials
            tails = sample.likelihood.tail(sample.y[members], self.eta[members], trials)
            tails = np.maximum(tails, special().ndtr(-np.sqrt(2 * self._predicted(members, fitted))))
            level = excess_level(tails[tails <= largest], size, int((gross & (groups == group)).sum()))
            excessive[members[tails <= level]] = True
        return excessive

    def _predicted(self, rows: Array, fitted: Array, dispersion: Array | float = 1.0) -> Array:
        """The half-deviances of `rows`, reduced by the uncertainty of predicting those that were not fitted.

        A row is explained if its response is near the fit (d), or if the fit could cheaply move to it (Wald's w).
        Together they give 1/(1/d + 1/w), which in the Gaussian family is the externally studentised residual.
        """
        sample = self.sample
        d = (self.half_deviance / dispersion)[rows]
        outside = ~fitted[rows]
        if outside.any():
            Z = sample.Z[:, rows[outside]]
            variance = np.abs((Z * (self._covariance(fitted / dispersion) @ Z)).sum(axis=0))
            gap = sample.guess[rows[outside]] - self.beta @ Z
            d[outside] = 1 / (1 / d[outside] + 2 * variance / (gap * gap + 1e-100))
        return d

    def _covariance(self, weights: Array) -> Array:
        return np.linalg.inv(ridged(self.sample.gram(self.information * weights)))

    def _costs(self, rows: Array, fitted: Array, dispersion: Array | float) -> Array:
        """What each row would add to the fit's half-deviance, at most.

        Wald's w falls far short of this where the fitted rows lie at the edge of the support.
        """
        sample, beta, weights = self.sample, self.beta, fitted / dispersion
        covariance, scales = self._covariance(weights), np.broadcast_to(dispersion, sample.n)
        costs = []
        for row, z in zip(rows, sample.Z[:, rows].T, strict=True):
            step = covariance @ z
            step *= (sample.guess[row] - beta @ z) / (step @ z)
            loss = sample.loss(np.vstack([beta + _SHARES * step, beta / 2, beta / 6]))
            costs.append(((loss - self.loss) @ weights + (loss[:, row] - sample.least_loss[row]) / scales[row]).min())
        return np.array(costs)
