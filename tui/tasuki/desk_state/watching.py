"""The thread that tells the desk when what it shows may be out of date."""

import time
from collections.abc import Callable, Iterable
from threading import Thread

from tasuki.base import clock
from tasuki.desk_state.findings import poll_state
from tasuki.store.watcher import FileWatcher
from tasuki.store.workspace import Workspace

_OTHERS_EVERY = 2  # Seconds between looks at the jobs, and at the workspaces that are not on screen.


class WorkspaceWatcher:
    def __init__(
        self,
        workspaces: Callable[[], Iterable[Workspace]],
        changed: Callable[[], None],
        minute_passed: Callable[[], None],
        every_few_seconds: Callable[[], None],
        failed: Callable[[Exception], None],
    ) -> None:
        """All are called from the watcher's thread."""
        self._workspaces, self._changed, self._failed = workspaces, changed, failed
        self._minute_passed, self._every_few_seconds = minute_passed, every_few_seconds
        self._running: tuple[FileWatcher, Thread] | None = None

    def start(self, workspace: Workspace) -> None:
        files = FileWatcher(workspace)
        thread = Thread(target=self._keep_watching, args=(workspace, files), daemon=True)
        self._running = files, thread
        thread.start()

    def stop(self) -> None:
        if self._running:
            files, thread = self._running
            files.stop()
            thread.join(1)

    def _keep_watching(self, workspace: Workspace, files: FileWatcher) -> None:
        """A desk whose watcher had died would pass for one whose files do not change."""
        while True:
            try:
                return self._watch(workspace, files)
            except Exception as error:
                self._failed(error)
                self._changed()
                time.sleep(_OTHERS_EVERY)

    def _watch(self, workspace: Workspace, files: FileWatcher) -> None:
        last: object = None
        others: object = None
        minute, due = None, 0.0
        for changed in files.changes():
            if time.monotonic() > due:
                due = time.monotonic() + _OTHERS_EVERY
                others = [poll_state(one, with_files=one is not workspace) for one in self._workspaces()]
                self._every_few_seconds()
            now = clock.now()
            if changed or last != (now.date(), others):  # Flags change with the day alone.
                last = now.date(), others
                self._changed()
            elif now.minute != minute:
                self._minute_passed()
            minute = now.minute
