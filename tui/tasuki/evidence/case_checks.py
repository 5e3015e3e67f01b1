"""Checking what a case says against the disk and git. No answer here comes from a file's mtime."""

from collections.abc import Container
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple
from unicodedata import normalize

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.evidence.deadline import Deadline
from tasuki.evidence.disk_search import DiskSearch
from tasuki.evidence.facts import FactFinder, Scope, read_facts, references_in
from tasuki.evidence.graph import Commits, newest
from tasuki.evidence.inquiry import Inquiry
from tasuki.evidence.intents import Phrasing
from tasuki.evidence.mentions import Mention, mentions_in
from tasuki.evidence.model import Fact, Gap
from tasuki.evidence.references import Reference
from tasuki.evidence.repositories import codebases_of
from tasuki.markdown.dates import When, is_a_place, stamp_like, zones_in
from tasuki.markdown.entry import Entry
from tasuki.store.workspace import Workspace
from tasuki.system.repository import Commit, Repository, repository_of
from tasuki.system.spelling import real_path

Finding = Literal[
    "unchanged", "committed", "missing", "planned", "uncommitted", "undated", "unchecked", "failed",
    "merged", "already_merged", "unmerged", "ambiguous", "name_gone",
]  # fmt: skip
Newer = Literal["ledger", "world", "unknown"]

_NEWER: dict[Finding, Newer] = {
    "unchanged": "ledger", "planned": "ledger", "committed": "world", "missing": "world",
    "merged": "world", "already_merged": "ledger", "name_gone": "world",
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


def check_case(workspace: Workspace, case: Entry) -> list[Check]:
    """Each thing that the case names, then each folder and file that bears its id."""
    with closing(Inquiry(Deadline(), {})) as inquiry:
        return _CaseChecker(workspace, case, inquiry).checks()


class _CaseChecker:
    def __init__(self, workspace: Workspace, case: Entry, inquiry: Inquiry) -> None:
        self.workspace = workspace
        self.case = case
        self._inquiry = inquiry
        self._search = DiskSearch(workspace, case)
        self._uncommitted: dict[Repository, tuple[set[Path], set[Path]]] = {}
        self._spans: dict[Repository, tuple[datetime, datetime]] = {}

    def checks(self) -> list[Check]:
        # A name that is pasted from macOS may be decomposed, and would end at its first dakuten or accent.
        step = normalize("NFC", self.case.fields.get("next", ""))
        paths = [Reference("path", *one[:3]) for one in mentions_in(step, self._search.exists)]
        phrasing = Phrasing(step, paths, is_action=True)
        planned = {path.name for path in paths if phrasing.intent_for(path) in ("make", "produce")}
        body = normalize("NFC", self.case.page.text[self.case.body : self.case.end])
        scopes, facts = self._facts()
        references = references_in(body, scopes)
        merges = [one for one in references if one.kind in ("request", "branch")]
        mentions = mentions_in(body, self._search.exists)
        named = {one.name: one for one in mentions if not any(_overlap(one, merge) for merge in merges)}
        checks = [check for one in named.values() for check in self._check(one, facts, planned)]
        checks += self._merge_checks(body, merges, scopes, facts)
        checks += [Check(fact.name, "name_gone", _told(fact)) for fact in facts if fact.kind == "name_gone"]
        seen = {check.path for check in checks}
        linked = (path for path in self._search.linked() if path not in seen)
        return checks + [self._compare(self._name(path), path) for path in linked]

    def _facts(self) -> tuple[list[Scope], list[Fact]]:
        try:
            dated = self._inquiry.dated(self.case, codebases_of(self.workspace))
            return dated.scopes, read_facts(dated.statement, dated.scopes).facts
        except Refusal:  # Each path and pull request is then reported as not checked.
            return [], []

    def _merge_checks(
        self, body: str, merges: list[Reference], scopes: list[Scope], facts: list[Fact]
    ) -> list[Check]:
        news = {fact.name: fact for fact in facts if fact.kind == "merged"}
        checks: dict[str, Check] = {}
        for reference in merges:
            name = reference.name
            if body[reference.start] in "#＃" and name not in news:
                continue  # A bare number may be an issue's or a step's.
            found = (scope.merge_at_any_time(reference) for scope in scopes)
            if fact := news.get(name) or next(filter(None, found), None):
                updated = self.case.updated
                is_news = fact.effect or not updated or fact.commit.time >= updated.instant
                finding: Finding = "merged" if is_news else "already_merged"
                checks[name] = Check(name, "ambiguous" if fact.is_doubtful else finding, _told(fact))
            else:
                checks[name] = Check(name, "unmerged" if scopes else "unchecked")
        return list(checks.values())

    def _name(self, path: Path) -> str:
        project = self.workspace.project
        return path.relative_to(project).as_posix() if path.is_relative_to(project) else str(path)

    def _check(self, mention: Mention, facts: list[Fact], planned: Container[str]) -> list[Check]:
        name = mention.name
        if mention.is_url or "\0" in name:
            return [Check(name, "unchecked")]
        if paths := self._search.find(name, is_link=mention.is_link):
            return [self._compare(name if len(paths) == 1 else self._name(path), path) for path in paths]
        ends = (fact for fact in facts if fact.kind in ("deleted", "renamed"))
        end = next((fact for fact in ends if f"/{fact.name}".endswith(f"/{name.strip('./')}")), None)
        if end:
            return [Check(name, "missing", f": {_told(end)}")]
        return [Check(name, "planned" if name in planned else "missing")]

    def _compare(self, name: str, path: Path) -> Check:
        repository, real = repository_of(path), real_path(path)
        if repository is None:
            return Check(name, "undated", path=path)
        finder = self._inquiry.finder_at(repository.top)
        if isinstance(finder, Gap):
            return Check(name, "failed", finder.text, path)
        history, updated, inside = finder.history, self.case.updated, _name_in(repository, real)
        try:
            is_certain = False
            if updated:
                earliest, latest = self._span(repository, updated)
                history.read(since := history.graph.landed_since(earliest.timestamp()))
                commits = finder.paths.commits_to(inside) & since & history.checked_out
                commits &= ~self._recording(finder)
                if later := commits & history.graph.landed_since(latest.timestamp()):
                    detail = _described(history.commit(newest(later)), earliest, latest)
                    return Check(name, "committed", detail, path)
                if gaps := history.gaps_in(since):
                    return Check(name, "failed", gaps[0].text, path)
                # A commit in the very minute of the stamp is the work that the stamp records.
                is_certain = not commits or latest - earliest <= timedelta(minutes=1)
            if self._is_uncommitted(repository, real):
                return Check(name, "uncommitted", path=path)
            is_unchanged = is_certain and finder.paths.is_tracked(inside)
            return Check(name, "unchanged" if is_unchanged else "undated", path=path)
        except Refusal as refusal:
            return Check(name, "failed", str(refusal), path)

    def _recording(self, finder: FactFinder) -> Commits:
        """A commit that also touched the ledger is the ledger's own record."""
        ledger = real_path(self.case.page.path)
        own = repository_of(ledger)
        return finder.paths.commits_to(_name_in(own, ledger)) if own and own.top == finder.history.top else 0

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
            # Listing each file of an unignored node_modules would take seconds.
            places = {repository.path_of(name) for name in repository.uncommitted(whole_folders=True)}
            self._uncommitted[repository] = places, {folder for place in places for folder in place.parents}
        places, above = self._uncommitted[repository]
        return path in above or not places.isdisjoint([path, *path.parents])


def _name_in(repository: Repository, path: Path) -> str:
    return normalize("NFC", path.relative_to(repository.top).as_posix())


def _overlap(mention: Mention, reference: Reference) -> bool:
    return mention.start < reference.end and reference.start < mention.end


def _told(fact: Fact) -> str:
    return f"{fact.text} ({fact.commit.id[:7]})"
