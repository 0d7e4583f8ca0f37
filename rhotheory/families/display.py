"""A family's formulas as text, as JSON and as LaTeX."""

import math
import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import sympy

from rhotheory.errors import InputError
from rhotheory.families.comparison import Comparison
from rhotheory.families.family import Family
from rhotheory.families.reading import read_constant
from rhotheory.families.variables import parameters_of, theta2
from rhotheory.latex import escape, macro_file, macro_name, number

_LABELS = {
    "statistic": ("S(y)", "S(y)"),
    "base": ("base(y)", r"\text{base}(y)"),
    "log_partition": ("A(θ)", r"A(\theta)"),
    "mean": ("mean A′(θ)", r"A'(\theta)"),
    "variance": ("Fisher information A″(θ)", r"A''(\theta)"),
    "stabiliser": ("v(θ) of (27)", r"v(\theta)"),
    "stabiliser_inverse": ("its inverse u(γ)", r"v^{-1}(\gamma)"),
    "hellinger": ("h² of (34)", r"h^2(Q_\theta, Q_{\theta'})"),
}


def _formulas(family: Family) -> dict[str, sympy.Expr | None]:
    """The statistic of a family that was given by A says nothing about its formulas."""
    return {name: getattr(family, name) for name in list(_LABELS)[0 if family.given is None else 2 :]}


def values_at(family: Family, points: Sequence[str]) -> list[dict[str, float]]:
    """A, A′, A″ and v at each θ. With no point given, a few are chosen if some closed form is missing."""
    thetas = [read_constant("a value of θ", point) for point in points]
    if not thetas and family.stabiliser is None and not parameters_of(*filter(None, _formulas(family).values())):
        inner = [float(family.interval.point(u)) for u in (-0.5, 0, 0.5)]
        thetas = [round(t, 1 - math.floor(math.log10(inner[2] - inner[0]))) for t in inner]
    rows = []
    for t in thetas:
        floats = family.floats
        if getattr(t, "is_Symbol", False) or not floats.interval[0] < float(t) < floats.interval[1]:
            raise InputError(f"θ = {t} is not inside the interval {family.interval}")
        columns = {"A": floats.A, "mean": floats.dA, "variance": floats.d2A, "v": floats.v}
        rows.append({"theta": float(t)} | {name: float(f(float(t))) for name, f in columns.items()})
        if not all(map(math.isfinite, rows[-1].values())):
            raise InputError(f"the values at θ = {t} are beyond the reach of floats or of the quadrature")
    return rows


def as_dict(family: Family, comparison: Comparison | None, values: list[dict[str, float]]) -> dict[str, Any]:
    return {
        "name": family.name,
        "theta": str(family.interval),
        **({"support": str(family.support), "discrete": family.discrete} if family.given is None else {}),
        **{name: None if f is None else str(f) for name, f in _formulas(family).items()},
        "verified": family.verified,
        **(asdict(comparison) | {"theta": str(family.interval), "on": comparison.theta} if comparison else {}),
        **({"values": values} if values else {}),
    }


def _domain(family: Family) -> str:
    support = f", y in {family.support} ({'counting' if family.discrete else 'Lebesgue'} measure)"
    return f"{family.name}: θ in {family.interval}{support if family.given is None else ''}"


def _verification(family: Family) -> list[str]:
    return [f"{letter}: {basis}." for letter, basis in zip("Avu", family.verified.values(), strict=True)]


def _constants(c: Comparison) -> list[str]:
    def status(certified: bool) -> str:
        return "certified" if certified else "from a numerical search, not certified"

    return [
        f"For θ in {'..'.join(c.theta)}, the {c.parametrisation} parameter γ is in {c.K[0]:.6g}..{c.K[1]:.6g}.",
        f"(29) holds there with κ = {c.kappa}: {status(c.kappa_certified)}.",
        f"(30) holds there with c_K = {c.c_K}: {status(c.c_K_certified)}.",
    ]


def as_text(family: Family, comparison: Comparison | None) -> str:
    formulas = [
        f"{_LABELS[name][0]:<26}{'no closed form' if f is None else f}" for name, f in _formulas(family).items()
    ]
    parts = [[_domain(family)], formulas, _verification(family), *([_constants(comparison)] if comparison else [])]
    return "\n\n".join("\n".join(part) for part in parts)


def _prose(text: str) -> str:
    """Text for LaTeX, with the command line's ranges written as intervals."""
    text = re.sub(r"in (\S+)\.\.([^\s,]*[^\s,.])", r"between \1 and \2", text)
    return escape(re.sub(r"\boo\b", "∞", text).replace(" -", " −"))


def as_latex(family: Family, comparison: Comparison | None, prefix: str) -> str:
    r"""One macro for each closed form and constant, and ``\familyTable``, which shows them all."""
    names = {theta2: r"{\theta'}"} | {
        p: rf"\text{{{escape(p.name)}}}"
        for p in parameters_of(*filter(None, _formulas(family).values()))
        if not (p.name.isascii() and p.name.isalnum())
    }
    macros, rows = {}, []
    for name, formula in _formulas(family).items():
        if formula is not None:
            code = sympy.latex(
                1 - formula if name == "hellinger" else formula, symbol_names=names, inv_trig_style="power"
            )
            macros[macro_name(prefix, name)] = f"1 - {code}" if name == "hellinger" else code
            rows.append(rf"{_LABELS[name][1]} &= \{macro_name(prefix, name)}")
    notes = _verification(family)
    if comparison:
        macros[macro_name(prefix, "kappa")] = number(comparison.kappa)
        macros[macro_name(prefix, "c_K")] = number(comparison.c_K)
        notes += _constants(comparison)
    table = macro_name(prefix, "table")
    formulas = r"\begin{align*}" + r" \\ ".join(rows) + r"\end{align*}"
    macros[table] = _prose(_domain(family)) + formulas + " ".join(map(_prose, notes))
    return macro_file(macros, f"\\{table}")
