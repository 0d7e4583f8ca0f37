"""Scenarios: designs, truths and contamination, the paper's own, and exact Hellinger losses."""

from estimator.studies.scenarios.contamination import Contamination, Interval, Outliers, Values
from estimator.studies.scenarios.designs import UNIT_INTERVAL, Box, Design, Mixture, Normal, RareLevels
from estimator.studies.scenarios.holder import Takagi, Teeth, holder_scenario
from estimator.studies.scenarios.paper import FAMILIES, PAPER_SCENARIOS, paper_scenario
from estimator.studies.scenarios.scenario import Scenario
from estimator.studies.scenarios.stress import STRESS_SCENARIOS
from estimator.studies.scenarios.truths import Formula, Linear

__all__ = [
    "FAMILIES",
    "PAPER_SCENARIOS",
    "STRESS_SCENARIOS",
    "UNIT_INTERVAL",
    "Box",
    "Contamination",
    "Design",
    "Formula",
    "Interval",
    "Linear",
    "Mixture",
    "Normal",
    "Outliers",
    "RareLevels",
    "Scenario",
    "Takagi",
    "Teeth",
    "Values",
    "holder_scenario",
    "paper_scenario",
]
