"""A change to one file as whole lines, with enough about their surroundings to find them again."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from tasuki.base.digests import digest
from tasuki.base.errors import Refusal
from tasuki.base.messages import MessageKey
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.headline import read_item_line
from tasuki.markdown.items import ITEM
from tasuki.markdown.source import Source, Splice, in_order, line_end, line_start, unix_lines
from tasuki.store.changes.surroundings import hash_line, hashes_after, hashes_before

ANY_MODE = 0o666


class Conflict(Refusal):
    """The lines that a change needs are no longer there."""

    def __init__(self, name: str) -> None:
        super().__init__(MessageKey("store.conflict"), file=name)


class Hunk(NamedTuple):
    at: int
    """Byte offset in the file before the change."""
    old: bytes
    new: bytes
    owner: str | None = None
    """The key of the entry that holds these lines. None for a block: whole entries that come or go."""
    keys: Sequence[str] = ()
    """Of the entries that it edits, adds or removes. An entry that it retitles has two."""
    above: str | None = None
    below: str | None = None
    """Hashes of the keys of the entries that a block touches."""
    before: str = ""
    after: str = ""
    """Hashes of the lines around it."""
    lookalikes: int | None = None
    """For a new block, how often the text under its first line was in the file already."""


def fingerprint(entry: Entry) -> int:
    return crc32(entry.text.rstrip().encode())


def body_of(block: str) -> str:
    return block.strip().partition("\n")[2]


class FileChange(NamedTuple):
    path: Path
    codec: str
    newline: str
    before: str | None
    after: str | None
    """Digests. None stands for no file."""
    hunks: list[Hunk]
    bystanders: Mapping[str, Sequence[int]]
    """By key, the fingerprints of twins that this change leaves alone, and must never be taken for."""
    mode: int = ANY_MODE
    """The most that a new file may allow."""

    def apply(self, data: bytes | None) -> bytes:
        """The result for the very bytes that this change was made for."""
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
        return self._replace(before=self.after, after=self.before, hunks=hunks)

    def text(self, data: bytes) -> str:
        return unix_lines(data.decode(self.codec)).removeprefix("\ufeff")

    @property
    def keys(self) -> set[str]:
        return {key for hunk in self.hunks for key in hunk.keys}

    def count_in(self, document: Document, key: str) -> int:
        """How many entries with this key the document has, besides the bystanders."""
        return len(document.by_key.get(key, ())) - len(self.bystanders.get(key, ()))

    @property
    def removes_entries(self) -> bool:
        return any(hunk.owner is None and hunk.old for hunk in self.hunks)


def inverses(changes: Sequence[FileChange]) -> list[FileChange]:
    """Last first, so that here too a destination comes before its source."""
    return [change.inverse() for change in reversed(changes)]


def change_of(document: Document, splices: list[Splice], *, existed: bool) -> FileChange:
    source, text, entries = document.source, document.text, document.entries
    hunks: list[Hunk] = []
    touched: set[Entry] = set()
    for start, end, group in _whole_lines(text, splices):
        owner, new = group[0].owner, source.apply(group, start, end)
        first, last = (bisect_left(entries, at, key=lambda entry: entry.start) for at in (start, end))
        hunk = Hunk(source.byte_offset(start), source.raw(start, end).data, new, owner)
        hunk = hunk._replace(before=hashes_before(text, start), after=hashes_after(text, end))
        touched.update(entries[first:last])
        if owner is not None:
            hunk = hunk._replace(keys=[owner, *{s.other_key for s in group if s.other_key is not None}])
            if first and not (first < last and entries[first].start == start):
                touched.add(entries[first - 1])
        else:
            added = "".join(splice.text for splice in group)
            hunk = hunk._replace(
                keys=[entry.head.key for entry in entries[first:last]] + _keys_in(document, added),
                above=next(
                    (hash_line(e.head.key) for e in entries[first - 1 : first] if e.end == start), None
                ),
                below=next((hash_line(e.head.key) for e in entries[last : last + 1] if e.start == end), None),
                lookalikes=text.count(body_of(added)) if body_of(added) and len(splices) < 8 else None,
            )
        hunks.append(hunk)
    bystanders = {
        key: twins
        for key in {key for hunk in hunks for key in hunk.keys}
        if (twins := [fingerprint(entry) for entry in document.by_key.get(key, ()) if entry not in touched])
    }
    result = source.apply(splices)
    if not existed:
        hunks = [hunk._replace(at=0, new=result) for hunk in hunks]  # With its BOM.
    before = digest(source.data) if existed else None
    return FileChange(document.path, source.codec, source.newline, before, digest(result), hunks, bystanders)


def read_text(like: Document, text: str) -> Document:
    """How `text` would read if it were all of that file."""
    return Document(like.path, Source("", b"", text, "utf_8", b""), like.page.role)


def _keys_in(document: Document, block: str) -> list[str]:
    if item := ITEM().match(block.lstrip("\n")):
        # Away from its heading, a plain bullet would not be read as an entry.
        lines = (found[2].rstrip() for found in ITEM().finditer(block) if found[1] == item[1])
        return [read_item_line(line).key for line in lines]
    if not block.strip():
        return []
    entries = read_text(document, block).entries
    return [entry.head.key for entry in [e for e in entries if e.shape != "section"] or entries]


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
