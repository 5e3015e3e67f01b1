"""Finding an entry again in a later version of its file."""

from bisect import bisect_right

from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.store.reading import read_files
from tasuki.store.workspace import Workspace


def follow(document: Document, entry: Entry) -> Entry | None:
    """The same entry, edited or not. None if it is gone, or cannot be told from a twin."""
    if document.page is entry.page:
        return entry
    ref, everywhere = entry.ref, document.by_key.get(entry.head.key, [])
    # The cursor may go along with an entry that had no twin, since the person sees where it goes.
    namesakes = document.in_place_of(ref) or (everywhere if len(everywhere) == 1 and not ref.twin else [])
    unchanged = [other for other in namesakes if other.text.rstrip() == entry.text.rstrip()]
    if not unchanged and entry.shape == "item":
        inner = [item for item in document.inner_items if item.head.key == ref.key]
        namesakes = namesakes + [item for item in inner if item.headings == ref.headings]
        unchanged = [other for other in namesakes if other.text.rstrip() == entry.text.rstrip()]
    # An entry that was there before, as it is now, is the twin and not this one.
    found = unchanged or [
        other for other in namesakes if not _stands_in(entry.page.text, other.text.rstrip())
    ]
    if not found and (entry.page.text.count(ref.key) <= 1 or _had_no_twin_in_place(entry)):
        found = namesakes
    if len(found) > 1:
        found = [other for other in found if other.id == entry.id and other.twin == entry.twin]
    return found[0] if found else None if namesakes or everywhere else _retitled(document, entry)


def _retitled(document: Document, entry: Entry) -> Entry | None:
    """The one entry with a new first line, and the same date and lines below it."""
    text, body = document.text, entry.page.text[entry.body : entry.end].rstrip()
    if not body.strip() or text.count(body) != 1 or entry.page.text.count(body) != 1:
        return None
    at = bisect_right(document.entries, text.index(body), key=lambda other: other.start) - 1
    other = document.entries[at] if at >= 0 else entry
    is_same = other.stamp == entry.stamp and other.page.text[other.body : other.end].rstrip() == body
    return other if is_same and not _stands_in(entry.page.text, other.head.text) else None


def _had_no_twin_in_place(entry: Entry) -> bool:
    return entry.twin is not None and not entry.id.endswith(entry.twin.suffix)


def _stands_in(text: str, lines: str) -> bool:
    return f"{lines}\n" in text or text.endswith(lines)


def reread(workspace: Workspace, entry: Entry) -> Entry | None:
    """The entry as it is on the disk now."""
    documents = read_files(workspace, [entry.page.path]).documents
    return follow(documents[0], entry) if documents else None
