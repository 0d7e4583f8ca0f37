"""``rhotheory check``."""

import sys
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from rhotheory import claims
from rhotheory.claims import report as reports
from rhotheory.cli.display import Stale, print_table, require_file, save
from rhotheory.cli.shell import AsJson, print_json
from rhotheory.output import require_writable
from rhotheory.verdict import Verdict


def check(
    source: Annotated[str, typer.Argument(help="A Python file or module of claims, which is run.")] = "paper_checks",
    as_json: AsJson = False,
    report: Annotated[Path | None, typer.Option(metavar="OUT.md|OUT.tex", help="Write a full report.")] = None,
    errata: Annotated[Path | None, typer.Option(metavar="OUT.md|OUT.tex", help="Write the errata alone.")] = None,
    only_check: Stale = False,
) -> None:
    """Give each claim its verdict. Exit with 1 if one misses its expected verdict."""
    require_file(only_check, report or errata, "--report or --errata")
    files = [(path, path is errata) for path in (report, errata) if path]
    for path, _ in [] if only_check else files:
        require_writable(path)
    with redirect_stdout(sys.stderr):  # What a file of claims prints must not mix with the results.
        results = claims.check(source)
    if as_json:
        print_json([result.as_dict() for result in results])
    else:
        _print_results(results)
    for path, errata_only in files:
        save(path, reports.report(results, path, errata_only=errata_only), only_check)
    if not all(result.passed for result in results):
        raise typer.Exit(1)


def _print_results(results: list[claims.Result]) -> None:
    print_table(
        ["claim", "verdict", ""],
        ([r.claim.id, r.verdict, "erratum" * bool(r.claim.erratum) if r.passed else "FAILED"] for r in results),
    )
    if theorems := reports.main_results(results):
        print()
        counted = (Verdict.PROVED, Verdict.ARGUED, Verdict.OBSERVED)
        print_table(
            ["steps beneath", *counted, "cited"],
            (
                [r.claim.id, *(len(r.beneath(v)) for v in counted), ", ".join(r.beneath(Verdict.CITED))]
                for r in theorems
            ),
        )
    for result in results:
        if not result.passed:
            print(f"\nFAILED {result.claim.id}: {result.failure}")
    counts = Counter(result.verdict for result in results)
    print("\n" + ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict))
