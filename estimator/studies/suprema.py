"""The supremum Z(𝓕) of Theorem 2, computed exactly for two classes of indicators and a uniform sample on [0, 1]."""

import numpy as np

from estimator.models import Array


def half_lines(x: Array, mass: float) -> float:
    """Z for the sets [0, t] with t ≤ mass, whose dimension is 1. ``x`` is sorted."""
    n, count = len(x), np.searchsorted(x, mass, side="right")
    at_points = np.arange(1, count + 1) - n * x[:count]  # Just before a point the process is 1 lower.
    return max(at_points.max(initial=0), (1 - at_points).max(initial=0), n * mass - count)


def intervals(x: Array, mass: float) -> float:
    """Z for the intervals of length at most ``mass``, whose dimension is 2. ``x`` is sorted."""
    n, starts = len(x), np.concatenate([[0.0], x])
    first = np.arange(n + 1)
    process = first - n * starts
    ends = np.minimum(starts + mass, 1)
    last = np.searchsorted(starts, ends, side="right") - 1
    # Too many points: a closed interval between two of them.
    excess = 1 + (_window_maxima(process, last) - process)[1:].max()
    # Too few: an open interval that starts at a point or at 0, and ends at a point or as late as it may.
    deficit = (_window_maxima(-process, last) + process + 1)[last > first].max(initial=0)
    return max(excess, deficit, (n * (ends - starts) - (last - first)).max())


def _window_maxima(values: Array, last: Array) -> Array:
    """The maximum of values[i + 1 : last[i] + 1] for each i, or values[i] if that is empty, by doubling the width."""
    length = last - np.arange(len(values))
    maxima, spans, width = values.copy(), values, 1  # spans[j] is the maximum of values[j : j + width]
    while width <= length.max():
        (i,) = np.nonzero((width <= length) & (length < 2 * width))
        maxima[i] = np.maximum(spans[i + 1], spans[last[i] + 1 - width])
        spans, width = np.maximum(spans[:-width], spans[width:]), 2 * width
    return maxima
