"""The time and memory of ``rho-estimator fit``, start-up included, for docs/fitting.md."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd


def measure(path: Path) -> str:
    command = [Path(sys.executable).with_name("rho-estimator"), "fit", path, "y ~ .", "--family", "poisson"]
    one_thread = {**os.environ, "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL, env=one_thread).pid, 0)
    return f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss / 1024:.0f} MB" if status == 0 else "failed"


if __name__ == "__main__":
    print("| Rows | Commas | Semicolons and decimal commas |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path, rng = Path(folder, "data.csv"), np.random.default_rng(0)
        for n in (500, 10**5, 10**6):
            X = rng.normal(size=(n, 10)).round(6)
            pd.DataFrame(X).add_prefix("x").assign(y=rng.poisson(np.exp(1 + 0.3 * X[:, 0]))).to_csv(path, index=False)
            commas = measure(path)
            path.write_bytes(path.read_bytes().translate(bytes.maketrans(b",.", b";,")))
            print(f"| {n:,} | {commas} | {measure(path)} |", flush=True)
