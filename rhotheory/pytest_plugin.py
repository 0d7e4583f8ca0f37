"""Makes each top-level claim of a collected module a pytest test, and ends the run with the verdicts.

pytest loads this plugin wherever rhotheory is installed. It does nothing in a run that has no claims.
"""

from collections import Counter
from pathlib import Path
from typing import Any

import pytest

from rhotheory.claims import Checker, Claim
from rhotheory.claims.loading import claims_in
from rhotheory.errors import InputError
from rhotheory.verdict import Verdict

_CHECKER = pytest.StashKey[Checker]()
_COLLECTED = pytest.StashKey[dict[Claim, None]]()


class ClaimItem(pytest.Item):
    """The test of one claim."""

    def __init__(self, *, claim: Claim, **node: Any) -> None:
        super().__init__(**node)
        self.claim = claim

    def runtest(self) -> None:
        stash = self.session.stash
        try:
            if _CHECKER not in stash:
                stash[_CHECKER] = Checker(stash[_COLLECTED])
            result = stash[_CHECKER].result(self.claim)
        except InputError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        # Properties travel with the report, so the summary also works when tests run in other processes.
        self.user_properties += [("claim", self.claim.id), ("verdict", str(result.verdict))]
        if erratum := self.claim.erratum:
            kind = "transcription" if erratum.transcription else "erratum"
            self.user_properties.append((kind, self.claim.where))
        if not result.passed:
            pytest.fail(f"{self.claim.statement}\n{result.failure}", pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.claim.id


def pytest_pycollect_makeitem(collector: pytest.Collector, obj: object) -> list[ClaimItem] | None:
    if not (claims := claims_in(obj)):
        return None
    collected = collector.session.stash.setdefault(_COLLECTED, {})
    fresh = [claim for claim in claims if claim not in collected]
    collected.update(dict.fromkeys(fresh))
    return [ClaimItem.from_parent(collector, name=claim.id, claim=claim) for claim in fresh]


def pytest_terminal_summary(terminalreporter: Any) -> None:
    reports = [report for outcome in ("passed", "failed") for report in terminalreporter.stats.get(outcome, [])]
    claims = [facts for report in reports if "claim" in (facts := dict(getattr(report, "user_properties", [])))]
    if not claims:
        return
    for kind, title in ("erratum", "errata"), ("transcription", "possible faults of transcription"):
        if listed := [claim for claim in claims if kind in claim]:
            terminalreporter.section(title)
            width = max(len(claim["claim"]) for claim in listed)
            for claim in listed:
                terminalreporter.line(f"{claim['claim']:<{width}}  {claim['verdict']:<8} {claim[kind]}")
    terminalreporter.section("verdicts")
    counts = Counter(claim["verdict"] for claim in claims)
    for verdict in Verdict:
        terminalreporter.line(f"{verdict:<10}{counts[verdict]:>4}")
