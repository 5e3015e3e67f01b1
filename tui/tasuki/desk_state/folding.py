"""The rows of the files and lists that the desk folds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from tasuki.desk_state.notes import listed_notes
from tasuki.desk_state.rows import Folds, GroupKey, GroupRow, Row
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.notes import can_retire
from tasuki.markdown.status import OPEN
from tasuki.store.file_origins import FileOrigin
from tasuki.store.reading import in_ledger
from tasuki.workflows.file_groups import FileGroup

_MOST_UNFOLDED_FILES = 3
_MOST_UNFOLDED_ENTRIES = 12


def in_desk_order(document: Document, entries: list[Entry], items: Sequence[Entry] = ()) -> list[Entry]:
    """The newest entry first. Each of the `items` stays below the entry that it follows in the file."""
    is_reversed = document.order == "oldest_first"
    if not items:
        return entries[::-1] if is_reversed else entries
    inner = set(items).difference(entries)
    runs: list[list[Entry]] = [[]]
    for entry in sorted([*entries, *inner], key=lambda entry: entry.start):
        if entry not in inner:
            runs.append([])
        runs[-1].append(entry)
    return list(chain.from_iterable(runs[::-1] if is_reversed else runs))


class FoldedRows:
    """Files start folded, unless the desk would then show no work, or hide what is unclassified."""

    def __init__(self, folds: Folds, *, everything: bool, is_any_open: bool, has_own_work: bool) -> None:
        self._has_own_work = has_own_work
        self._folds = folds
        self._everything = everything
        self._is_any_open = is_any_open
        self.depths: dict[Row, int] = {}

    def files(self, groups: Sequence[FileGroup]) -> Iterator[Row]:
        """Those with open work first. A file with nothing in it has a row only while the person is in it."""
        notes = [group for group in groups if group.origin is FileOrigin.AUTO_MEMORY]
        worktrees = [group for group in groups if group.documents[0].page.worktree]
        yield from self.worktrees(groups, of_ledger=False)
        yield from self._files([group for group in groups if group not in notes + worktrees])
        for group in notes:
            yield from self._notes(group)

    def worktrees(self, groups: Sequence[FileGroup], *, of_ledger: bool) -> Iterator[Row]:
        for group in groups:
            if group.documents[0].page.worktree:
                yield from self._worktree(group, of_ledger)

    def _worktree(self, group: FileGroup, of_ledger: bool) -> Iterator[Row]:
        """A worktree's rows, unfolded at first. An entry finished there shows while it is open here."""
        rows = [
            entry
            for one in group.documents
            if (mark := one.page.worktree)
            for entry in in_desk_order(one, one.entries)
            if in_ledger(entry) == of_ledger
            and (self._everything or entry.status == OPEN or entry.start in mark.open_here)
        ]
        key = GroupKey(group.path, ("ledger", 1)) if of_ledger else GroupKey(group.path)
        is_unfolded = self._folds.get(key, True)
        if rows:
            entries = [entry for entry in rows if entry.status == OPEN]
            yield GroupRow(key, group.name, entries, False, is_unfolded, origin=group.origin)
            yield from self._nested(rows if is_unfolded else [])

    def _notes(self, group: FileGroup) -> Iterator[Row]:
        """They start unfolded where the workspace has no work of its own to show."""
        notes = listed_notes(group.documents, everything=self._everything)
        key, count = GroupKey(group.path), sum(map(can_retire, notes))
        is_unfolded = self._folds.get(key, not self._has_own_work)
        if notes:
            yield GroupRow(key, group.name, group.open_entries, False, is_unfolded, note_count=count)
        for entry, tasks in notes.items() if is_unfolded else ():
            yield from self._nested([entry, *self._nested(tasks)])

    def _files(self, groups: Sequence[FileGroup]) -> Iterator[Row]:
        counted = [(group, group.open_entries) for group in groups]
        shown = [
            (group, entries)
            for group, entries in counted
            if entries
            or self._everything
            or group.unclassified_count
            or self._folds.get(GroupKey(group.path))
        ]
        starts_unfolded = not (self._is_any_open or self._everything) and len(shown) <= _MOST_UNFOLDED_FILES
        is_short = sum(len(entries) for _, entries in counted) <= _MOST_UNFOLDED_ENTRIES
        shows_work = is_short and not self._has_own_work
        for group, entries in sorted(shown, key=lambda pair: not pair[1]):
            key = GroupKey(group.path)
            lists = () if entries else (one for document in group.documents for one in document.unclassified)
            items = [item for one in lists for item in one.items]
            is_unfolded = self._folds.get(key, shows_work if entries else starts_unfolded)
            row = GroupRow(key, group.name, entries or items, bool(items), is_unfolded)
            yield row
            if row.is_unfolded:
                yield from self._nested([row for one in group.documents for row in self._rows_of(one)])

    def _rows_of(self, document: Document) -> Sequence[Row]:
        if self._everything:
            return in_desk_order(document, document.entries, document.inner_items)
        entries = [entry for entry in document.entries if entry.status == OPEN]
        return [*in_desk_order(document, entries), *self.lists_of(document)]

    def lists_of(self, document: Document) -> Iterator[Row]:
        """The lists that may or may not be work."""
        seen: Counter[str] = Counter()
        for section, items in document.unclassified:
            label = section.title if section.level else document.name
            seen[label] += 1
            key = GroupKey(document.path, (label, seen[label]))
            row = GroupRow(key, label, items, True, self._folds.get(key, not self._is_any_open), section)
            yield row
            if row.is_unfolded:
                yield from self._nested(items)

    def _nested(self, rows: Sequence[Row]) -> Sequence[Row]:
        for row in rows:
            self.depths[row] = self.depths.get(row, 0) + 1
        return rows
