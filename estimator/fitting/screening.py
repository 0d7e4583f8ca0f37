"""Which rows a fit explains, and whether they are more spread out than the family allows."""

from math import log, sqrt

import numpy as np

from estimator.models import Array

_MEDIAN_HALF_DEVIANCE = 0.2275
"""The median of χ²₁/2."""
_FALSE_SHARE = 0.15
_EVIDENCE = 9.0


def gross_cut(n: float) -> float:
    """Under the model a half-deviance exceeds t with probability under 2e^(−t): this cut spares 96% of data sets."""
    return log(n) + 4


def median_dispersion(half_deviance: Array, p: int = 0, at_least: float = 1.0) -> float:
    """The dispersion that the median row suggests. A fit with p coefficients can zero p rows for free."""
    middle = min((len(half_deviance) + p) // 2, len(half_deviance) - 1)
    return max(at_least, float(np.partition(half_deviance, middle)[middle]) / _MEDIAN_HALF_DEVIANCE)


def pearson_dispersion(squares: Array, p: int) -> tuple[float, bool]:
    """Pearson's dispersion from squared residuals, and whether it exceeds 1 by a fifth and by 3 standard errors."""
    n, total = len(squares), float(squares.sum())
    if n <= p or total <= n - p:
        return 1.0, False
    shares = squares / total
    relative_variance = max(2.0, n * float(shares @ shares) - 1)
    dispersion = total / (n - p)
    return dispersion, dispersion > 1 + max(0.2, 3 * sqrt(relative_variance / (n - p)))


def excess_level(tails: Array, n: int, known: int = 0) -> float:
    """The tail probability up to which rows are too many to be the model's own, or −1 if there is no such excess.

    `tails` are the small ones among n rows, `known` gross outliers aside. The level is Benjamini and Hochberg's, at
    which about one in seven of the rows cut is innocent. It counts only if Berk and Jones's statistic, the largest
    log-likelihood ratio of an observed to an expected count, shows beyond doubt that there is an excess.
    """
    ordered = np.sort(tails)
    observed, expected = np.arange(1, len(tails) + 1), n * ordered + 1e-300
    excessive = expected <= _FALSE_SHARE * (observed + known)
    if not excessive.any():
        return -1.0
    observed, expected = observed[excessive], np.minimum(expected, observed)[excessive]
    evidence = observed * np.log(observed / expected) - observed + expected
    return float(ordered[excessive][-1]) if evidence.max() > _EVIDENCE else -1.0
