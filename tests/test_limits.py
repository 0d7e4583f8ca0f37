"""Input past a stated limit is refused with one message, under a cap on memory and on processor time."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

resource = pytest.importorskip("resource")

STUDY = 'family = "poisson"\nestimators = ["mle"]\ndesign.normal = 1\ntruth.coefficients = [1, 1]\n'
FILES = {
    "long.csv": lambda: "x,y\n" + "1,2\n" * 2_100_000,
    "wide.csv": lambda: (",".join(["y", *(f"x{j}" for j in range(6000))]) + "\n") + ("1," * 6000 + "1\n") * 3,
    "levels.csv": lambda: "x,y\n" + "".join(f"{j},1\n" for j in range(100_000)),
    "large.toml": lambda: f"{STUDY}sizes = [10_000_000_000]\n",
    "many.toml": lambda: f"{STUDY}sizes = [100]\nreplications = 1_000_000_000\n",
}
FIT = ["--family", "poisson"]


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (1500 * 2**20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (["rhotheory", "prove", "x+" * 6000 + "1 > 0"], "longer than"),
        (["rhotheory", "prove", "exp(" * 100 + "1" + ")" * 100 + " > 0"], "nested"),
        (["rhotheory", "prove", "9^9^9^9 > 0"], "too large"),
        (["rhotheory", "bound", "--n", "10^10^10", "--V", "7"], "too large"),
        (["rhotheory", "penalty", "--n", "100", "--variables", "1000000000"], "at most"),
        (["rho-estimator", "fit", "long.csv", "y ~ x", *FIT], "2,000,000"),
        (["rho-estimator", "fit", "wide.csv", "y ~ .", *FIT], "5,000"),
        (["rho-estimator", "fit", "levels.csv", "y ~ factor(x)", *FIT], "2,000"),
        (["rho-estimator", "study", "large.toml", "--out", "out"], "100,000,000"),
        (["rho-estimator", "study", "many.toml", "--out", "out"], "limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else value[1],
)
def test_input_past_a_limit_is_refused(line, cause, tmp_path):
    for name in FILES.keys() & set(line):
        (tmp_path / name).write_text(FILES[name]())
    done = subprocess.run(
        [Path(sys.executable).with_name(line[0]), *line[1:]],
        cwd=tmp_path,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
        preexec_fn=capped,
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr[-500:]
    assert cause in done.stderr
