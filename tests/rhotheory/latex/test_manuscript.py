import json
import random

from rhotheory.latex import document, escape


def test_any_text_stays_text(tmp_path, pdflatex):
    rng = random.Random(0)
    noise = "".join(chr(rng.choice([rng.randrange(0x400), rng.randrange(0x1D00, 0x2300)])) for _ in range(4000))
    hostile = r"\errmessage{ran} ^^5cerrmessage{ran} $ & % # _ ~ } { θ̂ 2⁻¹¹ Birgé 雪"
    (tmp_path / "text.tex").write_text(document(hostile, f"{escape(hostile)}\n\n{escape(noise)}"), "ascii")
    assert "! ran" not in pdflatex(tmp_path / "text.tex")


def test_the_macros_compile_alone_and_in_a_manuscript(command, tmp_path, pdflatex):
    command("rhotheory", "constants", "--latex", "paper.tex")
    command("rhotheory", "constants", "--route", "direct", "--set", "lam=1.3", "--latex", "direct.tex")
    command("rhotheory", "penalty", "--n", 100, "--model", r"a_b\oops%=2,log(3)", "--latex", "models.tex")
    assert (
        r"\newcommand{\rhoDirectCTwo}{\ensuremath{3.077}}" in (tmp_path / "direct.tex").read_text()
    )  # 4/1.3 = 3.0769…
    (tmp_path / "note.tex").write_text(
        r"\documentclass{article}\input{paper}\input{direct}\begin{document}\input{models}"
        r"$\rhoPaperCTwo > \rhoDirectCTwo$\par\rhoPaperTable\par\rhoSelectionTable\typeout{to the end}\end{document}"
    )
    assert "to the end" in pdflatex(tmp_path / "note.tex")
    pdflatex(tmp_path / "direct.tex")


def test_the_check_mode_sees_a_stale_file(command, tmp_path):
    line = ["rhotheory", "constants", "--json", "--latex", "c.tex"]
    assert json.loads(command(*line).stdout)["c0"]["printed"] == "9.11"
    saved = (tmp_path / "c.tex").read_text()
    assert command(*line, "--check").returncode == 0
    assert command(*line, "--check", "--set", "q=0.02").returncode == 1
    assert (tmp_path / "c.tex").read_text() == saved


def test_a_manuscript_is_never_overwritten(command, tmp_path):
    (tmp_path / "paper.tex").write_text("A year's work.")
    done = command("rhotheory", "constants", "--latex", "paper.tex")
    assert done.returncode == 2
    assert "did not write it" in done.stderr
    assert (tmp_path / "paper.tex").read_text() == "A year's work."
