"""``rhotheory family``, as a user runs it."""

import json

import pytest
import sympy


def test_json_for_a_measure_of_ones_own(command):
    measure = ["--statistic", "y", "--base", "1/factorial(y)", "--support", "0..oo", "--discrete", "--theta=-oo..oo"]
    found = json.loads(command("rhotheory", "family", *measure, "--on", "0..1", "--at", "0", "--json").stdout)
    assert (found["log_partition"], found["stabiliser"]) == ("exp(theta)", "sqrt(2)*exp(theta/2)/2")
    h2 = sympy.sympify(found["hellinger"]).subs({"theta": 0, "theta2": sympy.log(9)})
    assert sympy.simplify(h2 - 1 + sympy.exp(-2)) == 0
    assert found["c_K_certified"]
    assert found["values"][0]["variance"] == pytest.approx(1)


def test_latex_compiles_whatever_the_constant_is_called(command, pdflatex, tmp_path):
    done = command("rhotheory", "family", "negative_binomial", "--set", "size=é_x_y", "--latex", "family.tex")
    assert "8v′² = A″ exactly" in done.stdout
    assert r"\newcommand{\familyLogPartition}" in (tmp_path / "family.tex").read_text()
    pdflatex(tmp_path / "family.tex")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["poisson", "--base", "1"], "just one of"), (["--statistic", "y", "--support", "0..oo"], "diverges")],
)
def test_bad_input_exits_with_one_message(command, arguments, cause):
    done = command("rhotheory", "family", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
