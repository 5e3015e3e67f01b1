"""The project's Markdown files, and what git knows of each."""

import os
import stat
from datetime import datetime
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tasuki.system.folder_contents import walk
from tasuki.system.git import git, listed_files, run_git, split_names
from tasuki.system.repository import repository_of
from tasuki.system.spelling import real_path

_MARKDOWN = ("--", ":(icase)*.md")
_NOT_OURS = {"node_modules", ".obsidian", ".trash"}
_NOT_IGNORED = ("--cached", "--others", "--exclude-standard", "--exclude=node_modules", *_MARKDOWN)
_TIMEOUT = 120


class CommittedVersion(NamedTuple):
    commit: str
    time: datetime


class History(NamedTuple):
    versions: dict[str, list[CommittedVersion]]
    """By file, newest first."""
    uncommitted: set[str]
    new_folders: tuple[str, ...] = ()
    """Each stands for its files, and ends in a slash unless it is the root."""

    def is_uncommitted(self, name: str) -> bool:
        return name in self.uncommitted or name.startswith(self.new_folders)


def is_under_git(root: Path) -> bool:
    """False too for a folder that the repository around it ignores as a whole."""
    repository = repository_of(root)
    if repository is None or git(root, "rev-parse", "--git-dir") is None:
        return False
    return repository.top == real_path(root) or git(root, "check-ignore", "-q", ".") is None


def document_names(root: Path, *, under_git: bool) -> dict[str, str]:
    """From the root and in order, without what .gitignore names. Each has its real path."""
    if under_git:
        names = split_names(run_git(root, "ls-files", "-z", *_NOT_IGNORED, timeout=_TIMEOUT))
    else:
        names = _outside_git(root)
    ours = (name for name in sorted(set(names)) if _NOT_OURS.isdisjoint(name.split("/")))
    modes = {name: _mode_of(f"{root}/{name}") for name in ours}
    real_folder = cache(lambda folder: os.path.realpath(f"{root}/{folder}"))
    first: dict[str, str] = {}
    for name, mode in modes.items():
        if stat.S_ISREG(mode):
            folder, _, file = name.rpartition("/")
            first.setdefault(f"{real_folder(folder)}/{file}", name)
    for name, mode in modes.items():  # CLAUDE.md is often a link to AGENTS.md.
        if stat.S_ISLNK(mode) and os.path.isfile(f"{root}/{name}"):
            first.setdefault(os.path.realpath(f"{root}/{name}"), name)
    return dict(sorted(zip(first.values(), first, strict=True)))


def _mode_of(path: str) -> int:
    try:
        return os.lstat(path).st_mode
    except OSError:
        return 0


def _outside_git(root: Path) -> list[str]:
    """git reads .gitignore files for any folder, if an empty repository elsewhere is pointed at it."""
    with TemporaryDirectory() as temporary:
        borrowed = Path(temporary)
        git(borrowed, "init", "--quiet", "--template=")
        if (borrowed / ".git").is_dir() and git(borrowed, "config", "core.worktree", str(root)) is not None:
            names = listed_files(borrowed, *_NOT_IGNORED)
            if names is not None:
                return names
    return [(folder / name).relative_to(root).as_posix() for folder, names in walk(root) for name in names]


def history_of(root: Path) -> History:
    """One run of git for all files."""
    options = ("--ignore-missing", "-z", "--name-only", "--no-renames", "--relative", "--format=/%H %ct")
    versions: dict[str, list[CommittedVersion]] = {}
    version = None
    for word in split_names(run_git(root, "log", *options, "HEAD", *_MARKDOWN, timeout=_TIMEOUT)):
        if word.startswith("/"):
            commit, seconds = word[1:].split()
            version = CommittedVersion(commit, datetime.fromtimestamp(int(seconds)).astimezone())
        elif version:
            versions.setdefault(word.removeprefix("\n"), []).append(version)
    repository, real = repository_of(root), real_path(root)
    assert repository
    depth = len(real.relative_to(repository.top).parts)
    places = {name: repository.path_of(name) for name in repository.uncommitted(whole_folders=True)}
    changed = {name.split("/", depth)[-1] for name, path in places.items() if real in path.parents}
    folders = ("",) if any(map(real.is_relative_to, places.values())) else ()
    return History(versions, changed, (*folders, *(name for name in changed if name.endswith("/"))))


def committed_bytes(root: Path, name: str, version: CommittedVersion) -> bytes | None:
    return git(root, "cat-file", "blob", f"{version.commit}:./{name}")
