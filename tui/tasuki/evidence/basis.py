"""What some evidence rests on, so that it can be shown again without a file being parsed or git being run."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tasuki.store.edit_days import read_edit_days
from tasuki.store.settings import users_of_vault
from tasuki.store.workspace import Workspace
from tasuki.system.spelling import existing_spelling
from tasuki.system.worktrees import common_folder, git_folder, top_of


class Basis(NamedTuple):
    """All besides the workspace's files and the `git_files`."""

    on_disk: dict[str, bool]
    sessions: str | None
    """None if they were not asked."""
    undated: list[str]
    """The notes whose tasks a session may yet date."""
    edit_days: str

    def holds(self, workspace: Workspace, seconds: float | None) -> bool:
        return (
            is_disk_the_same(self.on_disk.items())
            and self._sessions_say_the_same(workspace, seconds)
            and self.edit_days == read_edit_days(workspace.root).digest
        )

    def _sessions_say_the_same(self, workspace: Workspace, seconds: float | None) -> bool:
        if self.sessions is None and not self.undated:
            return True
        from tasuki.evidence.deadline import Deadline, OutOfTime
        from tasuki.evidence.later_sessions import read_sessions
        from tasuki.evidence.note_dates import date_by_sessions
        from tasuki.store.reading import read_files

        deadline = Deadline(seconds)
        try:
            date_by_sessions(workspace, read_files(workspace, map(Path, self.undated)).documents, deadline)
            return self.sessions is None or self.sessions == read_sessions(workspace, deadline).version
        except OutOfTime:
            return False


def git_files(workspace: Workspace, folders: Iterable[str]) -> list[str]:
    """Of every repository that a file in `folders` may be about, all that changes when a branch moves."""
    places = (workspace.project, workspace.root, *users_of_vault(workspace.root, workspace.config))
    files: list[str] = []
    for top in dict.fromkeys(filter(None, map(top_of, (*places, *map(Path, folders))))):
        with suppress(OSError, ValueError):  # Then git fails too.
            files += (str(git_folder(top) / name) for name in ("HEAD", "reftable"))
        common = common_folder(top)
        files += (
            str(common / name) for name in ("packed-refs", "reftable", "shallow", "objects/pack", "config")
        )
        # Git writes a branch's file by renaming a new one, which changes its folder.
        for kind in ("heads", "remotes"):
            files += (folder for folder, _, _ in os.walk(common / "refs" / kind))
    return files


def is_on_disk(path: Path) -> bool:
    """A deleted folder often stays behind with only caches in it, so only a file counts."""
    return os.path.isfile(existing_spelling(path))


def is_disk_the_same(on_disk: Iterable[tuple[str, bool]]) -> bool:
    """A deleted file can be put back without a commit."""
    return all(is_on_disk(Path(name)) == was for name, was in on_disk)
