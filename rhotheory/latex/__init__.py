"""LaTeX for manuscripts. It needs only pdflatex and the standard packages."""

from rhotheory.latex.files import document, macro_file, macro_name
from rhotheory.latex.text import escape, number

__all__ = ["document", "escape", "macro_file", "macro_name", "number"]
