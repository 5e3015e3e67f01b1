"""The thread that tells the desk when what it shows may be out of date."""

from collections.abc import Callable, Iterable
from threading import Event, Thread

from tasuki.base import clock
from tasuki.desk_state.findings import poll_state
from tasuki.store.watcher import changes
from tasuki.store.workspace import Workspace

_OTHERS_EVERY = 2  # Seconds between looks at the jobs, and at the workspaces that are not on screen.


class WorkspaceWatcher:
    def __init__(
        self,
        workspaces: Callable[[], Iterable[Workspace]],
        changed: Callable[[], None],
        minute_passed: Callable[[], None],
        every_few_seconds: Callable[[], None],
    ) -> None:
        """All four are called from the watcher's thread."""
        self._workspaces, self._changed = workspaces, changed
        self._minute_passed, self._every_few_seconds = minute_passed, every_few_seconds
        self._stop = Event()
        self._thread: Thread | None = None

    def start(self, workspace: Workspace) -> None:
        self._stop = Event()
        self._thread = Thread(target=self._watch, args=(workspace, self._stop), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        if self._thread:
            self._thread.join(1)

    def _watch(self, workspace: Workspace, stop: Event) -> None:
        last: object = None
        others: object = None
        minute = None
        for tick, changed in enumerate(changes(workspace, stop)):
            if tick % _OTHERS_EVERY == 0:
                others = [poll_state(one, with_files=one is not workspace) for one in self._workspaces()]
                self._every_few_seconds()
            now = clock.now()
            if changed or last != (now.date(), others):  # Flags change with the day alone.
                last = now.date(), others
                self._changed()
            elif now.minute != minute:
                self._minute_passed()
            minute = now.minute
