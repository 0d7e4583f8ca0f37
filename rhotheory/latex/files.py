"""Whole LaTeX files: a document, and a file of macros for a manuscript."""

import re
from collections.abc import Mapping

from rhotheory.latex.text import escape

_DIGITS = ("Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine")
_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[margin=2.2cm]{geometry}
\usepackage{amsmath,amssymb,graphicx,longtable}"""


def document(title: str, body: str) -> str:
    """A document of its own. The title is plain text and the body is LaTeX."""
    heading = rf"\begin{{center}}\Large {escape(title)}\end{{center}}"
    return "\n".join([_PREAMBLE, r"\begin{document}", heading, body, r"\end{document}", ""])


def macro_name(*words: str) -> str:
    """The words as one name of ASCII letters, which is all that TeX allows: ``("rho", "c1")`` gives ``rhoCOne``."""
    first, *rest = (
        _DIGITS[int(part)] if part.isdigit() else part for part in re.findall("[A-Za-z]+|[0-9]", " ".join(words))
    )
    return first + "".join(part[0].upper() + part[1:] for part in rest)


def macro_file(macros: Mapping[str, str], preview: str) -> str:
    r"""Definitions for a manuscript to ``\input``. Compiled alone, the file shows ``preview`` instead."""
    definitions = [rf"\newcommand{{\{name}}}{{{code}}}%" for name, code in macros.items()]
    alone = " ".join([*_PREAMBLE.splitlines(), rf"\begin{{document}}\noindent {preview}\end{{document}}"])
    return "\n".join(
        [
            *definitions,
            "% The rest takes effect only when this file is compiled alone, before any document class.",
            r"\begingroup\makeatletter",
            r"\ifx\@classoptionslist\relax\expandafter\@firstoftwo\else\expandafter\@secondoftwo\fi",
            rf"{{\endgroup{alone}}}{{\endgroup}}%",
            "",
        ]
    )
