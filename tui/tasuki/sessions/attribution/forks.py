"""Telling a session's own call from the copy that a fork of it holds."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cmp_to_key
from itertools import zip_longest
from typing import Protocol, TypeVar

from tasuki.sessions.attribution.origins import TranscriptLocation
from tasuki.sessions.transcripts.steps import REACH, TranscriptSteps


class _HasLocation(Protocol):
    @property
    def location(self) -> TranscriptLocation: ...


Located = TypeVar("Located", bound=_HasLocation)


def originals(calls: Iterable[Located], sameness: Callable[[Located], object]) -> list[Located]:
    """A fork holds a copy of each of its parent's calls. Of those that are the same, only the parent's."""
    same: dict[object, list[Located]] = {}
    for call in calls:
        same.setdefault(sameness(call), []).append(call)
    age = cmp_to_key(_older)
    return [
        copies[0] if len(copies) == 1 else min(copies, key=lambda call: age(call.location))
        for copies in same.values()
    ]


def _older(one: TranscriptLocation, other: TranscriptLocation) -> int:
    """Where nothing marks the copy, the parent is the one that goes on first, or stops, where they part."""
    first, second = ((location.copied, location.time, location.transcript.born) for location in (one, other))
    if first != second:
        return -1 if first < second else 1
    with (
        suppress(OSError),
        TranscriptSteps(one.transcript) as left,
        TranscriptSteps(other.transcript) as right,
    ):
        times = (
            (step.time for _, step in log.after(location.spot, reach=REACH))
            for log, location in ((left, one), (right, other))
        )
        for mine, theirs in zip_longest(*times, fillvalue=""):
            if mine != theirs:
                return -1 if mine < theirs else 1
    return 0
