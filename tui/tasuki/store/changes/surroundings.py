"""What stood around a change, as a hash for each line: enough to find the place again, but not the words."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

_CHARACTERS = 300


@lru_cache(maxsize=4096)
def hash_line(line: str) -> str:
    """A blank line stays blank, and a heading keeps a `#`."""
    if not (line := line.rstrip()):
        return ""
    return f"{'#' if line[0] == '#' else ''}{crc32(line.encode(errors='replace')):08x}"


def hash_lines(text: str) -> str:
    return "\n".join(map(hash_line, text.split("\n")))


def hashes_before(text: str, at: int) -> str:
    return hash_lines(text[max(0, at - _CHARACTERS) : at])


def hashes_after(text: str, at: int) -> str:
    return hash_lines(text[at : at + _CHARACTERS])


class Surroundings(NamedTuple):
    """Line hashes, nearest first."""

    before: Sequence[str]
    after: Sequence[str]

    @classmethod
    def of(cls, before: str, after: str) -> "Surroundings":
        return cls(before.split("\n")[::-1], after.split("\n"))

    def likeness(self, other: "Surroundings") -> int:
        return _shared(self.before, other.before) + _shared(self.after, other.after)


def _shared(ours: Sequence[str], theirs: Sequence[str]) -> int:
    """Up to the first difference. A blank line says little, and counts for little."""
    weight = 0
    for line, other in zip(ours, theirs, strict=False):
        if line != other:
            break
        weight += len(line) + 1
    return weight
