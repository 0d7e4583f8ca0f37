import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import sympy

from rhotheory import InputError
from rhotheory.claims import Claim, Erratum, argued, check, cited, enumerated, holds, holds_at, instances, simulated

EXAMPLE = Path(__file__).parents[3] / "examples" / "sequel_claims.py"
TRUE, FALSE = holds("1 < 2"), holds("x^2 <= x", over={"x": "0..2"})


def alone(*evidence, **options):
    (result,) = check([Claim("it", "A statement.", *evidence, **options)])
    return result


@pytest.mark.parametrize(
    ("evidence", "verdict", "passed"),
    [
        ([TRUE], "proved", True),
        ([FALSE], "refuted", False),
        ([holds("log(log(x)) <= 13", over={"x": "2..oo"})], "refuted", False),
        ([holds("x <= exp(1000)", over={"x": "0..oo"})], "refuted", False),
        ([TRUE, FALSE], "refuted", False),
        ([TRUE, cited("A book.")], "cited", True),
        ([argued("Clear."), instances("some", lambda: [1], lambda n: n > 0)], "argued", True),
        ([argued("Clear."), instances("some", lambda: [1, 0], lambda n: n > 0)], "refuted", False),
        ([enumerated("all", lambda: range(3), lambda n: f"exp({n}) >= 1")], "proved", True),
        ([enumerated("all", lambda: range(3), lambda n: f"exp({n}) <= 7")], "refuted", False),
        ([instances("some", lambda: range(3), lambda n: n < 3)], "observed", True),
        ([holds_at("x <= 1", at={"x": 0})], "observed", True),
        ([holds_at("x <= 1", at={"x": 2})], "refuted", False),
        ([simulated(lambda: (True, "0.1 ± 0.01"))], "observed", True),
        ([simulated(lambda: (False, "0.2 ± 0.01"))], "undecided", False),
    ],
)
def test_the_evidence_decides_the_verdict(evidence, verdict, passed):
    result = alone(*evidence)
    assert (result.verdict, result.passed) == (verdict, passed)
    assert bool(result.witness) == (verdict == "refuted")


def test_an_erratum_passes_only_when_refuted():
    erratum = Erratum("A slip.", "it", "None.")
    assert alone(FALSE, erratum=erratum).passed
    assert not alone(TRUE, erratum=erratum).passed


def test_a_failed_step_breaks_all_above_it_without_refuting_them():
    results = check(
        [
            Claim("top", "T.", argued("From the lemma."), depends_on=["lemma"]),
            Claim("lemma", "L.", TRUE, depends_on=["step"]),
            Claim("step", "S.", FALSE, expect="refuted"),
            Claim("apart", "A.", TRUE),
        ]
    )
    assert [(r.verdict, r.broken_by, r.passed) for r in results] == [
        ("argued", ["step"], False),
        ("proved", ["step"], False),
        ("refuted", [], True),
        ("proved", [], True),
    ]


def test_a_users_id_does_not_replace_the_papers():
    mine = Claim("lemma-2.derivative", "Mine.", FALSE, expect="refuted")
    _, result = check([mine, Claim("it", "S.", TRUE, depends_on=["lemma-2"])])
    assert result.passed


@pytest.mark.parametrize(
    ("claims", "cause"),
    [
        ([Claim("a", "S.", TRUE), Claim("a", "T.", TRUE)], "two claims have the id a"),
        ([Claim("a", "S.", TRUE, depends_on="b"), Claim("b", "T.", TRUE, depends_on="a")], "a → b → a"),
        ([Claim("a", "S.", TRUE, depends_on="nothing")], "refers to nothing"),
        ([Claim("a", "S.", holds(sympy.pi < 4))], "evaluated before"),
        ([Claim("a", "S.", holds("x < 1", let={"x": "y", "y": "x"}))], "in terms of itself"),
        ([Claim("a", "S.", enumerated("none", list, bool))], "no case"),
        ([Claim("a", "S.", enumerated("floats", lambda: np.ones(2), lambda x: x > 0))], "exact arithmetic"),
        ([Claim("a", "S.", simulated(lambda: 1 / 0))], "claim a cannot be checked: ZeroDivisionError"),
    ],
)
def test_bad_claims_are_refused(claims, cause):
    with pytest.raises(InputError, match=cause):
        check(claims)


def test_a_users_file_runs_under_both_commands_and_can_fail(command, tmp_path):
    file = Path(shutil.copy(EXAMPLE, tmp_path))
    verdicts = [claim["verdict"] for claim in json.loads(command("rhotheory", "check", file.name, "--json").stdout)]
    assert verdicts == ["proved", "argued", "proved", "refuted"]
    assert "4 passed" in command("pytest", file.name).stdout
    file.write_text(file.read_text("utf-8").replace("<= 9*log", "<= 8.9*log"), "utf-8")
    done = command("rhotheory", "check", file.name)
    assert done.returncode == 1
    assert "FAILED corollary-1: its derivation fails at corollary-1.one-logarithm" in done.stdout
    assert "2 failed, 2 passed" in command("pytest", file.name).stdout


@pytest.mark.parametrize(
    ("text", "cause"), [("x = 1\n", "has no claims"), ("\nx = y\n", "line 2: NameError"), ("def\n", "SyntaxError")]
)
def test_a_bad_file_is_named(tmp_path, text, cause):
    (tmp_path / "mine.py").write_text(text)
    with pytest.raises(InputError, match=cause):
        check(tmp_path / "mine.py")
