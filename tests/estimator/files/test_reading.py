"""Files as people save them give the clean result, or a message that names the cause."""

import unicodedata

import numpy as np
import pytest

from estimator.files import read_model_data, table
from rhotheory.errors import InputError

CLEAN = "y,x,g\n1,0.5,a\n0,-1.25,b\n4,2,a\n"


@pytest.fixture
def read(tmp_path):
    def read(content, formula="y ~ x + g", **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_model_data(path, formula, **options)

    return read


SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": 'y,x,g\n1,"0,5",a\n0,"-1,25",b\n4,2,a\n',
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", "  "),
    "padding": CLEAN.replace(",", " , ").replace("\n", " \n"),
    "mark": "\ufeff" + CLEAN,
    "mark and quotes": '\ufeff"y","x","g"' + CLEAN[5:],
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n  \n,,\n,,,,\n"),
    "title": 'Counts of y by x and g\nExported,"2024\n\n' + CLEAN,
    "excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "capitals": "Y,X,G" + CLEAN[5:],
    "empty last column": CLEAN.replace("\n", ",\n"),
    "empty last cells": "y,x,g\n" + CLEAN[6:].replace("\n", ",,\n"),
    "row names": '"","y","x","g"\n"1",1,5e-1,"a"\n"2",0.0,-1.25,"b"\n"3",4,+2,"a"\n',
    "wrapped name": 'y,x,"a long\nname",g\n1,0.5,,a\n0,-1.25,,b\n4,2,,a\n',
    "notes": 'y,x,g,note\n1,0.5,a,"two\nlines, one comma"\n0,-1.25,b,5" tall\n4,2,a,\n',
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_the_clean_result(read, content):
    data = read(content)
    assert data.y.tolist() == [1, 0, 4]
    assert data.X.to_dict("list") == {"x": [0.5, -1.25, 2], "g[T.b]": [0, 1, 0]}


def test_rows_are_named_by_their_lines(read):
    assert read('Title\n\ny,x,g,note\n1,0.5,a,"two\nlines"\n\n0,-1.25,b,\n4,2,a,\n').X.index.tolist() == [4, 7, 8]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_spaces_and_accents_in_names(read, form):
    content = unicodedata.normalize(form, "décès,âge moyen,dose (mg)\n1,2,3\n4,5,7\n")
    assert read(content, "décès ~ log(âge moyen) + `dose (mg)`").X.columns.tolist() == ["log(âge moyen)", "dose (mg)"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_other_encodings_are_named_and_then_read(read, encoding):
    content = CLEAN.replace("b", "é").encode(encoding)
    with pytest.raises(InputError, match="--encoding"):
        read(content)
    assert read(content, encoding=encoding).factors == {"g": ["a", "é"]}


@pytest.mark.parametrize(
    "cell", ["oops", "2 mg", "$2", "2%", "<2", "1 234", '"1,234.5"', "2..0", "2020-01-02", "1_0", "−2"]
)
def test_a_numeric_column_never_becomes_a_factor(read, cell):
    with pytest.raises(InputError, match=r"Line 4, column 'x'.*not a number.*factor\(x\)"):
        read(CLEAN.replace(",2,", f",{cell},"))


@pytest.mark.parametrize("cells", [("5 mg", "6 mg"), ("EUR 1.5", "EUR 2.5"), ("€5", "€6"), ("1.234,5", "2.234,5")])
def test_nor_when_every_cell_has_a_unit(read, cells):
    content = "y;x\n1;{}\n2;{}\n".format(*cells)
    with pytest.raises(InputError, match="Line 2, column 'x'"):
        read(content, "y ~ x")
    assert read(content, "y ~ factor(x)").factors == {"factor(x)": list(cells)}


@pytest.mark.parametrize("mark", ".,")
def test_a_mark_that_may_group_thousands_is_asked_about(read, mark):
    content = f"y;x\n1;1{mark}234\n2;12\n"
    with pytest.raises(InputError, match=r"Line 2, column 'x'.*--decimal"):
        read(content, "y ~ x")
    assert read(content, "y ~ x", decimal=mark).X["x"].tolist() == [1.234, 12]
    assert read(content.replace("2;", f"2{mark}5;"), "y ~ x").X["x"].tolist() == [1.234, 12]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("y,x,g\n", "no rows below its header"),
        ("1,0.5,a\n".replace("a", "k"), "None of the first 100 lines is a header"),
        (CLEAN.replace("0.5", "0,5"), "Line 2 has 4 cells, but the header on line 1 has 3"),
        (CLEAN.replace("0.5,", ""), "Line 2 has 2 cells"),
        (CLEAN.replace("0.5", "inf"), "Line 2: x is not a finite number"),
        (CLEAN.replace("0.5", "1e999"), "Line 2: x is not a finite number"),
        (CLEAN.replace(",b", ',"b'), "Line 3 cannot be read"),
        (CLEAN.replace(",b", ",A"), "Column 'g' has 'a' on line 2 and 'A' on line 3"),
        (CLEAN.replace(",b", ",a."), "Spell them alike"),
        (CLEAN.replace("y,x,g", "y,x,x"), "2 columns named 'x'"),
        (CLEAN.replace("y,x,g", "y,xs,g"), "no column 'x'.*Did you mean `xs`"),
        (CLEAN.replace("g\n", "g\ncount,mg,\n"), "Line 2, column 'g': the value is missing"),
        (CLEAN.replace("g\n", "g\ncount,mg,-\n"), "Line 2, column 'y': 'count' is not a number"),
        ("g,y,x\na,1,2\nb,2,3\nTotal,3,5\n", "Line 4 starts with 'Total'"),
        ("y;x;g\n1;0,5;a\n0;1.234;b\n", "Line 3, column 'x': '1.234' is not a number"),
        ('y,x,g\n1,0.5,a\n0,"1,234",b\n', "Line 3, column 'x': '1,234' is not a number"),
    ],
)
def test_refusals(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(("usual", "last"), [("0,5", "1.234"), ("0.5", "1,234"), ("2", "1.234"), ("2", "oops")])
def test_a_stray_cell_far_down_is_still_seen(read, usual, last):
    with pytest.raises(InputError, match="Line 1002, column 'x'"):
        read("y;x\n" + f"1;{usual}\n" * 1000 + f"1;{last}\n", "y ~ x")


@pytest.mark.parametrize("cell", ["", "NA", " n/a ", "NaN", "#DIV/0!", "."])
def test_missing_values_are_refused_or_dropped_from_everything(read, cell):
    content = f"y,x,t,g,unused\n1,1,1,a,\n2,2,{cell},c,\n3,4,3,b,\n"
    with pytest.raises(InputError, match=r"Line 3, column 't'.*--drop-missing"):
        read(content, offset="log(t)")
    data = read(content, offset="log(t)", drop_missing=True)
    assert (data.dropped_lines, data.y.tolist(), data.factors) == ([3], [1, 3], {"g": ["a", "b"]})
    assert data.offset.tolist() == [0, np.log(3)]


def test_numbers_are_read_to_the_last_bit(read):
    x = np.random.default_rng(0).normal(size=200).tolist()
    content = "y,x\n" + "".join(f"1,{value!r}\n" for value in x)
    assert read(content, "y ~ x").X["x"].tolist() == x
    assert read(content.replace(",", ";").replace(".", ","), "y ~ x").X["x"].tolist() == x


@pytest.mark.parametrize("limit", ["MOST_BYTES", "MOST_ROWS", "MOST_FIELDS"])
def test_limits(read, monkeypatch, limit):
    monkeypatch.setattr(table, limit, 2)
    with pytest.raises(InputError, match="the limit"):
        read(CLEAN + "1,2,a\n" * 200)
