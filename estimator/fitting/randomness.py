"""Private random generators."""

from typing import Any

import numpy as np

from rhotheory.errors import InputError


def generator(random_state: Any) -> np.random.Generator:
    """The generator of a `random_state` option. numpy's global one is never used."""
    if isinstance(random_state, np.random.RandomState):
        random_state = random_state.randint(2**31)
    try:
        return np.random.default_rng(random_state)
    except (TypeError, ValueError):
        raise InputError(f"random_state must be a whole number, 0 or more, not {random_state!r}.") from None
