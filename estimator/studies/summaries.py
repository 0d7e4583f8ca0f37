"""From single fits to risks, and from risks to rates."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import stdtrit


def risks(fits: pd.DataFrame, by: Sequence[str] = ()) -> pd.DataFrame:
    """The mean loss with its standard error, for each scenario, method and n. ``by`` names labels to keep."""
    groups = fits.groupby(["scenario", "family", *by, "method", "n"], sort=False)
    return groups.agg(
        risk=("loss", "mean"),
        se=("loss", "sem"),
        clean_risk=("clean_loss", "mean"),
        clean_se=("clean_loss", "sem"),
        replications=("loss", "size"),
        failed=("error", "count"),
        warned=("warning", "count"),
    ).reset_index()


@dataclass(frozen=True)
class Slope:
    """The slope of log risk against log n, and the half-width of its 95% confidence interval."""

    value: float
    margin: float

    def __str__(self) -> str:
        return f"{self.value:.3f} ± {self.margin:.3f}".replace("-", "−")


def slope(n: ArrayLike, risk: ArrayLike, se: ArrayLike) -> Slope:
    """Least squares through at least two points.

    The interval is the wider of two: from the Monte Carlo errors, and from the points' scatter about the line.
    """
    x, y, noise = np.log(n), np.log(risk), np.divide(se, risk)
    x, y = x - x.mean(), y - y.mean()
    value = x @ y / (x @ x)
    margin = 1.96 * np.linalg.norm(x * noise) / (x @ x)
    if (freedom := len(x) - 2) > 0:
        margin = max(margin, stdtrit(freedom, 0.975) * np.linalg.norm(y - value * x) / np.sqrt(freedom * (x @ x)))
    return Slope(float(value), float(margin))


def logarithmic_slope(n: ArrayLike, rate: float) -> float:
    """The slope that (log(en)/n)^rate shows over these n."""
    return slope(n, (np.log(np.e * np.asarray(n)) / n) ** rate, 0).value
