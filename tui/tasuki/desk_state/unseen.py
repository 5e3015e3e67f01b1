"""The entries that someone else has added or changed, until the cursor visits them.

What has been seen is kept in the user's own folder, so that the night's entries are new in the morning.
"""

from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal
from zlib import crc32

from tasuki.base.errors import Refusal
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.status import OPEN
from tasuki.store.reading import read_files
from tasuki.store.workspace import Workspace
from tasuki.system.user_files import changing, read_record, workspace_state

Mark = Literal["new", "changed"]

_RECORD = "seen.json"


class UnseenEntries:
    def __init__(self) -> None:
        self._last: dict[Workspace, dict[Path, Document]] = {}
        self._recalled: set[Workspace] = set()
        self._marks: dict[tuple[Path, str], Mark] = {}
        self._visited: set[tuple[Path, str]] = set()

    def mark_of(self, entry: Entry) -> Mark | None:
        return self._marks.get((entry.page.path, entry.id))

    def see(self, entry: Entry) -> None:
        self._marks.pop((entry.page.path, entry.id), None)
        self._visited.add((entry.page.path, entry.id))

    def compare(
        self, workspace: Workspace, documents: Iterable[Document], ours: Collection[str] = ()
    ) -> None:
        """Mark what has changed since the last call for this workspace, but for the ids in `ours`."""
        if workspace not in self._last:
            self._last[workspace] = {document.path: document for document in documents}
            return
        last, ours = self._last[workspace], set(ours)
        for document in documents:
            before = last.get(document.path)
            if before and document is not before and before.text.startswith(document.text):
                continue  # Cut short, perhaps on its way to being written again.
            last[document.path] = document
            if before and before is not document:
                self._forget_gone(before, document)
            for entry in () if before is document else document.changed_since(before):
                if entry.id in ours:
                    self.see(entry)
                else:
                    is_known = before is not None and entry.head.key in before.by_key
                    self._marks.setdefault((document.path, entry.id), "changed" if is_known else "new")

    def _forget_gone(self, before: Document, document: Document) -> None:
        for entry in before.changed_since(document) if self._marks else ():
            if entry.head.key not in document.by_key:
                self._marks.pop((document.path, entry.id), None)

    def catch_up(self, workspaces: Iterable[Workspace], shown: Workspace, ours: Collection[str]) -> None:
        """Compare those that are not on the screen, and recall all."""
        for workspace in workspaces:
            if workspace is not shown:
                self.compare(workspace, read_files(workspace, workspace.live_files()).documents, ours)
            self.recall(workspace)

    def recall(self, workspace: Workspace) -> None:
        """Mark what has changed since tasuki last closed. The first time, nothing is news."""
        if workspace in self._recalled:
            return
        with suppress(Refusal):
            record = read_record(workspace_state(workspace.root, _RECORD))
            for document in list(self._last[workspace].values()):
                seen = record.get(document.name, {} if record and not workspace.named else None)
                if not isinstance(seen, dict):
                    continue
                for entry in _open_entries(document):
                    key = document.path, entry.id
                    if seen.get(entry.id) != _checksum(entry) and key not in self._visited:
                        self._marks.setdefault(key, "changed" if entry.id in seen else "new")
            self._recalled.add(workspace)

    def remember(self) -> None:
        for workspace in list(self._recalled):
            if not self._last[workspace]:
                continue
            with suppress(Refusal), changing(workspace_state(workspace.root, _RECORD)) as record:
                for document in list(self._last[workspace].values()):
                    marked = ((entry, self.mark_of(entry)) for entry in _open_entries(document))
                    record[document.name] = {
                        e.id: 0 if mark else _checksum(e) for e, mark in marked if mark != "new"
                    }


def _open_entries(document: Document) -> Iterable[Entry]:
    return (entry for entry in document.entries if entry.status == OPEN)


def _checksum(entry: Entry) -> int:
    return crc32(entry.text.rstrip().encode())
