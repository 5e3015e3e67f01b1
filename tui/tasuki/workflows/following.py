"""Finding an entry again in a later version of its file."""

from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.store.workspace import Workspace
from tasuki.workflows.desk import read_files


def follow(document: Document, entry: Entry) -> Entry | None:
    """The same entry, edited or not. None if it is gone, or cannot be told from a twin."""
    if document.page is entry.page:
        return entry
    namesakes = list(document.by_key.get(entry.head.key, ()))
    unchanged = [other for other in namesakes if other.text.rstrip() == entry.text.rstrip()]
    # An entry that was there before, as it is now, is the twin and not this one.
    found = unchanged or [
        other for other in namesakes if not _stands_in(entry.page.text, other.text.rstrip())
    ]
    if not found and entry.page.text.count(entry.head.key) <= 1:
        found = namesakes
    return found[0] if len(found) == 1 else next((other for other in found if other.id == entry.id), None)


def _stands_in(text: str, lines: str) -> bool:
    return f"{lines}\n" in text or text.endswith(lines)


def reread(workspace: Workspace, entry: Entry) -> Entry | None:
    """The entry as it is on the disk now."""
    documents = read_files(workspace, [entry.page.path]).documents
    return follow(documents[0], entry) if documents else None
