"""Where the authors' search stops on a contaminated sample, and the maximum of T that it missed."""

from dataclasses import dataclass

import numpy as np

from estimator import upsilon
from estimator.certify import enclose_T
from estimator.models import Array, read_data
from estimator.paper import algorithm_1
from estimator.studies.scenarios import Scenario, paper_scenario
from estimator.studies.seeds import named_rng


@dataclass(frozen=True)
class EarlyStop:
    """Points are coefficient vectors, with the intercept first."""

    scenario: Scenario
    X: Array
    y: Array
    returned: Array
    found: tuple[float, ...]
    """The T that each loop's search found. The last is below 1, which ended the algorithm."""
    challenger: Array
    """The maximiser of T(returned, ·) that Newton's method finds."""

    def t_along(self, step: float) -> tuple[float, float]:
        """T(returned, ·) enclosed in Arb, on the line from the returned point (step 0) to the challenger (step 1)."""
        point = self.returned + step * (self.challenger - self.returned)
        fit, other = (self.returned[0], self.returned[1:]), (point[0], point[1:])
        return enclose_T(self.X, self.y, fit, other, **self.scenario.options)


def early_stop(family: str, samples: int = 10, most_loops: int = 12) -> EarlyStop | None:
    """The first seeded sample of Section 5.4 on which Algorithm 1 meets its stopping rule within ``most_loops``."""
    scenario = paper_scenario("contaminated", family)
    for number in range(samples):
        rng = named_rng("early stop", family, number)
        X, y = scenario.sample(rng)
        design, sample = read_data(scenario.model, X, y).whitened(scenario.model, True)
        run = algorithm_1(sample, design, rng, most_loops)
        if run.found[-1] < 1:
            intercept, coef = design.coefficients(run.beta)
            best = upsilon(X, y, intercept, coef, **scenario.options)
            return EarlyStop(scenario, X, y, np.r_[intercept, coef], run.found, np.r_[best.intercept, best.coef])
    return None
