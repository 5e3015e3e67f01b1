"""Looking for work files in a bounded number of folders, however large the repository is."""

import os
from collections import deque
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tasuki.base import work_names
from tasuki.base.patterns import lazy
from tasuki.store.settings import SETTINGS_FILE
from tasuki.system.conflict_copies import without_copies
from tasuki.system.file_version import FileVersion, settled_version
from tasuki.system.spelling import identity_of

MOST_NOTES_FOLDERS = 500
MOST_CODE_FOLDERS = 200
_LARGEST_CODE_FOLDER = 2000  # One with more names than this holds data.
# Another project, a virtual environment or a cache.
_NOT_OURS = {".git", SETTINGS_FILE, "pyvenv.cfg", "CACHEDIR.TAG"}
_FIRST_NUMBER = lazy(r"(\D*)(\d*)\.?(\d*)")


class _Folder(NamedTuple):
    path: Path
    holds_notes: bool
    """Every folder below it is looked at. Below any other, only those that are named like notes."""
    is_top: bool = False


class _Contents(NamedTuple):
    files: list[Path]
    folders: list[_Folder]


class FolderScan:
    """Keep one for as long as its answer is needed: a folder is listed again only when it has changed."""

    def __init__(self, top: Path, *, is_named: bool = False, left_out: Collection[Path] = ()) -> None:
        """Below a folder that a person named, every Markdown file counts."""
        self._top = _Folder(top, holds_notes=is_named, is_top=True)
        self._is_named = is_named
        self._left_out = left_out
        self._known: dict[Path, tuple[FileVersion, _Contents]] = {}

    def files(self) -> Iterator[Path]:
        """Those nearest to the top come first."""
        return (path for _, contents in self._folders() for path in contents.files)

    def notes_folders(self) -> list[Path]:
        """Where a new file is likely. A folder of code or logs changes too often to be worth watching."""
        return [folder.path for folder, _ in self._folders() if folder.holds_notes or folder.is_top]

    def _folders(self) -> Iterator[tuple[_Folder, _Contents]]:
        waiting = deque([self._top])
        room = {True: MOST_NOTES_FOLDERS, False: MOST_CODE_FOLDERS}
        while waiting:
            folder = waiting.popleft()
            room[folder.holds_notes] -= 1
            if self._is_named or room[folder.holds_notes] >= 0:
                contents = self._contents(folder)
                waiting.extend(contents.folders)
                yield folder, contents

    def _contents(self, folder: _Folder) -> _Contents:
        version, known = settled_version(folder.path), self._known.get(folder.path)
        if known and known[0] == version:
            return known[1]
        contents = self._list(folder)
        if version:
            self._known[folder.path] = version, contents
        return contents

    def _list(self, folder: _Folder) -> _Contents:
        most = None if folder.holds_notes or folder.is_top else _LARGEST_CODE_FOLDER
        try:
            with os.scandir(folder.path) as listing:
                items = {item.name: item for item in islice(listing, most)}
            # A link that a repository brings along may lead to any of the user's files.
            folders = {name for name, item in items.items() if item.is_dir(follow_symlinks=False)}
            files = {
                name
                for name, item in items.items()
                if name.lower().endswith(".md") and item.is_file(follow_symlinks=False)
            }
        except OSError:
            return _Contents([], [])
        if not folder.is_top and (len(items) == most or not _NOT_OURS.isdisjoint(items)):
            return _Contents([], [])
        if folder.is_top and not self._is_named and _is_above_projects(folder.path):
            folders = set()
        kept = without_copies(sorted(files | folders, key=_in_number_order))
        # A project that is called `todo` is no folder of tasks.
        holder = "" if folder.is_top else work_names.holder_of(folder.path)
        return _Contents(
            [folder.path / name for name in kept if name in files and self._counts(name, holder)],
            [inner for name in kept if name in folders and (inner := self._inner(name, folder))],
        )

    def _counts(self, name: str, holder: str) -> bool:
        stem = name[: -len(".md")]
        if name.startswith("."):
            return False
        if self._is_named:
            return not work_names.is_template_or_archive(stem)
        return work_names.is_work_file(stem, holder)

    def _inner(self, name: str, outer: _Folder) -> _Folder | None:
        if work_names.is_skipped_folder(name) or (path := outer.path / name) in self._left_out:
            return None
        if outer.holds_notes or work_names.is_notes_folder(name):
            return _Folder(path, holds_notes=True)
        if outer.is_top or work_names.is_packages_folder(outer.path.name):
            return _Folder(path, holds_notes=False)
        return None


def _in_number_order(name: str) -> tuple[str | int, ...]:
    """`task-9` comes before `task-10`, and `task-4.2` before `task-4.10`."""
    found = _FIRST_NUMBER().match(name)
    assert found
    before, number, part = found.groups()
    return before, len(number), number, len(part), name


def _is_above_projects(folder: Path) -> bool:
    """What lies below the home folder is not one project's, and macOS asks before some of it is listed."""
    return folder == folder.parent or identity_of(folder) == identity_of(Path.home())
