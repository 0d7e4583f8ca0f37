"""Each constant of the two routes, moved just past its true value, breaks the derivation."""

from fractions import Fraction

import pytest
import sympy

from rhotheory import check, derive
from rhotheory.claims import Checker, load_claims
from rhotheory.constants import ROUTES

CLAIM_OF = {
    "paper": {
        "chaining": "theorem-2.chaining-factor",
        **dict.fromkeys(["entropy", "c0"], "theorem-2.offset"),
        **dict.fromkeys(["K1", "K2"], "theorem-2.constants"),
        **dict.fromkeys(["w1", "w2"], "proposition-6.w"),
        **dict.fromkeys(["b1", "b2", "dimension_factor"], "proposition-6.bracket"),
        **{name: f"theorem-1.{name}" for name in ("c1", "c2", "c3")},
    },
    "direct": {
        "c0": "theorem-a.offset",
        **dict.fromkeys(["c1", "c2", "c3", "slack"], "theorem-a.constants"),
        **dict.fromkeys(["K1", "K2"], "theorem-2-direct.constants"),
    },
}
CLAIMS = {claim.id: claim for claim in load_claims()}
PUBLISHED = [(name, c) for name, route in ROUTES.items() for c, link in route.links.items() if link.published]


def own_verdicts(id):
    return {finding.verdict for evidence in CLAIMS[id].evidence for finding in evidence()}


@pytest.mark.parametrize(("route", "name"), PUBLISHED)
def test_a_constant_just_past_its_value_is_refuted(route, name, monkeypatch):
    constant, nudge = derive(route)[name], Fraction(1, 10**12)
    wrong = constant.upper + nudge if constant.link.is_allowance else constant.lower - nudge
    monkeypatch.setitem(ROUTES[route].published, name, sympy.Rational(wrong))
    assert "refuted" in own_verdicts(CLAIM_OF[route][name])


@pytest.mark.parametrize(
    ("route", "name", "wrong", "id"),
    [
        ("paper", "a0", "2.374", "psi.mean"),
        ("paper", "a1", "0.501", "psi.mean"),
        ("paper", "a2_squared", "1.999", "psi.variance"),
        ("paper", "vc_factor", "9.3287", "proposition-5.sauer"),
        ("paper", "vc_factor", "9.4015", "proposition-5.factor"),
        ("direct", "lam", "1.35", "lemma-c.condition-g"),
        ("direct", "k", "6", "lemma-a.lipschitz"),
    ],
)
def test_an_input_just_past_its_limit_is_refuted(route, name, wrong, id, monkeypatch):
    monkeypatch.setitem(ROUTES[route].published, name, sympy.Rational(wrong))
    assert "refuted" in own_verdicts(id)


@pytest.mark.parametrize(("name", "wrong"), [("c1", "149"), ("c3", "5013"), ("chaining", "2.368")])
def test_a_wrong_constant_breaks_theorem_1(name, wrong, monkeypatch):
    monkeypatch.setitem(ROUTES["paper"].published, name, sympy.Rational(wrong))
    result = Checker(CLAIMS.values()).result(CLAIMS["theorem-1"])
    assert CLAIM_OF["paper"][name] in result.broken_by
    assert (result.verdict, result.passed) == ("argued", False)


def test_the_enumerations_catch_a_missing_majorant(monkeypatch):
    """With g(t) = t the variance is not absorbed, and step 2 of Lemma C must fail."""
    monkeypatch.setattr("paper_checks.sequel.lemma_c.g", lambda t: t)
    (result,) = check([CLAIMS["lemma-c.one-function"]])
    assert result.verdict == "refuted"
