"""Finding entries: by words anywhere in them, or by the id or title that a command names."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from weakref import WeakKeyDictionary

from tasuki.base.errors import Refusal
from tasuki.base.patterns import lazy
from tasuki.base.text import fold
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.source import Source
from tasuki.store.atomic.stable_read import STILL_FOR
from tasuki.store.name_index import NameIndex, comparable
from tasuki.store.naming import EntryNames
from tasuki.store.reading import LoadedFiles, read_with_others, read_worktrees
from tasuki.store.workspace import Workspace

_ID_ENDING = lazy(r"\A[0-9a-f-]+\Z|-[0-9a-f]{0,8}\Z")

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


def read_for_search(workspace: Workspace, query: str) -> LoadedFiles:
    """The live files, the archives and the others, less those whose text cannot match."""
    own, others = workspace.live_files() + workspace.archive_files(), workspace.other_files()
    # An entry's id is searched too, and is not in the text.
    words = [_ID_ENDING().sub("", word) for word in fold(query).split()]

    def may_match(path: Path, titles: str) -> bool:
        with suppress(Refusal):
            text = fold(Source.decode("", workspace.read_bytes(path, STILL_FOR) or b"").text)
            return all(word in text or word in titles for word in words)
        return True

    elsewhere = {plain for one in read_worktrees(workspace).documents for plain in one.by_plain_id}
    everything = list(dict.fromkeys(own + others))
    wanted = set(NameIndex(workspace, everything).passing(may_match, set(map(comparable, elsewhere))))
    own, others = ([path for path in paths if path in wanted] for paths in (own, others))
    return read_with_others(workspace, own, others)._replace(passed_over=len(everything) - len(wanted))


def resolve(
    workspace: Workspace, query: str, *, fits: Callable[[Entry], bool] = bool, archives_first: bool = False
) -> Entry:
    """The one entry that an id, a title or a part of a title names. For several names, use `EntryNames`."""
    return EntryNames(workspace, archives_first=archives_first).find(query, fits)
