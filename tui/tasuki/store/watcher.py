"""Telling when a workspace's files have changed.

File events are only hints. They stop when a folder is replaced, and never come from some mounts,
so the files are also compared by `stat` once a second, which re-arms the watch as well.
"""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event

from tasuki.store.settings import SETTINGS_FILE
from tasuki.store.workspace import Workspace
from tasuki.system.file_version import FileVersion, version_of

_CHECK_EVERY = 1.0
_STEP_MS = 12  # The watch wakes this often, which is nearly all that an idle desk does. An edit waits two.
_MOST_CPU = 0.001  # With thousands of files, the comparison runs less often instead.


def signature(workspace: Workspace) -> dict[Path, FileVersion | None]:
    copies = (copy.path for copy in workspace.conflict_copies())
    paths = (*workspace.live_files(), *workspace.other_files(), *copies, workspace.root / SETTINGS_FILE)
    return {path: version_of(path) for path in (*paths, *_in_worktrees(workspace))}


def _in_worktrees(workspace: Workspace) -> list[Path]:
    """With HEAD's log, since a merge or a new branch changes what counts as a difference."""
    return [path for one in workspace.worktrees() for path in (*one.files(), *one.head_files())]


def changes(workspace: Workspace, stop: Event) -> Iterator[bool]:
    """Yields True at once and after each change, and False about once a second otherwise."""
    last = None
    while not stop.is_set():
        folders = _folders(workspace)
        rest_until = 0.0
        for hinted in _hints(folders, stop):
            if not hinted and time.monotonic() < rest_until:
                yield False
                continue
            started = time.thread_time()
            current = signature(workspace)
            rest_until = time.monotonic() + (time.thread_time() - started) / _MOST_CPU
            changed, last = current != last, current
            yield changed
            # A change that came without an event means that the watch has gone deaf.
            if (changed and not hinted) or (hinted and _folders(workspace) != folders):
                break


def _folders(workspace: Workspace) -> dict[str, int]:
    files = workspace.live_files() + workspace.other_files()
    files += (path for worktree in workspace.worktrees() for path in worktree.live_files())
    targets = (os.path.realpath(path) for path in files if os.path.islink(path))
    wanted = {
        *map(str, workspace.watched_folders()),
        *(os.path.dirname(path) for path in (*map(str, files), *targets)),
    }
    found = {}
    for folder in wanted:
        with suppress(OSError):
            found[os.path.realpath(folder)] = os.stat(folder).st_ino
    return found


def _hints(folders: Iterable[str], stop: Event) -> Iterator[bool]:
    """True for an event, False for a quiet second."""
    from watchfiles import watch

    yield True
    first = True
    with suppress(OSError, RuntimeError):
        for events in watch(
            *folders,
            watch_filter=None,
            recursive=False,
            step=_STEP_MS,
            debounce=50,
            stop_event=stop,
            rust_timeout=int(_CHECK_EVERY * 1000),
            yield_on_timeout=True,
            raise_interrupt=False,
        ):
            yield bool(events) or first
            first = False
    # No watch could be had: a folder has just gone, or the system is out of watches.
    while not stop.wait(_CHECK_EVERY):
        yield False
