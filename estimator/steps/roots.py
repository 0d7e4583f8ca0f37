"""A safeguarded Newton iteration for many equations in one variable at once."""

from collections.abc import Callable

import numpy as np

from estimator.models import Array

_MOST_STEPS = 200


def find_roots(
    newton: Callable[[Array, Array], tuple[Array, Array, Array]], x: Array, radius: Array, bracketed: bool = False
) -> Array:
    """For many functions of one variable together, a point where each crosses zero upwards.

    `newton(which, x)` gives the values and slopes of the functions numbered `which`, and marks those that are done.
    A step is at most `radius`, which doubles each time, and bisection takes over when a step leaves the bracket.
    With `bracketed`, the bracket starts as x ± radius.
    """
    x, which = x.copy(), np.arange(len(x))
    low, high = (x - radius, x + radius) if bracketed else (np.full_like(x, -np.inf), np.full_like(x, np.inf))
    last = np.full_like(x, np.inf)
    for _ in range(_MOST_STEPS):
        here = x[which]
        value, slope, done = newton(which, here)
        low, high = np.where(value < 0, here, low), np.where(value < 0, high, here)
        with np.errstate(all="ignore"):
            step = np.where(slope > 0, np.clip(-value / slope, -radius, radius), -np.sign(value) * radius)
            # Far from its root Newton's method can creep, by steps that hardly shrink.
            creeping = np.abs(step) > 0.7 * last
            closed = np.isfinite(high - low)
            moved = here + np.where(creeping & ~closed, np.copysign(radius, step), step)
            moved = np.where(closed & (creeping | (moved <= low) | (moved >= high)), (low + high) / 2, moved)
        going = ~done & (moved != here)
        if not going.any():
            break
        which, low, high, radius, last = (a[going] for a in (which, low, high, 2 * radius, np.abs(moved - here)))
        x[which] = moved[going]
    return x
