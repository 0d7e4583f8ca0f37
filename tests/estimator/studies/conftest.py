import numpy as np
import pytest

from estimator.studies import UNIT_INTERVAL, Linear, Method, Scenario


@pytest.fixture
def flat():
    """Gaussian rows with a constant mean: the sample mean has the risk 1 − (1 + 1/(4n))^(−1/2)."""
    return Scenario("flat", "gaussian", UNIT_INTERVAL, Linear((1, 0)), n=20, nodes=4)


@pytest.fixture
def constant():
    """A method that predicts ``statistic(y)`` everywhere. Its class is local, so that workers get it by value."""

    class Constant:
        def __init__(self, statistic):
            self.statistic = statistic

        def fit(self, X, y):
            self.value = self.statistic(y)

        def predict(self, X):
            return np.full(len(X), self.value)

    return lambda statistic=np.mean, name="mean", **more: Method(name, lambda scenario, n: Constant(statistic), **more)
