"""Seeds that come from names, so that no number depends on the order of the work or on who does it."""

import hashlib
import json

import numpy as np


def named_seed(*names: str | int) -> int:
    """A 128-bit seed, the same for the same names on every machine."""
    return int.from_bytes(hashlib.sha256(json.dumps(names, default=int).encode()).digest()[:16])


def named_rng(*names: str | int) -> np.random.Generator:
    return np.random.default_rng(named_seed(*names))
