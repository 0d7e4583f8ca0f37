"""sympy expressions as LaTeX, written the way the paper writes them."""

import re

import sympy
from sympy.printing.latex import LatexPrinter

from rhotheory.arguments import as_typed
from rhotheory.latex.text import escape, number

_NAMES = {"lam": r"\lambda", "a2_squared": "{a_2^2}", "L_bar": r"\bar{L}"}
_SHORT = r"([A-Za-z]|[Aa]lpha|[Bb]eta|[Gg]amma|[Dd]elta|epsilon|eta|[Tt]heta|kappa|[Ll]ambda|mu|xi|rho|sigma|upsilon)"


class _Printer(LatexPrinter):
    def _print_Symbol(self, symbol: sympy.Symbol, style: str = "plain") -> str:
        if symbol.name in _NAMES:
            return _NAMES[symbol.name]
        if re.fullmatch(rf"{_SHORT}([0-9]+|_[A-Za-z0-9]+)?", symbol.name):
            return super()._print_Symbol(symbol, style)
        return rf"\text{{{escape(symbol.name)}}}"

    def _print_Rational(self, value: sympy.Rational) -> str:
        return _decimal(value) or super()._print_Rational(value)

    def _print_Mul(self, product: sympy.Expr) -> str:
        """Keep a typed decimal whole, where sympy would spread it over a fraction."""
        first, *rest = product.args
        if first.is_Rational and rest and (decimal := _decimal(first)):
            others = sympy.Mul(*rest, evaluate=False)
            return rf"{decimal} \cdot {self.parenthesize(others, 50, strict=True)}"
        return super()._print_Mul(product)


def _decimal(value: sympy.Rational) -> str | None:
    typed = as_typed(value)
    return None if value.is_Integer or "/" in typed else number(typed)


def typeset(expression: sympy.Basic) -> str:
    """``expression`` for mathematical mode, with its terms in their written order."""
    return _Printer({"order": "none"}).doprint(expression)
