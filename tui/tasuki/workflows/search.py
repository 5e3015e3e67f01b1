"""Finding entries: by words anywhere in them, or by the id or title that a command names."""

import re
from collections.abc import Callable, Iterable
from weakref import WeakKeyDictionary

from tasuki.base.errors import Refusal
from tasuki.base.secrets import mask
from tasuki.base.text import fold, one_line
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.store.workspace import Workspace
from tasuki.workflows.desk import read_files

_MOST_CANDIDATES = 12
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
    """The one entry that an id or a part of a title names. Among several, one that `fits` is meant."""
    places = [workspace.live_files, workspace.archive_files][:: -1 if archives_first else 1]
    wanted = fold(query).strip()
    tests: list[Callable[[Entry], bool]] = [
        lambda entry: entry.id in (query, wanted),
        lambda entry: wanted in fold(f"{entry.head.key}\n{entry.title}"),
    ]
    unreadable = []
    for files in places if wanted else ():
        shelf = read_files(workspace, files())
        unreadable += shelf.unreadable
        for test in tests:
            if found := list(filter(test, shelf.all_entries)):
                return _only(query, list(filter(fits, found)) or found)
    # Apart from its twin, an archived entry no longer needs the suffix that it was known by.
    if twin := re.fullmatch(r"(.+)-\d+", query):
        archived = read_files(workspace, workspace.archive_files()).entries
        if found := [entry for entry in archived if entry.id == twin[1]]:
            return _only(query, found)
    if unreadable:
        raise Refusal("entry.unknown_unreadable", query=query, cause=unreadable[0])
    raise Refusal("entry.unknown", query=query)


def _only(query: str, found: list[Entry]) -> Entry:
    if len(found) > 1:
        whole = [entry for entry in found if fold(query).strip() in (fold(entry.title), fold(entry.head.key))]
        if len(whole) != 1:
            lines = (
                f"\n  {e.id}  {one_line(mask(e.title))[:100]}  {e.page.name}:{e.line}"
                for e in found[:_MOST_CANDIDATES]
            )
            raise Refusal("entry.ambiguous", query=query, matches=len(found), candidates="".join(lines))
        return whole[0]
    return found[0]
