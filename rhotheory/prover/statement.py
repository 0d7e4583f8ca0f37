"""What is to be proved: a statement, the ranges of its variables and its side conditions, read and checked."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import sympy as sp

from rhotheory.errors import InputError
from rhotheory.expressions import SPECIAL, enclose, parse_chain, parse_expression, parse_range
from rhotheory.expressions.enclosure import exact
from rhotheory.expressions.functions import INFINITIES

MAX_VARIABLES = 12
MAX_NODES = 20_000

SIGNS = {">": {1}, ">=": {0, 1}, "==": {0}, "!=": {-1, 1}}


@dataclass(frozen=True)
class Comparison:
    """``left`` − ``right`` has one of the ``signs``. Neither side has been simplified."""

    left: sp.Expr
    right: sp.Expr
    signs: frozenset[int]

    @cached_property
    def size(self) -> int:
        return sum(1 for _ in sp.preorder_traversal(self.difference))

    @cached_property
    def difference(self) -> sp.Expr:
        return sp.Add(self.left, sp.Mul(-1, self.right, evaluate=False), evaluate=False)


class Range(NamedTuple):
    """The ends are constants or infinite."""

    low: sp.Expr
    high: sp.Expr
    integer: bool = False


@dataclass(frozen=True)
class Statement:
    claims: tuple[Comparison, ...]
    ranges: dict[str, Range]
    conditions: tuple[Comparison, ...]


def read_statement(
    statement: Any, over: Mapping[Any, Any], assume: Any, integer: Any, let: Mapping[Any, Any]
) -> Statement:
    if not isinstance(over, Mapping) or not isinstance(let, Mapping):
        raise InputError("over and let must be dictionaries, such as {'x': '0..1'}")
    spans = {str(name): span for name, span in over.items()}
    symbols = {name: sp.Symbol(name) for name in spans}
    for name, value in let.items():
        if str(name) in spans:
            raise InputError(f"{name} has both a range and a definition")
        symbols[str(name)] = _expression(value, symbols)
    claims = _comparisons(statement, symbols)
    conditions = [c for condition in _several(assume) for c in _comparisons(condition, symbols)]
    used = {s for c in (*claims, *conditions) for s in c.left.free_symbols | c.right.free_symbols}
    integers = {str(name) for name in _several(integer)}
    for symbol in sorted(used | {name for name in over if isinstance(name, sp.Symbol)}, key=str):
        integers |= {symbol.name} if symbol.is_integer else set()
        if symbol.is_real:  # sympy may have simplified the statement on the strength of what the symbol assumes.
            low, high = 0 if symbol.is_nonnegative else -sp.oo, 0 if symbol.is_nonpositive else sp.oo
            spans.setdefault(symbol.name, (low, high))
            conditions = _assumed(symbol) + conditions
    ranges, limits = {}, []
    for name, span in spans.items():
        ranges[name], more = _range(name, span, symbols, name in integers)
        limits += more
    needed = {str(s) for c in (*claims, *conditions, *limits) for s in c.left.free_symbols | c.right.free_symbols}
    if (needed - set(ranges)) & set(INFINITIES):
        raise InputError("infinity can only be the end of a range")
    if missing := sorted((needed | integers) - set(ranges)):
        raise InputError(f"no range is given for {', '.join(missing)}: give one such as {missing[0]}=-oo..oo")
    if len(needed) > MAX_VARIABLES:
        raise InputError(f"there are {len(needed)} variables, and the limit is {MAX_VARIABLES}")
    tight = (_tightened(condition, integers) for condition in (*limits, *conditions))
    in_order = sorted(
        tight, key=lambda condition: condition.size > 8
    )  # A long one may be defined thanks to short ones.
    return Statement(tuple(claims), {n: r for n, r in ranges.items() if n in needed}, tuple(in_order))


def _tightened(condition: Comparison, integers: set[str]) -> Comparison:
    """Between integers, k < n is k + 1 ≤ n."""
    parts = sp.preorder_traversal(condition.difference)
    if condition.signs == {1} and all(
        p.is_Add or p.is_Mul or p.is_Integer or (p.is_Symbol and p.name in integers) for p in parts
    ):
        return Comparison(condition.left, sp.Add(condition.right, 1, evaluate=False), frozenset({0, 1}))
    return condition


def _expression(value: Any, symbols: Mapping[str, sp.Expr]) -> sp.Expr:
    """Text or a sympy expression, with the defined names written out and nothing simplified."""
    if isinstance(value, str):
        expr = parse_expression(value, symbols, functions=SPECIAL, evaluate=False)
    elif not isinstance(expr := exact(value), sp.Expr):
        raise InputError(f"{value!r} is not an expression")
    elif defined := {s: symbols[s.name] for s in expr.free_symbols if symbols.get(s.name, s) != s}:
        with sp.evaluate(False):
            expr = expr.xreplace({s: v for s, v in defined.items() if not (v.is_Symbol and v.name == s.name)})
    if next(islice(sp.preorder_traversal(expr), MAX_NODES, None), None) is not None:
        raise InputError(f"with its definitions written out, an expression has more than {MAX_NODES} parts")
    return expr


def _several(items: Any) -> Iterable[Any]:
    return [items] if isinstance(items, str | sp.Basic | bool) else items


def _assumed(symbol: sp.Symbol) -> list[Comparison]:
    signs = frozenset({1} if symbol.is_nonzero else {0, 1})
    if symbol.is_nonnegative or symbol.is_nonpositive:
        return [Comparison(symbol if symbol.is_nonnegative else -symbol, sp.S.Zero, signs)]
    return [Comparison(symbol, sp.S.Zero, signs | {-1})] if symbol.is_nonzero else []


def _comparisons(relation: Any, symbols: Mapping[str, sp.Expr]) -> list[Comparison]:
    if isinstance(relation, str):
        links = parse_chain(relation, symbols, functions=SPECIAL)
    elif isinstance(relation, sp.And):
        return [c for part in relation.args for c in _comparisons(part, symbols)]
    elif isinstance(relation, sp.Rel):
        links = [relation]
    elif isinstance(relation, bool | sp.logic.boolalg.BooleanAtom):
        raise InputError(f"the comparison was already evaluated to {relation}: give it as text, or with evaluate=False")
    else:
        raise InputError(f"expected an inequality or an equation, as text or from sympy, not {relation!r}")
    names = {} if isinstance(relation, str) else symbols
    turned = [
        (r.rhs, r.lhs, r.rel_op.replace("<", ">")) if "<" in r.rel_op else (r.lhs, r.rhs, r.rel_op) for r in links
    ]
    return [
        Comparison(_expression(left, names), _expression(right, names), frozenset(SIGNS[op]))
        for left, right, op in turned
    ]


def _range(name: str, span: Any, symbols: Mapping[str, sp.Expr], integer: bool) -> tuple[Range, list[Comparison]]:
    """The range, and the conditions that stand for its open ends and for ends that involve other variables."""
    is_open = (span.left_open, span.right_open) if isinstance(span, sp.Interval) else (False, False)
    if isinstance(span, str):
        ends = list(parse_range(span, symbols))
    elif isinstance(span, sp.Interval) or (isinstance(span, tuple | list) and len(span) == 2):
        pair = (span.start, span.end) if isinstance(span, sp.Interval) else span
        ends = [
            parse_expression(e, {**INFINITIES, **symbols}) if isinstance(e, str) else _expression(e, symbols)
            for e in pair
        ]
    else:
        raise InputError(f"the range of {name} must be text such as '0..oo', a pair or an Interval, not {span!r}")
    if ends[0] == sp.oo or ends[1] == -sp.oo:
        raise InputError(f"the range of {name} is empty")
    conditions = []
    for i, (end, far) in enumerate(zip(ends, (-sp.oo, sp.oo), strict=True)):
        if end != far and (end.free_symbols or is_open[i]):
            sides = (end, sp.Symbol(name)) if i else (sp.Symbol(name), end)
            conditions.append(Comparison(*sides, frozenset(SIGNS[">" if is_open[i] else ">="])))
        if end.free_symbols:
            ends[i] = far
        elif end != far:
            enclose(end)  # This refuses an end that is not a real number.
            ends[i] = (sp.floor if i else sp.ceiling)(end) if integer else end
    low, high = ends
    if low != -sp.oo and high != sp.oo and enclose(high - low).upper < 0:
        raise InputError(f"the range of {name} {'holds no integer' if integer else 'is empty: its ends are reversed'}")
    return Range(low, high, integer), conditions
