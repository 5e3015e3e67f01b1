"""Finding entries: by words anywhere in them, or by the id or title that a command names."""

from collections.abc import Callable, Iterable
from weakref import WeakKeyDictionary

from tasuki.base.text import fold
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.store.naming import EntryNames
from tasuki.store.workspace import Workspace

_folded: WeakKeyDictionary[Document, list[str]] = WeakKeyDictionary()


def folded_entries(document: Document) -> list[str]:
    """The text to search for each entry. Slow once per document, so the TUI calls it ahead of need."""
    if document not in _folded:
        entries = document.entries
        _folded[document] = [
            fold(f"{entry.id}\n{_own_text(entries, index)}") for index, entry in enumerate(entries)
        ]
    return _folded[document]


def _own_text(entries: list[Entry], index: int) -> str:
    """A section's items are entries of their own, and should not be found twice."""
    entry = entries[index]
    text, position, pieces = entry.page.text, entry.start, []
    while (index := index + 1) < len(entries) and entries[index].start < entry.end:
        pieces.append(text[position : entries[index].start])
        position = entries[index].end
    return "".join([*pieces, text[position : entry.end]])


def search(documents: Iterable[Document], query: str) -> list[Entry]:
    """The entries that hold every word of `query`, whatever the width, case or kana."""
    words = fold(query).split()
    found = []
    for document in documents:
        texts = folded_entries(document)
        hits: Iterable[int] = range(len(texts))
        for word in words:
            hits = [index for index in hits if word in texts[index]]
        found += [document.entries[index] for index in hits]
    return found


def resolve(
    workspace: Workspace, query: str, *, fits: Callable[[Entry], bool] = bool, archives_first: bool = False
) -> Entry:
    """The one entry that an id, a title or a part of a title names. For several names, use `EntryNames`."""
    return EntryNames(workspace, archives_first=archives_first).find(query, fits)
