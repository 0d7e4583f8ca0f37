"""The summary of a fit, as text and as JSON."""

from dataclasses import asdict, dataclass, field
from textwrap import fill
from typing import Any

FORMAT = 1
_MOST_LINES = 10


@dataclass(frozen=True)
class DiscountedRow:
    row: int | str
    observed: float
    fitted: float
    residual: float


@dataclass(repr=False)
class Summary:
    """Tables are dictionaries by coefficient. What does not apply to the fit is None or empty."""

    estimator: str
    family: str
    link: str
    n: int
    n_dropped: int
    level: float
    success: str | None = None
    coefficients: dict[str, float] = field(default_factory=dict)
    standard_errors: dict[str, float | None] = field(default_factory=dict)
    intervals: dict[str, list[float] | None] = field(default_factory=dict)
    undetermined: list[str] = field(default_factory=list)
    mle: dict[str, float] | None = None
    """The MLE on all rows, if it differs."""
    cells: dict[str, list[float]] | None = None
    """For a step function, the linear predictor and the mean in each cell."""
    dispersion: float | None = None
    overdispersed: bool = False
    upsilon: float | None = None
    slack: float | None = None
    least_upsilon: float | None = None
    within_slack: bool | None = None
    """Whether υ as found is at most the slack plus the least υ found."""
    discounted: list[DiscountedRow] = field(default_factory=list)
    """The worst first."""
    V: int | None = None
    risk_bound: float | None = None
    notes: list[str] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        """Plain values, ready for JSON."""
        return {"format": FORMAT, **asdict(self)}

    def __repr__(self) -> str:
        heading = f"{self.estimator}: {self.family} family, {self.link} link, n = {self.n}"
        if self.n_dropped:
            heading += f" ({self.n_dropped} dropped for missing values)"
        if self.success is not None:
            heading += f"\nThe success is {self.success}."
        parts = [heading, self._coefficient_table(), self._cell_table(), self._discounted_table()]
        return "\n\n".join(filter(None, parts + [fill(note, 100) for note in self.notes]))

    def _coefficient_table(self) -> str:
        columns: dict[str, list[Any]] = {"": list(self.coefficients), "estimate": list(self.coefficients.values())}
        if self.standard_errors:
            columns["std. error"] = list(self.standard_errors.values())
            for end, share in enumerate([(1 - self.level) / 2, (1 + self.level) / 2]):
                columns[f"{100 * share:.4g}%"] = [ends[end] if ends else None for ends in self.intervals.values()]
        if self.mle:
            columns["MLE"] = list(self.mle.values())
        return _table(columns, len(self.coefficients))

    def _cell_table(self) -> str:
        return _table({"cell": list(map(str, range(len(self.cells["mean"])))), **self.cells}) if self.cells else ""

    def _discounted_table(self) -> str:
        rows = self.discounted
        columns: dict[str, list[Any]] = {f"{len(rows)} discounted": [str(row.row) for row in rows]}
        return _table(
            columns | {key: [getattr(row, key) for row in rows] for key in ("observed", "fitted", "residual")}
        )


def _table(columns: dict[str, list[Any]], most: int = _MOST_LINES) -> str:
    """Labels on the left, then numbers; empty if there are no rows."""
    (title, labels), *numbers = columns.items()
    if not labels:
        return ""
    width = max(map(len, [title, *labels[:most]]))
    lines = [title.ljust(width) + "".join(f"{name:>12}" for name, _ in numbers)]
    for i, label in enumerate(labels[:most]):
        cells = ("-" if values[i] is None else f"{values[i]:.5g}" for _, values in numbers)
        lines.append(label.ljust(width) + "".join(f" {cell:>11}" for cell in cells))
    return "\n".join(lines + [f"and {len(labels) - most} more"] * (len(labels) > most))
