"""Running a study: in parallel, with a progress bar, and from where an earlier run stopped."""

import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
from joblib import Parallel, delayed, parallel_config
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from threadpoolctl import ThreadpoolController

from estimator.studies.checkpoint import Checkpoint
from estimator.studies.fingerprint import fingerprint
from estimator.studies.study import COLUMNS, NOTES, Row, Setting, Study
from rhotheory.errors import InputError

_BATCH_SECONDS = 0.5
"""The work in one task, which is the most that a worker has to repeat after a kill."""


class FailedFits(UserWarning):
    """Some fits raised an error. Their rows hold the error, and no loss."""


@dataclass(frozen=True)
class Runner:
    """``Runner()(study)`` gives one row for each fit. The numbers, but for ``seconds``, depend on the study alone."""

    checkpoint: Path | None = None
    """A file that keeps finished replications for later runs. Failed ones are tried again."""
    jobs: int = 1
    """The number of processes; −1 is one for each core."""
    scheduler: str | None = None
    """The address of a Dask scheduler, whose workers then do the work."""
    progress: bool = False

    def __call__(self, study: Study) -> pd.DataFrame:
        with ExitStack() as stack:
            saved = stack.enter_context(closing(Checkpoint(self.checkpoint)))
            parallel = self._parallel(stack)
            console = Console(stderr=True)
            shown = self.progress and console.is_terminal
            columns = *Progress.get_default_columns(), MofNCompleteColumn()
            bar = stack.enter_context(Progress(*columns, console=console, transient=True, disable=not shown))
            keys = _run(study, saved, parallel, bar)
            tables = [
                pd.DataFrame(saved.rows(key, study.replications)).assign(**setting.names)
                for setting, key in zip(study.settings, keys, strict=True)
            ]
        fits = pd.concat(tables, ignore_index=True)
        fits = fits.reindex(columns=[*COLUMNS, *fits.columns.drop([*COLUMNS, *NOTES], errors="ignore"), *NOTES])
        for name, errors in fits.dropna(subset="error").groupby("method", sort=False).error:
            message = f"{len(errors)} fits of {name} failed, and its risks leave them out. The first: {errors.iloc[0]}"
            warnings.warn(message, FailedFits, stacklevel=2)
        return fits

    def _parallel(self, stack: ExitStack) -> Parallel:
        if self.jobs == 0 or self.jobs < -1:
            raise InputError(f"jobs is a positive number of processes, or -1 for one a core, not {self.jobs}")
        if self.scheduler is not None:
            stack.enter_context(_dask_client(self.scheduler))
            stack.enter_context(parallel_config(backend="dask"))
        jobs = self.jobs if self.scheduler is None else -1
        return stack.enter_context(Parallel(jobs, return_as="generator_unordered", batch_size=1))


def _dask_client(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("a scheduler needs Dask: pip install 'dask[distributed]'") from None
    try:
        return Client(address, timeout=10)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None


def _run(study: Study, saved: Checkpoint, parallel: Parallel, bar: Progress) -> list[str]:
    """Bring the checkpoint up to date, and return each setting's key in it."""
    settings = study.settings
    fits = bar.add_task("Fitting", total=len(settings) * study.replications)
    keys, pace = [""] * len(settings), [0.0] * len(settings)

    # The first replication is part of the key, so it always runs.
    for i, rows, pace[i] in parallel(delayed(_batch)(i, setting, [0]) for i, setting in enumerate(settings)):
        keys[i] = fingerprint(settings[i], rows[0])
        saved.save(keys[i], rows)
        bar.advance(fits)

    done = [{row["replication"] for row in saved.rows(key, study.replications) if "error" not in row} for key in keys]
    missing = [[r for r in range(1, study.replications) if r not in finished] for finished in done]
    bar.update(fits, completed=len(settings) * study.replications - sum(map(len, missing)))

    def batches() -> Iterator[Any]:
        # joblib draws on this as workers fall idle, so each batch is sized by the latest pace.
        for i, left in enumerate(missing):
            while left:
                size = 1 + int(_BATCH_SECONDS / (pace[i] + 1e-4))
                yield delayed(_batch)(i, settings[i], left[:size])
                del left[:size]

    for i, rows, pace[i] in parallel(batches()):
        saved.save(keys[i], rows)
        bar.advance(fits, len(rows))
    return keys


_thread_pools = cache(ThreadpoolController)


def _batch(index: int, setting: Setting, replications: Sequence[int]) -> tuple[int, list[Row], float]:
    """Some replications, and the seconds that each took. With one BLAS thread, sums are the same on any worker."""
    start = time.perf_counter()
    with _thread_pools().limit(limits=1):
        rows = [setting.replicate(replication) for replication in replications]
    return index, rows, (time.perf_counter() - start) / len(rows)
