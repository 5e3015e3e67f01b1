"""Which repositories a workspace's entries may be about, and where their branches stand."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tasuki.evidence.deadline import Deadline
from tasuki.evidence.model import Gap
from tasuki.markdown.entry import Entry
from tasuki.markdown.projects import is_in_project
from tasuki.store.settings import users_of_vault
from tasuki.store.workspace import Workspace
from tasuki.system.file_version import version_text
from tasuki.system.spelling import real_path
from tasuki.system.worktrees import common_folder, git_folder, repository_tops, top_of

TRUNKS = ("main", "master", "develop", "trunk")


class Codebase(NamedTuple):
    name: str
    """What a `[project]` tag calls it."""
    folder: Path
    """The project's folder, which may lie below the top."""
    top: Path | None
    gap: Gap | None = None


class Refs(NamedTuple):
    commits: dict[str, str]
    """Of `HEAD`, and of each branch by its full name. Empty before the first commit."""
    extent: list[str]
    """Changes when a shallow or partial clone gets more of the history, and with its remotes."""

    @property
    def trunks(self) -> list[str]:
        """The commits of the main branch, under each of its usual names."""
        places = ("refs/heads/", "refs/remotes/origin/")
        names = (place + name for place in places for name in (*TRUNKS, "HEAD"))
        return [self.commits[name] for name in names if name in self.commits]

    @property
    def without_side_commits(self) -> object:
        """What stays the same when a branch moves that is neither checked out nor the main one."""
        return self.commits.get("HEAD"), self.trunks, list(self.commits), self.extent


def codebases_of(workspace: Workspace) -> list[Codebase]:
    """The project, the others that use its vault, and the vault itself if that is a repository."""
    root = real_path(workspace.root)
    folders = [real_path(workspace.project), *users_of_vault(root, workspace.config), root]
    found: dict[Path, Codebase] = {}
    for folder in folders:
        codebase = codebase_at(folder)
        # A worktree stands in for the checkout that it was made from.
        home = repository_tops(folder)[1] / folder.relative_to(codebase.top or folder)
        if codebase.top or folder != root or folders == [root, root]:
            found.setdefault(home, codebase._replace(name=home.name))
    return list(found.values())


def meant_by(entry: Entry, codebases: list[Codebase]) -> list[Codebase]:
    """The repository that the entry's project names, else all."""
    if len(codebases) < 2:
        return codebases
    return [codebase for codebase in codebases if is_in_project(entry, codebase.name)] or codebases


def codebase_at(folder: Path) -> Codebase:
    if not os.path.isdir(folder):
        return Codebase(folder.name, folder, None, Gap("no_folder", str(folder)))
    top = top_of(folder)
    return Codebase(folder.name, folder, top, None if top else Gap("no_repository", str(folder)))


def read_refs(top: Path, deadline: Deadline) -> Refs:
    lines = deadline.git(top, "show-ref", "--head").decode(errors="replace").splitlines()
    pairs = (line.split(" ", 1) for line in lines)
    commits = {name: id for id, name in pairs if name.startswith(("HEAD", "refs/heads/", "refs/remotes/"))}
    folder = common_folder(top)
    return Refs(commits, [version_text(folder / name) for name in ("shallow", "objects/pack", "config")])


def git_activity(workspace: Workspace) -> list[str]:
    """A value that changes with a commit, a checkout or a fetch, and costs no call of git."""
    versions: list[str] = []
    for top in filter(None, (codebase.top for codebase in codebases_of(workspace))):
        with suppress(OSError):
            own, common = git_folder(top), common_folder(top)
            versions += map(version_text, (own / "logs/HEAD", own / "FETCH_HEAD", common / "refs/heads"))
    return versions
