"""Theorem B: dimensions, weights, the penalty and the oracle inequality for a collection of models.

A linear space of dimension d has V ≤ d, and a monotone link does not raise V. Theorem B is model-written and has
not been refereed: see docs/direct-route.md.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from typing import Any

import sympy
from sympy import log

from rhotheory.arguments import Number, as_typed, exact
from rhotheory.bounds.bound import Bound
from rhotheory.bounds.risk import derivation_of, setting
from rhotheory.constants import DIRECT, Derivation, direct
from rhotheory.constants.route import bias, c1, c3, delta, n, xi
from rhotheory.errors import InputError
from rhotheory.expressions import enclose, round_up

Delta, pen = sympy.symbols("Delta pen")
PENALTY = (direct.H + Delta) / direct.lam
ORACLE = (c1 + 1) * bias + (2 / direct.b * pen + c3 * xi + delta / direct.b) / n

_NEGLIGIBLE = Fraction(1, 2**200)

LARGEST_COLLECTION = 10_000
"""The most kinds of model in a built-in collection."""


@dataclass(frozen=True)
class Model:
    """``count`` models that share a dimension V and a weight Δ. None of these may depend on the data."""

    name: str
    dimension: Number
    weight: Number
    count: int = 1


class Collection:
    """Models to select among, with a certified bound on Σ = Σₘ exp(−Δ(m))."""

    def __init__(self, models: Iterable[Model]) -> None:
        self.models = tuple(
            Model(
                model.name,
                exact(f"the dimension of {model.name}", model.dimension, at_least=1),
                exact(f"the weight of {model.name}", model.weight, at_least=0),
                int(exact(f"the count of {model.name}", model.count, at_least=1, whole=True)),
            )
            for model in models
        )
        if not self.models:
            raise InputError("a collection needs at least one model")

    def __iter__(self) -> Iterator[Model]:
        return iter(self.models)

    @cached_property
    def total_weight(self) -> Bound:
        """An upper bound on Σ."""
        term = sympy.Symbol("count") * sympy.exp(-Delta)
        terms = (enclose(term, {"count": model.count, "Delta": model.weight}).upper for model in self)
        # Raising a negligible term keeps the fractions short.
        return Bound(sum((max(term, _NEGLIGIBLE) for term in terms), Fraction(0)), "Arb.", trivial=None)

    def penalties(self, n: Number, *, route: str | Derivation = "direct") -> list[Bound]:
        return [penalty(n, model.dimension, model.weight, route=route) for model in self]

    def as_dict(self, n: Number, *, route: str | Derivation = "direct") -> dict[str, Any]:
        """Each model with its penalty, Σ, and the oracle inequality's factors. Decimals are rounded up."""
        models = [
            {
                "name": model.name,
                "count": str(model.count) if model.count < 10**9 else f"about 10^{math.log10(model.count):.1f}",
                "dimension": as_typed(model.dimension),
                "weight": round_up(enclose(model.weight).upper, 6),
                "penalty": pen.rounded(6),
            }
            for model, pen in zip(self, self.penalties(n, route=route), strict=True)
        ]
        oracle = {name: as_typed(value) for name, value in oracle_constants(route).items()}
        return {"models": models, "total_weight": self.total_weight.rounded(), "oracle": oracle}


def _direct(route: str | Derivation) -> Derivation:
    derivation = derivation_of(route)
    if derivation.route is not DIRECT:
        raise InputError("only the direct route has a theorem on model selection")
    return derivation


@lru_cache(maxsize=4096)
def penalty(n: Number, V: Number, weight: Number, *, route: str | Derivation = "direct") -> Bound:
    """The least penalty that Theorem B allows for a model: (H + Δ)/λ, rounded up."""
    values = {**_direct(route).inputs, **setting(n, V), "Delta": exact("the weight", weight, at_least=0)}
    return Bound.above(PENALTY, values, DIRECT.rests_on, trivial=None)


def oracle_constants(route: str | Derivation = "direct") -> dict[str, sympy.Expr]:
    """The factors in h² ≤ inf [bias·h²(Q*, Q_θ) + penalty·pen(θ)] + xi·ξ + slack·δ, of probability 1 − Σ exp(−ξ)."""
    total = (n * ORACLE).expand().subs(_direct(route).printed)
    return {
        name: total.coeff(term) for name, term in {"bias": n * bias, "penalty": pen, "xi": xi, "slack": delta}.items()
    }


def oracle_bound(
    n: Number,
    penalty: Number | Bound,
    total_weight: Number | Bound,
    confidence: Number = 0.95,
    *,
    route: str | Derivation = "direct",
    bias: Number = 0,
    slack: Number = 1,
) -> Bound:
    """A bound on the selected fit's h²/n, from the penalty and bias of any one model, the chosen one included.

    The slack may depend on the data.
    """
    penalty, total_weight = (x.value if isinstance(x, Bound) else x for x in (penalty, total_weight))
    values = setting(n, 1, bias, slack, confidence)
    values["xi"] += log(exact("the total weight", total_weight, above=0))
    values["pen"] = exact("the penalty", penalty, at_least=0)
    return Bound.above(ORACLE, {**_direct(route).printed, **values}, DIRECT.rests_on)


# Left unevaluated: sympy takes a millisecond to find that there is nothing to simplify.
_log, _times = partial(log, evaluate=False), partial(sympy.Mul, evaluate=False)


def _binomials(top: int, count: int) -> list[int]:
    """C(top, 0), …, C(top, count − 1)."""
    return list(accumulate(range(1, count), lambda last, j: last * (top - j + 1) // j, initial=1))


def _size(name: str, value: int, at_least: int) -> int:
    return int(exact(name, value, at_least=at_least, at_most=LARGEST_COLLECTION, whole=True))


def piecewise_polynomials(levels: int, degrees: int | Sequence[int] = 0, variables: int = 1) -> Collection:
    """Polynomials of degree at most r in each variable, on 2ʲ equal cells a variable, for j = 0, …, ``levels``.

    V = ((r + 1)2ʲ)^variables, and Δ = (j + 1) log 2 + log(number of degrees), so that Σ < 1. Models come by level,
    then by degree.
    """
    orders = [_size("a degree", r, 0) for r in (degrees if isinstance(degrees, Sequence) else [degrees])]
    d = int(exact("the number of variables", variables, at_least=1, at_most=20, whole=True))
    return Collection(
        Model(f"level {j}, degree {r}", ((r + 1) * 2**j) ** d, (j + 1) * log(2) + log(len(orders)))
        for j in range(int(exact("the number of levels", levels, at_least=0, at_most=60, whole=True)) + 1)
        for r in orders
    )


def subset_weight(size: int, variables: int, is_initial: bool) -> sympy.Expr:
    """Δ for a subset of the variables: 2 log(1 + |m|) for the first |m| of them, else |m| log(2ep/|m|)."""
    if is_initial:
        return _times(2, _log(1 + size))
    return _times(size, sympy.Add(1, _log(sympy.Rational(2 * variables, size)), evaluate=False))


def variable_selection(variables: int, *, nested: bool = False, intercept: bool = True) -> Collection:
    """Linear models on the first j variables and, unless ``nested``, on every other subset. Σ ≤ 1 + π²/6."""
    p = _size("the number of variables", variables, 1)
    first = [Model(f"first {j}", max(1, j + intercept), subset_weight(j, p, True)) for j in range(p + 1)]
    counts = {} if nested else dict(list(enumerate(_binomials(p, p)))[1:])
    others = [Model(f"any other {j}", j + intercept, subset_weight(j, p, False), c - 1) for j, c in counts.items()]
    return Collection(first + others)


def change_points(n: int, intervals: int) -> Collection:
    """Step functions on every partition of 1, …, n into k ≤ ``intervals`` intervals. Σ ≤ 1/(e − 1)."""
    size = int(exact("n", n, at_least=1, whole=True))
    counts = enumerate(_binomials(size - 1, min(size, _size("the intervals", intervals, 1))), start=1)
    return Collection(Model(f"intervals: {k}", k, sympy.Add(_log(c), k, evaluate=False), c) for k, c in counts)
