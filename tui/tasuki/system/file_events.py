"""Being told by the system that something in a folder has changed."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

# Not opening and closing, which tasuki's own reading would set off.
_KINDS = [events.DirModifiedEvent, events.DirDeletedEvent, events.FileModifiedEvent, events.FileAttribEvent]


@contextmanager
def watching(folders: Iterable[str], woken: Callable[[], None]) -> Iterator[None]:
    """`folders` are real paths, whose subfolders are not watched. `woken` is called from other threads."""

    class Handler(events.FileSystemEventHandler):
        def dispatch(self, event: events.FileSystemEvent) -> None:
            woken()

    if sys.platform == "linux":
        from watchdog.observers.inotify_move_event_grouper import InotifyMoveEventGrouper

        InotifyMoveEventGrouper.delay = 0  # It would hold back half a rename, and all behind it, for 0.5 s.
    with _mac_observer(woken) if sys.platform == "darwin" else Observer() as observer:
        for folder in folders:
            with suppress(OSError, RuntimeError):  # It has just gone, or the system is out of watches.
                observer.schedule(Handler(), folder, event_filter=_KINDS)
        yield


def _mac_observer(woken: Callable[[], None]) -> BaseObserver:
    """macOS reports all that happens below a folder.

    watchdog would examine each file that a build writes there, and then drop even the folder's own events
    if the disk spells its name in NFD. A path's depth tells enough.
    """
    from watchdog.observers.fsevents import FSEventsEmitter

    class Emitter(FSEventsEmitter):
        def events_callback(self, paths: list[bytes], *_: object, **__: object) -> None:
            depth = self.watch.path.count("/") + 1
            if any(os.fsdecode(path).rstrip("/").count("/") <= depth for path in paths):
                woken()

    return BaseObserver(Emitter)
