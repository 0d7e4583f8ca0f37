"""tables, figures and study, as a user runs them."""

import pandas as pd
import pytest

STUDY = """
name = "=SUM(A1) costs $5 or $6"
family = "bernoulli"
estimators = ["rho-1", "median"]
sizes = [100, 400]
replications = 4
design.normal = 2
truth.coefficients = [0, 1, -1]
"""


def test_tables(command, tmp_path):
    done = command("rho-estimator", "tables", "--replications", 2, "--jobs", 1, "--out", "out")
    assert done.returncode == 0, done.stderr
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["tables.csv", "tables.md"]
    table = pd.read_csv(tmp_path / "out" / "tables.csv", index_col=["scenario", "family", "method"])
    assert len(table) == 9 * 4 + 3 * 2 + 3
    mle, rho = (table.loc["outlier", "bernoulli", method] for method in ("mle", "rho-auto"))
    assert mle.risk == pytest.approx(0.195, abs=0.005)
    assert (mle.risk_2020, mle.risk_revision) == pytest.approx((0.0014 * 151, 0.0015 * 131))
    assert mle["excess_over_rho-auto"] == pytest.approx(mle.risk / rho.risk - 1)
    assert "| outlier | bernoulli | mle | 15000% | 13000% |" in done.stdout


def test_figures(command, tmp_path):
    done = command("rho-estimator", "figures", "risk-vs-n", "--quick", "--jobs", 1, "--out", "out")
    assert done.returncode == 0, done.stderr
    names = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert names == ["README.md", "risk-vs-n.csv", "risk-vs-n.pdf", "risk-vs-n.png"]
    assert "A draft" in (tmp_path / "out" / "README.md").read_text(encoding="utf-8")
    done = command("rho-estimator", "figures", "nonsense", "--out", "out")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "risk-vs-n" in done.stderr


def test_a_study_in_which_one_estimator_fails(command, tmp_path):
    (tmp_path / "study.toml").write_text(STUDY)
    done = command("rho-estimator", "study", "study.toml", "--jobs", 1, "--out", "out")
    assert done.returncode == 1
    assert "8 fits of median failed" in done.stderr
    risks = pd.read_csv(tmp_path / "out" / "risks.csv")
    assert list(risks.failed) == [0, 4, 0, 4]
    assert list(risks.risk.notna()) == [True, False, True, False]
    assert set(risks.scenario) == {"'=SUM(A1) costs $5 or $6"}
    assert (tmp_path / "out" / "risks.pdf").stat().st_size > 0
