import json

import pytest


def test_bound_as_json(command):
    answer = json.loads(command("rhotheory", "bound", "--n", 500, "--V", 7, "--json").stdout)
    assert answer == pytest.approx({"paper": 206076.7, "direct": 0.58388}, rel=1e-4)
    least = json.loads(command("rhotheory", "bound", "--risk", 1, "--V", 7, "--slack", 2.25, "--json").stdout)
    assert least == {"paper": pytest.approx(2.02e8, rel=0.005), "direct": 283}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bound --V 7", "either --n or --risk"),
        ("constants --set q", "NAME=VALUE"),
        ("constants --route direct --set lam=1.35 --json", "t = "),
        ("constants --search", "go together"),
        ("penalty --n 9", "give one of"),
        ("check nothing.py", "no file nothing.py"),
        ("check --report out.pdf", "must end in .md or .tex"),
    ],
)
def test_bad_input_exits_with_2_and_one_line(command, line, cause):
    done = command("rhotheory", *line.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_output_does_not_depend_on_the_locale(command, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    assert "≤ 0.5839" in command("rhotheory", "bound", "--n", 500, "--V", 7).stdout
