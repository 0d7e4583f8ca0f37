"""The families of Examples 2 to 5, as rhotheory derives them from their statistics and base measures."""

from collections.abc import Mapping
from typing import Any

from rhotheory.claims import Evidence, deferred, holds
from rhotheory.families import family

THETA = {"gaussian": "-oo..oo", "bernoulli": "-oo..oo", "poisson": "-oo..oo", "exponential": "0..oo"}


def derived(name: str, *relations: str, over: Mapping[str, str] | None = None, **let: Any) -> Evidence:
    """Relations about a family, for all θ and the variables of ``over``. The Gaussian's σ is any positive number.

    They may use its S, A, mean and variance. Each value of ``let`` is an expression, or a function of the family.
    """

    def build() -> Evidence:
        sigma = {"sigma": "sigma"} if name == "gaussian" else {}
        f = family(name, **sigma)
        names = {"S": f.statistic, "A": f.log_partition, "mean": f.mean, "variance": f.variance}
        return holds(
            *relations,
            over={"theta": THETA[name], **dict.fromkeys(sigma, "0..oo"), **(over or {})},
            let={**names, **{key: value(f) if callable(value) else value for key, value in let.items()}},
        )

    return deferred(build)
