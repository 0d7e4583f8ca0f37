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
    return sympy.lambdify(sympy.symbols(names), expression, ["scipy", "numpy"])


@dataclass(frozen=True)
class Formula:
    """An expression in w1, w2, …, such as ``1 + sin(2*pi*w1)``."""

    text: str

    def __call__(self, w: Array) -> Array:
        names = (f"w{j + 1}" for j in range(w.shape[1]))
        return np.broadcast_to(compiled(self.text, *names)(*w.T), len(w))


def tent(x: Array) -> Array:
    """The distance from x to the nearest integer."""
    return np.abs(x - np.rint(x))


@dataclass(frozen=True)
class Takagi:
    """A function on [0, 1] that is α-Hölder with constant M, and no smoother on any interval. It starts from ``base``.

    For α < 1 it is a multiple of Σₖ 2^(−αk) tent(2ᵏw), after Takagi and Landsberg. For α = 1 that sum is not Lipschitz,
    and its first term stands alone.
    """

    alpha: float
    M: float = 1.0
    base: float = 0.0

    def __call__(self, w: Array) -> Array:
        x, alpha = w[:, 0], self.alpha
        if alpha == 1:
            return self.base + self.M * tent(x)
        # Over a step δ, term k moves by at most 2^(−αk) min(2ᵏδ, ½). These are two geometric series, split where
        # 2ᵏδ = s first reaches ½, and their sum over δ^α is largest at s = ½ or s = 1.
        constant = max(s ** (1 - alpha) / (2 ** (1 - alpha) - 1) + s**-alpha / (2 - 2 ** (1 - alpha)) for s in (0.5, 1))
        return self.base + self.M / constant * sum(2 ** (-alpha * k) * tent(2**k * x) for k in range(24))
