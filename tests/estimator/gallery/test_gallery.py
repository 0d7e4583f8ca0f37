"""The committed figures show what their captions say, and every figure can be made and redrawn."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

from estimator.gallery import style, user_study
from estimator.gallery.build import make_figures
from estimator.gallery.figures import NAMES, holder_rates
from estimator.studies import Takagi, holder_scenario, read_table, slope
from estimator.studies.summaries import logarithmic_slope
from rhotheory.constants import derive
from rhotheory.errors import InputError

FIGURES = Path(__file__).parents[3] / "figures"


def committed(name):
    return read_table(FIGURES / f"{name}.csv")


def test_the_committed_tables_alone_give_the_figures_and_their_captions(tmp_path):
    for name in NAMES:
        assert not committed(name).quick.any()
        assert not committed(name).get("failed", pd.Series()).any()
        shutil.copy(FIGURES / f"{name}.csv", tmp_path)
    (path,) = make_figures(tmp_path, ["risk_vs_n"], redraw=True)
    assert path.read_bytes().startswith(b"\x89PNG")
    assert b"/Subtype /Image" not in path.with_suffix(".pdf").read_bytes()
    assert (tmp_path / "README.md").read_bytes() == (FIGURES / "README.md").read_bytes()


def test_risks_are_near_d_over_8n_and_below_the_bounds():
    for name in ("risk-vs-n", "risk-vs-dimension"):
        table = committed(name).query("n >= 1000")
        assert np.all(np.abs(table.risk - table.asymptotic) < 4 * table.se + 0.1 * table.asymptotic)
        assert np.all(table.risk < table.direct)


@pytest.mark.parametrize(
    ("name", "truth", "rate"),
    [("holder-rates", "teeth", lambda a: 2 * a / (1 + 2 * a)), ("poisson-by-the-mean", "zero", lambda a: a / (1 + a))],
)
def test_worst_case_risks_have_their_rates_and_lie_between_the_bounds(name, truth, rate):
    table = committed(name)
    for (alpha, _), rows in table[table.truth == truth].groupby(["alpha", "family"]):
        assert np.all((rows.lower < rows.risk) & (rows.risk < rows.upper))
        fitted = slope(rows.n, rows.risk, rows.se).value
        assert fitted == pytest.approx(logarithmic_slope(rows.n, rate(alpha)), abs=0.05)


@pytest.mark.parametrize("family", ["bernoulli", "poisson", "exponential", "gaussian"])
def test_the_holder_scenarios_are_stabilised(family):
    scenario = holder_scenario(family, Takagi(1))  # γ = w + a constant, on [0, ½]
    w = np.linspace(0, 2 * holder_rates.L_BAR, 51)
    eta, gap = scenario.truth(w[:, None]), np.abs(w[:, None] - w)
    h = np.sqrt(scenario.model.hellinger(eta[:, None], eta))
    assert np.all((holder_rates.C_K * gap <= h) & (h <= gap + 1e-12))
    assert np.diag(h, 1) == pytest.approx(np.diag(gap, 1), rel=1e-3)


def test_the_curves_of_the_constants_pass_through_the_certified_values():
    for route, rows in committed("constants").query("parameter == 'q'").groupby("route"):
        assert rows.K1_default.iloc[0] == pytest.approx(float(derive(route)["K1"].upper), rel=1e-3)


def test_names_in_a_users_figure_stay_text(tmp_path):
    names = [r"$\nonsense$", "_hidden", r"cost \$5 or $6"]
    rows = [
        {"scenario": "$x^$", "method": name, "n": n, "risk": 1 / n, "se": 0.1 / n} for name in names for n in (9, 99)
    ]
    table = pd.DataFrame(rows).eval("clean_risk = risk")
    style.save(user_study.draw, table, tmp_path / "risks")
    literal = [text.get_text() for text in user_study.draw(table).findobj(Text) if not text.get_parse_math()]
    assert sorted(text.partition(", slope −1.000")[0] for text in literal) == sorted(["$x^$", *names])


def test_a_readme_of_the_users_is_not_replaced(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(InputError, match="did not write it"):
        list(make_figures(tmp_path, ["suprema"], quick=True))
    assert [path.name for path in tmp_path.iterdir()] == ["README.md"]
