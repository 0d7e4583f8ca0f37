"""Slopes, excess risks and tables on disk."""

import csv

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from estimator.studies import read_table, slope, write_table
from estimator.studies.tables import excess
from rhotheory.errors import InputError

N = np.array([100, 300, 1000, 3000, 10_000])


def test_slope_without_monte_carlo_error_is_the_regression_line():
    risk = np.log(N) / N
    line, found = stats.linregress(np.log(N), np.log(risk)), slope(N, risk, 0 * risk)
    assert (found.value, found.margin) == pytest.approx((line.slope, stats.t.ppf(0.975, 3) * line.stderr))


@pytest.mark.parametrize("n", [N, N[:2]])
def test_the_interval_of_a_slope_covers(n):
    risks = np.random.default_rng(0).normal(1, 0.05, (1000, len(n))) / n
    found = [slope(n, risk, 0.05 / n) for risk in risks]
    assert 0.93 < np.mean([abs(each.value + 1) < each.margin for each in found]) < 0.998


def test_the_standard_error_of_an_excess_is_its_spread():
    rng = np.random.default_rng(0)
    references = rng.chisquare(6, (300, 200))
    values, errors = np.transpose([excess(pd.Series(r + rng.chisquare(3, 200)), pd.Series(r)) for r in references])
    assert values.mean() == pytest.approx(0.5, abs=0.01)
    assert values.std() == pytest.approx(errors.mean(), rel=0.12)


def test_text_stays_text(tmp_path):
    names = ["=1+1", "+1", "-1", "@A1", " =1", "'quoted", "NA", "007", 'a,"b"\nc', "é"]
    table = pd.DataFrame({"method": names, "=risk": -np.arange(1.0, 11) / 4})
    write_table(table, tmp_path / "t.csv")
    with (tmp_path / "t.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    assert not any(text.strip().startswith(tuple("=+-@")) for text in [*header, *(row[0] for row in rows)])
    pd.testing.assert_frame_equal(read_table(tmp_path / "t.csv"), table)


def test_other_tables_are_neither_read_nor_replaced(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("risk,rhotheory_format\n1,2\n")
    with pytest.raises(InputError, match="format 1"):
        read_table(path)
    path.write_text("my,data\n")
    with pytest.raises(InputError, match="did not write it"):
        write_table(pd.DataFrame({"risk": [1]}), path)
    assert path.read_text() == "my,data\n"
