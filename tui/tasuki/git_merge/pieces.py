"""One version of a file, cut into pieces that can be told again in the other versions."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.source import Raw
from tasuki.markdown.status import NONE, Status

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

    twins: int = 1
    """How many pieces under its heading differ from it only by their marks, itself included."""
    key_before: str = ""
    key_after: str = ""

    @property
    def body(self) -> str:
        return self.text.partition("\n")[2]

    @property
    def title(self) -> str:
        return (self.entry.title if self.entry else self.text.partition("\n")[0].lstrip("# "))[:200]

    @property
    def form(self) -> str:
        if self.entry and self.entry.shape == "item":
            return "item"
        return "heading" if self.text.startswith("#") else "prose"

    @property
    def stamp(self) -> str | None:
        return self.entry.head.stamp if self.entry else None

    @property
    def status(self) -> Status:
        return self.entry.status if self.entry else NONE

    @property
    def group(self) -> str:
        return self.entry.group if self.entry else ""


def cut(document: Document) -> list[Piece]:
    pieces = _cut(document)
    twins = Counter((piece.key, piece.body, piece.group) for piece in pieces)
    keys = ["", *(piece.key for piece in pieces), ""]
    return [
        piece._replace(twins=twins[piece.key, piece.body, piece.group], key_before=before, key_after=after)
        for piece, before, after in zip(pieces, keys, keys[2:], strict=False)
    ]


def _cut(document: Document) -> list[Piece]:
    text = document.text
    entries = {e.start: e for e in document.entries if e.shape in ("record", "item") or e.is_case}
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
