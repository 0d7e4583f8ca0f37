"""Claims for an imagined sequel, built on rhotheory's constants.

Run them with ``rhotheory check sequel_claims.py`` or ``pytest sequel_claims.py``.
"""

from rhotheory import Claim, argued, derive, holds

constants = derive("direct").printed  # c0, c1, c2, c3, K1, K2, as exact numbers

claims = [
    Claim(
        "corollary-1.one-logarithm",
        "From 100 observations a dimension on, the complexity term is at most 9 V log(n/V).",
        holds("c2*(c0 + log_plus(x)) <= 9*log(x)", over={"x": "100..oo"}, let=constants),
    ),
    Claim(
        "corollary-1",
        "For an exact model with n ≥ 100 V, E h² ≤ 9 V log(n/V) + 2δ.",
        argued("Put the bound on the complexity term into the risk bound of Theorem A."),
        depends_on=["corollary-1.one-logarithm", "theorem-a.risk"],
    ),
    Claim(
        "bennett-to-bernstein",
        "Bennett's exponent is at least Bernstein's.",
        holds("(1 + u)*log(1 + u) - u >= u^2/(2 + 2*u/3)", over={"u": "0..oo"}),
    ),
    Claim(
        "tempting-shortcut",
        "The factor 9 can be lowered to 8.",
        holds("c2*(c0 + log_plus(x)) <= 8*log(x)", over={"x": "100..oo"}, let=constants),
        expect="refuted",
    ),
]
