"""What others have changed, and which of it the cursor has not visited yet."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from tasuki.base.errors import Refusal
from tasuki.base.secrets import mask
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import content_end
from tasuki.markdown.notes import is_note
from tasuki.store.workspace import Workspace

if TYPE_CHECKING:
    from tasuki.workflows.changes.listing import ListedChange

Mark = Literal["new", "changed"]


class ChangeList:
    def __init__(self) -> None:
        self._rows: dict[Workspace, list[ListedChange]] = {}
        self._by_entry: dict[tuple[Path, str], list[tuple[Path, ListedChange]]] = {}
        self.seen: set[tuple[Path, int]] = set()
        """What was seen since the desk opened, by root and number."""
        self._visited: deque[Entry] = deque(maxlen=4)
        """The last entries under the cursor. Their changes may be listed only a moment later."""

    def rows(self, workspace: Workspace) -> list["ListedChange"]:
        """Newest first."""
        return self._rows.get(workspace, [])

    def about(self, entry: Entry) -> list["ListedChange"]:
        return [row for _, row in self._about(entry)]

    def _about(self, entry: Entry) -> list[tuple[Path, "ListedChange"]]:
        path = entry.page.path
        found = self._by_entry.get((path, path.name if is_note(entry) else entry.head.key), [])
        return [(root, row) for root, row in found if not entry.twin or row.change.id == entry.id]

    def is_unseen(self, root: Path, row: "ListedChange") -> bool:
        return not (row.change.is_seen or (root, row.change.number) in self.seen)

    def mark_of(self, entry: Entry) -> Mark | None:
        kinds = {row.change.kind for root, row in self._about(entry) if self.is_unseen(root, row)}
        return "new" if "added" in kinds else "changed" if kinds - {"removed"} else None

    def see(self, entry: Entry) -> None:
        self._visited.append(entry)
        self.seen.update((root, row.change.number) for root, row in self._about(entry))

    def see_rows(self, root: Path, rows: Iterable["ListedChange"]) -> None:
        self.seen.update((root, row.change.number) for row in rows)

    def refresh(self, workspaces: Iterable[Workspace]) -> bool:
        """Belongs in a thread. Returns whether there is anything new to show."""
        from tasuki.workflows.changes.listing import list_changes

        self.remember()
        rows, by_entry = dict(self._rows), dict[tuple[Path, str], list[tuple[Path, "ListedChange"]]]()
        for workspace in workspaces:
            with suppress(Refusal, OSError):
                rows[workspace] = list_changes(workspace)
        roots = {(w.root, row.change.file, row.change.number): row for w in rows for row in rows[w]}
        path_of = cache(Path.joinpath)  # Thousands of changes share a few files.
        for (root, file, _), row in roots.items():
            by_entry.setdefault((path_of(root, file), row.change.key), []).append((root, row))
        differs = any(rows[workspace] != self.rows(workspace) for workspace in rows)
        self._rows, self._by_entry = rows, by_entry
        for entry in list(self._visited):
            shown = mask(entry.page.text[entry.start : content_end(entry)]).strip()
            for root, row in self._about(entry):
                if row.change.after.strip() == shown:
                    self.seen.add((root, row.change.number))
        return differs

    def remember(self) -> None:
        from tasuki.workflows.changes.log import amend

        for workspace, rows in list(self._rows.items()):
            unsaved = (row.change.number for row in rows if not row.change.is_seen)
            with suppress(Refusal):
                amend(workspace.root, {n for n in unsaved if (workspace.root, n) in self.seen}, is_seen=True)
