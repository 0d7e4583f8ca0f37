"""Running claims, and carrying each verdict to whatever rests on it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from rhotheory.claims.evidence import Finding
from rhotheory.claims.loading import PAPER, describe_failure, load_claims
from rhotheory.claims.record import Claim
from rhotheory.errors import InputError
from rhotheory.verdict import Verdict

# A claim takes the first of these that any of its findings has. So instances that back an argument leave it argued.
_PRECEDENCE = (Verdict.REFUTED, Verdict.UNDECIDED, Verdict.ARGUED, Verdict.CITED, Verdict.OBSERVED, Verdict.PROVED)
_FAILED = (Verdict.REFUTED, Verdict.UNDECIDED)


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """A claim after its run. ``verdict`` is that of its own step; ``support`` tells what it rests on."""

    claim: Claim
    findings: tuple[Finding, ...]
    rests_on: tuple["Result", ...]
    """Every claim that it depends on, directly or not."""

    @property
    def verdict(self) -> Verdict:
        return min((finding.verdict for finding in self.findings), key=_PRECEDENCE.index)

    @property
    def witness(self) -> str:
        return next((finding.witness for finding in self.findings if finding.verdict is Verdict.REFUTED), "")

    @property
    def broken_by(self) -> list[str]:
        """The failed steps beneath it. They break its derivation, which does not refute it."""
        return [step.claim.id for step in self.rests_on if step.verdict in _FAILED]

    @property
    def passed(self) -> bool:
        expected = self.verdict is self.claim.expect if self.claim.expect else self.verdict not in _FAILED
        return expected and not self.broken_by

    @property
    def support(self) -> str:
        """What it rests on: the proved steps are counted and the others named."""
        named = ((verdict, ids) for verdict in Verdict if (ids := self.beneath(verdict)))
        return "; ".join(f"{len(ids)} proved" if v is Verdict.PROVED else f"{v}: {', '.join(ids)}" for v, ids in named)

    def beneath(self, verdict: Verdict) -> list[str]:
        """The ids of the claims that it rests on which have this verdict."""
        return [step.claim.id for step in self.rests_on if step.verdict is verdict]

    @property
    def failure(self) -> str:
        """Why it did not pass; empty if it did."""
        if self.passed:
            return ""
        if self.broken_by:
            return f"its derivation fails at {', '.join(self.broken_by)}"
        found = next(finding for finding in self.findings if finding.verdict is self.verdict)
        details = (str(found.formula or ""), found.witness or found.basis)
        expected = f", but {self.claim.expect} was expected" if self.claim.expect else ""
        return f"{self.verdict}{expected}: {'; '.join(filter(None, details))}"

    def as_dict(self) -> dict[str, Any]:
        claim = self.claim
        return {
            "id": claim.id,
            "verdict": self.verdict,
            "passed": self.passed,
            "statement": claim.statement,
            "where": claim.where,
            "revision": claim.revision,
            "depends_on": list(claim.depends_on),
            "support": self.support,
            "broken_by": self.broken_by,
            "witness": self.witness or None,
            "erratum": asdict(claim.erratum) if claim.erratum else None,
            "evidence": [
                {"verdict": one.verdict, "formula": str(one.formula) if one.formula else None, "basis": one.basis}
                for one in self.findings
            ],
        }

    def __repr__(self) -> str:
        return f"<{self.claim.id}: {self.verdict}>"


class Checker:
    """Runs each claim of a set once, after those it depends on. An id that the set lacks is sought in the paper."""

    def __init__(self, claims: Iterable[Claim]) -> None:
        claims = list(dict.fromkeys(claims))
        if repeated := [id for id, count in Counter(claim.id for claim in claims).items() if count > 1]:
            raise InputError(f"two claims have the id {repeated[0]}")
        self._claims = {claim.id: claim for claim in claims}
        self._results: dict[Claim, Result] = {}

    @cached_property
    def _paper(self) -> dict[str, Claim]:
        return {claim.id: claim for claim in load_claims(PAPER)}

    def _find(self, id: str, asker: Claim) -> Claim:
        # A user's lemma-1 must not stand in for the paper's when a claim of the paper asks.
        is_given = self._claims.get(asker.id) is asker
        if claim := (self._claims.get(id) if is_given else None) or self._paper.get(id):
            return claim
        raise InputError(f"claim {asker.id} refers to {id}, but no claim has that id")

    def result(self, claim: Claim, _askers: tuple[Claim, ...] = ()) -> Result:
        if claim in _askers:
            raise InputError(f"claims depend on each other in a circle: {' → '.join(c.id for c in (*_askers, claim))}")
        if claim not in self._results:
            if claim.erratum:
                self._find(claim.erratum.repair, claim)
            below = [self.result(self._find(id, claim), (*_askers, claim)) for id in claim.depends_on]
            rests_on = dict.fromkeys(step for result in below for step in (*result.rests_on, result))
            self._results[claim] = Result(claim, _run(claim), tuple(rests_on))
        return self._results[claim]


def _run(claim: Claim) -> tuple[Finding, ...]:
    try:
        return tuple(finding for evidence in claim.evidence for finding in evidence())
    except Exception as error:  # Evidence may be the user's own code.
        cause = error if isinstance(error, InputError) else describe_failure(error)
        raise InputError(f"claim {claim.id} cannot be checked: {cause}") from error


def check(source: str | Path | Iterable[Claim] = PAPER) -> list[Result]:
    """Run the claims of a file or module, or the claims given, and return their results in order."""
    claims = load_claims(source) if isinstance(source, str | Path) else list(source)
    checker = Checker(claims)
    return [checker.result(claim) for claim in claims]
