"""The free parameters that give the best bound: sought in floats, then certified like any other inputs."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import product
from math import ceil, exp, floor, log

import numpy as np
import sympy
from scipy.optimize import minimize, minimize_scalar

from rhotheory.arguments import Number
from rhotheory.bounds.risk import deviation_bound, setting
from rhotheory.constants import direct
from rhotheory.constants.derivation import Derivation, derive, route_named, settings_for
from rhotheory.constants.moments import t
from rhotheory.errors import InputError
from rhotheory.expressions import round_down, round_up

_LARGEST_B, _LARGEST_K = 1000, 10**6


def optimise(
    route: str,
    n: Number,
    V: Number,
    bias: Number = 0,
    confidence: Number = 0.95,
    fixed: Mapping[str, Number] | None = None,
) -> Derivation:
    """Certified constants that make the deviation bound small at this n, V and bias (h²/n).

    The search moves q on the paper's route, and B, lam and k on the direct one; inputs in ``fixed`` stay. The
    constants are certified; that no better ones exist is not.
    """
    chosen, fixed = route_named(route), settings_for(route, fixed or {})
    values = {**chosen.published, **fixed, **setting(n, V, bias=bias, confidence=confidence)}
    candidates = (_best_q if route == "paper" else _best_direct)(chosen.unrounded(chosen.deviation), values, fixed)
    found = []
    try:
        for candidate in candidates:
            with suppress(InputError):  # The floats erred on the wrong side of a condition.
                found.append(derive(route, **{**candidate, **fixed}))
    except (ArithmeticError, ValueError, TypeError):  # The fixed inputs are absurd, and ``derive`` will say why.
        pass
    try:
        found.append(derive(route, **fixed))
    except InputError:
        if not found:
            raise
    return min(found, key=lambda one: deviation_bound(n, V, confidence, route=one, bias=bias).value)


def _in_floats(expression: sympy.Expr, arguments: str, values: dict[str, sympy.Expr]) -> Callable[..., float]:
    known = {sympy.Symbol(name): value for name, value in values.items() if name not in arguments.split()}
    return sympy.lambdify(sympy.symbols(arguments, seq=True), expression.xreplace(known), "math")


def _best_q(
    bound: sympy.Expr, values: dict[str, sympy.Expr], fixed: dict[str, sympy.Expr]
) -> Iterator[dict[str, Number]]:
    objective = _in_floats(bound, "q", values)
    yield {"q": f"{exp(minimize_scalar(lambda x: objective(exp(x)), bounds=(-12, -0.5)).x):.3g}"}


_G_RISING = sympy.lambdify((direct.B, direct.lam, direct.k, t), direct.G_RISING, "numpy")
_G_PLATEAU = sympy.lambdify((direct.B, direct.lam, direct.k, t), direct.G_PLATEAU, "numpy")


def largest_lam(B: float, k: float) -> float:
    """The largest λ for which (G) holds on a grid, in floats. It is a guess for ``derive`` to certify."""
    z = np.concatenate([np.linspace(-0.5, -0.002, 200), np.geomspace(0.002, B, 400)])  # z = t/(1 − t)
    low, high = 0.0, 2.0
    for _ in range(30):  # At each t the λ that satisfy (G) form an interval from 0, by convexity.
        lam = (low + high) / 2
        holds = _G_RISING(B, lam, k, z / (1 + z)).min() >= 0 and _G_PLATEAU(B, lam, k, 1.0) >= 0
        low, high = (lam, high) if holds else (low, lam)
    return low


def _best_direct(
    bound: sympy.Expr, values: dict[str, sympy.Expr], fixed: dict[str, sympy.Expr]
) -> Iterator[dict[str, Number]]:
    objective = _in_floats(bound, "B lam k", values)
    lipschitz = _in_floats(direct.LIPSCHITZ, "B", {})

    def parameters(point: np.ndarray) -> tuple[float, float]:
        B, k = (float(values[name]) if name in fixed else exp(x) for name, x in zip("Bk", point, strict=True))
        return B, k

    def cost(point: np.ndarray) -> float:
        B, k = parameters(point)
        most = largest_lam(B, k)
        lam = float(values["lam"]) if "lam" in fixed else most
        return objective(B, lam, k) if lipschitz(B) <= k and 1 / (k + 1) <= lam <= most else np.inf

    limits = [(0, log(_LARGEST_B)), (0, log(_LARGEST_K))]
    start = min(map(np.array, product(*(np.linspace(*ends, 8)[1:-1] for ends in limits))), key=cost)
    if cost(start) == np.inf:
        return
    B, k = parameters(minimize(cost, start, method="Nelder-Mead", bounds=limits, options={"xatol": 1e-3}).x)
    for whole in {floor(k), ceil(k)}:
        for rounded in round_down, round_up:
            short = rounded(Fraction(B), 3)
            yield {"B": short, "k": whole, "lam": round_down(Fraction(largest_lam(float(short), whole) - 1e-4), 4)}
