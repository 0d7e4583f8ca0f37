"""A time limit on sympy, some of whose integrals never return."""

import ctypes
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from mpmath import mp

T = TypeVar("T")


class _OutOfTime(BaseException):
    """Not an Exception, so that sympy's own handlers let it through."""


def attempt(derive: Callable[[], T], seconds: float) -> T | None:
    """The result of a symbolic derivation, or None if it fails or uses more than ``seconds`` of processor time.

    Processor time makes the outcome the same on a busy machine. The interruption comes from a watching thread,
    because signals work only in the main thread, and not on Windows.
    """
    if seconds <= 0:
        return None
    worker, done, end = threading.get_ident(), threading.Event(), time.process_time() + seconds

    def watch() -> None:
        while not done.wait(0.1):
            if time.process_time() > end:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(worker), ctypes.py_object(_OutOfTime))
                done.wait(1)

    watcher = threading.Thread(target=watch, daemon=True)
    with mp.workprec(mp.prec):
        try:
            try:
                watcher.start()
                return derive()
            finally:
                done.set()
                watcher.join()
        except (_OutOfTime, Exception):  # sympy gives up with errors of many kinds.
            done.set()
            return None
