"""The scenarios of the paper's Section 5."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from estimator.models import Array
from estimator.studies.scenarios.contamination import Interval, Outliers, Values
from estimator.studies.scenarios.designs import Box, Mixture
from estimator.studies.scenarios.scenario import Scenario
from estimator.studies.scenarios.truths import Linear
from rhotheory.errors import InputError

FAMILIES = ("bernoulli", "poisson", "exponential")


def _cube(centre: float) -> Box:
    return Box([(centre - 0.25, centre + 0.25)] * 5)


@dataclass(frozen=True)
class _PlusBernoulli(Values):
    """The second value has probability 1/(1 + exp(−(w₁ − w₂ − w₄ + w₅)))."""

    def probabilities(self, w: Array) -> Array:
        p = expit(w @ [1, -1, 0, -1, 1])
        return np.column_stack([1 - p, p])


# Section 5.2, with the links of (32).
_EXACT = {
    "bernoulli": ("logit", Mixture([_cube(0), _cube(2), _cube(-2)]), (1, 1, 1, 1, 1, 1)),
    "poisson": ("softplus", Box([(0.2, 0.25)] * 2 + [(0.2, 0.3)] + [(0.1, 0.2)] * 2), (0.7, 3, 4, 10, 2, 5)),
    "exponential": ("softplus_rate", Box([(0, 0.01)] * 3 + [(0, 0.1)] * 2), (0.07, 3, 4, 6, 2, 1)),
}
_CHANGES: dict[tuple[str, str], dict] = {
    **{("exact", family): {} for family in FAMILIES},
    # Section 5.3
    ("outlier", "bernoulli"): {"n": 501, "outliers": Outliers(1, y=0, w=(1000,) * 5)},
    ("outlier", "poisson"): {"n": 501, "outliers": Outliers(1, y=200, w=(0.1,) * 5)},
    ("outlier", "exponential"): {"n": 501, "outliers": Outliers(1, y=1000, w=(0.005, 0.005, 0.005, 0.05, 0.05))},
    # Section 5.4
    ("contaminated", "poisson"): {"contamination": _PlusBernoulli(0.05, (80, 81))},
    ("contaminated", "exponential"): {"contamination": Interval(0.05, 50, 60)},
    # The end of the revision's Section 5.2. Our copy lacks its formulas: the design, the two outer cubes, is recalled.
    ("separated", "bernoulli"): {"design": Mixture([_cube(2), _cube(-2)])},
}

PAPER_SCENARIOS = tuple(_CHANGES)
"""Every (kind, family) that the paper simulates."""


def paper_scenario(kind: str, family: str, share: float | None = None) -> Scenario:
    """The "exact", "outlier", "contaminated" or "separated" scenario. ``share`` replaces the 5% of contamination."""
    if (kind, family) not in _CHANGES:
        known = ", ".join(" ".join(pair) for pair in PAPER_SCENARIOS)
        raise InputError(f"the paper has no {kind} scenario for the {family} family. It has: {known}")
    link, design, eta = _EXACT[family]
    scenario = Scenario(f"{kind} {family}", family, design, Linear(eta), link=link)
    scenario = replace(scenario, **_CHANGES[kind, family])
    if share is None:
        return scenario
    if scenario.contamination is None:
        raise InputError(f"the {kind} scenario has no contaminated share")
    return replace(
        scenario, name=f"{scenario.name} {share}", contamination=replace(scenario.contamination, share=share)
    )
