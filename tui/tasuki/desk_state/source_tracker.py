"""Tracing the desk's entries to their sessions, behind the screen."""

import time
from collections.abc import Callable
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.snapshot import WorkspaceSnapshot
from tasuki.markdown.entry import Entry
from tasuki.markdown.notes import is_note
from tasuki.markdown.status import NONE, OPEN
from tasuki.store.workspace import Workspace

if TYPE_CHECKING:
    from tasuki.sessions.attribution.origins import Origin
    from tasuki.sessions.attribution.sources import Sources

_SETTLE = 0.4
_LONGEST_PAUSE = 0.2
_PROGRESS_EVERY = 0.25  # Each costs a paint, which a key would wait for.
# A client writes its transcript after the file, sometimes long after: seconds until each new look.
_RETRIES = (1, 2, 5, 15, 60)


class SourceTracker:
    def __init__(
        self,
        workspace: Workspace,
        io_idle: Event,
        changed: Callable[[], None],
        failed: Callable[[Exception], None],
    ):
        """It gives way while `io_idle` is not set. Both callbacks are called from the tracker's thread."""
        self._io_idle = io_idle
        self._workspace = workspace
        self._changed, self._failed = changed, failed
        self._sources: Sources | None = None
        self._making = Lock()
        self._snapshot: WorkspaceSnapshot | None = None
        self._wake, self._stop = Event(), Event()
        self._thread = Thread(target=self._run, daemon=True)
        self.percent: int | None = None
        """How far a long read of the transcripts has come."""
        self.failure: Refusal | None = None

    @property
    def sources(self) -> "Sources":
        with self._making:
            if self._sources is None:
                from tasuki.sessions.attribution.sources import Sources

                self._sources = Sources(self._workspace)
            return self._sources

    def line(self, entry: Entry) -> str | None:
        """A few words on who wrote the entry, if that is known by now."""
        origin = self._sources and self._sources.known(entry)
        if not (origin and origin.author):
            return None if self.percent is None else t("source.indexing", percent=self.percent)
        from tasuki.sessions.attribution.source_text import location_label

        doubt = "" if origin.confidence == "verified" else t(f"viewer.{origin.confidence}")
        return location_label(origin.author) + doubt

    def trace_now(self, entry: Entry) -> "Origin | None":
        """For a worker thread. None if the app is closing."""
        return self.sources.known(entry) if self._refresh([entry]) else None

    def trace_all(self, entries: list[Entry]) -> "list[Origin]":
        """For a worker thread."""
        self._refresh([entry for entry in entries if self.sources.known(entry) is None])
        return list(filter(None, map(self.sources.known, entries)))

    def follow(self, snapshot: WorkspaceSnapshot) -> None:
        if self._snapshot is None:
            self._thread.start()
        self._snapshot = snapshot
        self._wake.set()

    def stop(self) -> None:
        self._stop.set()
        self._wake.set()
        if self._thread.is_alive():
            self._thread.join(1)

    def _refresh(self, entries: list[Entry]) -> bool:
        from tasuki.base.progress import ProgressWatch, giving_way

        shown_at = 0.0

        def progress(done: int, total: int) -> None:
            nonlocal shown_at
            percent = done * 100 // max(total, 1)
            if percent != self.percent and time.monotonic() > shown_at + _PROGRESS_EVERY:
                self.percent, shown_at = percent, time.monotonic()
                self._changed()

        def is_cancelled() -> bool:
            self._io_idle.wait(_LONGEST_PAUSE)
            return self._stop.is_set()

        try:
            return self.sources.refresh(entries, ProgressWatch(progress, giving_way(is_cancelled)))
        finally:
            self.percent, self.failure = None, self.sources.failure
            self._changed()

    def _run(self) -> None:
        waiting: list[Entry] = []
        retries: list[int] = []
        is_first = True
        while True:
            self._wake.wait(retries.pop(0) if waiting and retries else None)
            if self._stop.wait(0.05 if is_first else _SETTLE):
                return None
            self._wake.clear()
            assert self._snapshot
            try:
                self.sources.forget_all_but(e for one in self._snapshot.documents for e in one.entries)
                known = self.sources.known
                new = [entry for entry in _worth_tracing(self._snapshot) if known(entry) is None]
                waiting = [entry for entry in map(self._snapshot.follow, waiting if retries else ()) if entry]
                if (new or waiting) and not self._refresh(new + waiting):
                    return None
                if new and not is_first:
                    waiting, retries = (new + waiting)[:50], list(_RETRIES)
                waiting = [
                    entry for entry in waiting if (origin := known(entry)) and origin.confidence != "verified"
                ]
            except Refusal as refusal:
                self.failure = refusal
            except Exception as error:
                return self._failed(error)
            is_first = False


def _worth_tracing(snapshot: WorkspaceSnapshot) -> list[Entry]:
    """Of the files that are not the workspace's own, only what is open, and the notes that get a card."""
    own = [entry for entry in snapshot.live.entries if entry.status != NONE]
    others = snapshot.others.entries
    return own + [one for one in others if one.status == OPEN or (is_note(one) and snapshot.badge_of(one))]
