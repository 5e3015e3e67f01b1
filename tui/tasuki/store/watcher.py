"""Telling when a workspace's files have changed.

File events are only hints. They stop when a folder is replaced, and never come from some mounts,
so the files are also compared by `stat` once a second, which re-arms the watch as well.
"""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from threading import Event

from tasuki.store.settings import SETTINGS_FILE
from tasuki.store.workspace import Workspace
from tasuki.system.file_version import FileVersion, version_of

_CHECK_EVERY = 1.0
_LONGEST_PAUSE = 0.06  # From an event to the comparison.
_MOST_FOLDERS = 256  # Each takes a thread. The rest are left to the comparison.
_MOST_CPU = 0.001  # With thousands of files, the comparison runs less often instead.


def signature(workspace: Workspace) -> dict[Path, FileVersion | None]:
    copies = (copy.path for copy in workspace.conflict_copies())
    paths = (*workspace.live_files(), *workspace.other_files(), *copies, workspace.root / SETTINGS_FILE)
    return {path: version_of(path) for path in (*paths, *_in_worktrees(workspace))}


def _in_worktrees(workspace: Workspace) -> list[Path]:
    """With HEAD's log, since a merge or a new branch changes what counts as a difference."""
    return [path for one in workspace.worktrees() for path in (*one.files(), *one.head_files())]


class FileWatcher:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._woken = Event()
        self._is_stopped = False

    def stop(self) -> None:
        self._is_stopped = True
        self._woken.set()

    def changes(self) -> Iterator[bool]:
        """Yields True at once and after each change, and False about once a second otherwise."""
        from tasuki.system.file_events import watching  # Not before the first paint.

        workspace, last = self._workspace, None
        while not self._is_stopped:
            folders = _folders(workspace)
            rest_until = 0.0
            with watching(folders, self._woken.set):
                for hinted in self._hints():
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

    def _hints(self) -> Iterator[bool]:
        """True at once and after an event, False for a quiet second."""
        hinted, pause = True, 0.0
        while not self._is_stopped:
            yield hinted
            started = time.monotonic()
            hinted = self._woken.wait(_CHECK_EVERY)
            # It grows while events keep coming, as they do beside a log, and shrinks with the quiet.
            pause = min(max(pause + 0.005 - (time.monotonic() - started) / 5, 0.001), _LONGEST_PAUSE)
            if hinted:
                time.sleep(pause)
                self._woken.clear()


def _folders(workspace: Workspace) -> dict[str, int]:
    """With their inodes, those that matter most first."""
    files = workspace.live_files() + workspace.other_files()
    files += (path for worktree in workspace.worktrees() for path in worktree.live_files())
    targets = (os.path.realpath(path) for path in files if os.path.islink(path))
    wanted = [*map(os.path.dirname, (*targets, *map(str, files))), *map(str, workspace.watched_folders())]
    found = {}
    for folder in dict.fromkeys(wanted):
        with suppress(OSError):
            found[os.path.realpath(folder)] = os.stat(folder).st_ino
    return dict(islice(found.items(), _MOST_FOLDERS))
