from pathlib import Path

from rhotheory import check
from rhotheory.claims import load_claims
from rhotheory.claims.report import report
from rhotheory.output import is_current, write_generated

ERRATA = Path(__file__).parents[2] / "docs" / "errata.md"


def test_the_errata_page_is_current():
    claims = load_claims()
    wanted = {id for claim in claims if claim.erratum for id in (claim.id, claim.erratum.repair)}
    results = check([claim for claim in claims if claim.id in wanted])
    assert is_current(ERRATA, report(results, ERRATA, errata_only=True)), "run: rhotheory check --errata docs/errata.md"
    assert all(result.passed for result in results)


def test_the_full_report_compiles(tmp_path, pdflatex):
    path = tmp_path / "report.tex"
    write_generated(path, report(check(), path))
    assert "[U+" not in path.read_text()
    assert "Overfull" not in pdflatex(path)
