"""The record of a claim."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rhotheory.claims.evidence import Evidence
from rhotheory.errors import InputError
from rhotheory.verdict import Verdict


@dataclass(frozen=True)
class Erratum:
    """What is to be mended in a printed statement."""

    remark: str
    """What the slip is, and how to mend it."""
    repair: str
    """The id of the claim that states it correctly."""
    effect: str
    """Whether a final result changes."""
    transcription: bool = False
    """The slip may be a fault of the transcribed copy that we read, and not of the authors."""


class Claim:
    """A statement with its evidence. The verdict is never written down: it comes from running the evidence.

    ``statement`` is plain text, which reports show beside the formulas that were checked. ``where`` and
    ``revision`` give its place in the paper and in the paper's revision. ``depends_on`` names the claims that it
    rests on. A claim passes unless it is refuted or undecided; with ``expect="refuted"`` it passes only if refuted.
    An ``erratum`` is expected to be refuted too, unless ``expect`` says that it rests on reading alone.
    """

    def __init__(
        self,
        id: str,
        statement: str,
        *evidence: Evidence,
        where: str = "",
        revision: str = "",
        depends_on: Sequence["str | Claim"] = (),
        erratum: Erratum | None = None,
        expect: str | None = None,
    ) -> None:
        if not isinstance(id, str) or not re.fullmatch(r"\w[\w.-]*", id):
            raise InputError(f"a claim's id is made of letters, digits, '.', '-' and '_', which {id!r} is not")
        if not isinstance(statement, str):
            raise InputError(f"claim {id}: the second argument is its statement in words; the evidence comes third")
        if not evidence or not all(map(callable, evidence)):
            raise InputError(f"claim {id}: give evidence after the statement, such as holds(...) or argued(...)")
        if expect is not None and (expect not in list(Verdict) or expect == Verdict.UNDECIDED):
            raise InputError(f"claim {id}: expect is proved, refuted, argued, cited or observed, not {expect!r}")
        if isinstance(depends_on, str | Claim):
            depends_on = [depends_on]
        self.id = id
        self.statement = " ".join(statement.split())
        self.evidence = evidence
        self.where = where
        self.revision = revision
        self.depends_on = tuple(other.id if isinstance(other, Claim) else other for other in depends_on)
        self.erratum = erratum
        self.expect = Verdict(expect) if expect else Verdict.REFUTED if erratum else None

    def __repr__(self) -> str:
        return f"Claim({self.id!r})"
