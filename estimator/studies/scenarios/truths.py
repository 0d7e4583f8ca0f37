"""Truths: the regression function, on the scale of the linear predictor. Any function of the rows will do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from estimator.models import Array
from rhotheory.errors import InputError

Truth = Callable[[Array], Array]


@dataclass(frozen=True)
class Linear:
    """η₀ + Σ ηⱼ wⱼ."""

    coefficients: Sequence[float]
    """The intercept comes first."""

    def __call__(self, w: Array) -> Array:
        if len(self.coefficients) != 1 + w.shape[1]:
            raise InputError(
                f"the truth has {len(self.coefficients)} coefficients, and needs {1 + w.shape[1]}:"
                " the intercept, then one for each covariate of the design"
            )
        return self.coefficients[0] + w @ np.asarray(self.coefficients[1:], dtype=float)


@lru_cache(maxsize=64)
def compiled(text: str, *names: str) -> Callable[..., Array]:
    """A formula in the named variables, as a function of arrays. The text is parsed, never run."""
    import sympy

    from rhotheory.expressions import parse_expression

    expression = parse_expression(text)
    if unknown := sorted({str(symbol) for symbol in expression.free_symbols} - set(names)):
        raise InputError(f"the formula {text!r} uses {', '.join(unknown)}, but its variables are {', '.join(names)}")
    return sympy.lambdify(sympy.symbols(names), expression.evalf(17), ["scipy", "numpy"])


@dataclass(frozen=True)
class Formula:
    """An expression in w1, w2, …, such as ``1 + sin(2*pi*w1)``."""

    text: str

    def __call__(self, w: Array) -> Array:
        names = (f"w{j + 1}" for j in range(w.shape[1]))
        return np.broadcast_to(compiled(self.text, *names)(*w.T), len(w))
