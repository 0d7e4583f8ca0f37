"""Each constant of Sections 1 to 5 and 7.2 to 7.6, moved just past its true value, is refuted."""

from dataclasses import replace
from functools import cache

import pytest
import sympy
from sympy import Rational

from paper_checks import section_7_3_proposition_1, section_7_6_proposition_4
from paper_checks.lower_bounds import terms_of
from rhotheory.bounds import holder
from rhotheory.claims import load_claims

CLAIMS = {claim.id: claim for claim in load_claims()}

# The claim, a piece of one of its formulas, and what replaces it.
MOVED = [
    ("example-2.gaussian", "(2*sigma^2)", "(2.000001*sigma^2)"),
    ("example-3.bernoulli", "log(1 + ", "log(1.000001 + "),
    ("example-4.poisson", "exp(theta) - 1", "exp(theta) - 0.999999"),
    ("example-5.exponential", "1/theta", "1.000001/theta"),
    ("psi.antisymmetry", "l/4", "l/4.000001"),
    ("net.square", "2*h^2", "1.999999*h^2"),
    ("contamination.pointwise", "<= alpha", "<= 0.999999*alpha"),
    ("hellinger.poisson", "^2/2", "^2/2.000001"),
    ("hellinger.gaussian", "8*sigma", "8.000001*sigma"),
    ("stabiliser.fisher", "== 8", "== 8.000001"),
    *(
        move
        for name in ("gaussian", "bernoulli", "poisson", "exponential")
        for move in [(f"stabiliser.{name}", "8*", "8.000001*"), (f"proposition-2.{name}", "<= d^2", "<= 0.9999*d^2")]
    ),
    ("proposition-2.gaussian", "0.6321", "0.632121"),
    ("proposition-2.poisson", "0.6321", "0.632121"),
    ("proposition-2.bernoulli", "0.844", "0.844057"),
    ("proposition-2.exponential", "0.5409", "0.540902"),
    ("median.exponential", "log(2)", "log(2.000001)"),
    ("risk.mle", "0.0015", "0.001499"),
    ("approximation.poisson-overlap", "<= 7", "<= 6.851"),
    ("approximation.poisson-overlap", "1e-50", "5.6e-55"),
    ("approximation.both", "0.0254", "0.02532"),
    ("approximation.both", "0.029", "0.02532"),
    ("proposition-7.one-cell", "alpha + 1", "alpha + 0.999999"),
    ("proposition-7.two-cells", "alpha + 1", "alpha + 0.999999"),
    ("tent.repaired", "<= 1/2", "<= 0.499999"),
    ("tent.repaired", "1/12", "1/12.000001"),
    ("lemma-3.nearest-vertex", "4*a^2", "3.999999*a^2"),
    ("lemma-3.first-term", ">= 1 - 2*a", ">= 1 - 1.999*a"),
    ("proposition-1.exponential", "(1 - 1/e)", "0.632121"),
    ("proposition-1.exponential", "<= x", "<= 0.999999*x"),
    ("proposition-1.roots", "4*hi", "3.99*hi"),
    ("proposition-1.roots", "4*lo", "4.01*lo"),
    ("proposition-1.L0", "2*b^2", "1.999999*b^2"),
    ("proposition-1.eta", "8*(1 + b)", "8.000001*(1 + b)"),
    ("proposition-1.a", "1/8", "0.124999"),
    ("proposition-1.assouad", "32*", "31.999999*"),
    ("proposition-1.assouad", ">= 1/2", ">= 0.500001"),
    ("proposition-1.N", "2^(2 + alpha)", "2^(1.999999 + alpha)"),
    ("proposition-1.L1", "2^(3 + alpha)", "2^(2.999999 + alpha)"),
    ("proposition-1.third-term", "2*L0", "2.000001*L0"),
    ("proposition-3.logarithm", "e*n", "2.718281*n"),
    # The paper's 3 has room: 2 would do.
    ("proposition-3.rounding", "2*x + 3", "2*x + 1.999"),
    ("proposition-3.rounding", "2*x + 3", "1.999*x + 3"),
    ("revision-proposition-5.bias", "abs(g - h)/2", "abs(g - h)/2.000001"),
    ("proposition-4.a", "1/8", "0.124999"),
    ("proposition-4.assouad", "g2/4", "g2/3.999999"),
    ("proposition-4.N", "8*kappa", "8.000001*kappa"),
    ("proposition-4.L1", "alpha + 6", "alpha + 5.999999"),
]


@cache
def formulas(id):
    return [finding.formula for evidence in CLAIMS[id].evidence for finding in evidence() if finding.formula]


def refuted(id, change):
    """Whether the change, made in the claim's relations and definitions, refutes one of them."""
    changed = (
        replace(formula, relation=change(formula.relation), let={k: change(v) for k, v in formula.let.items()})
        for formula in formulas(id)
    )
    return any(formula.decide(60).verdict == "refuted" for formula in changed if formula not in formulas(id))


@pytest.mark.parametrize(("id", "printed", "moved"), MOVED)
def test_a_moved_constant_is_refuted(id, printed, moved):
    assert refuted(id, lambda part: part.replace(printed, moved) if isinstance(part, str) else part)


@pytest.mark.parametrize("term", ["first", "second", "third"])
@pytest.mark.parametrize("module", [section_7_3_proposition_1, section_7_6_proposition_4])
def test_each_term_of_a_lower_bound_is_exact(module, term):
    (id,) = (claim.id for claim in module.claims if claim.id.endswith(".constants"))
    (value,) = (formula.let[term] for formula in formulas(id) if term in formula.let)
    assert refuted(id, lambda part: part * Rational("1.000001") if part is value else part)


@pytest.mark.parametrize(
    ("id", "formula"),
    [
        ("proposition-3.D", holder.HOLDER_UPPER),
        ("proposition-3.D", holder.HOLDER_CELLS),
        ("revision-proposition-5.D", holder.POISSON_UPPER),
        ("revision-proposition-5.D", holder.POISSON_CELLS),
    ],
)
def test_the_upper_bounds_that_are_checked_are_the_librarys(id, formula):
    assert refuted(id, lambda part: part * Rational("0.999999") if part is formula else part)


def test_a_term_added_to_a_lower_bound_is_noticed():
    with pytest.raises(ValueError, match="no claim covers"):
        terms_of(sympy.Min(holder.M, holder.alpha), first="M")
