"""Certified numbers as macros and a table for a manuscript. Each is rounded to the side that keeps it true."""

from collections.abc import Iterable, Sequence

from rhotheory.arguments import Number
from rhotheory.constants import Derivation
from rhotheory.expressions import round_down, round_up
from rhotheory.latex.files import macro_file, macro_name
from rhotheory.latex.formulas import typeset
from rhotheory.latex.text import escape, number
from rhotheory.selection import Collection, oracle_constants

_DIGITS = 8


def constants_file(derivation: Derivation, prefix: str = "rho") -> str:
    r"""A macro for each input and constant, such as ``\rhoDirectCOne``, and ``\rhoDirectTable``."""
    route = derivation.route
    values = {f"input {name}": typeset(value) for name, value in derivation.inputs.items()}
    values |= {name: number(constant.printed) for name, constant in derivation.constants.items()}
    rows = [
        [
            f"${constant.link.tex}$",
            f"${number(constant.printed)}$",
            f"$[{number(round_down(constant.lower, _DIGITS))},\\ {number(round_up(constant.upper, _DIGITS))}]$",
            rf"\raggedright {escape(constant.link.meaning)}",
        ]
        for constant in derivation.constants.values()
    ]
    inputs = ", ".join(f"${route.inputs[name].tex} = {typeset(value)}$" for name, value in derivation.inputs.items())
    table = _table(["", "value", "enclosure", "role"], rows, [f"Inputs: {inputs}.", _rests_on(derivation)])
    return _file([prefix, route.name], values, table)


def selection_file(collection: Collection, n: Number, derivation: Derivation, prefix: str = "rho") -> str:
    r"""Σ and the oracle inequality's factors, such as ``\rhoSelectionBias``, and ``\rhoSelectionTable``."""
    summary = collection.as_dict(n, route=derivation)
    values = {name: typeset(value) for name, value in oracle_constants(derivation).items()}
    values["Sigma"] = number(summary["total_weight"])
    rows = [
        [
            escape(row["name"]),
            f"${typeset(model.dimension)}$",
            f"${number(row['weight'])}$",
            f"${number(row['penalty'])}$",
        ]
        for model, row in zip(collection, summary["models"], strict=True)
    ]
    notes = [rf"$n = {escape(str(n))}$ and $\Sigma \leq {values['Sigma']}$.", _rests_on(derivation)]
    return _file([prefix, "selection"], values, _table(["model", "$V$", r"$\Delta$", "penalty"], rows, notes))


def _rests_on(derivation: Derivation) -> str:
    return escape(f"Rests on: {derivation.route.rests_on}")


def _table(header: Sequence[str], rows: Iterable[Sequence[str]], notes: Sequence[str]) -> str:
    def line(cells: Sequence[str]) -> str:
        return " & ".join(cells) + r" \tabularnewline"

    footnotes = [rf"\multicolumn{{4}}{{p{{0.95\linewidth}}}}{{{note}}} \\" for note in notes]
    body = [r"\hline", line(header), r"\hline", *map(line, rows), r"\hline", *footnotes]
    return "\n".join([r"{\footnotesize\begin{tabular}{lllp{0.42\linewidth}}", *body, r"\end{tabular}}"])


def _file(prefix: Sequence[str], values: dict[str, str], table: str) -> str:
    macros = {macro_name(*prefix, name): rf"\ensuremath{{{code}}}" for name, code in values.items()}
    table_name = macro_name(*prefix, "table")
    return macro_file({**macros, table_name: table}, preview=f"\\{table_name}")
