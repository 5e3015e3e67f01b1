"""One version of a file, cut into pieces that can be told again in the other versions."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable
from itertools import pairwise
from typing import NamedTuple

from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.source import Raw

Name = tuple[str, int]
"""What a piece is called in every version: its key, and a number that tells twins apart."""


class Piece(NamedTuple):
    """An entry, or a heading or the file's top with the prose under it, or prose after a list."""

    key: str
    text: str
    gap: str
    """The line end and blank lines after it."""
    raw: Raw
    entry: Entry | None
    heading: int | None
    """The index of the heading that an entry stands under."""

    @property
    def body(self) -> str:
        return self.text.partition("\n")[2]


class Version:
    def __init__(self, document: Document, base: "Version | None" = None) -> None:
        self.document = document
        pieces = _cut(document)
        names = _named(pieces, base)
        self.pieces = dict(zip(names, pieces, strict=True))
        self.following = dict(pairwise(names))
        self.heading_of = {
            name: names[piece.heading] for name, piece in self.pieces.items() if piece.heading is not None
        }


def _cut(document: Document) -> list[Piece]:
    text = document.text
    entries = {entry.start: entry for entry in document.entries if entry.shape in ("record", "item")}
    headings = {start: f"{'#' * level} {title}" for start, _, level, title in document.page.outline.headings}
    starts, covered = [], 0
    for at in sorted({0, *entries, *headings, *(entry.end for entry in entries.values())}):
        if covered <= at < len(text):
            starts.append(at)
            covered = entries[at].end if at in entries else at
    pieces: list[Piece] = []
    heading = None
    for start, end in pairwise([*starts, len(text)]):
        entry, whole = entries.get(start), text[start:end]
        if pieces and not entry and start not in headings:
            # Blank lines after an item belong to its gap.
            blank = whole[: len(whole) - len(whole.lstrip())]
            blank = whole if blank == whole else blank[: blank.rfind("\n") + 1]
            pieces[-1] = pieces[-1]._replace(gap=pieces[-1].gap + blank)
            start, whole = start + len(blank), whole[len(blank) :]
        if not whole:
            continue
        content = whole.rstrip("\n")
        if entry:
            key = f"{entry.shape} {entry.head.key}"
        elif start in headings:
            key, heading = headings[start], len(pieces)
        else:
            key = "top" if start == 0 else f"under {'' if heading is None else pieces[heading].key}"
        raw = document.source.raw(start, start + len(content))
        pieces.append(Piece(key, content, whole[len(content) :], raw, entry, heading if entry else None))
    return pieces


# From the surest sign that two pieces are one to the weakest. The last finds a retitled entry.
_SIGNS: tuple[Callable[[Piece], Hashable], ...] = (
    lambda piece: (piece.key, piece.text, piece.entry and piece.entry.group),
    lambda piece: (piece.key, piece.body, piece.entry and piece.entry.group),
    lambda piece: (piece.key, piece.body),
    lambda piece: piece.key,
    lambda piece: piece.entry and piece.entry.stamp and piece.body and (piece.entry.stamp, piece.body),
)


def _named(pieces: list[Piece], base: Version | None) -> list[Name]:
    unclaimed = dict(base.pieces) if base else {}
    numbers = Counter(key for key, _ in unclaimed)
    names: dict[int, Name] = {}
    for sign in _SIGNS:
        waiting: defaultdict[Hashable, deque[Name]] = defaultdict(deque)
        for name, piece in unclaimed.items():
            waiting[sign(piece)].append(name)
        for index, piece in enumerate(pieces):
            if index not in names and (mark := sign(piece)) and waiting.get(mark):
                names[index] = waiting[mark].popleft()
                del unclaimed[names[index]]
    for index, piece in enumerate(pieces):
        if index not in names:
            # The same item added under two headings is two items.
            key = f"{piece.key} in {piece.entry.group}" if base and piece.entry else piece.key
            names[index] = key, numbers[key]
            numbers[key] += 1
    return [names[index] for index in range(len(pieces))]
