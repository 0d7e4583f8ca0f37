"""The built-in families. Each is given by its statistic and base measure only: the rest is derived."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import sympy

from rhotheory.errors import InputError
from rhotheory.families.family import Family
from rhotheory.families.reading import read_constant, read_formula, read_range
from rhotheory.families.variables import Range, y


@dataclass(frozen=True)
class _Definition:
    statistic: str
    base: str
    support: str
    theta: str
    discrete: bool = False
    constant: str = ""


# The first four are the paper's Examples 2 to 5, with its base measures.
_DEFINITIONS = {
    "gaussian": _Definition(
        "y/sigma^2", "exp(-y^2/(2*sigma^2))/(sigma*sqrt(2*pi))", "-oo..oo", "-oo..oo", constant="sigma"
    ),
    "bernoulli": _Definition("y", "1", "0..1", "-oo..oo", discrete=True),
    "poisson": _Definition("y", "exp(-1)/factorial(y)", "0..oo", "-oo..oo", discrete=True),
    "exponential": _Definition("-y", "1", "0..oo", "0..oo"),
    "binomial": _Definition("y", "binomial(trials, y)", "0..trials", "-oo..oo", discrete=True, constant="trials"),
    "gamma": _Definition("-y", "y^(shape - 1)/gamma(shape)", "0..oo", "0..oo", constant="shape"),
    "negative_binomial": _Definition("y", "binomial(y + size - 1, y)", "0..oo", "-oo..0", True, constant="size"),
}
NAMES = tuple(_DEFINITIONS)


def family(name: str, **constants: Any) -> Family:
    """A built-in family. Its known constant (sigma, trials, shape or size) is a number, 1 by default, or a name."""
    key = name.strip().lower().replace("-", "_").replace(" ", "_")
    if key not in _DEFINITIONS:
        raise InputError(f"there is no built-in family {name!r}: choose from {', '.join(NAMES)}")
    constant = _DEFINITIONS[key].constant
    if unknown := sorted(set(constants) - {constant}):
        has = f"its only constant is {constant}" if constant else "it has no constant"
        raise InputError(f"the {key} family takes no {unknown[0]}: {has}")
    whole = constant == "trials"
    value = read_constant(constant, constants.get(constant, 1), whole)
    if not value.is_positive or (whole and not value.is_integer):
        raise InputError(f"{constant} must be a positive {'whole ' if whole else ''}number, not {value}")
    return _build(key, value)


@lru_cache(maxsize=64)
def _build(name: str, value: sympy.Expr) -> Family:
    given = _DEFINITIONS[name]
    if given.constant and value.is_number:
        symbol = read_constant(given.constant, given.constant, whole=given.constant == "trials")
        general = _build(name, symbol)
        return replace(
            general,
            name=f"{name} ({symbol} = {value})",
            statistic=general.statistic.subs(symbol, value),
            support=Range(general.support.lower, general.support.upper.subs(symbol, value)),
            base=general.measure.base.subs(symbol, value),
            instance_of=(general, symbol, value),
        )
    known = {given.constant: value}
    return Family(
        f"{name} ({given.constant} = {value})" if given.constant else name,
        read_range("interval of θ", given.theta, known),
        read_formula("statistic", given.statistic, y, known),
        read_range("support", given.support, known),
        given.discrete,
        base=read_formula("base", given.base, y, known),
    )
