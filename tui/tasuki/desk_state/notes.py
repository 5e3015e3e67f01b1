"""The order in which the desk lists Claude Code's notes."""

from collections.abc import Iterable

from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.notes import NOTE_TYPES, is_index, is_index_line
from tasuki.markdown.status import DONE, OPEN


def listed_notes(documents: Iterable[Document], *, everything: bool) -> dict[Entry, list[Entry]]:
    """Each note with its tasks, and each piece of an index that does not just lead to a note."""
    notes: dict[Entry, list[Entry]] = {}
    for document in documents:
        if is_index(document.page):
            from tasuki.lessons.index import dangles  # Late: most first paints show no index.

            texts = (
                entry for entry in document.entries if not is_index_line(entry) or dangles(document, entry)
            )
            notes |= {entry: [] for entry in texts if everything or entry.status != DONE}
        else:
            note, *tasks = document.entries
            notes[note] = [task for task in tasks if everything or task.status == OPEN]
    return dict(sorted(notes.items(), key=lambda pair: _rank(*pair)))


def _rank(note: Entry, tasks: list[Entry]) -> tuple[bool, bool, int]:
    """Open work first, then by type, and the index's own text last."""
    has_work = any(entry.status == OPEN for entry in (note, *tasks))
    kind = NOTE_TYPES.index(note.kind) if note.kind in NOTE_TYPES else len(NOTE_TYPES)
    return not has_work, is_index(note.page), kind
