"""Scenarios that are harder on a robust fit than the paper's: clustered leverage, moderate outliers, rare levels."""

import numpy as np

from estimator.models import Array
from estimator.studies.scenarios.contamination import Outliers
from estimator.studies.scenarios.designs import Normal, RareLevels
from estimator.studies.scenarios.scenario import Scenario
from estimator.studies.scenarios.truths import Linear

# Multiplication by a unit quaternion: a rotation that leaves no outlier along a coordinate axis.
_ROTATION = np.array([[2, -4, -5, -6], [4, 2, -6, 5], [5, 6, 2, -4], [6, -5, 4, 2]]) / 9


def _rotated(*vector: float) -> tuple[float, ...]:
    return tuple((_ROTATION @ vector).tolist())


def _three_to_five_above(mean: Array, y: Array, rng: np.random.Generator) -> Array:
    return mean + rng.uniform(3, 5, len(y))


def _rescaled(mean: Array, y: Array, rng: np.random.Generator) -> Array:
    return 10 * y + 30


def _inflated_counts(mean: Array, y: Array, rng: np.random.Generator) -> Array:
    return rng.poisson(10 * mean + 20)


_GAUSSIAN = (1, *_rotated(1, -1, 0.5, 0))
_POISSON = Linear((1.5, 0.5, -0.3, 0.2, 0))

STRESS_SCENARIOS = {
    scenario.name: scenario
    for scenario in (
        Scenario(
            "logit-leverage",
            "bernoulli",
            Normal(4),
            Linear((0, *_rotated(2, -1, 1, 0))),
            outliers=Outliers(25, y=0, w=_rotated(4, 0, 0, 0), spread=0.1),
        ),
        Scenario(
            "gaussian-shift", "gaussian", Normal(4), Linear(_GAUSSIAN), outliers=Outliers(50, y=_three_to_five_above)
        ),
        Scenario(
            "gaussian-rare-levels",
            "gaussian",
            RareLevels(Normal(4), levels=5, share=0.02),
            Linear((*_GAUSSIAN, 8, -2, 8, -2, 8)),
            outliers=Outliers(5, y=_rescaled, every=4),
            n=200,
        ),
        Scenario("poisson-inflated", "poisson", Normal(4), _POISSON, outliers=Outliers(100, y=_inflated_counts)),
        Scenario(
            "poisson-leverage", "poisson", Normal(4), _POISSON, outliers=Outliers(50, y=0, w=(4, 0, 0, 0), spread=0.1)
        ),
    )
}
