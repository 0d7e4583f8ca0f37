"""A relation with its domain: the one object that is given to the prover and shown in reports."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import sympy
from flint import arb, ctx

from rhotheory.arguments import as_typed
from rhotheory.claims.evidence import Finding
from rhotheory.errors import InputError
from rhotheory.expressions import SPECIAL, parse_chain, parse_expression, parse_range
from rhotheory.expressions.enclosure import value_at
from rhotheory.latex.formulas import typeset
from rhotheory.prover import prove
from rhotheory.verdict import Verdict

Relation: TypeAlias = str | sympy.Basic


@dataclass(frozen=True)
class Formula:
    """The arguments of one call of the prover."""

    relation: Relation
    over: Mapping[Any, Any]
    assume: Sequence[Relation]
    integer: Sequence[Any]
    let: Mapping[str, Any]

    @classmethod
    def read(
        cls,
        relation: Relation,
        over: Mapping[Any, Any],
        assume: Sequence[Relation],
        integer: Sequence[Any],
        let: Mapping[Any, Any],
    ) -> Self:
        """Keep only the definitions that are used, each after those that it uses."""
        if isinstance(relation, bool | sympy.logic.boolalg.BooleanAtom):
            raise InputError("a relation was evaluated before it could be proved: write it as text, in quotes")
        assume, integer = ([x] if isinstance(x, str) else x for x in (assume, integer))
        known = {str(name): value for name, value in let.items()}
        used: dict[str, Any] = {}

        def visit(thing: object, users: tuple[str, ...]) -> None:
            for name in _names(thing):
                if name in users:
                    raise InputError(f"{name} is defined in terms of itself")
                if name in known and name not in used:
                    visit(known[name], (*users, name))
                    used[name] = known[name]

        for thing in (relation, *assume, *over.values()):
            visit(thing, ())
        return cls(relation, over, assume, integer, used)

    def decide(self, timeout: float) -> Finding:
        proof = prove(
            self.relation, over=self.over, assume=self.assume, integer=self.integer, let=self.let, timeout=timeout
        )
        if proof.verdict is Verdict.REFUTED:
            return Finding(proof.verdict, proof.method, self, witness=self._witness(proof.witness or {}))
        return Finding(proof.verdict, proof.method if proof.verdict is Verdict.PROVED else str(proof), self)

    def _witness(self, point: Mapping[str, sympy.Expr]) -> str:
        """The point, and for the reader's eye the values of the sides there."""
        links = _links(self.relation)
        with ctx.workprec(2000):
            at = {name: value_at(value, {}) for name, value in point.items()}
            for name, definition in self.let.items():
                at[name] = value_at(_expression(definition), at)
            sides = [_about(value_at(side, at)) for side in (links[0].lhs, *(link.rhs for link in links))]
        place = "".join(f"at {name} = {as_typed(value)}, " for name, value in point.items()).replace(", at", ",")
        return f"{place}the sides are about {' and '.join(sides)}"

    def __str__(self) -> str:
        ranges = [
            f"{'integer ' if self._is_integer(name) else ''}{name} in {_range_text(ends)}"
            for name, ends in self.over.items()
        ]
        definitions = [f"{name} = {value}" for name, value in self.let.items()]
        clauses = {"for": [*ranges, *map(str, self.assume)], "where": definitions}
        return " ".join(
            [str(self.relation), *(f"{word} {', '.join(items)}" for word, items in clauses.items() if items)]
        )

    def typeset(self) -> tuple[str, list[str], list[str]]:
        """The relation, its domain and its definitions, as LaTeX for mathematical mode."""
        domain = []
        for name, ends in self.over.items():
            whole = r"\cap\mathbb{Z}" if self._is_integer(name) else ""
            domain.append(rf"{typeset(sympy.Symbol(str(name)))}\in{_range_tex(ends)}{whole}")
        definitions = [
            f"{typeset(sympy.Symbol(name))} = {typeset(_expression(value))}" for name, value in self.let.items()
        ]
        return _relation_tex(self.relation), [*domain, *map(_relation_tex, self.assume)], definitions

    def _is_integer(self, name: object) -> bool:
        return str(name) in map(str, self.integer)


def decide_case(outcome: object) -> Verdict:
    """The verdict on one case of an enumeration, from what its test returned."""
    if isinstance(outcome, bool | sympy.logic.boolalg.BooleanAtom):
        return Verdict.PROVED if outcome else Verdict.REFUTED
    if isinstance(outcome, str | sympy.Rel):
        return prove(outcome).verdict
    raise InputError(f"a test must return a Boolean or a relation, in exact arithmetic, not {outcome!r}")


def _about(value: Any) -> str:
    middle = arb(value).mid()
    return f"{float(middle):.10g}" if middle == 0 or 1e-300 < abs(middle) < 1e300 else middle.str(10, radius=False)


def _names(thing: object) -> list[str]:
    if isinstance(thing, sympy.Basic):
        return sorted(map(str, thing.free_symbols))
    return re.findall(r"\b[^\W\d]\w*", str(thing))


def _range_text(ends: Any) -> str:
    return "..".join(map(str, ends)) if isinstance(ends, tuple | list) else str(ends)


def _range_tex(ends: Any) -> str:
    if isinstance(ends, sympy.Interval):
        return typeset(ends)
    low, high = parse_range(_range_text(ends))
    left, right = "(" if low.is_infinite else "[", ")" if high.is_infinite else "]"
    return rf"\left{left}{typeset(low)}, {typeset(high)}\right{right}"


def _expression(value: object) -> sympy.Basic:
    return value if isinstance(value, sympy.Basic) else parse_expression(str(value), functions=SPECIAL, evaluate=False)


def _links(relation: Relation) -> list[sympy.Rel]:
    if isinstance(relation, str):
        return parse_chain(relation, functions=SPECIAL)
    return list(sympy.And.make_args(relation))


def _relation_tex(relation: Relation) -> str:
    return r",\quad ".join(map(typeset, _links(relation)))
