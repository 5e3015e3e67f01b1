"""Following slow work from another thread: its progress, and the wish to stop it."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Cancelled(Exception):
    """The caller asked to stop. What was read so far is kept."""


class ProgressWatch(NamedTuple):
    progress: Callable[[int, int], None] = lambda done, total: None
    """Given how much is done, and of how much."""
    cancelled: Callable[[], bool] = lambda: False

    def check(self) -> None:
        if self.cancelled():
            raise Cancelled


def giving_way(cancelled: Callable[[], bool]) -> Callable[[], bool]:
    """`cancelled`, which also lets the screen's thread run.

    A thread that makes many quick system calls takes the interpreter back before a waiting one has woken,
    and Python then never makes it stop.
    """
    next_rest = 0.0

    def check() -> bool:
        nonlocal next_rest
        if time.monotonic() > next_rest:
            time.sleep(0.0002)
            next_rest = time.monotonic() + 0.0005
        return cancelled()

    return check
