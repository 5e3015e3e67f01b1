"""Telling a copy that a stale writer has put back from a true twin, when an entry is about to move."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property

from tasuki.base.errors import Refusal
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.store.history import standing
from tasuki.store.hunks import FileChange, digest
from tasuki.store.journal import Journal
from tasuki.store.replay import presence
from tasuki.store.workspace import Workspace


def wording(entry: Entry) -> str:
    return entry.text.rstrip()


def not_yet_in(
    workspace: Workspace, target: Document, entries: list[Entry], words: Callable[[Entry], str] = wording
) -> list[Entry]:
    """Those of `entries` that must be written to `target`. The others are there, and only need removing."""
    keys = {entry.head.key for entry in entries}
    there = Counter(words(entry) for key in keys for entry in target.by_key.get(key, ()))
    census = _Census(workspace, target)
    missing = []
    for entry in entries:
        if there and there[words(entry)] and census.take_copy(entry):
            there[words(entry)] -= 1
        else:
            missing.append(entry)
    return missing


class _Census:
    """Compares how many namesakes two files hold with how many tasuki last left in them."""

    def __init__(self, workspace: Workspace, target: Document) -> None:
        self._workspace = workspace
        self._target = target
        self._taken: Counter[str] = Counter()
        self._reverted: dict[int, bool] = {}

    def take_copy(self, entry: Entry) -> bool:
        key = entry.head.key
        known = list(self._history(entry))
        # A date makes an entry one event. `- [x] back up` may really have been done again.
        is_dated = entry.is_home or entry.is_case
        surplus = sum(
            change.count_in(document, key) - added
            for document, change, added in known
            if is_dated or self._is_reverted(change, document)
        )
        self._taken[key] += 1
        return self._taken[key] <= surplus if known else is_dated

    def _history(self, entry: Entry) -> Iterator[tuple[Document, FileChange, int]]:
        for document in (self._workspace.document_of(entry.page), self._target):
            if latest := self._latest.get((str(document.path), entry.head.key)):
                yield document, *latest

    def _is_reverted(self, change: FileChange, document: Document) -> bool:
        if id(change) not in self._reverted:
            data = document.source.data
            self._reverted[id(change)] = digest(data) == change.before or (
                len(change.keys) > 1 and presence(self._workspace, change, data) == "absent"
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
