"""Making the gallery: each figure's table is computed and saved, and the figure is drawn from the saved file."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import ModuleType

from estimator.gallery.figures import NAMES
from estimator.gallery.style import save
from estimator.studies.csv_files import read_table, refuse_foreign, write_table
from estimator.studies.runner import Runner
from rhotheory.errors import InputError
from rhotheory.output import write_generated

_INTRODUCTION = """\
# Figures

`rho-estimator figures --out DIR` makes these. Each is drawn from the CSV file of the same name, and from nothing else.
A risk is the mean of the squared Hellinger distance h² for one observation. Bands are pointwise 95% intervals.
A ρ fit has slack 1 unless it is labelled otherwise.
Bounds on the paper's route rest on its proofs and on the theorems that it cites.
Those on the direct route rest on a model-written proof that no person has refereed, and on Haussler's packing bound.
"""


def _module(name: str) -> ModuleType:
    return import_module(f"estimator.gallery.figures.{name.replace('-', '_')}")


def make_figures(
    out: str | Path, names: Sequence[str] = (), *, quick: bool = False, redraw: bool = False, run: Runner | None = None
) -> Iterator[Path]:
    """Write each figure as CSV, PDF and PNG, and their captions in README.md. Yields each PNG when it is done.

    ``quick`` uses fewer replications and smaller samples. ``redraw`` computes nothing, and draws the saved tables.
    """
    out, names = Path(out), [name.lower().replace("_", "-") for name in names] or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        raise InputError(f"there is no figure {unknown[0]!r}. The figures are {', '.join(NAMES)}")
    out.mkdir(parents=True, exist_ok=True)
    for name in names:
        refuse_foreign(out / f"{name}.csv")
    _write_captions(out, [name for name in NAMES if name not in names])
    checkpoint = out / "figures.sqlite"
    run = replace(run or Runner(), checkpoint=checkpoint)
    for name in names:
        module, path = _module(name), out / f"{name}.csv"
        if not redraw:
            write_table(module.compute(run, quick).assign(quick=quick), path)
        save(module.draw, read_table(path), path)
        yield path.with_suffix(".png")
    _write_captions(out, NAMES)
    if not redraw:
        checkpoint.unlink(missing_ok=True)


def _write_captions(out: Path, names: Sequence[str]) -> None:
    sections = [_INTRODUCTION]
    for name in names:
        if (path := out / f"{name}.csv").exists():
            module, table = _module(name), read_table(path)
            title = str(module.__doc__).splitlines()[0].rstrip(".")
            draft = " **A draft, made with `--quick`.**" if table.quick.any() else ""
            sections.append(
                f"## {title}\n\n![{title}]({name}.png)\n\n{module.caption(table).strip()}\n\n"
                f"[PDF]({name}.pdf), [CSV]({name}.csv).{draft}\n"
            )
    write_generated(out / "README.md", "\n".join(sections))
