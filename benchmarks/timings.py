"""The time of each command and public function, on a usual input and on ten times its size, for docs/timings.md."""

import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from peers import print_table
from threadpoolctl import threadpool_limits

import estimator
import rhotheory
from estimator.models import Array
from rhotheory import bounds, selection

Job = Callable[[], object]
Case = Callable[[int], Job]
"""From the scale, 1 or 10, to the job to time."""


def counts(n: int, d: int = 3) -> tuple[Array, Array]:
    """Poisson data in which one response in a hundred is gross."""
    rng = np.random.default_rng(n)
    X = rng.random((n, d))
    y = rng.poisson(np.exp(1 + X[:, 0])).astype(float)
    y[: n // 100] = 100
    return X, y


def command(*line: object) -> Job:
    program, *arguments = map(str, line)
    return lambda: subprocess.run(
        [Path(sys.executable).with_name(program), *arguments], check=True, capture_output=True
    )


def taylor(order: int) -> str:
    return "exp(x) >= " + " + ".join(f"x^{j}/factorial({j})" for j in range(order + 1))


def commands(folder: Path) -> dict[str, Case]:
    def check(scale: int) -> Job:
        claim = "Claim(f'c{j}', 'True.', holds(f'exp({j}*x) >= 1 + {j}*x', over={'x': '-oo..oo'}))"
        text = f"from rhotheory import Claim, holds\nclaims = [{claim} for j in range(1, {20 * scale + 1})]"
        (folder / "claims.py").write_text(text)
        return command("rhotheory", "check", folder / "claims.py")

    def fit(scale: int, *options: str) -> Job:
        X, y = counts(1000 * scale)
        pd.DataFrame(X).add_prefix("x").assign(y=y).to_csv(folder / "data.csv", index=False)
        return command("rho-estimator", "fit", folder / "data.csv", "y ~ .", "--family", "poisson", *options)

    def study(scale: int) -> Job:
        text = (
            f'family = "poisson"\nestimators = ["rho-auto", "mle"]\nsizes = [100, 1000]\nreplications = {100 * scale}\n'
        )
        (folder / "study.toml").write_text(f"{text}design.normal = 2\ntruth.coefficients = [1, 0.5, -0.5]\n")
        return command("rho-estimator", "study", folder / "study.toml", "--out", folder / f"study-{scale}")

    return {
        "`check`, 20 claims": check,
        "`prove`, exp above its Taylor polynomial of order 3": lambda s: command(
            "rhotheory", "prove", taylor(3 * s), "--over", "x=0..oo"
        ),
        "`constants --route direct`, k = 20": lambda s: command(
            "rhotheory", "constants", "--route", "direct", "--set", f"k={20 * s}"
        ),
        "`constants --route direct --search`, n = 500": lambda s: command(
            "rhotheory", "constants", "--route", "direct", "--search", "--n", 500 * s, "--V", 7
        ),
        "`bound --risk`, V = 7": lambda s: command("rhotheory", "bound", "--risk", 0.01, "--V", 7 * s),
        "`penalty`, 100 variables": lambda s: command("rhotheory", "penalty", "--n", 10**4, "--variables", 100 * s),
        "`family binomial`, 10 trials": lambda s: command(
            "rhotheory", "family", "binomial", "--set", f"trials={10 * s}"
        ),
        "`fit`, 1,000 rows": fit,
        "`fit --certify`, 1,000 rows": lambda s: fit(s, "--certify"),
        "`study`, 400 fits": study,
    }


def functions() -> dict[str, Case]:
    def on_data(call: Callable[[Array, Array], object], d: int = 3) -> Case:
        return lambda scale: (lambda X, y: lambda: call(X, y))(*counts(1000 * scale, d))

    def on_fit(call: Callable[[estimator.RhoRegressor, Array, Array], object]) -> Case:
        def case(scale: int) -> Job:
            X, y = counts(1000 * scale)
            fit = estimator.RhoRegressor("poisson").fit(X, y)
            return lambda: call(fit, X, y)

        return case

    return {
        "`prove`, as above": lambda s: lambda: rhotheory.prove(taylor(3 * s), over={"x": "0..oo"}),
        "`derive`, k = 21": lambda s: lambda: rhotheory.derive("direct", k=21 * s),
        "`family`, 10 trials": lambda s: lambda: rhotheory.family("binomial", trials=10 * s).stabiliser,
        "`compare`, θ in 1..10": lambda s: lambda: rhotheory.compare(rhotheory.family("exponential"), f"1..{10 * s}"),
        "`deviation_bound`, n = 500": lambda s: lambda: bounds.deviation_bound(500 * s, 7),
        "`holder_upper`, n = 500": lambda s: lambda: bounds.holder_upper(500 * s, 0.5),
        "`least_n`, V = 7": lambda s: lambda: bounds.least_n(0.01, 7 * s),
        "`change_points` with penalties, 20": lambda s: (
            lambda: selection.change_points(10**4 * s, 20 * s).penalties(10**4 * s)
        ),
        "`RhoRegressor.fit`": on_data(estimator.RhoRegressor("poisson").fit),
        "with `slack=1`": on_data(estimator.RhoRegressor("poisson", slack=1).fit),
        "with `cells=50`": on_data(estimator.RhoRegressor("poisson", cells=50).fit, d=1),
        "`predict`": on_fit(lambda fit, X, y: fit.predict(X)),
        "`summary`": on_fit(lambda fit, X, y: str(fit.summary())),
        "`plot`": on_fit(lambda fit, X, y: fit.plot().draw_without_rendering()),
        "`certify`, `certify_upsilon`": on_fit(lambda fit, X, y: fit.certify()),
        "`upsilon`": on_fit(lambda fit, X, y: estimator.upsilon(X, y, fit.intercept_, fit.coef_, "poisson")),
        "`MLERegressor.fit`": on_data(estimator.MLERegressor("poisson").fit),
        "`MedianRegressor.fit`": on_data(estimator.MedianRegressor("poisson").fit),
        "`RhoSelector.fit`": on_data(estimator.RhoSelector("poisson").fit, d=1),
    }


def seconds(job: Job) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        rows = ([name, *(f"{seconds(case(s)):.1f}" for s in (1, 10))] for name, case in commands(Path(folder)).items())
        print_table(["Command", "Usual, s", "Ten times, s"], rows)
    with threadpool_limits(1):
        # The run at scale 2 loads the code, and leaves nothing in a cache for the other two.
        timed = ((name, [1000 * seconds(case(s)) for s in (2, 1, 10)]) for name, case in functions().items())
        print_table(
            ["Function", "Usual, ms", "Ten times, ms"], ([name, *(f"{t:.1f}" for t in ms[1:])] for name, ms in timed)
        )
