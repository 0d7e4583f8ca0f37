"""The functions and constants that a typed expression may name."""

from collections.abc import Mapping
from typing import Any

import sympy as sp


class log_plus(sp.Function):
    """log₊ x = max(log x, 0), for x ≥ 0."""

    nargs = 1
    is_extended_nonnegative = True

    @classmethod
    def eval(cls, x: sp.Expr) -> sp.Expr | None:
        if (x - 1).is_nonnegative:
            return sp.log(x)
        return sp.S.Zero if x.is_nonnegative and (x - 1).is_negative else None

    def _eval_rewrite_as_Max(self, x: sp.Expr, **hints: Any) -> sp.Expr:
        return sp.log(sp.Max(x, 1))

    def _eval_evalf(self, prec: int) -> sp.Expr | None:
        return self.rewrite(sp.Max)._eval_evalf(prec)

    @staticmethod
    def _imp_(x: Any) -> Any:
        """What ``lambdify`` calls."""
        import numpy as np

        return np.log(np.maximum(x, 1)) if isinstance(x, np.ndarray) else np.log(max(float(x), 1))

    def _latex(self, printer: Any, exp: str | None = None) -> str:
        power = f"^{{{exp}}}" if exp else ""
        return rf"\log_+{power}\left({printer._print(self.args[0])}\right)"


_SAME_NAME = "exp log sqrt sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh erf erfc Abs Min Max"

ELEMENTARY: Mapping[str, Any] = {name.lower(): getattr(sp, name) for name in _SAME_NAME.split()} | {
    "log_plus": log_plus,
    "ln": sp.log,
    "arcsin": sp.asin,
    "arccos": sp.acos,
    "arctan": sp.atan,
}
"""The functions that every expression may call."""

SPECIAL: Mapping[str, Any] = {
    name: getattr(sp, name)
    for name in ("factorial", "binomial", "gamma", "loggamma", "beta", "besseli", "zeta", "sech", "floor", "ceiling")
}
"""More functions, for a caller to allow with ``functions=SPECIAL``."""

CONSTANTS: Mapping[str, sp.Expr] = {"pi": sp.pi, "π": sp.pi, "e": sp.E}
INFINITIES: Mapping[str, sp.Expr] = {"oo": sp.oo, "inf": sp.oo, "infinity": sp.oo}
