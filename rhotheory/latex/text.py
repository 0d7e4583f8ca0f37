"""Plain text and numbers as LaTeX. Text stays text: no character of it reaches TeX as a command."""

import unicodedata
from itertools import groupby

_TEXT = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "[": "{[}",
    "]": "{]}",
    "`": r"\`{}",
    '"': "''",
    "–": "--",
    "—": "---",
    "’": "'",
    "‘": "`",
    "“": "``",
    "”": "''",
    "…": r"\dots{}",
    "§": r"\S{}",
    "ß": r"\ss{}",
    "ø": r"\o{}",
    "ł": r"\l{}",
}
_MATH = {
    **{character: character for character in "<>|"},
    "≤": r"\leq",
    "≥": r"\geq",
    "≈": r"\approx",
    "−": "-",
    "×": r"\times",
    "·": r"\cdot",
    "∞": r"\infty",
    "√": r"\surd",
    "∫": r"\smallint",
    "∑": r"\Sigma",
    "∏": r"\Pi",
    "∈": r"\in",
    "±": r"\pm",
    "→": r"\to",
    "↦": r"\mapsto",
    "⇒": r"\Rightarrow",
    "⇔": r"\Leftrightarrow",
    "∧": r"\wedge",
    "∨": r"\vee",
    "⊂": r"\subset",
    "∩": r"\cap",
    "∪": r"\cup",
    "⊗": r"\otimes",
    "∘": r"\circ",
    "‖": r"\|",
    "∂": r"\partial",
    "⌈": r"\lceil",
    "⌉": r"\rceil",
    "⌊": r"\lfloor",
    "⌋": r"\rfloor",
    "⟨": r"\langle",
    "⟩": r"\rangle",
    "′": "{}'",
    "″": "{}''",
    "‴": "{}'''",
    "ℓ": r"\ell",
    "ε": r"\varepsilon",
    "φ": r"\varphi",
    "ς": r"\varsigma",
    "λ": r"\lambda",
    "Λ": r"\Lambda",
    "ℝ": r"\mathbb{R}",
    "ℕ": r"\mathbb{N}",
    "⋅": r"\cdot",
    "∼": r"\sim",
    "*": "{*}",
    "∗": "{*}",
    "⁄": "/",
}
_GREEK_CAPITALS = "ΓΔΘΞΠΣΥΦΨΩ"
# A combining mark as a text accent and as a mathematical one.
_ACCENTS = {
    "\u0300": ("`", "grave"),
    "\u0301": ("'", "acute"),
    "\u0302": ("^", "hat"),
    "\u0303": ("~", "tilde"),
    "\u0304": ("=", "bar"),
    "\u0306": ("u", "breve"),
    "\u0308": ('"', "ddot"),
    "\u030c": ("v", "check"),
    "\u0327": ("c", "underline"),
}


def escape(text: str) -> str:
    """``text`` for LaTeX's text mode. Greek letters and mathematical signs are typeset; an unknown one is named."""
    atoms: list[tuple[str, bool]] = []
    for script, run in groupby(unicodedata.normalize("NFD", " ".join(text.split())), _script):
        if script:
            inner = "".join(_atom(plain)[0] + " " for plain in unicodedata.normalize("NFKC", "".join(run)))
            atoms.append((f"{{}}{script}{{{inner.strip()}}}", True))
            continue
        for character in run:
            if character == "\u0338" and atoms:  # the stroke of ≠ and ∉
                base, is_math = atoms.pop()
                atoms.append((rf"\not {base}" if is_math else rf"\not\mbox{{{base}}}", True))
            elif character in _ACCENTS and atoms:
                base, is_math = atoms.pop()
                atoms.append((f"\\{_ACCENTS[character][is_math]}{{{base}}}", is_math))
            else:
                atoms.append(_atom(character))
    return "".join(f"${code}$" if is_math else code for code, is_math in atoms)


def _script(character: str) -> str:
    return {"<super>": "^", "<sub>": "_"}.get(unicodedata.decomposition(character).partition(" ")[0], "")


def _atom(character: str) -> tuple[str, bool]:
    """One character's code, and whether that is for mathematical mode."""
    if character in _TEXT:
        return _TEXT[character], False
    if character in _MATH:
        return _MATH[character], True
    if " " <= character <= "~":
        return character, False
    name = unicodedata.name(character, "")
    if ("α" <= character <= "ω" and character != "ο") or character in _GREEK_CAPITALS:
        letter = name.split()[-1]
        return "\\" + (letter.capitalize() if character.isupper() else letter.lower()), True
    plain = unicodedata.normalize("NFKC", character)
    if "SCRIPT CAPITAL" in name and plain.isascii():
        return rf"\mathcal{{{plain}}}", True
    if plain != character and all(part.isascii() or part in _MATH for part in plain):
        return rf"\mbox{{{escape(plain)}}}", False
    return rf"\mbox{{[U+{ord(character):04X}]}}", False


def number(decimal: str) -> str:
    """A decimal string such as ``1.1e6`` for mathematical mode, digit for digit."""
    mantissa, _, exponent = decimal.lower().partition("e")
    return rf"{mantissa}\times 10^{{{int(exponent)}}}" if exponent else mantissa
