"""The parts of a family's definition, from text or from sympy."""

from collections.abc import Mapping
from typing import Any

import sympy

from rhotheory.errors import InputError
from rhotheory.expressions import SPECIAL, parse_expression, parse_range
from rhotheory.families.variables import Range, gamma, theta, theta2, y

Constants = Mapping[str, sympy.Expr]
_VARIABLES = {symbol.name: symbol for symbol in (y, theta, theta2, gamma)} | {"θ": theta}


def _read(value: Any, names: Constants) -> sympy.Expr:
    if isinstance(value, sympy.Expr):
        return value.xreplace({symbol: names.get(symbol.name, symbol) for symbol in value.free_symbols})
    return parse_expression(str(value), names, functions=SPECIAL)


def read_constant(name: str, value: Any, whole: bool = False) -> sympy.Expr:
    """A number, or a name, which stays a positive symbol."""
    constant = _read(value, {})
    if constant.is_Symbol and constant.name not in _VARIABLES:
        return constant if constant.is_positive else sympy.Symbol(constant.name, positive=True, integer=whole or None)
    if name in _VARIABLES:
        raise InputError(f"{name} is a variable of the family and cannot be given a value")
    if not constant.is_number or not constant.is_real:
        raise InputError(f"{name} must be a real number, or a name other than {', '.join(_VARIABLES)}, not {value}")
    return constant


def read_formula(what: str, value: Any, variable: sympy.Symbol, constants: Constants) -> sympy.Expr:
    formula = _read(value, {**constants, **_VARIABLES})
    known = {variable}.union(*(constant.free_symbols for constant in constants.values()))
    if unknown := sorted(map(str, formula.free_symbols - known)):
        hint = "" if unknown[0] in _VARIABLES else f": give its value, as in --set {unknown[0]}=2"
        raise InputError(f"the {what} must be a function of {variable} alone, but has {unknown[0]}{hint}")
    return formula


def read_range(what: str, value: str | tuple[Any, Any], constants: Constants, whole: bool = False) -> Range:
    """``"0..oo"`` or ``(0, oo)``."""
    text = value if isinstance(value, str) else "..".join(map(str, value))
    lower, upper = parse_range(text, constants)
    known = set().union(*(constant.free_symbols for constant in constants.values()))
    if unknown := sorted(map(str, (lower.free_symbols | upper.free_symbols) - known)):
        raise InputError(f"the {what} {text} has the unknown name {unknown[0]}")
    if not (upper - lower).is_extended_positive:
        raise InputError(f"the {what} {text} must have its lower end below its upper end")
    if whole and not all(end.is_integer or end.is_infinite for end in (lower, upper)):
        raise InputError(f"a discrete {what} has whole numbers as ends, unlike {text}")
    return Range(lower, upper)
