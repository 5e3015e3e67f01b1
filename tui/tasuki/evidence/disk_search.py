"""Finding the files that a case names, and those that bear its id."""

import os
import re
from collections import deque
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from tasuki.evidence.repositories import codebases_of, meant_by
from tasuki.markdown.entry import Entry
from tasuki.store.workspace import Workspace, absolute
from tasuki.system.spelling import real_path

_NOT_SEARCHED = {"node_modules", "__pycache__", "venv"}
_MOST_NAMES = 200_000
_MOST_LINKED = 20


class DiskSearch:
    """In the case's own project and vault and, for what is not there, in the vault's other repositories."""

    def __init__(self, workspace: Workspace, case: Entry) -> None:
        codebases = codebases_of(workspace)
        meant = [codebase.folder for codebase in meant_by(case, codebases)]
        here = {real_path(folder): folder for folder in (workspace.project, workspace.root)}
        others = [folder for folder in meant if folder not in here]
        own = list(here.values())
        if others and len(meant) == 1:  # Its project says that it is about another repository.
            own, others = [*others, workspace.root], []
        self._own = _FolderSearch(own, case)
        self._others = [_FolderSearch([folder], case) for folder in others]

    def find(self, name: str, *, is_link: bool = False) -> list[Path]:
        """Several, if nothing says which repository's file is meant."""
        if path := self._own.find(name, is_link=is_link):
            return [path]
        return list(filter(None, (search.find(name, is_link=is_link) for search in self._others)))

    def exists(self, name: str) -> bool:
        return "\0" not in name and bool(self.find(name))

    def linked(self) -> list[Path]:
        return [path for search in (self._own, *self._others) for path in search.linked()]


class _FolderSearch:
    def __init__(self, roots: list[Path], case: Entry) -> None:
        self._case = case
        self._roots = roots

    def _places(self, name: str, *, is_link: bool = False) -> list[Path]:
        beside = [self._case.page.path.parent]
        bases = beside + self._roots if is_link else self._roots + beside
        spellings = dict.fromkeys([name, normalize("NFD", name)])
        return [absolute(base / os.path.expanduser(one)) for base in bases for one in spellings]

    def find(self, name: str, *, is_link: bool = False) -> Path | None:
        for place in self._places(name, is_link=is_link):
            if os.path.exists(place):
                return place
        # People name a file by the end of its path. The one in the case's own folder is the likeliest.
        name = normalize("NFC", name).rstrip("/")
        namesakes = self._by_name.get(name.rpartition("/")[2], []) if re.search("[./]", name) else []
        found = [path for path in namesakes if normalize("NFC", path).endswith(f"/{name}")]
        return Path(min(found, key=lambda path: self._case.head.key not in path)) if found else None

    def linked(self) -> list[Path]:
        """The folders and files, logs for one, whose names hold the case's id."""
        if not self._case.head.is_case_id:
            return []
        key = normalize("NFC", self._case.head.key)
        found: list[Path] = []
        for name, path in self._names:
            bears_id = key in name and re.search(rf"(?<!\d){re.escape(key)}(?![^\W_])", name)
            if bears_id and not any(Path(path).is_relative_to(folder) for folder in found):
                found.append(Path(path))
        return [path for path in found if path != self._case.page.path][:_MOST_LINKED]

    @cached_property
    def _names(self) -> list[tuple[str, str]]:
        """Every name under the roots with its path, nearest first. Ignored files count: logs mostly are."""
        names: list[tuple[str, str]] = []
        folders = deque(map(str, self._roots))
        while folders and len(names) < _MOST_NAMES:
            try:
                with os.scandir(folders.popleft()) as listing:
                    items = sorted(listing, key=lambda item: item.name)
            except OSError:
                continue
            for item in items:
                if not item.name.startswith(".") and item.name not in _NOT_SEARCHED:
                    names.append((normalize("NFC", item.name), item.path))
                    if item.is_dir(follow_symlinks=False):
                        folders.append(item.path)
        return names

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for name, path in self._names:
            index.setdefault(name, []).append(path)
        return index
