"""Choosing, among the places where a hunk could belong, the one whose surroundings fit best."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tasuki.store.changes.hunks import Hunk
from tasuki.store.changes.surroundings import Surroundings, hashes_after, hashes_before

_FEW = 16
_Side = tuple[int, tuple[str, ...]]
"""Before (0) or after (1), and the nearest lines there."""


class Placement(NamedTuple):
    likeness: int
    """How much of the recorded surroundings is still around it."""
    start: int
    end: int


class PlacementFinder:
    """Every hunk that looks for the same lines shares one, so repeated items take linear time."""

    def __init__(self, text: str, starts: list[int], length: int = 0) -> None:
        self._length = length
        self._around = {
            start: Surroundings.of(hashes_before(text, start), hashes_after(text, start + length))
            for start in sorted(starts)
        }
        self._chosen: dict[int, Placement] = {}
        self._last = -1

    def best(self, hunk: Hunk) -> Placement | None:
        """Ask in the hunks' order: of places that fit equally well, each hunk gets the next."""
        if self._around and hunk.at not in self._chosen:
            recorded = Surroundings.of(hunk.before, hunk.after)
            places = (
                Placement(recorded.likeness(self._around[start]), start, start + self._length)
                for start in self._candidates(recorded)
            )
            best = max(places, key=lambda place: (place.likeness, place.start > self._last, -place.start))
            self._chosen[hunk.at], self._last = best, best.start
        return self._chosen.get(hunk.at)

    def _candidates(self, recorded: Surroundings) -> set[int]:
        if len(self._around) <= _FEW:
            return set(self._around)
        candidates: set[int] = set()
        for side in _sides(recorded):
            starts = self._by_side.get(side, [])
            following = bisect_right(starts, self._last)
            candidates.update(
                starts if len(starts) <= _FEW else starts[max(0, following - 1) : following + 2]
            )
        return candidates

    @cached_property
    def _by_side(self) -> dict[_Side, list[int]]:
        index: dict[_Side, list[int]] = {}
        for start, around in self._around.items():
            for side in _sides(around):
                index.setdefault(side, []).append(start)
        return index


def _sides(around: Surroundings) -> Iterator[_Side]:
    for side, lines in enumerate(around):
        for depth in range(min(len(lines), _FEW) + 1):
            yield side, tuple(lines[:depth])
