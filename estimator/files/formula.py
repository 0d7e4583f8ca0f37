"""A model formula in R's notation. Formulaic expands the terms and codes the factors; it evaluates nothing."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

import formulaic
import pandas as pd
from formulaic.errors import FormulaicError
from formulaic.parser import DefaultFormulaParser
from formulaic.parser.algos.tokenize import tokenize
from formulaic.parser.types import Token

from estimator.files.table import tidy
from estimator.files.variables import MOST_CHARACTERS, WORDS, Variable
from estimator.models.columns import MOST_COLUMNS
from rhotheory.errors import InputError

MOST_OPERATORS = 400
MOST_PRODUCTS = 20_000
"""The terms that the operators may generate, repeats included."""
MOST_ENTRIES = 100_000_000

_PARSER = DefaultFormulaParser(feature_flags=DefaultFormulaParser.FeatureFlags.NONE)


class Formula:
    """``response ~ terms``, for a table with these column ``names``. A dot leaves out those ``taken`` elsewhere."""

    def __init__(self, text: str, names: Sequence[str], taken: Sequence[str] = ()) -> None:
        left, right = split_formula(text)
        self.response = Variable(left)
        self.offsets: list[Variable] = []
        self._variables: dict[str, Variable] = {}
        try:
            plain = self._plain(right)
            others = self._others(names, taken) if "." in plain.split() else []
            if _products(_PARSER.get_ast(plain), len(others)) > MOST_PRODUCTS:
                raise InputError(f"The formula expands to more than {MOST_PRODUCTS:,} products, which is the limit.")
            self._terms = formulaic.Formula(
                plain, _parser=_PARSER, _context={"__formulaic_variables_available__": others}
            )
        except FormulaicError as error:
            raise InputError(f"Cannot read the formula: {str(error).splitlines()[0]}") from None
        terms = [[factor.expr for factor in term.factors] for term in self._terms]
        self.has_intercept = ["1"] in terms
        self._factors = [term for term in terms if term != ["1"]]
        self.covariates = {label: self._variables[label] for term in self._factors for label in term}
        if self.response.label in self.covariates:
            raise InputError(f"{self.response.label!r} is on both sides of the formula.")
        self.mentioned = [name for variable in self._variables.values() for name in variable.columns]
        """The columns on the right side, those that a minus sign removes included."""

    def _others(self, names: Sequence[str], taken: Sequence[str]) -> list[str]:
        """The columns that a dot stands for, each spelt as elsewhere in the formula."""

        def own(name: str) -> str:
            return name if name in names else next((own for own in names if own.casefold() == name.casefold()), name)

        used = {*map(own, [*taken, *(name for part in (self.response, *self.offsets) for name in part.columns)]), ""}
        spelt = {own(label): label for label in self._variables}
        return [self._register(Variable(f"`{spelt.get(name, name)}`")) for name in names if name not in used]

    def _register(self, variable: Variable) -> str:
        if variable.label in ("Intercept", "1", "."):
            raise InputError(f"A covariate called {variable.label!r} would pass for part of the notation. Rename it.")
        self._variables[variable.label] = variable
        return variable.label

    def _plain(self, right: str) -> str:
        """The right side with each variable as a mere name in backticks, and the offsets taken out."""
        tokens, parts, depth = list(tokenize(WORDS.sub(_quoted, right))), [], 0
        if sum(token.kind in (Token.Kind.OPERATOR, Token.Kind.CONTEXT) for token in tokens) > MOST_OPERATORS:
            raise InputError(f"A formula has at most {MOST_OPERATORS} operators. A dot stands for all other columns.")
        for before, token, after in zip(["+", *tokens], tokens, [*tokens[1:], "+"], strict=False):
            if token.kind not in (Token.Kind.NAME, Token.Kind.PYTHON) or token.token == ".":
                depth += (token.token == "(") - (token.token == ")")
                if "|" in token.token:
                    raise InputError("A formula cannot hold '|': there are no random effects or second parts.")
                if (
                    token.kind is Token.Kind.VALUE
                    and token.token not in ("0", "1", ".")
                    and str(before) not in ("^", "**")
                ):
                    raise InputError(f"{token.token} is not a term. Arithmetic goes inside I(), as in I(2 * x).")
                parts.append(token.token)
                continue
            variable = Variable(f"`{token.token}`" if token.kind is Token.Kind.NAME else token.token)
            if str(after).startswith(("^", "**")):
                raise InputError(f"In a formula, ^ crosses terms. For a power, write I({variable.label}^2).")
            if (offset := variable.arguments_of("offset")) is None:
                parts.append(f"`{self._register(variable)}`")
            elif len(offset) == 1 and not depth and str(before) == "+" and str(after)[0] in "+-":
                self.offsets += offset
                parts = parts[:-1]
            else:
                raise InputError("An offset is a term of its own, added to the others: + offset(log(t)).")
        return " ".join(parts) or "1"

    def matrix(self, covariates: Mapping[str, pd.Series], lines: pd.Index) -> pd.DataFrame:
        """The model's columns, the intercept aside."""
        levels = {
            label: len(values.cat.categories) for label, values in covariates.items() if values.dtype == "category"
        }
        for label in (label for label, count in levels.items() if count == 1):
            raise InputError(f"The factor {label!r} has one level, {covariates[label].iloc[0]!r}. Leave it out.")
        width = sum(math.prod(levels.get(label, 1) for label in term) for term in self._factors)
        if width > MOST_COLUMNS or width * len(lines) > MOST_ENTRIES:
            cause = "".join(
                f" The factor {label!r} has {count:,} levels." for label, count in levels.items() if count > 40
            )
            raise InputError(
                f"The model has up to {width:,} columns for {len(lines):,} rows. The limits are {MOST_COLUMNS:,} "
                f"columns and {MOST_ENTRIES:,} entries.{cause}"
            )
        if not self._factors:
            return pd.DataFrame(index=lines)
        matrix = self._terms.get_model_matrix(pd.DataFrame(covariates, lines), context={}, na_action="ignore")
        return pd.DataFrame(matrix).iloc[:, int(self.has_intercept) :].astype(float)


def split_formula(text: str) -> tuple[str, str]:
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"A formula has at most {MOST_CHARACTERS:,} characters. A dot stands for all other columns.")
    text = tidy(text)
    tildes = [match.start() for match in re.finditer("~", WORDS.sub(lambda match: " " * len(match[0]), text))]
    if len(tildes) != 1 or not 0 < tildes[0] < len(text) - 1:
        raise InputError('A formula is the response, one ~, and the terms, in quotation marks: "y ~ a + log(b)".')
    return text[: tildes[0]].strip(), text[tildes[0] + 1 :].strip()


def _quoted(word: re.Match[str]) -> str:
    """A column's name in backticks, or a function's name with no space before its bracket."""
    if not word["name"]:
        return word[0]
    return word["name"] + word["after"].strip() if word["after"] else f"`{word['name']}`"


def _products(node: Any, dot: int) -> float:
    """A bound on how many terms formulaic generates for this part of the formula."""
    if isinstance(node, Token):
        return 1
    sizes = [_products(argument, dot) for argument in node.args]
    match node.operator.symbol:
        case ".":
            return dot
        case "*" | ":":
            return math.prod(sizes) + sum(sizes)
        case "^" | "**" if not str(node.args[1]).isdecimal():
            raise InputError("In a formula, ^ crosses terms and needs a whole number, as in (a + b + c)^2.")
        case "^" | "**":
            return min(max(sizes[0], 2), MOST_PRODUCTS + 1) ** min(int(str(node.args[1])), 20)
    return sum(sizes)
