"""The fit of a file's data, told in the command line's words."""

import textwrap
import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from estimator.files.model_data import ModelData
from estimator.models import likelihood
from estimator.regressors.base import BoundaryWarning
from estimator.regressors.rho import RhoRegressor
from rhotheory.errors import InputError

if TYPE_CHECKING:
    from estimator.certify import Certificate

_SHOWN = 10


@dataclass(frozen=True)
class Report:
    data: ModelData
    model: RhoRegressor
    certificate: "Certificate | None"

    def to_dict(self) -> dict[str, Any]:
        dropped = self.data.dropped_lines
        read = {"factors": self.data.factors, "n_dropped": len(dropped), "dropped_lines": dropped}
        proved = {"certificate": self.certificate.to_dict()} if self.certificate else {}
        return self.model.summary().to_dict() | read | proved

    def __str__(self) -> str:
        notes = [f"Read as a factor: {name} ({_some(levels)})." for name, levels in self.data.factors.items()]
        if dropped := self.data.dropped_lines:
            notes.append(
                f"Left out for a missing value: {len(dropped)} (line{'s' * (len(dropped) > 1)} {_some(dropped)})."
            )
        notes.append("Rows are numbered by their lines in the file.")
        parts = self.model.summary(), "\n".join(textwrap.fill(note, 100) for note in notes), self.certificate
        return "\n\n".join(str(part).rstrip() for part in parts if part is not None)


def fit_file(
    data: ModelData,
    family: str,
    link: str | None,
    *,
    slack: str,
    sigma: float | None,
    shape: float | None,
    seed: int,
    certify_within: float | None,
) -> Report:
    """Fit, and certify too if ``certify_within`` gives the seconds for it."""
    try:
        name = likelihood(family, link, sigma=sigma, shape=shape).family
        if name == "binomial" and data.trials is None:
            raise InputError("The binomial family needs --trials COLUMN. For 0/1 responses, use --family bernoulli.")
        if name != "binomial" and data.trials is not None:
            raise InputError("Trials and cbind() are for --family binomial.")
        if name != "bernoulli" and data.y.dtype.kind != "f":
            raise InputError(
                f"Line {data.y.index[0]}, column {data.y.name!r}: {data.y.iloc[0]!r} is not a number. "
                "Only --family bernoulli takes words for its response."
            )
        model = RhoRegressor(
            family,
            link,
            slack=_slack(slack),
            sigma=sigma,
            shape=shape,
            fit_intercept=data.has_intercept,
            random_state=seed,
        )
        with warnings.catch_warnings(action="ignore", category=BoundaryWarning):  # the summary says it
            model.fit(data.X, data.y, data.offset, data.trials)
        return Report(data, model, None if certify_within is None else model.certify(timeout=certify_within))
    except InputError as error:
        raise InputError(str(error).replace("shape=", "--shape ")) from None


def _slack(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text.lower()


def _some(items: list[Any]) -> str:
    return ", ".join(map(str, items[:_SHOWN])) + f" and {len(items) - _SHOWN} more" * (len(items) > _SHOWN)
