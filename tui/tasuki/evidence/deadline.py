"""A time budget, which git is held to as well."""

import time
from math import inf
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.system.git import run_git

_LONGEST_CALL = 60.0


class OutOfTime(Exception):
    pass


class Deadline:
    def __init__(self, seconds: float | None = None) -> None:
        self.is_set = seconds is not None
        self._end = time.monotonic() + (inf if seconds is None else seconds)

    @property
    def is_over(self) -> bool:
        return time.monotonic() >= self._end

    def left(self) -> float:
        """Seconds for the next step. Raises if there are none."""
        if (left := self._end - time.monotonic()) <= 0:
            raise OutOfTime
        return min(left, _LONGEST_CALL)

    def git(self, top: Path, *arguments: str) -> bytes:
        """What git printed. Finding nothing is no failure."""
        try:
            return run_git(top, *arguments, timeout=self.left())
        except Refusal as refusal:
            self.left()
            if refusal.values.get("cause") == 1:  # Exit code 1 without a message.
                return b""
            raise
