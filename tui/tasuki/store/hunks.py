"""A change to one file as whole lines, which can be reversed, or found again after others' edits."""

from bisect import bisect_left
from collections.abc import Iterator
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.text import shared_length
from tasuki.markdown.document import Document
from tasuki.markdown.source import Raw, Splice, in_order, line_end, line_start, unix_lines

_CONTEXT = 300


class Conflict(Refusal):
    """The lines that a change needs are no longer there."""

    def __init__(self, name: str) -> None:
        super().__init__("store.conflict", file=name)


class Hunk(NamedTuple):
    at: int
    """Byte offset in the file before the change."""
    old: bytes
    new: bytes
    owner: str | None = None
    """The key of the entry that holds these lines. None for whole blocks."""
    above: str | None = None
    below: str | None = None
    """The keys of the entries that a whole block touches."""
    before: str = ""
    after: str = ""


def digest(data: bytes | None) -> str | None:
    return None if data is None else sha256(data).hexdigest()[:32]


class FileChange(NamedTuple):
    path: Path
    codec: str
    before: str | None
    after: str | None
    """Digests. None stands for no file."""
    hunks: list[Hunk]

    def apply(self, data: bytes | None) -> bytes | None:
        """The result for the very bytes that this change was made for."""
        if self.after is None:
            return None
        data = data or b""
        pieces, position = [], 0
        for hunk in self.hunks:
            pieces += [data[position : hunk.at], hunk.new]
            position = hunk.at + len(hunk.old)
        return b"".join([*pieces, data[position:]])

    def inverse(self) -> "FileChange":
        hunks, shift = [], 0
        for hunk in self.hunks:
            hunks.append(hunk._replace(at=hunk.at + shift, old=hunk.new, new=hunk.old))
            shift += len(hunk.new) - len(hunk.old)
        return FileChange(self.path, self.codec, self.after, self.before, hunks)

    def text(self, data: bytes) -> str:
        return unix_lines(data.decode(self.codec)).removeprefix("\ufeff")

    def onto(self, document: Document) -> "FileChange":
        """The same change, made for a file that others have edited since."""
        if self.before is None:
            raise Conflict(document.name)
        splices = []
        for hunk in self.hunks:
            old, new = self.text(hunk.old), self.text(hunk.new)
            start = locate(document, hunk, old) if old else _gap_for(document, hunk, new)
            if start is None:
                raise Conflict(document.name)
            end = min(start + len(old), len(document.text))
            if start and document.text[start - 1] != "\n" and not new.startswith("\n"):
                splices.append(Splice(start, start, "\n", hunk.owner))
            splices.append(Splice(start, end, new, hunk.owner, Raw(self.codec, hunk.new)))
            if new and not new.endswith("\n") and document.text[end : end + 1] not in ("", "\n"):
                splices.append(Splice(end, end, "\n", hunk.owner))
        ordered = in_order(splices)
        if any(earlier.end > later.start for earlier, later in pairwise(ordered)):
            raise Conflict(document.name)
        return change_of(document, ordered, existed=True)


def change_of(document: Document, splices: list[Splice], *, existed: bool) -> FileChange:
    source, text = document.source, document.text
    result = source.apply(splices)
    if not existed:
        return FileChange(document.path, source.codec, None, digest(result), [Hunk(0, b"", result)])
    starting: dict[int, str] = {}
    ending: dict[int, str] = {}
    if any(splice.owner is None for splice in splices):
        starting = {entry.start: entry.head.key for entry in document.entries}
        ending = {entry.end: entry.head.key for entry in document.entries}
    hunks = [
        Hunk(
            source.byte_offset(start),
            source.raw(start, end).data,
            source.apply(group, start, end),
            group[0].owner,
            ending.get(start),
            starting.get(end),
            text[max(0, start - _CONTEXT) : start],
            text[end : end + _CONTEXT],
        )
        for start, end, group in _whole_lines(text, splices)
    ]
    return FileChange(document.path, source.codec, digest(source.data), digest(result), hunks)


def _whole_lines(text: str, splices: list[Splice]) -> list[tuple[int, int, list[Splice]]]:
    groups: list[tuple[int, int, list[Splice]]] = []
    for splice in in_order(splices):
        start, end = splice.start, splice.end
        if splice.owner is not None and not (
            start == end == line_start(text, start) and splice.text[-1:] == "\n"
        ):
            start, end = line_start(text, start), min(line_end(text, end) + 1, len(text))
        if groups and (
            start < groups[-1][1] or (start == groups[-1][1] and splice.owner == groups[-1][2][0].owner)
        ):
            start, earlier_end, group = groups.pop()
            group.append(splice)
            groups.append((start, max(end, earlier_end), group))
        else:
            groups.append((start, end, [splice]))
    return groups


def _regions(document: Document, hunk: Hunk) -> list[tuple[int, int]]:
    if hunk.owner is None:
        return [(0, len(document.text))]
    return [(entry.start, entry.end) for entry in document.by_key.get(hunk.owner, ())]


def _occurrences(text: str, lines: str, start: int, end: int) -> Iterator[int]:
    while (start := text.find(lines, start, end + 1)) >= 0:
        stop = start + len(lines)
        begins = start == 0 or text[start - 1] == "\n" or lines[0] == "\n"
        if begins and (lines[-1] == "\n" or text[stop : stop + 1] in ("", "\n")):
            yield start
        start += 1


def _likeness(text: str, hunk: Hunk, start: int, end: int) -> int:
    before = text[max(0, start - _CONTEXT) : start]
    return shared_length(before[::-1], hunk.before[::-1]) + shared_length(
        text[end : end + _CONTEXT], hunk.after
    )


def locate(document: Document, hunk: Hunk, lines: str) -> int | None:
    """Where `lines`, one side of `hunk`, stand now."""
    text = document.text
    found = [at for region in _regions(document, hunk) for at in _occurrences(text, lines, *region)]
    if hunk.owner is None:
        found = [at for at in found if _is_whole(document, at, at + len(lines))]
    return max(found, key=lambda at: _likeness(text, hunk, at, at + len(lines)), default=None)


def _is_whole(document: Document, start: int, end: int) -> bool:
    """False if someone has added lines to the block's last entry: they would be left to a stranger."""
    last = bisect_left(document.entries, end, key=lambda entry: entry.start) - 1
    entry = document.entries[last] if last >= 0 else None
    return entry is None or entry.start < start or not document.text[end : entry.end].strip()


def _gap_for(document: Document, hunk: Hunk, new: str) -> int | None:
    """Where lines that replace nothing belong now."""
    text = document.text
    previous = hunk.before.rstrip("\n").rpartition("\n")[2]
    if hunk.owner is not None:
        regions = _regions(document, hunk)
        places = [
            at + len(previous) + 1 for r in regions if previous for at in _occurrences(text, previous, *r)
        ]
        places = places or [start + len(text[start:end].rstrip()) + 1 for start, end in regions]
    elif below := document.by_key.get(hunk.below or "\n"):
        places = [entry.start for entry in below]
    elif above := document.by_key.get(hunk.above or "\n"):
        places = [entry.end for entry in above]
    else:
        following = hunk.after.lstrip("\n").partition("\n")[0]
        places = list(_occurrences(text, following, 0, len(text))) if following.startswith("#") else []
        if not places and previous and not new.lstrip().startswith("#"):
            places = [at + len(previous) + 1 for at in _occurrences(text, previous, 0, len(text))]
        places = places or [len(text)]
    best = max(places, key=lambda at: _likeness(text, hunk, at, at), default=None)
    return None if best is None else min(best, len(text))
