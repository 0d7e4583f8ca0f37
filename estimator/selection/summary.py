"""The summary of a selection, as text and as JSON."""

from dataclasses import dataclass
from textwrap import fill
from typing import TYPE_CHECKING, Any

from rhotheory.bounds import Bound
from rhotheory.selection import oracle_constants

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 1
_MOST_LINES = 12


@dataclass(frozen=True, repr=False)
class SelectionSummary:
    family: str
    link: str
    n: int
    n_dropped: int
    multiplier: float
    model: str
    upsilon: float
    slack: float
    criteria: "pd.DataFrame"
    oracle_bound: Bound | None
    """The 95% bound on h²/n without its bias term, if the multiplier allows one."""

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        bound = None if self.oracle_bound is None else float(self.oracle_bound)
        return {"format": FORMAT, **vars(self), "criteria": self.criteria.to_dict("records"), "oracle_bound": bound}

    def __repr__(self) -> str:
        heading = f"RhoSelector: {self.family} family, {self.link} link, n = {self.n}"
        heading += f" ({self.n_dropped} dropped for missing values)" * (self.n_dropped > 0)
        heading += f", multiplier {self.multiplier:g}\nChosen: {self.model}"
        best = self.criteria.nsmallest(_MOST_LINES, "criterion").sort_index()
        table = best.to_string(index=False, float_format="{:.2f}".format)
        table += f"\nand {len(self.criteria) - len(best)} more" * (len(self.criteria) > len(best))
        return "\n\n".join([heading, table, fill(self._search_note(), 100), fill(self._bound_note(), 100)])

    def _search_note(self) -> str:
        relation = "within" if self.upsilon <= self.slack else "above"
        note = f"The search found Υ ≥ {self.upsilon:.2f}, {relation} the slack {self.slack:.4g}."
        return note + " So the fit is not shown to minimise Υ up to that slack." * (relation == "above")

    def _bound_note(self) -> str:
        if self.oracle_bound is None:
            return "No oracle bound applies: Theorem B needs a multiplier of at least 1."
        return (
            f"With probability 95%, h²/n ≤ {self.oracle_bound} + {oracle_constants()['bias']} × the chosen model's "
            "bias. This rests on Theorem B, whose proof is model-written and not refereed, and on the search having "
            "found Υ."
        )
