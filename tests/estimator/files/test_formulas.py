import numpy as np
import pandas as pd
import pytest

from estimator.files import read_model_data
from rhotheory.errors import InputError

FRAME = pd.DataFrame(
    {
        "y": [1, 0, 2, 3, 5, 8],
        "x": [1.0, 2, 3, 4, 5, 7],
        "suppl.income": [2.0, 1, 2, 5, 3, 1],
        "class": list("abcabc"),
        "year": [5, 10, 5, 10, 60, 60],
    }
)
x, income = FRAME["x"], FRAME["suppl.income"]


@pytest.fixture
def read(tmp_path):
    def read(formula, frame=FRAME, **options):
        frame.to_csv(tmp_path / "data.csv", index=False)
        return read_model_data(tmp_path / "data.csv", formula, **options)

    return read


@pytest.mark.parametrize(
    ("terms", "columns"),
    [
        ("1", {}),
        ("x + suppl.income", {"x": x, "suppl.income": income}),
        ("log(1 + suppl.income)", {"log(1 + suppl.income)": np.log(1 + income)}),
        ("np.log (x)", {"np.log(x)": np.log(x)}),
        ("I((x+1)^2/2)", {"I((x+1)^2/2)": (x + 1) ** 2 / 2}),
        ("I(-x^2 + 1e-1)", {"I(-x^2 + 1e-1)": 0.1 - x**2}),
        ("scale(x)", {"scale(x)": (x - x.mean()) / x.std()}),
        ("x * suppl.income", {"x": x, "suppl.income": income, "x:suppl.income": x * income}),
        ("(x + suppl.income)^2 - x", {"suppl.income": income, "x:suppl.income": x * income}),
        ("I(x > 2 & class != 'a')", {"I(x > 2 & class != 'a')": [0, 0, 1, 0, 1, 1]}),
        ("class", {"class[T.b]": [0, 1, 0, 0, 1, 0], "class[T.c]": [0, 0, 1, 0, 0, 1]}),
        ("factor(year)", {"factor(year)[T.10]": [0, 1, 0, 1, 0, 0], "factor(year)[T.60]": [0, 0, 0, 0, 1, 1]}),
        (". - class - YEAR", {"x": x, "suppl.income": income}),
    ],
)
def test_columns(read, terms, columns):
    data = read(f"y ~ {terms}")
    assert data.has_intercept
    assert data.X.to_dict("list") == {name: pytest.approx(list(values)) for name, values in columns.items()}


def test_coding_agrees_with_patsy(read):
    import patsy

    expected = patsy.dmatrix("0 + g + g:x", FRAME.rename(columns={"class": "g"}))
    data = read("y ~ 0 + class + class:x")
    assert not data.has_intercept
    np.testing.assert_array_equal(data.X, expected)


def test_reference_levels(read):
    assert list(read("y ~ relevel(class, ref='c')").factors.values()) == [["c", "a", "b"]]
    assert list(read("y ~ relevel(as.factor(year), ref = 60)").factors.values()) == [["60", "5", "10"]]


@pytest.mark.parametrize("terms", ["x + offset(log(suppl.income))", "offset(log(suppl.income)) + x - 1"])
def test_offsets_add_up(read, terms):
    data = read(f"y ~ {terms}", offset="year / 5")
    assert data.X.columns.tolist() == ["x"]
    np.testing.assert_allclose(data.offset, np.log(income) + FRAME["year"] / 5)


def test_cbind_gives_the_trials(read):
    data = read("cbind(y, year - y) ~ .")
    assert (data.y.tolist(), data.trials.tolist()) == (FRAME["y"].tolist(), FRAME["year"].tolist())
    assert "year" not in data.X


def test_a_subset_comes_before_the_transformations(read):
    assert read("x ~ log(y)", subset="y > 0 & class != 'c'").X.index.tolist() == [2, 5, 6]


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("y", "one ~"),
        ("y ~ x ~ year", "one ~"),
        ("y ~ x +", "Cannot read the formula"),
        ("y ~ log(x", "Cannot read"),
        ("y ~ x + x^2", r"write I\(x\^2\)"),
        ("y ~ x + 2*year", r"inside I\(\)"),
        ("y ~ poly(x, 2)", "Write the powers out"),
        ("y ~ x + (1 | class)", "no random effects"),
        ("y ~ x:offset(year)", "a term of its own"),
        ("y ~ x - offset(year)", "a term of its own"),
        ("y ~ x + y", "on both sides"),
        ("y ~ . - yeer", "Did you mean `year`"),
        ("y ~ log(class)", "Line 2, column 'class': 'a' is not a number"),
        ("x ~ log(y)", r"Line 3: log\(y\) is not a finite number \(y is 0"),
        ("y ~ I(sqrt(x - 2) > 1)", "Line 2"),
        ("y ~ I(class == 'z')", "no level 'z'"),
        ("y ~ relevel(class, ref='z')", "reference level"),
        ("y ~ factor(x > 0)", "one level"),
        ("y ~ I(9^9^9^9)", "not a finite number"),
        ("y ~ " + "*".join(f"I(x+{k})" for k in range(40)), "the limit"),
        ("y ~ (x + year + class)^99", "the limit"),
        ("y ~ I(" + "-" * 500 + "x)", "nested at most"),
        ("y ~ " + "(" * 900 + "x" + ")" * 900, "at most 400 operators"),
        ("y ~ " + "x + " * 2000 + "x", "at most 4,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_refusals_give_the_fix(read, formula, message):
    with pytest.raises(InputError, match=message):
        read(formula)


@pytest.mark.parametrize(
    "code", ["open('{}', 'w')", "I(x.to_csv('{}'))", "{{np.save('{}', x)}}", "I((lambda: open('{}', 'w'))())"]
)
def test_nothing_is_run(read, tmp_path, code):
    code = code.format(tmp_path / "ran")
    for formula, options in [(f"y ~ {code}", {}), (f"{code} ~ x", {}), ("y ~ x", {"offset": code})]:
        with pytest.raises(InputError):
            read(formula, **options)
    assert read("y ~ .", FRAME[["y", "x"]].rename(columns={"x": code})).X.columns.tolist() == [code]
    assert [path.name for path in tmp_path.iterdir()] == ["data.csv"]


def test_identifiers_are_not_taken_for_a_factor(read):
    frame = pd.DataFrame({"y": 1, "id": [f"p{k}" for k in range(3000)]})
    with pytest.raises(InputError, match="3000 different words"):
        read("y ~ .", frame)
    with pytest.raises(InputError, match="3,000 levels"):
        read("y ~ factor(id)", frame)
