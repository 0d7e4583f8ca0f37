"""Tables on disk. Each carries its format in a last column, and no spreadsheet runs its text as a formula."""

import re
from pathlib import Path
from typing import Any

import pandas as pd

from rhotheory.errors import InputError

FORMAT_COLUMN, FORMAT = "rhotheory_format", 1
_ACTIVE = r"\s*[-=+@]|[\t\r']"


def _quoted(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and re.match(_ACTIVE, value) else value


def _unquoted(value: Any) -> Any:
    return value.removeprefix("'") if isinstance(value, str) else value


def _map_text(table: pd.DataFrame, change: Any) -> pd.DataFrame:
    text = {name: table[name].map(change) for name in table.select_dtypes(exclude=["number", "bool"])}
    return table.assign(**text).rename(columns=change)


def refuse_foreign(path: Path) -> None:
    """A table is replaced only if we wrote it."""
    if path.exists():
        with path.open("rb") as file:
            if FORMAT_COLUMN.encode() not in file.readline():
                raise InputError(f"{path} exists and rhotheory did not write it: use another folder, or remove it")


def write_table(table: pd.DataFrame, path: Path) -> None:
    """Text that starts like a formula gets an apostrophe in front. The file appears whole or not at all."""
    refuse_foreign(path)
    partial = path.with_name(f".{path.name}.partial")
    stamped = _map_text(table, _quoted).assign(**{FORMAT_COLUMN: FORMAT})
    stamped.to_csv(partial, index=False, float_format="%.10g", lineterminator="\n")
    partial.replace(path)


def read_table(path: Path) -> pd.DataFrame:
    """What ``write_table`` wrote."""
    names = dict.fromkeys(("scenario", "method"), str)
    try:
        table = pd.read_csv(path, dtype=names, keep_default_na=False, na_values=[""])
    except ValueError as error:
        raise InputError(f"cannot read {path}: {error}") from None
    if FORMAT_COLUMN not in table or (table[FORMAT_COLUMN] != FORMAT).any():
        raise InputError(f"{path} is not a table of format {FORMAT} (its column {FORMAT_COLUMN} says which it is)")
    return _map_text(table.drop(columns=FORMAT_COLUMN), _unquoted)
