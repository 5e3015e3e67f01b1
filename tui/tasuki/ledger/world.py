"""Checking what a case says against the disk and git. No answer here comes from a file's mtime."""

import os
import re
from collections import deque
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple
from unicodedata import normalize

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.ledger.mentions import Mention, mentions_in, to_be_made
from tasuki.markdown.entry import Entry
from tasuki.store.workspace import Workspace, absolute
from tasuki.system.repository import Commit, Repository, repository_of

Finding = Literal[
    "unchanged", "committed", "missing", "planned", "uncommitted", "undated", "unchecked", "failed"
]
Newer = Literal["ledger", "world", "unknown"]

_NEWER: dict[Finding, Newer] = {
    "unchanged": "ledger", "planned": "ledger", "committed": "world", "missing": "world",
}  # fmt: skip
_NOT_SEARCHED = {"node_modules", "__pycache__", "venv"}
_MOST_NAMES = 200_000
_MOST_LINKED = 20


class Check(NamedTuple):
    name: str
    finding: Finding
    detail: str = ""
    path: Path | None = None

    @property
    def newer(self) -> Newer:
        return _NEWER.get(self.finding, "unknown")

    @property
    def reason(self) -> str:
        return t(f"resume.{self.finding}", detail=self.detail)


def verdict(checks: list[Check]) -> Newer | None:
    """Which is newer, all told. None when there was nothing to check."""
    found = {check.newer for check in checks}
    order: tuple[Newer, ...] = ("world", "unknown", "ledger")
    return next((newer for newer in order if newer in found), None)


class World:
    """What is really there, for one case."""

    def __init__(self, workspace: Workspace, case: Entry) -> None:
        self.workspace = workspace
        self.case = case
        self._roots = list(dict.fromkeys([workspace.project, workspace.root]))
        self._uncommitted: dict[Repository, set[Path]] = {}

    def checks(self) -> list[Check]:
        """Each path and URL that the case names, then each folder and file that bears its id."""
        # A name that is pasted from macOS may be decomposed, and would end at its first dakuten or accent.
        step = normalize("NFC", self.case.fields.get("next", ""))
        planned = to_be_made(step, mentions_in(step, self._exists))
        body = normalize("NFC", self.case.page.text[self.case.body : self.case.end])
        named = {mention.name: mention for mention in mentions_in(body, self._exists)}
        checks = [self._check(mention, planned=name in planned) for name, mention in named.items()]
        seen = {check.path for check in checks}
        return checks + [self._compare(self._name(path), path) for path in self.linked() if path not in seen]

    def linked(self) -> list[Path]:
        """The folders and files, logs for one, whose names hold the case's id."""
        if not self.case.head.is_case_id:
            return []
        bears_id = re.compile(rf"(?<!\d){re.escape(normalize('NFC', self.case.head.key))}(?![^\W_])")
        found: list[Path] = []
        for name, path in self._names:
            if bears_id.search(name) and not any(Path(path).is_relative_to(folder) for folder in found):
                found.append(Path(path))
        return [path for path in found if path != self.case.page.path][:_MOST_LINKED]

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

    def _name(self, path: Path) -> str:
        project = self.workspace.project
        return path.relative_to(project).as_posix() if path.is_relative_to(project) else str(path)

    def _places(self, name: str, *, is_link: bool = False) -> list[Path]:
        beside = [self.case.page.path.parent]
        bases = beside + self._roots if is_link else self._roots + beside
        spellings = dict.fromkeys([name, normalize("NFD", name)])
        return [absolute(base / os.path.expanduser(one)) for base in bases for one in spellings]

    def _find(self, name: str, *, is_link: bool = False) -> Path | None:
        for place in self._places(name, is_link=is_link):
            if os.path.exists(place):
                return place
        # People name a file by the end of its path. The one in the case's own folder is the likeliest.
        name = normalize("NFC", name).rstrip("/")
        namesakes = self._by_name.get(name.rpartition("/")[2], []) if re.search("[./]", name) else []
        found = [path for path in namesakes if normalize("NFC", path).endswith(f"/{name}")]
        return Path(min(found, key=lambda path: self.case.head.key not in path)) if found else None

    def _exists(self, name: str) -> bool:
        return "\0" not in name and self._find(name) is not None

    def _check(self, mention: Mention, *, planned: bool) -> Check:
        name = mention.name
        if mention.is_url or "\0" in name:
            return Check(name, "unchecked")
        if path := self._find(name, is_link=mention.is_link):
            return self._compare(name, path)
        return Check(name, "planned" if planned else "missing")

    def _compare(self, name: str, path: Path) -> Check:
        repository, real = repository_of(path), Path(os.path.realpath(path))
        if repository is None:
            return Check(name, "undated", path=path)
        updated = self.case.updated
        try:
            news = self._news(repository, real, updated.instant) if updated else []
            # A stamp gives the minute, or only the day, in which the ledger was written.
            vagueness = timedelta(minutes=1) if updated and updated.moment else timedelta(days=1)
            if updated and (
                later := [commit for commit in news if commit.time >= updated.instant + vagueness]
            ):
                return Check(name, "committed", str(later[0]), path)
            if self._is_uncommitted(repository, real):
                return Check(name, "uncommitted", path=path)
            if not updated or (news and not updated.moment) or not repository.history(real):
                return Check(name, "undated", path=path)
        except Refusal as refusal:
            return Check(name, "failed", str(refusal), path)
        return Check(name, "unchanged", path=path)

    def _is_uncommitted(self, repository: Repository, path: Path) -> bool:
        if repository not in self._uncommitted:
            files = [repository.top / name for name in repository.uncommitted()]
            self._uncommitted[repository] = {place for file in files for place in (file, *file.parents)}
        return path in self._uncommitted[repository]

    def _news(self, repository: Repository, path: Path, since: datetime) -> list[Commit]:
        """The commits to `path` since then. One that also touched the ledger is the ledger's own record."""
        ledger = Path(os.path.realpath(self.case.page.path))
        commits = repository.history(path, since)
        if commits and repository_of(ledger) == repository:
            recorded = set(repository.history(ledger, since))
            return [commit for commit in commits if commit not in recorded]
        return commits
