"""Telling a session's own call from the copy that a fork of it holds."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cmp_to_key
from itertools import zip_longest
from typing import Protocol, TypeVar

from tasuki.sessions.log import REACH, Log
from tasuki.sessions.origins import Visit


class _Visited(Protocol):
    @property
    def visit(self) -> Visit: ...


Call = TypeVar("Call", bound=_Visited)


def originals(calls: Iterable[Call], sameness: Callable[[Call], object]) -> list[Call]:
    """A fork holds a copy of each of its parent's calls. Of those that are the same, only the parent's."""
    same: dict[object, list[Call]] = {}
    for call in calls:
        same.setdefault(sameness(call), []).append(call)
    age = cmp_to_key(_older)
    return [
        copies[0] if len(copies) == 1 else min(copies, key=lambda call: age(call.visit))
        for copies in same.values()
    ]


def _older(one: Visit, other: Visit) -> int:
    """Where nothing marks the copy, the parent is the one that goes on first, or stops, where they part."""
    first, second = ((visit.copied, visit.time, visit.transcript.born) for visit in (one, other))
    if first != second:
        return -1 if first < second else 1
    with suppress(OSError), Log(one.transcript) as left, Log(other.transcript) as right:
        times = (
            (step.time for _, step in log.after(visit.spot, reach=REACH))
            for log, visit in ((left, one), (right, other))
        )
        for mine, theirs in zip_longest(*times, fillvalue=""):
            if mine != theirs:
                return -1 if mine < theirs else 1
    return 0
