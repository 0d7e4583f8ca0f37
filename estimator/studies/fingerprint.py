"""The key under which results are saved. It changes with anything that could change them."""

import dataclasses
import hashlib
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

import estimator
from estimator.studies.study import Row, Setting
from rhotheory import __version__


def fingerprint(setting: Setting, first: Row) -> str:
    """A digest of the setting, of the code in it, of this package's code, and of its first replication, just run.

    That replication stands for whatever cannot be inspected, such as a global variable or another library.
    """
    outcome = {name: f"{value:.8g}" for name, value in first.items() if isinstance(value, float) and name != "seconds"}
    return hashlib.sha256(repr((_package(), _contents(setting, ()), outcome)).encode()).hexdigest()


@cache
def _package() -> tuple[str, ...]:
    sources = sorted(Path(estimator.__file__).parent.rglob("*.py"))
    return __version__, np.__version__, hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()


def _contents(value: Any, within: tuple[int, ...]) -> Any:
    """Nested lists of text that are the same for equal values in any process. A function is its code and closure."""
    if id(value) in within:
        return "itself"
    parts: Any
    if isinstance(value, np.ndarray):
        return value.shape, hashlib.sha256(value.tobytes()).hexdigest()
    if isinstance(value, FunctionType):
        closure = [cell.cell_contents for cell in value.__closure__ or ()]
        parts = value.__code__, value.__defaults__, value.__kwdefaults__, closure
    elif isinstance(value, CodeType):
        parts = value.co_code, value.co_consts, value.co_names
    elif isinstance(value, MethodType):
        parts = value.__func__, value.__self__
    elif isinstance(value, partial):
        parts = value.func, value.args, value.keywords
    elif isinstance(value, type):
        parts = value.__qualname__, [each.__code__ for each in vars(value).values() if isinstance(each, FunctionType)]
    elif dataclasses.is_dataclass(value):
        parts = type(value), [getattr(value, field.name) for field in dataclasses.fields(value)]
    elif isinstance(value, Mapping):
        parts = value.items()
    elif isinstance(value, list | tuple):
        parts = value
    elif isinstance(value, set | frozenset):
        parts = sorted(value, key=repr)
    elif getattr(value, "__dict__", None) and not isinstance(value, ModuleType):
        parts = type(value), vars(value)
    else:
        return repr(value)
    return [_contents(part, (*within, id(value))) for part in parts]
