"""Simulation studies: scenarios, the methods to compare, a runner that resumes, and the paper's tables."""

from rhotheory.lazy import lazy_names

__getattr__, __all__ = lazy_names(
    __name__,
    {
        "csv_files": ["read_table", "write_table"],
        "methods": ["Method", "method"],
        "runner": ["FailedFits", "Runner"],
        "scenarios": [
            *(
                "Scenario",
                "paper_scenario",
                "PAPER_SCENARIOS",
                "STRESS_SCENARIOS",
                "holder_scenario",
                "Takagi",
                "Teeth",
            ),
            *("Box", "Normal", "UNIT_INTERVAL", "Linear", "Formula", "Values", "Interval", "Outliers"),
        ],
        "study": ["Study"],
        "summaries": ["risks", "slope"],
        "toml_file": ["read_study"],
    },
)
