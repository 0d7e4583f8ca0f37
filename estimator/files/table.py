"""The layout of a CSV file: its separator, its header, and the line on which each row starts."""

import csv
import difflib
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from rhotheory.errors import InputError

MOST_BYTES = 500_000_000
MOST_ROWS = 2_000_000
MOST_FIELDS = 5_000
MOST_TITLE_LINES = 100

_SEPARATORS = ";,\t|"
"""A header of one column fits them all. The semicolon comes first, so that a comma below it is a decimal mark."""
_TOTALS = re.compile(r"(grand )?totals?:?|sum:?|mean:?|average:?", re.IGNORECASE)


def tidy(text: str) -> str:
    """Text with one spelling for each accent, and single spaces between its words only."""
    return " ".join(unicodedata.normalize("NFC", text).split())


class Table:
    """A file's rows, indexed by line number. Its header is the line that names most of the columns in ``formula``."""

    def __init__(self, path: str | Path, formula: str, encoding: str = "utf-8") -> None:
        self._content = _read(Path(path), encoding)
        self.separator, self._header_line, self.names = self._find_header(formula)
        self.names = _names(next(self._rows())[1])  # again, since a name may run over two lines
        self._records: list[int] = []
        self.lines = self._scan()

    def position(self, name: str) -> int:
        """The column with this name, or else with this name in another letter case."""
        found = [j for j, own in enumerate(self.names) if own == name]
        found = found or [j for j, own in enumerate(self.names) if own.casefold() == name.casefold()]
        if len(found) > 1:
            raise InputError(f"Line {self._header_line} has {len(found)} columns named {name!r}. Rename all but one.")
        if found:
            return found[0]
        named = [own for own in self.names if own]
        close = difflib.get_close_matches(name, named, 1) or [own for own in named if own.startswith(name)]
        hint = f" Did you mean `{close[0]}`? Backticks go around an unusual name." if close else ""
        listed = ", ".join(map(repr, named[:20])) + ", …" * (len(named) > 20)
        raise InputError(f"There is no column {name!r}. The header, on line {self._header_line}, has {listed}.{hint}")

    def read(self, positions: list[int], rows: int | None = None, **options: Any) -> pd.DataFrame:
        """These columns, or their first ``rows``, as `pandas.read_csv` gives them under these options."""
        text, records = self._text(), self._records[:rows]
        for _ in range(self._header_line - 1):
            text.readline()
        try:
            frame = pd.read_csv(
                text,
                sep=self.separator,
                usecols=positions,
                nrows=records[-1] + 1,
                index_col=False,
                skipinitialspace=True,
                skip_blank_lines=False,
                keep_default_na=False,
                **options,
            )
        except pd.errors.ParserError as error:
            raise InputError(f"The table cannot be read: {error}") from None
        return frame.iloc[records].set_axis(sorted(positions), axis=1).set_axis(self.lines[:rows])

    def _text(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self._content), "utf-8-sig")

    def _find_header(self, formula: str) -> tuple[str, int, list[str]]:
        lines, formula = [line[:1_000_000] for line in islice(self._text(), MOST_TITLE_LINES)], tidy(formula).casefold()
        if not any(map(tidy, lines)):
            raise InputError("The file is empty.")

        def is_named(cell: str) -> bool:
            name = cell.casefold()
            return (
                name in formula
                and (f"`{name}`" in formula or any(map(str.isalpha, name)))
                and re.search(rf"(?<![\w.]){re.escape(name)}(?![\w.(])", formula) is not None
            )

        for separators in (_SEPARATORS, " "):
            best, header = (0, 0), None
            for number, line in enumerate(lines, 1):
                for separator in separators:
                    cells = _names(_cells(line, separator))
                    if (score := (sum(map(is_named, set(cells))), len(cells))) > best and score[0]:
                        best, header = score, (separator, number, cells)
            if header and len(header[2]) > MOST_FIELDS:
                raise InputError(f"The file has more than {MOST_FIELDS:,} columns, which is the limit.")
            if header:
                return header
        first = next(filter(None, map(tidy, lines)))
        raise InputError(
            f"None of the first {MOST_TITLE_LINES} lines is a header with a column that the formula names. "
            f"The file starts with {first[:200]!r}."
        )

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        """Each record from the header on, with its first line."""
        text = islice(self._text(), self._header_line - 1, None)
        reader, line = csv.reader(text, delimiter=self.separator, skipinitialspace=True), self._header_line
        try:
            for cells in reader:
                last = self._header_line + reader.line_num - 1
                if last > line and any(
                    cell.count(self.separator) >= len(self.names) - 1 and "\n" in cell for cell in cells
                ):
                    raise csv.Error(f"a quotation mark opens a cell that takes in the rows down to line {last}")
                yield line, cells
                line = last + 1
        except csv.Error as error:
            raise InputError(f"Line {line} cannot be read: {error}. Is a quotation mark left open?") from None

    def _scan(self) -> pd.Index:
        """Check that every row fits the header, since pandas would pad or cut one that does not."""
        width, lines, last = len(self.names), [], [""]
        for record, (line, cells) in enumerate(islice(self._rows(), 1, None)):
            if not (cells and (cells[0].strip() or "".join(cells).strip())):
                continue
            if len(cells) != width and (len(cells) < width or "".join(cells[width:]).strip()):
                hint = " Put quotation marks around a cell that holds the separator." if len(cells) > width else ""
                raise InputError(
                    f"Line {line} has {len(cells)} cell{'s' * (len(cells) > 1)}, but the header on line "
                    f"{self._header_line} has {width}: {self.separator.join(cells)[:80]!r}.{hint}"
                )
            self._records.append(record)
            lines.append(line)
            last = cells
        if not lines:
            raise InputError(f"The file has no rows below its header, on line {self._header_line}.")
        if _TOTALS.fullmatch(label := tidy(last[0])) and sum(cells[:1] == last[:1] for _, cells in self._rows()) == 1:
            raise InputError(f"Line {lines[-1]} starts with {label!r}, so it seems to sum up the others. Remove it.")
        return pd.Index(lines, name="line")


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return []


def _names(cells: list[str]) -> list[str]:
    """A header's names, down to the last that is not empty."""
    names = [tidy(cell) for cell in cells[: MOST_FIELDS + 1]]
    while names and not names[-1]:
        names.pop()
    return names


def _read(path: Path, encoding: str) -> bytes:
    """The file's text in UTF-8, if it is within the limits."""
    with path.open("rb") as file:
        size = path.stat().st_size or MOST_BYTES  # a pipe shows no size
        if size > MOST_BYTES or len(content := file.read(size + 1)) > MOST_BYTES:
            raise InputError(f"The file is larger than {MOST_BYTES // 10**6} MB, which is the limit.")
    advice = (
        "Name its encoding: --encoding cp1252 for most Windows files, or --encoding utf-16 for 'Unicode text'. "
        "Save a workbook as CSV first."
    )
    try:
        text = content.decode(encoding)
    except LookupError:
        raise InputError(f"There is no text encoding called {encoding!r}.") from None
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"Line {line} of the file is not {encoding} text. {advice}") from None
    if "\0" in text:
        raise InputError(f"The file holds null characters, so it is not {encoding} text. {advice}")
    if max(text.count("\n"), text.count("\r")) > MOST_ROWS + MOST_TITLE_LINES:
        raise InputError(f"The file has more than {MOST_ROWS:,} rows, which is the limit.")
    return text.encode(errors="replace")
