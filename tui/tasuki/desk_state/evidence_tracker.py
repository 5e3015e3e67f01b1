"""Gathering the evidence for the desk's entries, behind the screen."""

from collections.abc import Callable
from threading import Event, Thread
from typing import TYPE_CHECKING

from tasuki.desk_state.snapshot import WorkspaceSnapshot
from tasuki.markdown.document import Document
from tasuki.store.workspace import Workspace

if TYPE_CHECKING:
    from tasuki.evidence.flags import EvidenceTable

_SETTLE = 0.3
_LOOK_AT_GIT_EVERY = 3
_MANY_ENTRIES = 500
# Seconds for each try. The first are short, so that most of it shows early and a closing desk is not held up.
_TRIES = (0.2, 1, 2, 4, 8, 16, 60)


class EvidenceTracker:
    def __init__(
        self, workspace: Workspace, changed: Callable[[], None], failed: Callable[[Exception], None]
    ) -> None:
        """Both callbacks are called from the tracker's thread."""
        self.table: EvidenceTable | None = None
        self._workspace = workspace
        self._changed, self._failed = changed, failed
        self._documents: list[Document] | None = None
        self._wake, self._stop = Event(), Event()
        self._thread = Thread(target=self._run, daemon=True)

    def follow(self, snapshot: WorkspaceSnapshot) -> None:
        before, self._documents = self._documents, snapshot.live.documents + snapshot.others.documents
        if before is None:
            self._thread.start()
        elif before != self._documents:
            self._wake.set()

    def applied_to(self, snapshot: WorkspaceSnapshot) -> WorkspaceSnapshot:
        if self.table is None:
            return snapshot
        return snapshot._replace(flag_context=self.table.flagging(snapshot.flag_context), evidence=self.table)

    def stop(self) -> None:
        self._stop.set()
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join(1)

    def _run(self) -> None:
        from tasuki.evidence.repositories import git_activity

        try:
            while not self._stop.is_set():
                self._wake.clear()
                activity = git_activity(self._workspace)
                self._gather()
                while not self._wake.wait(_LOOK_AT_GIT_EVERY) and activity == git_activity(self._workspace):
                    pass
                self._stop.wait(_SETTLE)
        except Exception as error:
            self._failed(error)

    def _gather(self) -> None:
        from tasuki.evidence.ahead import gather_ahead
        from tasuki.evidence.collect import evidence_table

        is_long = sum(len(document.entries) for document in self._documents or []) >= _MANY_ENTRIES
        for seconds in _TRIES:
            if is_long:  # In this thread, it would hold up the keys.
                gather_ahead(self._workspace, self._stop)
                if self._stop.is_set() or (self._wake.is_set() and self.table is not None):
                    return  # What it found is about files that have changed since.
            table = evidence_table(self._workspace, self._documents or [], seconds)
            if self._stop.is_set():
                return
            # What is shown stays until there is something better.
            is_worse = table.is_late and self.table is not None and seconds != _TRIES[-1]
            if not (is_worse or table.is_same_as(self.table)):
                self.table = table
                self._changed()
            if not table.is_late:
                return
            is_long = True
