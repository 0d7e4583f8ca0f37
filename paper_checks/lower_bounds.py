"""What the proofs of the two minimax lower bounds share."""

from sympy import Expr, Min

_RANGES = {"alpha": "0..1", "b": "0..1", "N": "1..oo", "n": "1..oo"}


def ranges(names: str) -> dict[str, str]:
    """The whole range of each variable. Those not listed above are positive."""
    return {name: _RANGES.get(name, "0..oo") for name in names.split()}


def terms_of(bound: Expr, **variables: str) -> dict[str, Expr]:
    """Split c · min(a, b, …) into c·a, c·b, …. Each term is named by the variables of its a, such as "M n"."""
    (minimum,) = bound.atoms(Min)
    terms = {frozenset(map(str, term.free_symbols)): bound.xreplace({minimum: term}) for term in minimum.args}
    named = {name: terms.pop(frozenset(symbols.split())) for name, symbols in variables.items()}
    if terms:
        raise ValueError(f"no claim covers the terms {list(terms.values())}")
    return named
