"""How a proof attempt ends early. Effort is counted in steps, so only the deadline depends on the machine."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


class Stuck(Exception):
    """This way of arguing does not apply, or has used its share of the effort. Another may do."""


class OutOfTime(Exception):
    """The deadline has passed."""


@dataclass
class _Budget:
    deadline: float = float("inf")
    limit: float = float("inf")
    spent: int = 0
    shortfalls: int = 0


_current: ContextVar[_Budget] = ContextVar("budget")


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    token = _current.set(_Budget(time.monotonic() + seconds))
    try:
        yield
    finally:
        _current.reset(token)


def spend(steps: int) -> None:
    """Count work, of about a microsecond or two a step, before doing it."""
    budget = _current.get()
    if time.monotonic() > budget.deadline:
        raise OutOfTime
    if budget.spent + steps > budget.limit:
        budget.shortfalls += 1
        raise Stuck
    budget.spent += steps


def remaining() -> float:
    budget = _current.get()
    return budget.limit - budget.spent


def shortfalls(more: int = 0) -> int:
    """How often an argument has run short of effort. If this stays put, more effort would change nothing."""
    budget = _current.get()
    budget.shortfalls += more
    return budget.shortfalls


def attempt(argument: Callable[[], bool], steps: float) -> bool:
    """Whether ``argument`` succeeds within so many steps."""
    budget = _current.get()
    outer = budget.limit
    budget.limit = min(outer, budget.spent + steps)
    try:
        return argument()
    except (Stuck, RecursionError):
        return False
    finally:
        budget.limit = outer
