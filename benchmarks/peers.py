"""What the estimator's benchmarks share: R's glmrob on the same data, and Markdown tables."""

import os
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from estimator.models import Array, Likelihood


def glmrob(model: Likelihood, data_sets: Sequence[tuple[Array, Array]]) -> tuple[Array, Array]:
    """The CPU seconds and the coefficients, intercept first, of glmrob on each data set, with one thread."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data")
        with path.open("wb") as file:
            for X, y in data_sets:
                file.write(np.column_stack([X, y]).astype(float).tobytes(order="F"))
        script = Path(__file__).with_name("glmrob.R")
        command = ["Rscript", str(script), str(path), model.family, model.link, *map(str, X.shape)]
        environment = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout
    table = np.loadtxt(output.splitlines(), ndmin=2)
    return table[:, 0], table[:, 1:]


def print_table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("| " + " | ".join(heading) + " |\n" + "|---" * len(heading) + "|")
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
    print()
