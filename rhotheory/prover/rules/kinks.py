"""What the form of a claim shows: its branches at abs, min and max, its continuity, and where it is defined."""

from collections.abc import Iterator

import sympy as sp

from rhotheory.prover.budget import Stuck
from rhotheory.prover.statement import Comparison

MAX_BRANCHES = 16
_EVERYWHERE_DEFINED = "Add Mul exp sin cos atan sinh cosh tanh sech asinh erf erfc Abs Max Min"


def branches(claim: Comparison) -> list[Comparison]:
    """Claims that together give this one: |u| ≤ v becomes u ≤ v and −u ≤ v, with no need to find the zeros of u."""
    if -1 in claim.signs or 1 not in claim.signs:
        return [claim]
    found = _branches(claim.difference, 1)
    return [Comparison(expr, sp.S.Zero, claim.signs) for expr in found] if len(found) > 1 else [claim]


def _branches(expr: sp.Expr, sign: int) -> list[sp.Expr]:
    """Expressions of which, at each point, one equals ``expr``: the least if ``sign`` is 1, the largest if −1."""
    if not expr.free_symbols:
        return [expr]
    if isinstance(expr, sp.Abs) and sign < 0:
        return [expr.args[0], sp.Mul(-1, expr.args[0], evaluate=False)]
    if isinstance(expr, sp.Min if sign > 0 else sp.Max):
        return [branch for argument in expr.args for branch in _branches(argument, sign)]
    if expr.is_Mul and len(expr.args) == 2 and (c := expr.args[0]).is_Rational:
        return [sp.Mul(c, branch, evaluate=False) for branch in _branches(expr.args[1], sign if c > 0 else -sign)]
    if not expr.is_Add or not expr.has(sp.Abs, sp.Max, sp.Min):
        return [expr]
    sums: list[list[sp.Expr]] = [[]]
    for summand in expr.args:
        options = _branches(summand, sign)
        sums = [[*s, x] for s in sums for x in (options if len(sums) * len(options) <= MAX_BRANCHES else [summand])]
    return [sp.Add(*summands, evaluate=False) for summands in sums]


def is_continuous(claim: Comparison) -> bool:
    """On the set where it is defined."""
    return not any(step.free_symbols for step in claim.difference.atoms(sp.floor, sp.ceiling))


def domain_conditions(expr: sp.Expr) -> Iterator[Comparison]:
    """Comparisons that together make the expression defined."""
    for part in sp.postorder_traversal(expr):
        name = type(part).__name__
        if not part.args or not part.free_symbols or name in _EVERYWHERE_DEFINED.split():
            continue
        if part.is_Pow and part.exp.is_Integer:
            signs = {-1, 1} if part.exp < 0 else None
        elif part.is_Pow or name in ("log", "log_plus"):
            signs = {0, 1} if name == "log_plus" or (part.is_Pow and part.exp.is_Rational and part.exp > 0) else {1}
        else:
            raise Stuck
        if signs:
            yield Comparison(part.args[0], sp.S.Zero, frozenset(signs))
