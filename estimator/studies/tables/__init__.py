"""The tables of the paper's Section 5, recomputed."""

from dataclasses import replace
from pathlib import Path

from estimator.studies.csv_files import refuse_foreign, write_table
from estimator.studies.runner import Runner
from estimator.studies.tables.markdown import as_markdown
from estimator.studies.tables.measure import beside_published, excess, paper_tables
from estimator.studies.tables.published import published
from rhotheory.output import write_generated

__all__ = ["as_markdown", "beside_published", "excess", "paper_tables", "published", "write_tables"]


def write_tables(out: Path, replications: int, seed: int, cma: int, run: Runner) -> str:
    """Write tables.csv and tables.md, and return the text of the second. A run that was cut short resumes."""
    out.mkdir(parents=True, exist_ok=True)
    refuse_foreign(out / "tables.csv")
    checkpoint = out / "tables.sqlite"
    table = paper_tables(replications, seed, cma, replace(run, checkpoint=checkpoint))
    write_table(table, out / "tables.csv")
    write_generated(out / "tables.md", text := as_markdown(table))
    checkpoint.unlink()
    return text
