"""Telling a copy that a stale writer has put back from a true twin, when an entry is about to move."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from tasuki.base.digests import digest
from tasuki.base.errors import Refusal
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.twins import lasting_body
from tasuki.store.changes.hunks import FileChange
from tasuki.store.journal.history import standing
from tasuki.store.journal.records import Journal
from tasuki.store.journal.replay import change_state
from tasuki.store.workspace import Workspace


def wording(entry: Entry) -> str:
    return entry.text.rstrip()


def unfinished_wording(entry: Entry) -> str:
    """The same on whatever day, and with whatever note, the entry was finished."""
    heading = () if _is_dated(entry) else entry.headings[-1:]
    return "\n".join([*heading, entry.head.key, lasting_body(entry)])


def _is_dated(entry: Entry) -> bool:
    """A date makes an entry one event. `- [x] back up` may really have been done again."""
    return entry.is_standard_format or entry.is_case


def not_yet_in(
    workspace: Workspace, target: Document, entries: list[Entry], words: Callable[[Entry], str] = wording
) -> list[Entry]:
    """Those of `entries` that must be written to `target`. The others are there, and only need removing."""
    copies = find_copies(workspace, target, entries, words)
    return [entry for entry in entries if entry not in copies]


def find_copies(
    workspace: Workspace, target: Document, entries: list[Entry], words: Callable[[Entry], str]
) -> dict[Entry, Entry]:
    """The copy that each entry has in `target` or, if that is an archive, in another month's."""
    targets = [target, *_other_months(workspace, target.path)]
    there: dict[str, list[Entry]] = {}
    for key in {entry.head.key for entry in entries}:
        for copy in (copy for document in targets for copy in document.by_key.get(key, ())):
            there.setdefault(words(copy), []).append(copy)
    census = _NamesakeCounts(workspace, targets)
    return {
        entry: there[words(entry)].pop()
        for entry in entries
        if there and there.get(words(entry)) and census.take_copy(entry)
    }


def _other_months(workspace: Workspace, path: Path) -> list[Document]:
    layout, documents = workspace.layout, []
    if layout.is_archive(path):
        of_file = layout.live_file_of(path)
        for other in layout.archives_of([of_file] if of_file else [], cases=not of_file):
            with suppress(Refusal):  # An unreadable archive must not stop the others from being written.
                documents += [workspace.read(other)] if other != path else []
    return documents


class _NamesakeCounts:
    """Compares how many namesakes the files hold with how many tasuki last left in them."""

    def __init__(self, workspace: Workspace, targets: list[Document]) -> None:
        self._workspace = workspace
        self._targets = targets
        self._taken: Counter[str] = Counter()
        self._reverted: dict[int, bool] = {}

    def take_copy(self, entry: Entry) -> bool:
        key = entry.head.key
        known = list(self._history(entry))
        is_dated = _is_dated(entry)
        surplus = sum(
            change.count_in(document, key) - added
            for document, change, added in known
            if is_dated or self._is_reverted(change, document)
        )
        self._taken[key] += 1
        return self._taken[key] <= surplus if known else is_dated

    def _history(self, entry: Entry) -> Iterator[tuple[Document, FileChange, int]]:
        for document in (self._workspace.document_of(entry.page), *self._targets):
            if latest := self._latest.get((str(document.path), entry.head.key)):
                yield document, *latest

    def _is_reverted(self, change: FileChange, document: Document) -> bool:
        if id(change) not in self._reverted:
            data = document.source.data
            self._reverted[id(change)] = digest(data) == change.before or (
                len(change.keys) > 1 and change_state(self._workspace, change, data) == "absent"
            )
        return self._reverted[id(change)]

    @cached_property
    def _latest(self) -> dict[tuple[str, str], tuple[FileChange, int]]:
        """By file and key: the last change that added or removed such entries, and how many it added."""
        journal, latest = Journal(self._workspace), {}
        for name in standing(journal):
            with suppress(Refusal):
                for change in journal.read(name).changes:
                    blocks = [hunk for hunk in change.hunks if hunk.owner is None]
                    added = Counter(key for hunk in blocks if not hunk.old for key in hunk.keys)
                    for key in {key for hunk in blocks for key in hunk.keys}:
                        latest[str(change.path), key] = change, added[key]
        return latest
