"""Running a route: prove what the inputs must satisfy, then enclose and round each constant in turn."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import sympy

from rhotheory.arguments import Number, as_typed, exact
from rhotheory.constants.direct import DIRECT
from rhotheory.constants.paper import PAPER
from rhotheory.constants.route import Condition, Link, Route
from rhotheory.errors import InputError
from rhotheory.expressions import enclose, round_down, round_up
from rhotheory.prover import prove
from rhotheory.verdict import Verdict

ROUTES = {route.name: route for route in (PAPER, DIRECT)}

_PRINTED_DIGITS = 4
_SHOWN_DIGITS = 12
_ALIASES = {"lambda": "lam"}


@dataclass(frozen=True)
class Constant:
    """A certified constant: ``lower ≤`` the value of its formula ``≤ upper``, and a number that is safe to print."""

    link: Link
    lower: Fraction
    upper: Fraction
    printed: str

    @property
    def margin(self) -> Fraction:
        """A lower bound on the room between the printed number and the true value."""
        printed = Fraction(self.printed)
        return self.lower - printed if self.link.is_allowance else printed - self.upper

    def as_dict(self) -> dict[str, str]:
        return {
            "lower": round_down(self.lower, _SHOWN_DIGITS),
            "upper": round_up(self.upper, _SHOWN_DIGITS),
            "printed": self.printed,
            "margin": round_down(self.margin, 3),
            "meaning": self.link.meaning,
        }


@dataclass(frozen=True, eq=False)
class Derivation:
    """The constants that a route gives for some inputs, whose conditions have been proved."""

    route: Route
    inputs: Mapping[str, sympy.Expr]
    constants: Mapping[str, Constant]

    def __getitem__(self, name: str) -> Constant:
        return self.constants[name]

    @property
    def printed(self) -> dict[str, sympy.Expr]:
        """The printed constants as exact numbers: what a claim that uses them takes as ``let``."""
        return {name: sympy.Rational(constant.printed) for name, constant in self.constants.items()}

    @property
    def shown_inputs(self) -> dict[str, str]:
        return {name: as_typed(value) for name, value in self.inputs.items()}

    def as_dict(self) -> dict[str, dict[str, str]]:
        return {name: constant.as_dict() for name, constant in self.constants.items()}


def derive(route: str = "paper", /, **settings: Number) -> Derivation:
    """The constants of the ``"paper"`` or ``"direct"`` route, with the inputs in ``settings`` changed.

    Inputs that fail a condition of the proof are refused, with the witness. A constant keeps its published value as
    long as nothing that it depends on changes, and is otherwise rounded to four digits on its safe side. Setting a
    constant, such as ``c1=200``, prints that number instead, provided that it is valid.
    """
    return _derive(route_named(route), frozenset(settings_for(route, settings).items()))


def settings_for(route: str, settings: Mapping[str, Number]) -> dict[str, sympy.Expr]:
    """The settings as exact numbers, once their names are known to the route."""
    chosen = route_named(route)
    settings = {_ALIASES.get(name, name): value for name, value in settings.items()}
    if unknown := settings.keys() - chosen.inputs.keys() - chosen.links.keys():
        raise InputError(f"the {route} route has no input {min(unknown)!r}; its inputs are {', '.join(chosen.inputs)}")
    return {name: exact(name, value, whole=name == "k") for name, value in settings.items()}


def route_named(name: str) -> Route:
    if name not in ROUTES:
        raise InputError(f"the route is {' or '.join(ROUTES)}, not {name!r}")
    return ROUTES[name]


@lru_cache(maxsize=256)
def _derive(route: Route, settings: frozenset[tuple[str, sympy.Expr]]) -> Derivation:
    chosen = dict(settings)
    inputs = {name: chosen.get(name, route.published[name]) for name in route.inputs}
    for condition in route.conditions.values():
        _require(condition, inputs)
    values, constants = dict(inputs), {}
    for name, link in route.links.items():
        bounds = enclose(link.formula, values)
        safe, rounded = (bounds.lower, round_down) if link.is_allowance else (bounds.upper, round_up)
        if name in chosen:
            printed = rounded(enclose(chosen[name]).upper, _SHOWN_DIGITS)
        elif link.published and all(values[s.name] == route.published[s.name] for s in link.formula.free_symbols):
            printed = link.published
        else:
            printed = rounded(safe, _PRINTED_DIGITS)
        constants[name] = Constant(link, bounds.lower, bounds.upper, printed)
        if constants[name].margin < 0:
            side = "at most" if link.is_allowance else "at least"
            raise InputError(f"{name} = {printed} is refused: the proof needs {side} {rounded(safe, _SHOWN_DIGITS)}")
        values[name] = sympy.Rational(printed)
    return Derivation(route, inputs, constants)


def _require(condition: Condition, inputs: Mapping[str, sympy.Expr]) -> None:
    proof = prove(condition.relation, over=condition.over, let=inputs)
    if proof.verdict is not Verdict.PROVED:
        given = ", ".join(f"{name} = {as_typed(value)}" for name, value in inputs.items())
        raise InputError(f"the inputs {given} are refused: {condition.reason}. That is {proof}")
