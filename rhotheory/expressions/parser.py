"""Text to sympy, through an allow-listed syntax tree. The text is never run."""

import ast
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import sympy as sp
from flint import arb, ctx

from rhotheory.errors import InputError
from rhotheory.expressions.enclosure import MAX_BITS, exact, value_at
from rhotheory.expressions.functions import CONSTANTS, ELEMENTARY, INFINITIES

MAX_LENGTH = 10_000
MAX_DEPTH = 40
MAX_DIGITS = 1000
"""Of a number as typed, and of its power of ten."""
MAX_ARGUMENT = 1000
"""A function beyond the elementary ones is left unevaluated at a number that is not a fraction within this size."""

_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE](?P<scale>[-+]?[0-9]+))?)|(?P<name>[^\W\d]\w*)"
    r"|(?P<sign>\*\*|[<>=!]=|[-+*/^(),<>=])|(?P<other>\S)"
)
_TYPESET = str.maketrans(
    {"≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "·": "*", "×": "*", "∞": "oo", "²": "^2", "³": "^3"}
)
_COUNTS = {sp.sqrt: [1], sp.zeta: [1], sp.loggamma: [1], sp.beta: [2], sp.binomial: [2], sp.besseli: [2]}
_RELATIONS = {ast.Lt: sp.Lt, ast.LtE: sp.Le, ast.Gt: sp.Gt, ast.GtE: sp.Ge, ast.Eq: sp.Eq, ast.NotEq: sp.Ne}

Names = Mapping[str, Any] | None


def parse_expression(text: str, symbols: Names = None, *, functions: Names = None, evaluate: bool = True) -> sp.Expr:
    """Read an expression. Decimals are exact, and ``^`` is a power.

    ``symbols`` maps names to symbols or expressions; any other name but ``pi`` and ``e`` becomes a plain symbol.
    ``functions`` allows more functions than the elementary ones. With ``evaluate=False`` sympy simplifies nothing,
    so that ``x/x`` keeps its singularity.
    """
    reader = _Reader(text, symbols, functions, evaluate)
    return reader.build(reader.tree)


def parse_chain(text: str, symbols: Names = None, *, functions: Names = None) -> list[sp.Rel]:
    """Read ``a <= b < c`` as the list of its links, unevaluated."""
    reader = _Reader(text, symbols, functions, evaluate=False)
    tree = reader.tree
    if not isinstance(tree, ast.Compare):
        raise reader.error("it compares nothing: write <, <=, >, >= or ==")
    sides = [reader.build(side) for side in (tree.left, *tree.comparators)]
    return [_RELATIONS[type(op)](*sides[i : i + 2], evaluate=False) for i, op in enumerate(tree.ops)]


def parse_relation(text: str, symbols: Names = None, *, functions: Names = None) -> sp.Rel:
    """Read one inequality or equation, unevaluated."""
    first, *more = parse_chain(text, symbols, functions=functions)
    if more:
        raise InputError(f"{text!r} has {len(more) + 1} comparisons where one is expected")
    return first


def parse_range(text: str, symbols: Names = None) -> tuple[sp.Expr, sp.Expr]:
    """Read the two ends of ``0..1``, ``-oo..pi/2`` and the like."""
    ends = text.split("..")
    if len(ends) != 2 or "..." in text:
        raise InputError(f"a range is written LOW..HIGH, such as 0..1 or -oo..oo, not {text[:60]!r}")
    low, high = (parse_expression(end, {**INFINITIES, **(symbols or {})}) for end in ends)
    return low, high


def _is_cheap(function: Any, arguments: tuple[sp.Expr, ...]) -> bool:
    """Whether sympy may evaluate this call: it expands high powers inside functions, and works out special values."""
    if function in (sp.Add, sp.Mul, sp.Pow):
        return True
    if any(p.exp.is_Rational and abs(p.exp) > MAX_DEPTH for x in arguments for p in x.atoms(sp.Pow)):
        return False
    modest = (x.free_symbols or (x.is_Rational and max(abs(x.p), x.q) <= MAX_ARGUMENT) for x in arguments)
    return function in ELEMENTARY.values() or all(modest)


class _Reader:
    """Python's parser sees only operators and placeholders, so ``lambda`` is a name and ``0.1`` stays exact."""

    def __init__(self, text: str, symbols: Names, functions: Names, evaluate: bool) -> None:
        if not isinstance(text, str):
            raise InputError(f"an expression must be text, not {type(text).__name__}")
        self.text, self.evaluate = text, evaluate
        self.symbols = {**CONSTANTS, **(symbols or {})}
        self.functions = {**ELEMENTARY, **(functions or {})}
        self.words: dict[str, Any] = {}
        if len(text) > MAX_LENGTH:
            raise self.error(f"it is longer than {MAX_LENGTH} characters")
        source = " ".join(map(self._placeholder, _TOKEN.finditer(text.translate(_TYPESET))))
        if not source:
            raise self.error("it is empty")
        if source.count("(") != source.count(")"):
            raise self.error("its parentheses do not match")
        if re.search(r"[\d)] _|\) \(", source):
            raise self.error("an operator is missing: write a product as 2*x")
        try:
            self.tree = ast.parse(source, mode="eval").body
        except (SyntaxError, RecursionError, MemoryError) as error:
            deep = not isinstance(error, SyntaxError) or "nested" in str(error)
            raise self.error("it is nested too deeply" if deep else "an operator or operand is misplaced") from None

    def error(self, cause: str) -> InputError:
        shown = self.text if len(self.text) <= 80 else self.text[:77] + "..."
        return InputError(f"cannot read {shown!r}: {cause}")

    def _placeholder(self, token: re.Match[str]) -> str:
        word = token.group()
        if token["other"]:
            raise self.error(f"the character {word!r} is not allowed")
        if token["sign"]:
            return {"^": "**", "=": "=="}.get(word, word)
        if token["number"] and (len(word) > MAX_DIGITS or abs(int(token["scale"] or 0)) > MAX_DIGITS):
            raise self.error(f"a number has more than {MAX_DIGITS} digits")
        key = f"_{len(self.words)}"
        self.words[key] = sp.Rational(Fraction(word)) if token["number"] else word
        return key

    def build(self, node: ast.expr, depth: int = 0) -> sp.Expr:
        if depth > MAX_DEPTH:
            raise self.error(f"it is nested more than {MAX_DEPTH} deep")
        match node:
            case ast.Name(id=key):
                word = self.words[key]
                return exact(self.symbols.get(word, sp.Symbol(word))) if isinstance(word, str) else word
            case ast.UnaryOp(op=ast.UAdd()):
                return self.build(node.operand, depth + 1)
            case ast.UnaryOp(op=ast.USub()):
                return self._negative(self.build(node.operand, depth + 1))
            case ast.BinOp(op=ast.Add() | ast.Sub()):
                terms = self._run(node, ast.Add, ast.Sub, depth)
                return self._apply(sp.Add, *(self._negative(x) if minus else x for x, minus in terms))
            case ast.BinOp(op=ast.Mult() | ast.Div()):
                return self._product(self._run(node, ast.Mult, ast.Div, depth))
            case ast.BinOp(op=ast.Pow()):
                return self._apply(sp.Pow, self.build(node.left, depth + 1), self.build(node.right, depth + 1))
            case ast.Call(func=ast.Name(id=key), keywords=[]):
                return self._call(str(self.words[key]), [self.build(x, depth + 1) for x in node.args])
            case ast.Compare():
                raise self.error("a comparison stands where a number is expected")
        raise self.error("an operator, a comma or a pair of parentheses is misplaced")

    def _run(self, node: ast.expr, plain: type, inverse: type, depth: int) -> list[tuple[sp.Expr, bool]]:
        """The operands of a - b + c or a / b * c, each with whether it is inverted. Length is not nesting."""
        operands = []
        while isinstance(node, ast.BinOp) and isinstance(node.op, plain | inverse):
            operands.append((self.build(node.right, depth + 1), isinstance(node.op, inverse)))
            node = node.left
        return [(self.build(node, depth + 1), False), *reversed(operands)]

    def _negative(self, x: sp.Expr) -> sp.Expr:
        if x.is_Number:
            return -x
        first, *rest = sp.Mul.make_args(x)
        return self._apply(sp.Mul, *((-first, *rest) if first.is_Rational and first != -1 else (-1, first, *rest)))

    def _product(self, operands: list[tuple[sp.Expr, bool]]) -> sp.Expr:
        (first, _), (second, divides) = operands[:2]
        if divides and first.is_Rational and second.is_Rational and second != 0:
            operands = [(first / second, False), *operands[2:]]
        factors = [self._apply(sp.Pow, x, sp.S.NegativeOne) if inverted else x for x, inverted in operands]
        return self._apply(sp.Mul, *(x for x in factors if x != 1))

    def _call(self, name: str, arguments: list[sp.Expr]) -> sp.Expr:
        function = self.functions.get(name, self.functions.get(name.lower()))
        if function is None:
            raise self.error(f"{name} is not a function (write a product with *). Known: {', '.join(self.functions)}")
        if function is sp.log and len(arguments) == 2:
            return self._product([(self._apply(sp.log, x), bool(i)) for i, x in enumerate(arguments)])
        if not arguments or len(arguments) not in _COUNTS.get(function, getattr(function, "nargs", sp.S.Naturals)):
            raise self.error(f"{name} does not take {len(arguments)} arguments")
        return self._apply(function, *arguments)

    def _apply(self, function: Any, *arguments: Any) -> sp.Expr:
        try:
            if function not in (sp.Add, sp.Mul):
                self._check_size(function, function(*arguments, evaluate=False))
            result = function(*arguments, evaluate=self.evaluate and _is_cheap(function, arguments))
        except InputError:
            raise
        except (ValueError, TypeError, ArithmeticError):  # sympy's ways to refuse a value that is not real
            raise self.error("a part of it has no real value") from None
        if self.evaluate and result.has(sp.nan, sp.zoo, sp.I):
            raise self.error("a part of it has no real value")
        return result

    def _check_size(self, function: Any, expr: sp.Expr) -> None:
        """Refuse what would take sympy for ever to work out, such as 9^9^9."""
        large = False
        if expr.is_number and not expr.has(sp.oo, -sp.oo):
            try:
                for precision in (64, 4 * MAX_DIGITS):
                    with ctx.workprec(precision):
                        value = arb(value_at(expr, {}))
                    if value.is_finite():
                        break
                large = abs(value) > arb(2) ** MAX_BITS or (self.evaluate and not value.is_finite())
            except InputError as error:
                if self.evaluate:
                    raise self.error(str(error)) from None
        if self.evaluate and (expr.is_Pow or function is sp.exp):
            base, exponent = expr.as_base_exp()
            for term in sp.Add.make_args(exponent):  # sympy turns exp(k log 2) into 2^k, and (2x)^k into 2^k x^k.
                parts = [base, *term.atoms(sp.log)]
                bits = sum(max(abs(r.p), r.q).bit_length() - 1 for x in parts for r in x.atoms(sp.Rational))
                large |= any(max(abs(r.p), r.q) * bits > MAX_BITS for r in term.atoms(sp.Rational))
        if large:
            raise self.error("a number or a power in it is too large, or undefined")
