"""Study files: as people save them, and with each kind of mistake."""

from pathlib import Path

import pytest

from estimator.studies import (
    Box,
    Formula,
    Interval,
    Linear,
    Normal,
    Outliers,
    Scenario,
    Study,
    Values,
    method,
    read_study,
)
from rhotheory.errors import InputError

EXAMPLE = (Path(__file__).parents[3] / "examples" / "study.toml").read_text(encoding="utf-8")


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "study.toml").write_bytes(text.encode(encoding))
        return read_study(tmp_path / "study.toml")

    return read


@pytest.mark.parametrize(
    "text",
    [
        EXAMPLE,
        "\ufeff" + EXAMPLE,
        EXAMPLE.replace("\n", "\r\n"),
        EXAMPLE.replace("\n", "\r"),
        EXAMPLE.replace("\n", "\n\n  "),
        EXAMPLE.replace("family", "Family").replace("[design]", "[DESIGN]").replace('"mle"', '" MLE"'),
        EXAMPLE.replace("1000,", "1e3,").replace("3000", "3_000"),
    ],
    ids=["clean", "byte-order mark", "crlf", "cr", "blank lines", "letter case", "numbers"],
)
def test_the_example_is_the_same_study_in_python(read, text):
    design, truth = Box(((0, 1), (-1, 1))), Linear((1, 0.5, -0.5))
    name, contamination = "Poisson counts, 2% of them spoilt", Values(0.02, (40, 50))
    scenario = Scenario(name, "poisson", design, truth, link="log", contamination=contamination)
    assert vars(read(text)) == vars(Study(scenario, ["rho-auto", "mle", "median"], [100, 300, 1000, 3000], 20))


def test_the_other_keys(read):
    (setting,) = read("""
        family = "gamma"
        shape = 2
        estimators = "rho-2.5"
        cells = "n^(1/3)"
        sizes = 1000
        seed = 7
        design.normal = 1
        truth.formula = "sin(w1)"
        contamination = {share = 0.1, uniform = [0, 5]}
        outliers = {count = 2, y = 99, w = 4, spread = 0.5}
    """).settings
    departures = {"contamination": Interval(0.1, 0, 5), "outliers": Outliers(2, 99, (4,), 0.5)}
    expected = Scenario("study", "gamma", Normal(1), Formula("sin(w1)"), shape=2, nodes=2**15, **departures)
    assert (setting.scenario, setting.method, setting.seed) == (expected, method("rho-2.5", "n^(1/3)"), 7)
    fit = setting.method.build(setting.scenario, 1000)
    assert (fit.cells, fit.slack, fit.shape) == (10, 2.5, 2)


def test_a_selector_chooses_its_own_cells(read):
    setting = read(EXAMPLE.replace('"median"]', '"rho-selector"]\ncells = 4')).settings[-1]
    assert "cells" not in setting.method.build(setting.scenario, 100).get_params()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("replications =", "replicatons =", "unknown key 'replicatons'. Did you mean 'replications'"),
        ("share =", "shares =", r"'shares' in \[contamination\]"),
        ("share =", "sigma = 1\nshare =", "belongs at the top"),
        ("[contamination]", "", r"'share' in \[truth\]. It belongs under \[contamination\]"),
        ("seed = 0", "seed = 0\nSeed = 1", "'seed' is given twice"),
        ('family = "poisson"', "", "'family' is missing"),
        ("format = 1", "format = 2", "format is 2"),
        ('"poisson"', "“poisson”", "line 4.*straight quotes"),
        ('"poisson"', '"poison"', "poison"),
        ('"mle"', '"lse"', "unknown estimator 'lse'"),
        ('"mle"', '"rho-auto"', "more than once"),
        ("0.02", "0,02", "line 19.*decimals take a point"),
        ("0.02", '"2%"', "share in .* must be a number"),
        ("share = ", "share =\xa0", r"share =\\xa0"),
        ("0.02", "2", "5% is 0.05"),
        ("0.02", "nan", "must be a number"),
        ("0.5, -0.5", "0,5, -0,5", "has 5 coefficients, and needs 3"),
        ("100, 300", "1,300", "at least 2, not 1"),
        ("100, 300", "2,500", "n = 2 is too small"),
        ("100, 300", "100.5", "each item a whole number"),
        ("100, 300", "1e9", "too large"),
        ("= 20 ", "= 1e9", "limit is 2,000,000"),
        ("= 20 ", "= true", "replications must be a whole number"),
        ("[-1, 1]", "[1, -1]", "lower < upper"),
        ("uniform = [[0, 1], [-1, 1]]", "normal = 1e6", "1 to 1000 covariates"),
        ("[design]", "[design]\nnormal = 2", "exactly one of 'uniform' and 'normal'"),
        ("coefficients = [1, 0.5, -0.5]", 'formula = "log(w2)"', "the truth is nan at w"),
        ("coefficients = [1, 0.5, -0.5]", 'formula = "x + 1"', "uses x, but its variables are w1, w2"),
        ("coefficients = [1, 0.5, -0.5]", "formula = \"__import__('os')\"", "not allowed"),
        ("coefficients = [1, 0.5, -0.5]", 'formula = "10^400*w1"', "the truth is inf"),
        ("[1, 0.5, -0.5]", "[100, 0, 0]", "scale of the log link"),
        ("values = [40, 50]", "values = [-3]", "y = -3, but a poisson response"),
        ("values = [40, 50]", "uniform = [40, 50]", "but a poisson response"),
        ("# [outliers]", "[outliers]\ncount = 100\ny = 3", "not 100 at n = 100"),
        ("# [outliers]", "[outliers]\ncount = 1\ny = 3\nw = [1]", "has 2 covariates"),
        ('# cells = "n^(1/3)"', "cells = 4", "median fits no step functions"),
        (', "median"]', ']\ncells = "2*n"', "from 1 to n"),
        ("seed = 0", "seed = " + "[" * 5000 + "]" * 5000, "too deeply|not valid TOML"),
        ("seed = 0", "#" * 10**6, "at most 1,000,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_is_named(read, old, new, message):
    with pytest.raises(InputError, match=message):
        read(EXAMPLE.replace(old, new, 1))


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named(read, encoding):
    with pytest.raises(InputError, match="not in UTF-8"):
        read(EXAMPLE.replace("spoilt", "gâté"), encoding)
