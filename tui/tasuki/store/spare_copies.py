"""Masked copies of a worktree's stray files, in the user's own folder, for when the worktree is gone."""

import os
import time
from contextlib import suppress
from pathlib import Path

from tasuki.system.folder_contents import names_in
from tasuki.system.user_files import make_private, workspace_state
from tasuki.system.worktrees import git_folder, in_main_worktree

KEPT_DAYS = 30
MOST_WORKTREES = 20
MOST_BYTES = 2 << 20
"""For one worktree."""
_LABEL = "branch"


class SpareCopy:
    """Of one worktree, laid out like it. A state folder that cannot be written stops nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @property
    def label(self) -> str:
        with suppress(OSError):
            return os.fsdecode((self.folder / _LABEL).read_bytes())
        return self.folder.name

    @property
    def age_in_days(self) -> float:
        """Since a stray file was last seen in the worktree."""
        with suppress(OSError):
            return (time.time() - (self.folder / _LABEL).stat().st_mtime) / 86400
        return 0

    def files(self) -> list[Path]:
        return [Path(top, name) for top, _, names in os.walk(self.folder) for name in names if name != _LABEL]

    def keep(self, name: str, text: str, label: str) -> None:
        from tasuki.base.secrets import mask
        from tasuki.system.atomic_write import replacing

        path, data = self.folder / name, mask(text).encode(errors="replace")
        with suppress(OSError):
            if not (path.exists() and path.read_bytes() == data):
                if len(data) + sum(one.stat().st_size for one in self.files() if one != path) > MOST_BYTES:
                    return
                make_private(path.parent)
                with replacing(path) as file:
                    file.write(data)
            with replacing(self.folder / _LABEL) as file:
                file.write(os.fsencode(label))
            for old in _newest_first(self.folder.parent)[MOST_WORKTREES:]:
                old.delete()

    def forget(self, name: str) -> None:
        with suppress(OSError):
            (self.folder / name).unlink()
            if not self.files():
                self.delete()

    def delete(self) -> None:
        from shutil import rmtree

        rmtree(self.folder, ignore_errors=True)


def _home(project: Path) -> Path:
    return workspace_state(in_main_worktree(project), "strays")


def _newest_first(home: Path) -> list[SpareCopy]:
    return sorted((SpareCopy(home / name) for name in names_in(home)), key=lambda one: one.age_in_days)


def _key_of(top: Path) -> str:
    """With the time of its making, since a later worktree may take its name. The main one has none."""
    with suppress(OSError):
        record = git_folder(top)
        return f"{record.name}-{(record / 'commondir').stat().st_mtime_ns}"
    return ""


def spare_copy_of(top: Path, folder: Path) -> SpareCopy | None:
    return SpareCopy(_home(folder) / key) if (key := _key_of(top)) else None


def copies_of_removed(project: Path, tops: list[Path]) -> list[SpareCopy]:
    """`tops` are the worktrees that are still there. A copy that has had its time is deleted."""
    if not (copies := _newest_first(_home(project))):
        return []
    keys = set(map(_key_of, tops))
    removed = [one for one in copies if one.folder.name not in keys]
    for expired in (one for one in removed if one.age_in_days > KEPT_DAYS):
        expired.delete()
    return [one for one in removed if one.folder.exists()]
