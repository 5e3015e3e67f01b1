"""Whether a recorded change is in a file that others may have edited since."""

from typing import Literal

from tasuki.markdown.document import Document
from tasuki.markdown.source import Source
from tasuki.store.hunks import FileChange, Hunk, digest, locate
from tasuki.store.workspace import Workspace

Presence = Literal["applied", "absent", "unclear"]


def presence(workspace: Workspace, change: FileChange, data: bytes | None) -> Presence:
    now = digest(data)
    if now in (change.after, change.before):
        return "applied" if now == change.after else "absent"
    if data is None:
        return "unclear"
    document = workspace.parse(change.path, data)
    found = {_hunk_presence(document, change, hunk) for hunk in change.hunks}
    return found.pop() if len(found) == 1 else "unclear"


def _hunk_presence(document: Document, change: FileChange, hunk: Hunk) -> Presence:
    old, new = change.text(hunk.old), change.text(hunk.new)
    if new and locate(document, hunk, new) is not None:
        return "applied"
    if old and locate(document, hunk, old) is not None:
        return "absent"
    if old and new:
        return "unclear"
    # One side is nothing and the other was not found: it is gone, unless it was only edited.
    keys = keys_in(change, hunk)
    if (hunk.owner is None) == any(key in document.by_key for key in keys):
        return "unclear"
    return "applied" if old else "absent"


def keys_in(change: FileChange, hunk: Hunk) -> set[str]:
    """The entries that a hunk edits, adds or removes."""
    if hunk.owner is not None:
        return {hunk.owner}
    text = change.text(hunk.old + hunk.new)
    fragment = Document(change.path, Source("", b"", text, change.codec, b""), "memory")
    tasks = {entry.head.key for entry in fragment.entries if entry.shape != "section"}
    return tasks or {entry.head.key for entry in fragment.entries}
