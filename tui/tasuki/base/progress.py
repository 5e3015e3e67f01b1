"""Following slow work from another thread: its progress, and the wish to stop it."""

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
