"""What counts as one thing in a file that is compared: an entry, a case, a lesson or a whole note."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from tasuki.lessons.records import lessons_in
from tasuki.lessons.units import units_of
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import content_end
from tasuki.markdown.headline import identity
from tasuki.markdown.notes import is_index, is_note
from tasuki.markdown.status import NONE, Status
from tasuki.store.workspace import Workspace
from tasuki.workflows.changes.baseline import lesson_places
from tasuki.workflows.changes.log import Place


class Unit(NamedTuple):
    document: Document
    entry: Entry | None
    """None for a lesson that is a file."""
    id: str
    title: str
    is_lesson: bool = False

    @property
    def is_file(self) -> bool:
        return self.entry is None or is_note(self.entry)

    @property
    def key(self) -> str:
        return self.entry.head.key if self.entry and not self.is_file else self.document.path.name

    @property
    def span(self) -> tuple[int, int]:
        if self.entry and not self.is_file:
            return self.entry.start, content_end(self.entry)
        return 0, len(self.document.text)

    @property
    def text(self) -> str:
        return self.document.text[slice(*self.span)]

    @property
    def status(self) -> Status:
        return self.entry.status if self.entry else NONE

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(self.entry.headings) if self.entry else ()

    @property
    def lines_above(self) -> list[str]:
        """With its table's header, if it is a row."""
        if not (entry := self.entry):
            return []
        table = entry.row and entry.row.table
        return [*entry.lines_above, *([self.document.text[table.start : table.rule_end]] if table else [])]

    @property
    def checksums(self) -> str:
        """Of its key, and of its text, which tells it from a twin."""
        return " ".join(str(crc32(text.encode(errors="replace"))) for text in (self.key, self.text))

    @property
    def wording(self) -> tuple[str, Status]:
        """Its text and status, without differences of width, Unicode form and spacing."""
        return identity(self.text), self.status


class UnitReader:
    def __init__(self, workspace: Workspace) -> None:
        self._collections = lesson_places(workspace).collections
        self._live = set(workspace.live_files())

    def units_in(self, document: Document) -> list[Unit]:
        """In the file's order. None lies inside another."""
        page = document.page
        if not document.text.strip():
            return []
        if str(page.path) in self._collections and page.path not in self._live:
            ids = {
                lesson.entry.start: lesson.id for lesson in lessons_in(document, many=True) if lesson.entry
            }
            found = sorted(units_of(document)[0].items())
            return [Unit(document, e, ids.get(at, e.id), e.title, at in ids) for at, e in found]
        if page.role in ("memory", "ledger") or page.path in self._live or is_index(page):
            return [Unit(document, entry, entry.id, entry.title) for entry in _outermost(document.entries)]
        lesson = next(iter(lessons_in(document, many=False)), None)
        if page.role == "note":
            note = document.entries[0]
            return [Unit(document, note, note.id, note.title, lesson is not None)]
        return [Unit(document, None, *((lesson.id, lesson.title) if lesson else ("", page.path.stem)), True)]


def _outermost(entries: list[Entry]) -> Iterator[Entry]:
    """The entries that lie in no other. A section without a status gives way to the entries in it."""
    reach = 0
    for entry, following in zip(entries, [*entries[1:], None], strict=False):
        gathers = entry.status == NONE and following is not None and following.start < entry.end
        if entry.start >= reach and not gathers:
            reach = entry.end
            yield entry


def place_of(units: list[Unit], index: int, twins_left: int) -> Place:
    from tasuki.markdown.gaps import gap_between  # Late: only a removal needs it.

    unit = units[index]
    if unit.is_file or not (entry := unit.entry):
        return Place()
    text = unit.document.text
    previous, following = (
        units[at].checksums if 0 <= at < len(units) and units[at].headings == unit.headings else ""
        for at in (index - 1, index + 1)
    )
    gap = text[unit.span[1] : entry.end]
    gap += "\n" * (entry.shape == "item" and text.startswith("\n", entry.end))
    near = [one.entry for one in units[max(0, index - 1) : index + 2] if one.entry]
    was_joined = any(a.end == b.start and gap_between(a.text, b.text) for a, b in pairwise(near))
    is_loose = text.endswith("\n\n", 0, entry.start)
    return Place(unit.lines_above, previous, following, gap, is_loose, twins_left, was_joined)
