"""The numbers printed in Section 5: Tables 1 to 5 of the 2020 text, and Tables 1 to 8 of the revision."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

REPLICATIONS = {"2020": 100, "revision": 500}
KEYS = ["scenario", "family", "method"]


@cache
def published(version: str) -> pd.DataFrame:
    """One version's numbers, indexed by scenario, family and method. Its ρ-estimator, from Algorithm 1, is "rho".

    The paper gives a rival's risk as an excess (35) over the ρ-estimator's: ``risk`` is then what the two imply, and
    ``rounding`` how far off it may be for their few digits.
    """
    table = pd.read_csv(Path(__file__).with_name("published.csv"), dtype={"version": str})
    table = table[table.version == version].drop(columns="version").rename(columns={"excess": "printed_excess"})
    table["excess"] = table.printed_excess.str.strip("<%").astype(float) / 100
    rho, factor = table.groupby(["scenario", "family"]).risk.transform("first"), 1 + table.excess.fillna(0)
    table["risk"] = rho * factor
    table["rounding"] = _half_unit(rho) * factor + rho * _half_unit(table.excess).fillna(0)
    return table.set_index(KEYS)


def _half_unit(printed: pd.Series) -> pd.Series:
    """The most that rounding to two digits, as the tables do, can have changed a number."""
    return 0.05 * 10 ** np.floor(np.log10(printed.abs()))
