"""A study as a TOML file. docs/studies.md lists the keys."""

import difflib
import re
import tomllib
from pathlib import Path
from typing import Any

from estimator.studies.methods import cells_at, method
from estimator.studies.scenarios import (
    Box,
    Contamination,
    Formula,
    Interval,
    Linear,
    Normal,
    Outliers,
    Scenario,
    Values,
)
from estimator.studies.scenarios.holder import NODES
from estimator.studies.study import Study
from rhotheory.errors import InputError

FORMAT = 1
MAX_BYTES = 1_000_000

# Each key with the kinds of value that it takes. [kind] is a list of them.
_TABLES: dict[str, dict[str, tuple]] = {
    "design": {"uniform": ([[float]],), "normal": (int,)},
    "truth": {"coefficients": ([float],), "formula": (str,)},
    "contamination": {"share": (float,), "values": ([float],), "uniform": ([float],)},
    "outliers": {"count": (int,), "y": (float,), "w": ([float],), "spread": (float,)},
}
_TOP: dict[str, tuple] = {
    "format": (int,),
    "name": (str,),
    "family": (str,),
    "link": (str,),
    "sigma": (float,),
    "shape": (float,),
    "estimators": ([str],),
    "cells": (int, str),
    "sizes": ([int],),
    "replications": (int,),
    "seed": (int,),
    **dict.fromkeys(_TABLES, (dict,)),
}
_SYNTAX = 'Text goes in straight quotes ("mle"), decimals take a point (0.05), and a comment starts with #'
_WORDS = {int: "whole number", float: "number", str: "quoted text", dict: "[table]"}


def read_study(path: str | Path) -> Study:
    """The study in a file. Any fault in it is an `InputError` that names the key or the line."""
    path = Path(path)
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_BYTES + 1)
        if len(text) > MAX_BYTES:
            raise InputError(f"a study has at most {MAX_BYTES:,} characters")
        return _study(_Table(tomllib.loads(text), ""))
    except UnicodeDecodeError:
        raise InputError(f"{path} is not in UTF-8, which TOML requires: save it again with that encoding") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}{_line_at_fault(text, error)}. {_SYNTAX}") from None
    except RecursionError:
        raise InputError(f"{path} nests its lists too deeply") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _line_at_fault(text: str, error: Exception) -> str:
    """The line, quoted so that a no-break space or another invisible character shows."""
    lines, place = text.split("\n"), re.search(r"\(at line (\d+), column \d+\)$", str(error))
    return f" in {lines[int(place[1]) - 1]!r:.80}" if place else ""


class _Table(dict[str, Any]):
    """One table of the file, with its keys in lower case and its values of the right kinds."""

    def __init__(self, given: dict[str, Any], name: str) -> None:
        self.place = f" in [{name}]" if name else ""
        known = _TABLES.get(name, _TOP)
        for typed, value in given.items():
            key = typed.strip().lower()
            if key not in known:
                raise InputError(f"unknown key {typed!r}{self.place}. {_advice(key, known)}")
            if key in self:
                raise InputError(f"the key {key!r}{self.place} is given twice")
            read = next((read for kind in known[key] if (read := _as(kind, value)) is not None), None)
            if read is None:
                wanted = " or a ".join(map(_in_words, known[key]))
                raise InputError(f"{key}{self.place} must be a {wanted}, not {value!r:.80}")
            self[key] = _Table(read, key) if isinstance(read, dict) else read

    def __missing__(self, key: str) -> Any:
        raise InputError(f"the table [{key}] is missing" if key in _TABLES else f"{key!r}{self.place} is missing")

    def either(self, first: str, second: str) -> str:
        if (first in self) == (second in self):
            raise InputError(f"give exactly one of {first!r} and {second!r}{self.place}")
        return first if first in self else second

    def among(self, *keys: str) -> dict[str, Any]:
        return {key: self[key] for key in keys if key in self}


def _as(kind: Any, value: Any) -> Any:
    """The value as that kind, or None. 1e4 is a whole number, and a lone value is a list of one."""
    if isinstance(kind, list):
        items = tuple(_as(kind[0], item) for item in (value if isinstance(value, list) else [value]))
        return items if items and None not in items else None
    if kind in (int, float):
        is_number = type(value) in (int, float) and abs(value) < 1e300
        return kind(value) if is_number and (kind is float or value % 1 == 0) else None
    return value if isinstance(value, kind) else None


def _in_words(kind: Any) -> str:
    return f"list, each item a {_in_words(kind[0])}" if isinstance(kind, list) else _WORDS[kind]


def _advice(key: str, known: dict[str, tuple]) -> str:
    if key in _TOP:
        return "It belongs at the top of the file, above the first [table]"
    if homes := [f"[{name}]" for name, keys in _TABLES.items() if key in keys]:
        return f"It belongs under {' or '.join(homes)}"
    guess = "".join(f"Did you mean {close!r}? " for close in difflib.get_close_matches(key, known, 1))
    return f"{guess}The keys are {', '.join(known)}"


def _study(top: _Table) -> Study:
    if top.get("format", FORMAT) != FORMAT:
        raise InputError(f"its format is {top['format']}, and this version reads format {FORMAT}")
    design, truth, outliers = top["design"], top["truth"], top.get("outliers")
    methods = [method(name, top.get("cells")) for name in top["estimators"]]
    has_steps = "cells" in top or any("selector" in each.name for each in methods)
    scenario = Scenario(
        top.get("name") or "study",
        top["family"],
        Box(design["uniform"]) if design.either("uniform", "normal") == "uniform" else Normal(design["normal"]),
        Formula(truth["formula"])
        if truth.either("coefficients", "formula") == "formula"
        else Linear(truth["coefficients"]),
        contamination=_contamination(top["contamination"]) if "contamination" in top else None,
        outliers=None
        if outliers is None
        else Outliers(outliers["count"], outliers["y"], **outliers.among("w", "spread")),
        **top.among("link", "sigma", "shape"),
        nodes=NODES if has_steps else Scenario.nodes,
    )
    study = Study(scenario, methods, top["sizes"], **top.among("replications", "seed"))
    if "cells" in top:
        for n in top["sizes"]:
            cells_at(top["cells"], n)
    return study


def _contamination(table: _Table) -> Contamination:
    if table.either("values", "uniform") == "values":
        return Values(table["share"], table["values"])
    if len(table["uniform"]) != 2:
        raise InputError(f"uniform{table.place} is [lower, upper], not {list(table['uniform'])}")
    return Interval(table["share"], *table["uniform"])
