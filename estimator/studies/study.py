"""A study, and the single replications that it is made of."""

import time
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from estimator.studies.methods import Method, method
from estimator.studies.scenarios import Scenario
from estimator.studies.seeds import named_rng, named_seed
from rhotheory.errors import InputError

MAX_FITS = 2_000_000

Row = dict[str, Any]

_REPORTED = {"upsilon": "upsilon_", "slack": "slack_", "loops": "n_iter_"}
COLUMNS = ("scenario", "family", "method", "n", "replication", "loss", "clean_loss", *_REPORTED, "seconds")
NOTES = ("warning", "error")


@dataclass(frozen=True)
class Setting:
    """One method on one scenario at one sample size."""

    scenario: Scenario
    method: Method
    n: int
    seed: int

    @property
    def names(self) -> Row:
        scenario = self.scenario
        names = {"scenario": scenario.name, "family": scenario.model.family, "method": self.method.name, "n": self.n}
        return {**names, **scenario.labels}

    def replicate(self, replication: int) -> Row:
        """Draw a sample, fit it and measure the fit. The sample does not depend on the method."""
        names = (self.seed, self.scenario.name, self.n, replication)
        X, y = self.scenario.sample(named_rng(*names), self.n)
        row: Row = {"replication": replication}
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                row |= self._measure(X, y, named_seed(*names, "fit") % 2**32)
            except Exception as error:  # Any method may fail on one sample. The failure is a result.
                row["error"] = f"{type(error).__name__}: {error}"
        if caught:
            row["warning"] = str(caught[0].message)
        return row

    def _measure(self, X: Any, y: Any, seed: int) -> Row:
        fit = self.method.build(self.scenario, self.n)
        if hasattr(fit, "random_state"):
            fit.random_state = seed
        start = time.thread_time()
        fit.fit(X, y)
        row = {"seconds": time.thread_time() - start}
        row["loss"], row["clean_loss"] = self.scenario.losses(fit.predict(self.scenario.points))
        reported = {column: getattr(fit, attribute, None) for column, attribute in _REPORTED.items()}
        row |= {column: float(value) for column, value in reported.items() if isinstance(value, float | Integral)}
        return row | {column: float(read(fit)) for column, read in self.method.record.items()}


class Study:
    """Every method on every scenario at every size, ``replications`` times. The sizes default to each scenario's n."""

    def __init__(
        self,
        scenarios: Scenario | Sequence[Scenario],
        methods: str | Method | Sequence[str | Method],
        sizes: Sequence[int] = (),
        replications: int = 100,
        seed: int = 0,
    ) -> None:
        scenarios = [scenarios] if isinstance(scenarios, Scenario) else scenarios
        methods = [methods] if isinstance(methods, str | Method) else methods
        chosen = [method(given) if isinstance(given, str) else given for given in methods]
        self.replications = _whole("replications", replications, least=2)
        sizes, seed = [_whole("a sample size", n, least=2) for n in sizes], _whole("the seed", seed, least=0)
        if not scenarios or not chosen:
            raise InputError("a study needs at least one scenario and one estimator")
        if (fits := len(scenarios) * len(chosen) * max(len(sizes), 1) * self.replications) > MAX_FITS:
            raise InputError(f"this study has {fits:,} fits, and the limit is {MAX_FITS:,}: split it")
        samples = [(scenario, n) for scenario in scenarios for n in sizes or [scenario.n]]
        _refuse_repeats([f"the estimator {each.name!r}" for each in chosen])
        _refuse_repeats([f"the scenario {scenario.name!r} at n = {n}" for scenario, n in samples])
        extras = {name for s in scenarios for name in s.labels}, {name for m in chosen for name in m.record}
        _refuse_repeats([f"the column {name!r}" for name in (*COLUMNS, *NOTES, *extras[0], *extras[1])])
        for scenario in scenarios:
            scenario.check(sizes or [scenario.n])
        self.settings = [Setting(scenario, each, n, seed) for scenario, n in samples for each in chosen]


def _whole(name: str, value: Any, least: int) -> int:
    if isinstance(value, bool) or not isinstance(value, float | Integral) or value % 1 != 0 or value < least:
        raise InputError(f"{name} must be a whole number, at least {least}, not {value!r}")
    return int(value)


def _refuse_repeats(names: list[str]) -> None:
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise InputError(f"{name} is in the study more than once")
