"""Small hard problems, and T from the fitting code's likelihoods, which share no formula with the certificates'."""

import numpy as np
import pytest

from estimator.certify.exact import LOG_DENSITIES
from estimator.models import likelihood, t_statistic


class Problem:
    """Few rows, a poor fit, and often outliers, leverage, ties, an offset, zero counts or separation."""

    def __init__(self, model, d, seed):
        rng = np.random.default_rng([d, seed])
        n = rng.choice([3, 6, 15, 40])
        self.options = {"family": model[0], "link": model[1], "sigma": 0.7 if model[0] == "gaussian" else None}
        self.likelihood = likelihood(**self.options)
        x = rng.normal(size=n) if seed % 3 else np.arange(n) % 3 - 1.0
        x[0] *= rng.choice([1, 30])
        self.X = np.column_stack([np.ones(n), x])[:, -d:]
        self.offset = rng.normal(size=n) * (seed % 2)
        truth = rng.normal(size=d) * rng.choice([0.3, 3])
        self.y = self.likelihood.sample(np.clip(self.offset + self.X @ truth, -8, 6), rng)
        if model[0] == "bernoulli" and seed % 4 == 0:
            self.y = (x > 0) * 1.0
        if model[0] == "poisson" and seed % 4 == 0:
            self.y[x < 0.5] = 0
        if model[0] != "bernoulli" and seed % 5 == 1:
            self.y[: n // 3] += 200
        self.fit = truth + rng.normal(size=d) * rng.choice([0.1, 1])

    def T(self, coefficients):
        def loss(b):
            return self.likelihood.loss(self.y, self.offset + b @ self.X.T)

        return t_statistic(loss(self.fit), loss(coefficients))

    def brute_force(self):
        """The largest T on a polar grid that reaches 10⁶, and then on ever finer grids around its best point."""
        d = len(self.fit)
        angles = np.linspace(0, 2 * np.pi, 360 if d == 2 else 2, endpoint=False)
        directions = np.column_stack([np.cos(angles), np.sin(angles)])[:, :d]
        radii = np.geomspace(1e-3, 1e6, 120 if d == 2 else 5000)
        points = self.fit + (radii[:, None, None] * directions).reshape(-1, d)
        best = points[self.T(points).argmax()]
        square = np.stack(np.meshgrid(*[np.linspace(-1, 1, 11)] * d), axis=-1).reshape(-1, d)
        for width in np.linalg.norm(best - self.fit) * 0.2 * 0.5 ** np.arange(20):
            best = (best + width * square)[self.T(best + width * square).argmax()]
        return max(float(self.T(best)), 0.0)


@pytest.fixture(params=LOG_DENSITIES, ids="-".join)
def model(request):
    return request.param


@pytest.fixture
def problem():
    return Problem
