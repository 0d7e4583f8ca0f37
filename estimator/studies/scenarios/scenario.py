"""A scenario: how the data are drawn, and how far a fit lies from their law."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, Protocol

import numpy as np

from estimator.models import Array, Likelihood, likelihood
from estimator.studies.scenarios.contamination import Contamination, Outliers
from estimator.studies.scenarios.designs import Design
from estimator.studies.scenarios.truths import Truth
from rhotheory.errors import InputError

MAX_ENTRIES = 10**8
MAX_MEAN = 1e15

_FAR = 750.0
"""Stands for an infinite working parameter, which a fit on the boundary has: e^−750 is 0 in floats."""


class Fitted(Protocol):
    def predict(self, X: Any, /) -> Array:
        """The mean response at each row."""


@dataclass(frozen=True)
class Scenario:
    """Rows (W, Y) with W from ``design`` and Y from ``family`` at the linear predictor ``truth(W)``."""

    name: str
    family: Any
    design: Design
    truth: Truth
    _: KW_ONLY
    link: str | None = None
    sigma: float | None = None
    shape: float | None = None
    contamination: Contamination | None = None
    outliers: Outliers | None = None
    n: int = 500
    """The sample size, unless a study gives others."""
    nodes: int = 4096
    """How many points integrate over P_W: a power of 2, and several times the number of cells of a step function."""
    labels: Mapping[str, Any] = field(default_factory=dict)
    """More columns for the table of results."""

    @property
    def options(self) -> dict[str, Any]:
        """The arguments that give an estimator this family and link: ``RhoRegressor(**scenario.options)``."""
        options = {"family": self.family, "link": self.link, "sigma": self.sigma, "shape": self.shape}
        return {name: value for name, value in options.items() if value is not None}

    @cached_property
    def model(self) -> Likelihood:
        return likelihood(**self.options)

    @cached_property
    def covariates(self) -> int:
        return self.design.sample(1, np.random.default_rng(0)).shape[1]

    def check(self, sizes: Sequence[int]) -> None:
        """Refuse, before any fit, what could not be simulated at these sizes."""
        p, model = self.covariates, self.model
        if model.family == "binomial":
            raise InputError("a scenario has one trial in each row: use the bernoulli family")
        if min(sizes) <= p + 1:
            raise InputError(f"n = {min(sizes)} is too small: it must exceed the {p + 1} coefficients")
        if max(sizes) * (p + 1) > MAX_ENTRIES:
            raise InputError(f"n = {max(sizes):,} is too large: n × (covariates + 1) is at most {MAX_ENTRIES:,}")
        with np.errstate(all="ignore"):
            eta = np.asarray(self.truth(self.points))
            if eta.shape != (self.nodes,):
                raise InputError(f"the truth must give one number for each row, not an array of shape {eta.shape}")
            unusable = ~(np.isfinite(eta) & np.isreal(eta) & (np.abs(model.mean(eta.real)) < MAX_MEAN))
        if unusable.any():
            at, value = self.points[unusable][0].round(3).tolist(), eta[unusable][0]
            raise InputError(
                f"the truth is {value:.4g} at w = {at}. It is on the scale of the {model.link} link, and must give a"
                f" finite mean below {MAX_MEAN:.0e}"
            )
        if self.contamination:
            self._require_possible(self.contamination.examples, "the contamination")
        if self.outliers:
            self.outliers.check(min(sizes), p)
            self._require_possible([] if callable(self.outliers.y) else [self.outliers.y], "an outlier")

    def _require_possible(self, y: Sequence[float], source: str) -> None:
        law, values = self.model.distribution, np.array(y, dtype=float)
        if len(impossible := values[~law.contains(values, 1.0)]):
            family = self.model.family
            raise InputError(f"{source} can give y = {impossible[0]:g}, but a {family} response is {law.support}")

    def mean(self, w: Array) -> Array:
        """The mean of a clean response at each row."""
        return self.model.mean(self.truth(w))

    def sample(self, rng: np.random.Generator | int, n: int | None = None) -> tuple[Array, Array]:
        """The covariates (n × p) and the responses."""
        rng, n = np.random.default_rng(rng), n or self.n
        w = self.design.sample(n, rng)
        y = self.model.sample(self.truth(w), rng)
        if self.contamination:
            spoilt = rng.random(n) < self.contamination.share
            y[spoilt] = self.contamination.sample(w[spoilt], rng)
        if self.outliers:
            self.outliers.plant(w, y, self.mean, rng)
        return w, y

    def loss(self, fit: Fitted) -> float:
        """∫ h²(Q*(w), Q_θ̂(w)) dP_W(w), where Q* is the law of the data, contamination and all. Its mean is the risk."""
        return self.losses(fit.predict(self.points))[0]

    def clean_loss(self, fit: Fitted) -> float:
        """The same against the law without its contamination."""
        return self._clean_loss(self._working(fit.predict(self.points)))

    @property
    def floor(self) -> float:
        """The loss of the true regression function, which contamination makes positive."""
        return self.losses(self.mean(self.points))[0]

    @cached_property
    def points(self) -> Array:
        """The nodes of the integral over P_W."""
        return self.design.nodes(self.nodes)

    def losses(self, means: Array) -> tuple[float, float]:
        """The loss and the clean loss of a fit that has these means at ``points``."""
        t = self._working(means)
        clean = self._clean_loss(t)
        if not self.contamination:
            return clean, clean
        law, share = self.model.distribution, self.contamination.share

        # With q* = (1 − ε)q + εr, the affinity ∫ √(q* q̂) is √(1 − ε) ∫ √(q q̂), plus a gain on the support of r.
        def gain(y: float, r: Array | float) -> float:
            at = np.array([y], dtype=float)
            base = law.log_base(at, 1.0)
            kept = (1 - share) * np.exp(base - law.loss(at, self._true_working, 1.0))
            return np.mean((np.sqrt(kept + share * r) - np.sqrt(kept)) * np.exp((base - law.loss(at, t, 1.0)) / 2))

        gained = self.contamination.integrate(gain, self.points, self.discrete, np.quantile(means, [0, 0.5, 1]))
        return float(1 - np.sqrt(1 - share) * (1 - clean) - gained), clean

    @cached_property
    def discrete(self) -> bool:
        y = self.model.sample(self.truth(self.points[:16]), np.random.default_rng(0))
        return bool(np.all(y == np.rint(y)))

    @cached_property
    def _true_working(self) -> Array:
        return self.model.to_working(self.truth(self.points))

    def _working(self, means: Array) -> Array:
        with np.errstate(divide="ignore", invalid="ignore"):
            t = self.model.distribution.from_mean(np.asarray(means, dtype=float))
        if t.shape != (self.nodes,) or np.isnan(t).any():
            raise InputError(f"predict must give one possible mean of the {self.model.family} family for each row")
        return np.nan_to_num(t, posinf=_FAR, neginf=-_FAR)

    def _clean_loss(self, t: Array) -> float:
        with np.errstate(over="ignore"):
            return float(np.mean(-np.expm1(self.model.distribution.log_affinity(self._true_working, t, 1.0))))  # (34)
