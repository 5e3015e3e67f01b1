"""What became of a path: deleted, renamed, created or changed."""

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from unicodedata import normalize

from tasuki.base.errors import Refusal
from tasuki.base.method_cache import cached_method
from tasuki.evidence.basis import is_on_disk
from tasuki.evidence.dating import Period
from tasuki.evidence.graph import Commits, each, newest, oldest
from tasuki.evidence.history import CommitHistory
from tasuki.evidence.model import Fact
from tasuki.evidence.summaries import DOCUMENTS
from tasuki.system.spelling import real_path

_MOST_RENAMES = 10
_NO_CONTENT = re.compile(rb"^(?:#+ .*|TODO|TBD|WIP)\r?$", re.MULTILINE)


class PathFacts:
    """Knows only paths that git has held, so a route or a file yet to be written says nothing."""

    def __init__(self, history: CommitHistory) -> None:
        self._history = history
        self.seen_on_disk: dict[str, bool] = {}
        """Of the files that git no longer holds, whether each is there all the same."""
        self._indexed = -1
        self._known: dict[str, Commits] = {}
        self._by_name: dict[str, list[str]] = {}
        self._present: set[str] = set()
        self.is_placeholder = cached_method(self._is_placeholder)

    def _index(self) -> None:
        """Files and folders, present or past, with the commits that touched them."""
        history = self._history
        if self._indexed == len(history.summaries):
            return
        self._present = self._present or {".", *history.files, *_folders_of(history.files)}
        self._known = dict.fromkeys(self._present, 0)
        for path, commits in history.by_path.items():
            self._known["."] |= commits
            while path:
                self._known[path] = self._known.get(path, 0) | commits
                path = path.rpartition("/")[0]
        self._by_name = defaultdict(list)
        for path in self._known:
            self._by_name[path.rpartition("/")[2]].append(path)
        self._indexed = len(history.summaries)

    def matching(self, name: str, folders: Iterable[Path], commits: Commits) -> list[str]:
        """The paths from the top that `name` may mean: from one of `folders`, else by its ending.

        One that is gone counts only if `commits` touched it, whichever others happen to have been read.
        """

        def is_known(path: str) -> bool:
            return path in self._present or bool(self._known.get(path, 0) & commits)

        self._index()
        top = f"{self._history.top}/"
        if name.startswith(("/", "~")):
            places = [str(real_path(os.path.expanduser(name)))] if "\0" not in name else []
        else:
            places = [posixpath.normpath(f"{folder}/{name}") for folder in folders]
        for place in places:
            if place.startswith(top) and is_known(path := normalize("NFC", place[len(top) :])):
                return [path]
        if name.startswith("/") or not ("." in name or "/" in name):
            return []
        name = name.removeprefix("./").rstrip("/")
        namesakes = self._by_name.get(name.rpartition("/")[2], ())
        return sorted(path for path in namesakes if f"/{path}".endswith(f"/{name}") and is_known(path))

    def is_present(self, paths: list[str]) -> bool:
        if not self._present.isdisjoint(paths):
            return True
        found = {str(file): is_on_disk(file) for file in (self._history.top / path for path in paths)}
        self.seen_on_disk.update(found)
        return any(found.values())

    def is_tracked(self, path: str) -> bool:
        self._index()
        return path in self._present

    def _is_placeholder(self, path: str) -> bool:
        """A document with nothing in it but headings. Code such as `__init__.py` may be meant to be empty."""
        history = self._history
        if not (path.endswith(DOCUMENTS) and path in history.files):
            return False
        with suppress(Refusal):  # A partial clone lacks it, or git spells its name decomposed.
            return not _NO_CONTENT.sub(b"", history.git("cat-file", "blob", f"{history.head}:{path}")).strip()
        return False

    def commits_to(self, path: str) -> Commits:
        """Of the commits that have been read, those that touched the path. `.` is the top."""
        self._index()
        return self._known.get(path, 0)

    def fact_about(self, paths: list[str], period: Period) -> Fact | None:
        history = self._history
        if not self.is_present(paths):
            last = max(paths, key=lambda path: self._known[path] & history.checked_out)
            return self._end_of(last, self._known[last] & history.checked_out & period.perhaps)
        present = [path for path in paths if path in self._present]
        if len(present) != 1:
            return None  # Several files have this name.
        path = present[0]
        if not (commits := self._known[path] & history.checked_out & period.surely):
            return None
        first = oldest(commits)
        if any(file.path == path and file.status == "A" for file in history.summaries[first].files):
            return Fact("created", path, history.commit(first), history.top)
        return Fact("changed", path, history.commit(newest(commits)), history.top)

    def _end_of(self, path: str, commits: Commits) -> Fact | None:
        history, name = self._history, path
        for _ in range(_MOST_RENAMES):
            ends = ((position, self._new_name(name, position)) for position in each(commits))
            position, new_name = next(((at, new) for at, new in ends if new is not None), (0, None))
            if new_name is None:
                return None
            if not new_name:
                return Fact("deleted", path, history.commit(position), history.top)
            if new_name in self._present:
                return Fact("renamed", path, history.commit(position), history.top, new_name=new_name)
            name, commits = (
                new_name,
                self._known.get(new_name, 0) & history.checked_out >> position << position,
            )
        return None

    def _new_name(self, path: str, position: int) -> str | None:
        """Empty if the commit deleted the file or folder, and None if it left it in place."""
        new_name = None
        for file in self._history.summaries[position].files:
            if file.status == "R" and f"{file.old_path}/".startswith(f"{path}/"):
                inside = file.old_path.removeprefix(path)
                if file.path.endswith(inside):
                    return file.path.removesuffix(inside)
                new_name = ""
            elif file.status == "D" and f"{file.path}/".startswith(f"{path}/"):
                new_name = ""
        return new_name


def _folders_of(files: Iterable[str]) -> set[str]:
    folders: set[str] = set()
    for path in files:
        while (path := path.rpartition("/")[0]) and path not in folders:
            folders.add(path)
    return folders
