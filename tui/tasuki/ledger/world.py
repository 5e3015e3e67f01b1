"""Checking what a case says against the disk and git. No answer here comes from a file's mtime."""

from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple
from unicodedata import normalize

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.ledger.finder import Finder
from tasuki.ledger.mentions import Mention, mentions_in, to_be_made
from tasuki.markdown.dates import When, is_a_place, stamp_like, zones_in
from tasuki.markdown.entry import Entry
from tasuki.store.workspace import Workspace
from tasuki.system.repository import Commit, Repository, repository_of
from tasuki.system.spelling import real_path

Finding = Literal[
    "unchanged", "committed", "missing", "planned", "uncommitted", "undated", "unchecked", "failed"
]
Newer = Literal["ledger", "world", "unknown"]

_NEWER: dict[Finding, Newer] = {
    "unchanged": "ledger", "planned": "ledger", "committed": "world", "missing": "world",
}  # fmt: skip
_NEARBY = timedelta(days=1)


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


def _described(commit: Commit, earliest: datetime, latest: datetime) -> str:
    """With its time in the stamp's zone, to be compared at a glance, or else in its own."""
    if earliest.utcoffset() == latest.utcoffset():
        return str(commit._replace(time=commit.time.astimezone(earliest.tzinfo)))
    return f"{commit.id[:7]} {stamp_like(None, commit.time.astimezone(commit.zone))} {commit.subject}"


class World:
    """What is really there, for one case."""

    def __init__(self, workspace: Workspace, case: Entry) -> None:
        self.workspace = workspace
        self.case = case
        self._finder = Finder(workspace, case)
        self._uncommitted: dict[Repository, set[Path]] = {}
        self._spans: dict[Repository, tuple[datetime, datetime]] = {}

    def checks(self) -> list[Check]:
        """Each path and URL that the case names, then each folder and file that bears its id."""
        # A name that is pasted from macOS may be decomposed, and would end at its first dakuten or accent.
        step = normalize("NFC", self.case.fields.get("next", ""))
        planned = to_be_made(step, mentions_in(step, self._finder.exists))
        body = normalize("NFC", self.case.page.text[self.case.body : self.case.end])
        named = {mention.name: mention for mention in mentions_in(body, self._finder.exists)}
        checks = [self._check(mention, planned=name in planned) for name, mention in named.items()]
        seen = {check.path for check in checks}
        linked = (path for path in self._finder.linked() if path not in seen)
        return checks + [self._compare(self._name(path), path) for path in linked]

    def _name(self, path: Path) -> str:
        project = self.workspace.project
        return path.relative_to(project).as_posix() if path.is_relative_to(project) else str(path)

    def _check(self, mention: Mention, *, planned: bool) -> Check:
        name = mention.name
        if mention.is_url or "\0" in name:
            return Check(name, "unchecked")
        if path := self._finder.find(name, is_link=mention.is_link):
            return self._compare(name, path)
        return Check(name, "planned" if planned else "missing")

    def _compare(self, name: str, path: Path) -> Check:
        repository, real = repository_of(path), real_path(path)
        if repository is None:
            return Check(name, "undated", path=path)
        updated = self.case.updated
        try:
            is_certain = False
            if updated:
                earliest, latest = self._span(repository, updated)
                commits = self._commits_since(repository, real, earliest)
                if later := [commit for commit in commits if commit.time >= latest]:
                    return Check(name, "committed", _described(later[0], earliest, latest), path)
                # A commit in the very minute of the stamp is the work that the stamp records.
                is_certain = not commits or latest - earliest <= timedelta(minutes=1)
            if self._is_uncommitted(repository, real):
                return Check(name, "uncommitted", path=path)
            if not (is_certain and repository.history(real)):
                return Check(name, "undated", path=path)
        except Refusal as refusal:
            return Check(name, "failed", str(refusal), path)
        return Check(name, "unchanged", path=path)

    def _span(self, repository: Repository, updated: When) -> tuple[datetime, datetime]:
        """When the ledger was written. For a stamp without a zone, git and the other stamps suggest some."""
        if updated.is_zoned:
            return updated.span()
        if repository not in self._spans:
            ledger, (earliest, latest) = real_path(self.case.page.path), updated.span()
            nearby, own = (earliest - _NEARBY, latest + _NEARBY), repository_of(ledger)
            zones = own.zones(*nearby, ledger) if own else set()
            # Whoever commits the ledger is likelier to have written the stamp than any other committer.
            if not any(map(is_a_place, zones)):
                zones |= repository.zones(*nearby)
            self._spans[repository] = updated.span([*zones, *zones_in(self.case.page.text)])
        return self._spans[repository]

    def _is_uncommitted(self, repository: Repository, path: Path) -> bool:
        if repository not in self._uncommitted:
            files = [repository.path_of(name) for name in repository.uncommitted()]
            self._uncommitted[repository] = {place for file in files for place in (file, *file.parents)}
        return path in self._uncommitted[repository]

    def _commits_since(self, repository: Repository, path: Path, since: datetime) -> list[Commit]:
        """The commits to `path` since then. One that also touched the ledger is the ledger's own record."""
        ledger = real_path(self.case.page.path)
        commits = repository.history(path, since)
        if commits and repository_of(ledger) == repository:
            recorded = set(repository.history(ledger, since))
            return [commit for commit in commits if commit not in recorded]
        return commits
