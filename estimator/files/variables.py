"""One variable of a formula, such as ``log(1 + income)``: read from a short list of forms, and never run as code."""

import ast
import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from estimator.files.cells import Column
from estimator.files.table import tidy
from rhotheory.errors import InputError

MOST_CHARACTERS = 4_000
MOST_NESTING = 100

WORDS = re.compile(
    r"""(?P<text>"[^"]*"|'[^']*')|`(?P<quoted>[^`]+)`"""
    r"|(?<![\w.])(?P<name>[^\W\d][\w.]*(?: [\w.]+)*)(?P<after> ?\(| ?=(?!=))?"
)
"""A string, a name in backticks, or a name of letters, digits, dots and spaces with what shows it to be no column."""

_FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    **{name: getattr(np, name) for name in ("log", "log2", "log10", "log1p", "exp", "sqrt", "abs", "sin", "cos")},
    "I": lambda x: x,
    "center": lambda x: x - np.mean(x),
    "scale": lambda x: (x - np.mean(x)) / np.std(x, ddof=1),
}
_FACTORS = ("factor", "C", "relevel")
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
    ast.UAdd: np.positive,
    ast.Lt: np.less,
    ast.LtE: np.less_equal,
    ast.Gt: np.greater,
    ast.GtE: np.greater_equal,
    ast.Eq: np.equal,
    ast.NotEq: np.not_equal,
    ast.And: np.logical_and,
    ast.Or: np.logical_or,
}
_FIXES = {
    "poly": "Write the powers out: x + I(x^2) + I(x^3).",
    "ln": "The natural logarithm is log.",
    "ifelse": "A comparison is 1 or 0: I(x > 3).",
    "offset": "Write + offset(log(t)) in the formula, or --offset 'log(t)'.",
    "cbind": "It is for the response alone: cbind(successes, failures) ~ x.",
}


class Variable:
    """An expression in the columns of a table."""

    def __init__(self, text: str) -> None:
        if len(text) > MOST_CHARACTERS:
            raise InputError(f"An expression has at most {MOST_CHARACTERS:,} characters.")
        self.label = tidy(text).replace("`", "")
        self.words: list[str] = []
        """The names and strings in it. The tree refers to them by position: c0 is a column, and s1 a string."""
        code = WORDS.sub(self._placeholder, tidy(text)).replace("^", "**")
        try:
            self.tree = ast.parse(re.sub(r"\|+", " or ", re.sub("&+", " and ", code)).strip(), mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            hint = "To compare, write ==." if "=" in code else "Backticks go around a name with symbols in it."
            raise InputError(f"Cannot read {self.label!r}. {hint}") from None
        self.columns = [self.words[int(k)] for k in re.findall(r"\bc(\d+)\b(?! ?[(=](?!=))", code)]

    def _placeholder(self, match: re.Match[str]) -> str:
        if match["after"]:  # a function or a keyword
            return re.sub(r"^(np|as)\.", "", match["name"]).replace(".", "_") + match["after"]
        self.words.append(match["text"][1:-1] if match["text"] else match["quoted"] or match["name"])
        return f" {'s' if match['text'] else 'c'}{len(self.words) - 1} "

    def arguments_of(self, function: str) -> list["Variable"] | None:
        """If this is a call of ``function``, its arguments."""
        match self.tree:
            case ast.Call(ast.Name(name), arguments, []) if name == function:
                return [Variable(re.sub(r"\b[cs]\d+\b", self._spelt, ast.unparse(node))) for node in arguments]
        return None

    def _spelt(self, match: re.Match[str]) -> str:
        word = self.words[int(match[0][1:])]
        return f"`{word}`" if match[0][0] == "c" else f'"{word}"'

    def numbers(self, columns: Mapping[str, Column], lines: pd.Index) -> pd.Series:
        """Its finite value on each line."""
        return self._finite(self._number(self.tree, columns), columns, lines)

    def response(self, columns: Mapping[str, Column], lines: pd.Index) -> pd.Series:
        """The same, or the words of a column of labels such as yes and no."""
        match self.tree:
            case ast.Name() if (column := self._column(self.tree, columns)) and not column.looks_numeric:
                return column.values.rename(self.label)
        return self.numbers(columns, lines)

    def covariate(self, columns: Mapping[str, Column], lines: pd.Index) -> pd.Series:
        """Numbers, or a categorical whose first level is the reference."""
        match self.tree:
            case ast.Call(ast.Name(name), [inner, *rest], keywords) if name in _FACTORS:
                return self._factor(inner, [*rest, *(keyword.value for keyword in keywords)], columns, lines)
            case ast.Name() if column := self._column(self.tree, columns):
                values = column.numbers_or_levels()
                return self._finite(values, columns, lines) if values.dtype.kind == "f" else values.astype("category")
        return self.numbers(columns, lines)

    def _factor(
        self, node: ast.expr, options: list[ast.expr], columns: Mapping[str, Column], lines: pd.Index
    ) -> pd.Series:
        match node:
            case ast.Call(ast.Name(name), [inner], []) if name in _FACTORS:
                node = inner
        column = self._column(node, columns)
        if column and not column.is_numeric:
            factor = column.values.astype("category")
        else:
            factor = self._finite(self._number(node, columns), columns, lines).astype("category")
            factor = factor.cat.rename_categories(lambda level: repr(float(level)).removesuffix(".0"))
        if not options:
            return factor
        levels = list(factor.cat.categories)
        first = self._word(options[0], "s") or ast.unparse(options[0])
        if len(options) > 1 or first not in levels:
            raise InputError(
                f"In {self.label!r}: a factor's one option is its reference level: relevel(x, ref={levels[-1]!r})."
            )
        return factor.cat.reorder_categories([first, *(level for level in levels if level != first)])

    def _word(self, node: ast.expr, kind: str) -> str | None:
        if isinstance(node, ast.Name) and re.fullmatch(rf"{kind}\d+", node.id):
            return self.words[int(node.id[1:])]
        return None

    def _column(self, node: ast.expr, columns: Mapping[str, Column]) -> Column | None:
        return columns[name] if (name := self._word(node, "c")) else None

    def _number(self, node: ast.expr, columns: Mapping[str, Column], depth: int = 0) -> Any:
        if depth > MOST_NESTING:
            raise InputError(f"An expression is nested at most {MOST_NESTING} deep.")

        def apply(function: Callable[..., Any], *operands: ast.expr) -> Any:
            values = [self._number(operand, columns, depth + 1) for operand in operands]
            with np.errstate(all="ignore"):
                # An undefined operand must not pass for "false" in a comparison.
                return function(*values) + sum(np.where(np.isnan(value), np.nan, 0.0) for value in values)

        match node:
            case ast.Name() if column := self._column(node, columns):
                return column.numbers().to_numpy()
            case ast.Constant(int() | float() as value):
                return np.float64(str(value))
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as test], [right]) if word := self._word(right, "s"):
                column = self._column(left, columns)
                if not column or not (column.values == word).any():
                    raise InputError(f"In {self.label!r}: there is no level {word!r} on the left of the comparison.")
                return ((column.values == word) == isinstance(test, ast.Eq)).to_numpy(float)
            case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]) if (
                type(operator) in _OPERATORS
            ):
                return apply(_OPERATORS[type(operator)], left, right)
            case ast.UnaryOp(operator, operand) if type(operator) in _OPERATORS:
                return apply(_OPERATORS[type(operator)], operand)
            case ast.BoolOp(operator, [first, *rest]):
                return apply(_OPERATORS[type(operator)], first, ast.BoolOp(operator, rest) if rest[1:] else rest[0])
            case ast.Call(ast.Name(name), [argument], []) if name in _FUNCTIONS:
                return apply(_FUNCTIONS[name], argument)
            case ast.Call(ast.Name(name)) if name in _FIXES:
                raise InputError(f"Cannot use {name}() in {self.label!r}. {_FIXES[name]}")
        raise InputError(
            f"Cannot evaluate {self.label!r}. An expression has columns, numbers, + - * / ^, comparisons, & and |, and "
            f"these functions of one argument: {', '.join(_FUNCTIONS)}. Backticks go around a name with symbols in it."
        )

    def _finite(self, values: Any, columns: Mapping[str, Column], lines: pd.Index) -> pd.Series:
        series = pd.Series(values, lines, dtype=float, name=self.label)
        for line in lines[~np.isfinite(series)][:1]:
            cells = ", ".join(f"{name} is {columns[name].values[line]}" for name in dict.fromkeys(self.columns))
            raise InputError(
                f"Line {line}: {self.label} is not a finite number" + f" ({cells})" * bool(cells) + ". "
                "Correct it, or choose the rows with --subset."
            )
        return series
