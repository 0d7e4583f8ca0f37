"""``rho-estimator fit``, run in this process to spare the imports."""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from estimator import RhoRegressor
from estimator.cli import main

VISITS = Path(__file__).parents[3] / "examples" / "visits.csv"
MODEL = [VISITS, "visits ~ age + log(dose) + clinic + offset(log(years))", "--family", "poisson"]


@pytest.fixture
def fit(monkeypatch, capsys, tmp_path):
    def run(*arguments):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "argv", ["rho-estimator", "fit", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_the_fit_is_the_mle_of_the_rows_without_gross_errors(fit, tmp_path):
    import statsmodels.formula.api as smf

    code, out, err = fit(*MODEL, "--json", "--certify", "--plot", "fit.png")
    clean = pd.read_csv(VISITS).drop([16, 57, 101, 163])
    expected = smf.poisson("visits ~ age + np.log(dose) + clinic", clean, exposure=clean["years"]).fit(disp=0).params
    result = json.loads(out)
    assert (code, err, result["n"]) == (0, "", 200)
    assert result["coefficients"] == pytest.approx(expected.rename({"np.log(dose)": "log(dose)"}).to_dict(), abs=1e-4)
    assert result["certificate"]["verdict"] == "proved"
    assert result["upsilon"] <= result["certificate"]["upper"] <= 22.8
    assert (tmp_path / "fit.png").read_bytes().startswith(b"\x89PNG")


def test_the_text_names_factors_and_lines(fit):
    _, out, _ = fit(*MODEL)
    assert "clinic (east, north, west)" in out
    assert all(str(line) in out for line in (18, 59, 103, 165))


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        (["--family", "poisson", "--link", "softplus", "--slack", "1"], {"link": "softplus", "slack": 1}),
        (["--family", "gaussian", "--sigma", "4", "--seed", "3"], {"sigma": 4, "random_state": 3}),
        (["--family", "negative_binomial", "--shape", "5"], {"shape": 5}),
    ],
)
def test_options_reach_the_regressor(fit, arguments, options):
    frame = pd.read_csv(VISITS)
    model = RhoRegressor(arguments[1], **options).fit(frame[["age"]], frame["visits"])
    result = json.loads(fit(VISITS, "visits ~ age", *arguments, "--json")[1])
    assert result["coefficients"] == pytest.approx(model.coefficients_)


def test_trials_labels_and_no_intercept(fit, tmp_path):
    (tmp_path / "d.csv").write_text("s,m,ok,g\n1,4,yes,a\n1,4,no,a\n3,4,No,b\n2,4,no,b\n1,4,yes,b\n,4,no,b\n")
    binomial = json.loads(
        fit("d.csv", "s ~ g - 1", "--family", "binomial", "--trials", "m", "--drop-missing", "--json")[1]
    )
    assert binomial["coefficients"] == pytest.approx({"g[a]": -np.log(3), "g[b]": 0}, abs=1e-5)
    assert (binomial["n"], binomial["dropped_lines"]) == (5, [7])
    labels = json.loads(fit("d.csv", "ok ~ 1", "--family", "bernoulli", "--json")[1])
    assert labels["coefficients"] == pytest.approx({"Intercept": -np.log(2)}, abs=1e-5)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["absent.csv", "y ~ x", "--family", "poisson"], "absent.csv"),
        ([VISITS, "dose ~ age", "--family", "poisson"], "line 2 has"),
        ([VISITS, "visits ~ age + I(2*age)", "--family", "poisson"], "collinear"),
        ([VISITS, "visits ~ age", "--family", "binomial"], "--trials"),
        ([VISITS, "years ~ age", "--family", "gamma"], "--shape 2"),
        ([VISITS, "years ~ age", "--family", "gamma", "--shape", "2", "--certify"], "no certificate for gamma"),
        ([VISITS, "clinic ~ age", "--family", "poisson"], "Line 2, column 'clinic'"),
        ([*MODEL, "--slack", "wide"], "slack"),
        ([*MODEL, "--plot", "data.csv"], ".pdf"),
        ([*MODEL, "--encoding", "klingon"], "no text encoding"),
    ],
)
def test_bad_input_exits_2_with_one_message(fit, arguments, message):
    code, out, err = fit(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err
