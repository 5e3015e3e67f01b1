"""One name for a project's file, whichever worktree or link it was reached through."""

import os
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from tasuki.base.patterns import lazy
from tasuki.store.project_root import find_root
from tasuki.store.settings import users_of_vault
from tasuki.store.workspace import Workspace
from tasuki.system.git import git
from tasuki.system.moved_folders import follow_move
from tasuki.system.repository import repository_of
from tasuki.system.spelling import real_path
from tasuki.system.worktrees import in_main_worktree

# Worktrees that agents make inside a repository are soon removed, and git then forgets them.
_NESTED_WORKTREE = lazy(r"/(?:\.claude/worktrees|\.worktrees)/[^/]+(?=/|$)")


class Project:
    def __init__(self, root: Path, users: Iterable[Path] = ()) -> None:
        """`users` are the repositories that keep their memory here."""
        self.root = root
        self._users = [Project(user) for user in users]
        self._names: dict[str, str] = {}

    @cached_property
    def _worktrees(self) -> list[str]:
        """The main one first."""
        if repository_of(self.root) is None:
            return []
        listing = os.fsdecode(git(self.root, "worktree", "list", "--porcelain") or b"")
        return [_real(path) for path in re.findall("^worktree (.+)", listing, re.MULTILINE)]

    @cached_property
    def former_roots(self) -> list[str]:
        """Where it was before it was moved or renamed."""
        return [normalize("NFC", old) for old in follow_move(in_main_worktree(self.root), remember=False)]

    @cached_property
    def _left_roots(self) -> list[str]:
        """The former roots that no other folder has taken since."""
        return [old for old in self.former_roots if not os.path.exists(old)]

    def name_of(self, path: str | Path) -> str:
        """The real path that this has, or would have, in the main worktree."""
        if (name := self._names.get(str(path))) is None:
            name = _real(path)
            if old := next((old for old in self._left_roots if f"{name}/".startswith(f"{old}/")), None):
                name = _real(in_main_worktree(self.root)) + name[len(old) :]
            for user in self._users:
                name = user.name_of(name)
            inside = [tree for tree in self._worktrees if f"{name}/".startswith(f"{tree}/")]
            if inside:
                name = self._worktrees[0] + name[len(max(inside, key=len)) :]
            name = self._names[str(path)] = _NESTED_WORKTREE().sub("", name)
        return name

    def contains(self, folder: str) -> bool:
        """Whether a session that was started in `folder` worked in this project."""
        if any(user.contains(folder) for user in self._users):
            return True
        root = self.name_of(self.root)
        if not f"{self.name_of(folder)}/".startswith(f"{root.rstrip('/')}/"):
            return False
        # A repository further down is a project of its own.
        top = repository_of(Path(folder))
        return top is None or not self.name_of(top.top).startswith(f"{root}/")

    def holds(self, folder: str) -> bool:
        """Whether tasuki, run in `folder`, works on this project."""
        if any(user.holds(folder) for user in self._users):
            return True
        root = self.name_of(self.root)
        try:
            return self.name_of(folder) == root or self.name_of(find_root(Path(folder))) == root
        except OSError:
            return False


def project_of(workspace: Workspace) -> Project:
    """With every repository that keeps its memory in the workspace."""
    return Project(workspace.root, users_of_vault(workspace.root, workspace.config))


def _real(path: str | Path) -> str:
    return normalize("NFC", str(real_path(path)))
