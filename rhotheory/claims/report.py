"""The report of a check, in Markdown or LaTeX: one outline, and a dialect for each format."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol

from rhotheory.claims.checking import Result
from rhotheory.claims.evidence import Finding
from rhotheory.latex import document, escape
from rhotheory.verdict import Verdict

_MEANINGS = {
    Verdict.PROVED: "by machine over the whole stated domain",
    Verdict.ARGUED: "a written argument that no machine checked",
    Verdict.CITED: "an outside theorem",
    Verdict.OBSERVED: "a simulation or a finite set of instances agrees",
    Verdict.UNDECIDED: "the budget ran out",
    Verdict.REFUTED: "a witness, checked with Arb or exactly",
}
_PROVENANCE = (
    "The claims, arguments and errata that ship with rhotheory are model-written; no person has refereed them."
)


class _Dialect(Protocol):
    def text(self, plain: str) -> str: ...
    def strong(self, plain: str) -> str: ...
    def math(self, code: str) -> str: ...
    def heading(self, plain: str, level: int) -> str: ...
    def bullets(self, items: Sequence[str]) -> str: ...
    def whole(self, title: str, body: str) -> str: ...


class _Markdown:
    def text(self, plain: str) -> str:
        return re.sub(r"[\\`*_<>\[\]$&|~#]", r"\\\g<0>", " ".join(plain.split()))

    def strong(self, plain: str) -> str:
        return f"**{self.text(plain)}**"

    def math(self, code: str) -> str:
        return f"$`{code}`$"

    def heading(self, plain: str, level: int) -> str:
        return f"{'#' * (level + 1)} {self.text(plain)}"

    def bullets(self, items: Sequence[str]) -> str:
        return "\n".join(f"- {item}" for item in items)

    def whole(self, title: str, body: str) -> str:
        return f"# {title}\n\n{body}\n"


class _Latex:
    _SETUP = r"""\raggedright\setlength{\parskip}{0.4ex}\newsavebox{\measured}
\newcommand{\fitted}[1]{\sbox{\measured}{$\displaystyle #1$}%
\ifdim\wd\measured>0.97\linewidth\resizebox{0.97\linewidth}{!}{\usebox{\measured}}\else\usebox{\measured}\fi}"""

    def text(self, plain: str) -> str:
        return escape(plain)

    def strong(self, plain: str) -> str:
        return rf"\textbf{{{escape(plain)}}}"

    def math(self, code: str) -> str:
        return rf"\fitted{{{code}}}"

    def heading(self, plain: str, level: int) -> str:
        return rf"\{('section', 'subsubsection')[level - 1]}*{{{escape(plain)}}}"

    def bullets(self, items: Sequence[str]) -> str:
        return "\n".join(
            [
                r"\begin{itemize}\lineskip=0.8ex\lineskiplimit=0.8ex",
                *(rf"\item {item}" for item in items),
                r"\end{itemize}",
            ]
        )

    def whole(self, title: str, body: str) -> str:
        return document(title, f"{self._SETUP}\n{body}")


def report(results: Sequence[Result], path: Path, *, errata_only: bool = False) -> str:
    """The text of the report, in LaTeX if ``path`` ends in .tex and in Markdown otherwise."""
    out: _Dialect = _Latex() if path.suffix.lower() == ".tex" else _Markdown()
    sections = (
        [_errata(out, results)] if errata_only else [part(out, results) for part in (_overview, _errata, _claims)]
    )
    body = "\n\n".join([out.text(_PROVENANCE), *(block for section in sections for block in section)])
    return out.whole("Errata" if errata_only else "Claims and their verdicts", body)


def main_results(results: Sequence[Result]) -> list[Result]:
    """The theorems, propositions and lemmas: the claims whose id has no dot, and that rest on others."""
    return [result for result in results if "." not in result.claim.id and result.rests_on]


def _overview(out: _Dialect, results: Sequence[Result]) -> Iterator[str]:
    counts = Counter(result.verdict for result in results)
    yield out.heading("Verdicts", 1)
    yield out.bullets([f"{out.strong(f'{counts[v]} {v}')}: {out.text(meaning)}." for v, meaning in _MEANINGS.items()])
    if failed := [result for result in results if not result.passed]:
        yield out.heading("Failures", 1)
        yield out.bullets([f"{out.strong(result.claim.id)}: {out.text(result.failure)}" for result in failed])
    if theorems := main_results(results):
        yield out.heading("What each result rests on", 1)
        yield out.bullets(
            [
                f"{out.strong(one.claim.id)} {out.text(f'is {one.verdict}. Beneath it: {one.support}.')}"
                for one in theorems
            ]
        )


def _errata(out: _Dialect, results: Sequence[Result]) -> Iterator[str]:
    by_id = {result.claim.id: result for result in results}
    for transcription, title in (False, "Slips in the paper"), (True, "Possible faults of transcription"):
        slips = [(one, e) for one in results if (e := one.claim.erratum) and e.transcription == transcription]
        if slips:
            yield out.heading(title, 1)
        if slips and transcription:
            yield out.text("Our copy of the paper is machine-transcribed, so these may not be the authors' slips.")
        for result, erratum in slips:
            repair = by_id.get(erratum.repair)
            repaired = f"{erratum.repair} ({repair.verdict}). {repair.claim.statement}" if repair else erratum.repair
            shown = [one for one in result.findings if one.verdict is result.verdict]
            yield out.heading(result.claim.id, 2)
            yield out.bullets(
                [
                    f"{out.strong('Place.')} {out.text(_place(result))}",
                    f"{out.strong('What the text implies.')} {out.text(result.claim.statement)}",
                    *(_finding(out, one) for one in shown),
                    f"{out.strong('Remark.')} {out.text(erratum.remark)}",
                    f"{out.strong('Repair.')} {out.text(repaired)}",
                    f"{out.strong('Effect on the results.')} {out.text(erratum.effect)}",
                ]
            )


def _claims(out: _Dialect, results: Sequence[Result]) -> Iterator[str]:
    yield out.heading("The claims", 1)
    yield out.text("An end of a range at which a formula is undefined is left out of that range.")
    for result in results:
        claim = result.claim
        uses = f"Uses {', '.join(claim.depends_on)}." if claim.depends_on else ""
        yield out.heading(f"{claim.id}: {result.verdict}", 2)
        yield out.text(f"{claim.statement} {f'[{_place(result)}]' if _place(result) else ''} {uses}")
        yield out.bullets([_finding(out, finding) for finding in result.findings])


def _place(result: Result) -> str:
    claim = result.claim
    return "; ".join(filter(None, [claim.where, claim.revision and f"in the revision, {claim.revision}"]))


def _finding(out: _Dialect, finding: Finding) -> str:
    parts = [out.strong(f"{finding.verdict.capitalize()}.")]
    if finding.formula:
        relation, domain, definitions = finding.formula.typeset()
        parts.append(out.math(relation))
        for word, items in ("for", domain), ("where", definitions):
            parts += [word, ", ".join(map(out.math, items))] if items else []
    detail = f"Witness: {finding.witness}" if finding.witness else finding.basis
    return " ".join([*parts, out.text(f"({detail})" if finding.formula else detail)])
