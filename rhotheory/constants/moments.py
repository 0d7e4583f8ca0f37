"""The moment inequalities of ψ, reduced to pointwise ones.

Let s, u, v be the root densities of R, P, Q at a point, and t = ψ(v/u) = (v − u)/(v + u). Every term below is
homogeneous of degree 2 in (s, u, v), so that we may take u = 1 − t and v = 1 + t.
"""

import sympy

s, t = sympy.symbols("s t")
u, v = 1 - t, 1 + t
POINTS = {"s": "0..oo", "t": "-1..1"}


def mean_majorant(a0: sympy.Expr, a1: sympy.Expr) -> sympy.Expr:
    """A function whose integral is a0 h²(R, P) − a1 h²(R, Q). Its last term integrates to zero."""
    return a0 * (s - u) ** 2 / 2 - a1 * (s - v) ** 2 / 2 + (v**2 - u**2) / 4


def variance_majorant(a2_squared: sympy.Expr) -> sympy.Expr:
    """A function whose integral is a2² [h²(R, P) + h²(R, Q)]."""
    return a2_squared * ((s - u) ** 2 + (s - v) ** 2) / 2
