"""What the cells of a column mean: numbers, with either decimal mark, or the levels of a factor."""

import re
import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from estimator.files.table import Table, tidy
from rhotheory.errors import InputError

MISSING = ["", ".", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "#N/A", "#DIV/0!", "#NAME?", "#NUM!", "#REF!", "#VALUE!"]

_NUMBER = r"[-+]?(?:(?:[0-9]+(?:{0}[0-9]*)?|{0}[0-9]+)(?:[eE][-+]?[0-9]+)?|[Ii]nf(?:inity)?)"
_GROUPED = r"[-+]?[1-9][0-9]{{0,2}}{0}[0-9]{{3}}"
"""1,234 and 1.234 may be above a thousand or below two."""
_LIKE_A_NUMBER = re.compile(r"\W*\d|.*\d[.,]\d")
_MOST_UNASKED_LEVELS = 20
_SAMPLE = 300


@dataclass(frozen=True)
class Column:
    """One column's values, indexed by line: floats if all its cells are numbers, and text otherwise."""

    name: str
    values: pd.Series
    decimal: str = "."

    @property
    def is_numeric(self) -> bool:
        return self.values.dtype.kind == "f"

    @property
    def looks_numeric(self) -> bool:
        """Whether any cell is a number, or nearly one: 5 mg, $5, 1 234, <0.1, a date."""
        return self.is_numeric or any(_LIKE_A_NUMBER.match(cell[:200]) for cell in self.values.unique())

    def numbers(self, advice: str = "") -> pd.Series:
        """The values as floats. Text is refused."""
        if self.is_numeric:
            return self.values
        wrong = self.values[~_are_numbers(self.values, self.decimal)]
        if len(wrong):
            raise InputError(
                f"Line {wrong.index[0]}, column {self.name!r}: {wrong.iloc[0][:80]!r} is not a number. Numbers here "
                f"look like -1234{self.decimal}5, with no unit or thousands separator.{advice}"
            )
        return _floats(self.values)

    def numbers_or_levels(self) -> pd.Series:
        """The values of a covariate that was not declared a factor. They stay text only if that is surely meant."""
        declare = f" If the column is a factor as it stands, write factor({self.name})."
        if self.looks_numeric:
            return self.numbers(declare)
        firsts = self.values.drop_duplicates()
        if len(firsts) > max(_MOST_UNASKED_LEVELS, len(self.values) / 4):
            raise InputError(
                f"Column {self.name!r} holds {len(firsts)} different words, such as {firsts.iloc[0]!r}.{declare}"
            )
        cores = firsts.str.normalize("NFKC").str.casefold().str.rstrip(".,;")
        for core in cores[cores.duplicated()]:
            one, other = (f"{word!r} on line {line}" for line, word in firsts[cores == core].iloc[:2].items())
            raise InputError(f"Column {self.name!r} has {one} and {other}. Spell them alike.{declare}")
        return self.values


def read_columns(table: Table, names: list[str], decimal: str | None = None) -> dict[str, Column]:
    """The named columns. Without ``decimal``, the mark is read from the cells, and refused where they leave it open."""
    if decimal not in (None, ".", ","):
        raise InputError(f"The decimal mark must be '.' or ',', not {decimal!r}.")
    positions = {name: table.position(name) for name in names}
    wanted = sorted(set(positions.values()))
    shared = (
        {decimal} if decimal else {mark for cells in _texts(table, wanted, _SAMPLE).values() for mark in _marks(cells)}
    )
    usual = min(shared) if len(shared) == 1 else "." if not shared and table.separator == "," else None

    # pandas converts the columns that plainly hold numbers. The others are looked at as text.
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        frame = table.read(wanted, na_values=MISSING, decimal=usual or ".")
    plain = {j: frame[j].astype(float) for j in wanted if frame[j].dtype.kind in ("fiu" if usual else "iu")}
    texts = _texts(table, [j for j in wanted if j not in plain])

    columns = {}
    for name, j in positions.items():
        if j in plain:
            columns[name] = Column(name, plain[j])
            continue
        mark = decimal or next(iter(_marks(texts[j])), None) or (usual if shared else None) or _no_mark(name, texts[j])
        columns[name] = Column(name, _floats(texts[j]) if _are_numbers(texts[j], mark).all() else texts[j], mark)
    return columns


def _texts(table: Table, positions: list[int], rows: int | None = None) -> dict[int, pd.Series]:
    """Columns as tidy text, missing where a cell stands for no value."""
    texts = {}
    for j, cells in table.read(positions, rows, dtype=object).items() if positions else ():
        codes, distinct = pd.factorize(cells.fillna(""))
        words = pd.Series([tidy(cell) for cell in distinct], dtype=object)
        texts[j] = words.mask(words.isin(MISSING)).iloc[codes].set_axis(cells.index)
    return texts


def _marks(cells: pd.Series) -> list[str]:
    """The marks that can only be decimal marks in some cell, the more frequent first."""
    sample, counts = cells.dropna().drop_duplicates().iloc[:_SAMPLE].tolist(), {}
    for mark in ".,":
        number, grouped = (re.compile(pattern.format(re.escape(mark))) for pattern in (_NUMBER, _GROUPED))
        counts[mark] = sum(
            1 for cell in sample if mark in cell and number.fullmatch(cell) and not grouped.fullmatch(cell)
        )
    return sorted(filter(counts.get, counts), key=lambda mark: -counts[mark])


def _no_mark(name: str, cells: pd.Series) -> str:
    """The mark of a column that shows none for sure. It must then make no difference."""
    doubtful = cells[cells.str.fullmatch(_GROUPED.format("[.,]"), na=False)]
    if len(doubtful):
        cell = doubtful.iloc[0]
        raise InputError(
            f"Line {doubtful.index[0]}, column {name!r}: in {cell!r}, the {cell[-4]!r} may be a decimal mark or a "
            f"thousands separator. Pass --decimal '{cell[-4]}' for the first, or save the file without the second."
        )
    return "."


def _floats(cells: pd.Series) -> pd.Series:
    return pd.Series(
        [float(cell.replace(",", ".")) if isinstance(cell, str) else np.nan for cell in cells], cells.index
    )


def _are_numbers(cells: pd.Series, decimal: str) -> pd.Series:
    return cells.str.fullmatch(_NUMBER.format(re.escape(decimal)), na=True)
