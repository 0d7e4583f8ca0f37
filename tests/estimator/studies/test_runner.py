"""The same numbers however a study is run, and nothing lost, doubled or stale when it is run again."""

import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from estimator.studies import FailedFits, Linear, Runner, Study, paper_scenario, risks
from rhotheory.errors import InputError

CALLS = []
SHIFT = 0.0


def counted_mean(y):
    CALLS.append(1)
    return y.mean() + SHIFT


def assert_same(first, second):
    pd.testing.assert_frame_equal(first.drop(columns="seconds"), second.drop(columns="seconds"), check_exact=True)


def test_risk_of_the_sample_mean(flat, constant):
    table = risks(Runner()(Study(flat, constant(), sizes=[5, 50], replications=1500)))
    assert np.all(np.abs(table.risk - (1 - (1 + 1 / (4 * table.n)) ** -0.5)) < 3 * table.se)
    assert np.all(table.se < 0.05 * table.risk)


def test_samples_depend_on_names_alone(flat, constant):
    other = replace(flat, name="other")
    alone = Runner()(Study(flat, constant(name="b"), [30], replications=3))
    fits = Runner()(Study([other, flat], [constant(name="a"), constant(name="b")], [10, 30], replications=5))
    losses = fits[(fits.n == 30) & (fits.replication < 3)].groupby(["scenario", "method"]).loss.agg(list)
    assert losses["flat", "a"] == losses["flat", "b"] == list(alone.loss) != losses["other", "a"]
    assert list(Runner()(Study(flat, constant(), [30], replications=3, seed=1)).loss) != list(alone.loss)


def test_one_worker_two_workers_and_a_dask_cluster_agree():
    distributed = pytest.importorskip("distributed")
    study = Study(paper_scenario("contaminated", "poisson"), ["rho-1", "mle"], [100, 200], replications=6)
    state = np.random.get_state()[1].copy()
    alone = Runner()(study)
    assert np.array_equal(state, np.random.get_state()[1])
    assert alone.loss.notna().all()
    assert_same(alone, Runner(jobs=2)(study))
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        distributed.Client(cluster, set_as_default=False) as watcher,
    ):
        assert_same(alone, Runner(scheduler=cluster.scheduler_address)(study))
        assert all(watcher.run(lambda dask_worker: dask_worker.state.executed_count).values())


def test_a_scheduler_address_that_is_not_one(flat, constant):
    pytest.importorskip("distributed")
    with pytest.raises(InputError, match="nonsense://"):
        Runner(scheduler="nonsense://127.0.0.1")(Study(flat, constant(), replications=2))


KILLED = """
import os, signal, sys, time
import numpy as np
from estimator.studies import *

class Mean:
    def fit(self, X, y):
        global fits
        if (fits := fits + 1) == int(sys.argv[1]):
            os.kill(os.getpid(), signal.SIGKILL)
        time.sleep(0.1 * (int(sys.argv[1]) > 0))
        self.value = y.mean()

    def predict(self, X):
        return np.full(len(X), self.value)

fits = 0
study = Study(Scenario("flat", "gaussian", UNIT_INTERVAL, Linear((1, 0)), n=20, nodes=4),
              Method("mean", lambda scenario, n: Mean()), replications=20)
Runner("checkpoint")(study).to_pickle("fits.pickle")
print(fits)
"""


def test_a_killed_run_resumes(tmp_path, flat, constant):
    def run(killed_at):
        return subprocess.run([sys.executable, "-c", KILLED, killed_at], cwd=tmp_path, capture_output=True, text=True)

    assert run("12").returncode == -signal.SIGKILL
    assert 10 <= int(run("0").stdout) <= 15  # the 9 unfinished, the first again, and at most one batch of 5
    assert_same(pd.read_pickle(tmp_path / "fits.pickle"), Runner()(Study(flat, constant(), replications=20)))


def test_only_new_replications_are_run(tmp_path, flat, constant):
    run = Runner(tmp_path / "checkpoint")
    run(Study(flat, constant(counted_mean), replications=10))
    for replications, calls in [(15, 1 + 5), (4, 1)]:
        CALLS.clear()
        study = Study(flat, constant(counted_mean), replications=replications)
        fits = run(study)
        assert len(CALLS) == calls
        assert_same(fits, Runner()(study))


def test_a_changed_study_reuses_nothing(tmp_path, monkeypatch, flat, constant):
    def capped(limit):  # The cap acts on some samples, but not on the first.
        return constant(lambda y: min(y.mean(), limit))

    first = flat.sample(0)[1].mean()
    run = Runner(tmp_path / "checkpoint")
    studies = [
        Study(flat, capped(9.0), replications=40),
        Study(flat, capped(1.3), replications=40),
        Study(flat, constant(lambda y: min(y.mean(), 9.0)), replications=40),
        Study(flat, constant(lambda y: min(y.mean(), 1.3)), replications=40),
        Study(replace(flat, truth=Linear((first, 1))), capped(9.0), replications=40),
        Study(flat, capped(9.0), replications=40, seed=1),
        Study(flat, constant(counted_mean), replications=40),
    ]
    results = [run(study) for study in studies]
    assert results[0].loss[0] == results[1].loss[0]
    assert list(results[0].loss) != list(results[1].loss)
    for study, fits in zip(studies, results, strict=True):
        assert_same(fits, Runner()(study))
    monkeypatch.setitem(globals(), "SHIFT", 0.5)
    assert_same(run(studies[-1]), Runner()(studies[-1]))


def test_failed_fits_are_recorded_and_tried_again(tmp_path, flat, constant):
    broken = tmp_path / "broken"

    def fragile(y):
        if y.mean() > 1.3 and broken.exists():
            raise ArithmeticError("too high")
        return y.mean()

    study, run = Study(flat, constant(fragile), replications=40), Runner(tmp_path / "checkpoint")
    broken.touch()
    with pytest.warns(FailedFits, match="fits of mean failed.*too high"):
        fits = run(study)
    assert list(fits.loss.isna()) == list(fits.error == "ArithmeticError: too high")
    assert (risks(fits).replications[0], risks(fits).failed[0]) == (40, fits.loss.isna().sum())
    broken.unlink()
    assert run(study).loss.notna().all()


def test_labels_records_and_warnings_become_columns(flat, constant):
    method = constant(lambda y: min(y.mean(), np.float64(1) / 0), record={"value": lambda fit: fit.value})
    fits = Runner()(Study(replace(flat, labels={"alpha": 0.5}), method, replications=3))
    assert list(fits.alpha) == [0.5] * 3
    assert list(fits.loss) == pytest.approx(list(-np.expm1(-((fits.value - 1) ** 2) / 8)))
    assert fits.warning.str.contains("divide by zero").all()


def test_a_checkpoint_of_another_format_is_left_alone(tmp_path, flat, constant):
    study, path = Study(flat, constant(), replications=2), tmp_path / "checkpoint"
    Runner(path)(study)
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 2")
    for content in (path.read_bytes(), b"someone's notes, which are not a database"):
        path.write_bytes(content)
        with pytest.raises(InputError, match="checkpoint"):
            Runner(path)(study)
        assert path.read_bytes() == content


def test_names_must_tell_rows_apart(flat, constant):
    with pytest.raises(InputError, match="'flat' at n = 20 is in the study more than once"):
        Study([flat, flat], "mle")
    with pytest.raises(InputError, match="column 'loss'"):
        Study(flat, constant(record={"loss": len}))
