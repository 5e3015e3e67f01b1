"""Fingerprints of text that add up.

A transcript seldom holds a file whole. With these, the edits in it can be replayed on an earlier
version and compared with the file, without keeping any of its words. Spacing is left out, since
clients change it in their records.
"""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32


class Fingerprint(NamedTuple):
    lines: int = 0
    characters: int = 0
    """Coarser, but it also follows an edit that is recorded as parts of lines."""

    def plus(self, other: "Fingerprint", sign: int = 1) -> "Fingerprint":
        return Fingerprint(self.lines + sign * other.lines, self.characters + sign * other.characters)


def line_hashes(lines: Iterable[str]) -> list[int]:
    return [_hash(words) for line in lines if (words := "".join(line.split()))]


def fingerprint_of(lines: list[str]) -> Fingerprint:
    counts = Counter("".join("".join(lines).split()))
    return Fingerprint(
        sum(line_hashes(lines)), sum(_hash(letter) * count for letter, count in counts.items())
    )


def _hash(text: str) -> int:
    return crc32(text.encode(errors="replace"))
