"""Working out the evidence for one file: dating its entries, reading the commits since, and judging them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.evidence.ambiguous_numbers import with_doubts
from tasuki.evidence.answers import tasks_in
from tasuki.evidence.dating import Dating, Written
from tasuki.evidence.deadline import Deadline
from tasuki.evidence.facts import FactFinder, Reading, Scope, read_facts, references_in, scope_of
from tasuki.evidence.graph import Commits, each, union
from tasuki.evidence.history import CommitHistory
from tasuki.evidence.model import Evidence, Fact, Gap, LikelyCommit
from tasuki.evidence.references import code_names_in
from tasuki.evidence.repositories import Codebase, Refs, meant_by, read_refs
from tasuki.evidence.scoring import Scorer
from tasuki.evidence.signals import Query
from tasuki.evidence.statements import Statement, statement_of, statements_of_note
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.notes import is_note
from tasuki.markdown.source import Source
from tasuki.markdown.status import DONE, OPEN
from tasuki.store.atomic.stable_read import STILL_FOR
from tasuki.store.workspace import Workspace
from tasuki.system.spelling import real_path
from tasuki.system.worktrees import top_of

_MOST_COMMITS = 3
_MEMORY_FOLDERS = ("memory/", ".claude/memory/")
_EFFECTS = ("fulfils", "undercuts", "unblocks", None)


class DatedStatement(NamedTuple):
    statement: Statement
    written: Written
    scopes: list[Scope]
    gaps: list[Gap]
    """Of the repositories that could not be asked."""


class Inquiry:
    """Holds each repository's history for as long as one call lasts."""

    def __init__(self, deadline: Deadline, refs: Mapping[Path, Refs | Gap]) -> None:
        self._deadline, self._refs = deadline, refs
        self._finders: dict[Path, FactFinder | Gap] = {}

    def finder_at(self, top: Path) -> FactFinder | Gap:
        if top not in self._finders:
            try:
                refs = self._refs.get(top) or read_refs(top, self._deadline)
                self._finders[top] = (
                    refs if isinstance(refs, Gap) else FactFinder(CommitHistory(top, refs, self._deadline))
                )
            except Refusal as refusal:
                self._finders[top] = Gap("failed", str(refusal))
        return self._finders[top]

    def take_seen_on_disk(self) -> dict[str, bool]:
        """What the answers since the last call took from the disk rather than from git."""
        seen: dict[str, bool] = {}
        for finder in self._finders.values():
            if isinstance(finder, FactFinder):
                seen |= finder.paths.seen_on_disk
                finder.paths.seen_on_disk.clear()
        return seen

    def close(self) -> None:
        for finder in self._finders.values():
            if isinstance(finder, FactFinder):
                finder.history.cache.close()

    def dated(
        self, path: Path, entries: Sequence[Entry], codebases: list[Codebase], times: Mapping[int, float] = {}
    ) -> list[DatedStatement]:
        """Entries of one file, with the commits since each of them read.

        `times` say, by position, when those that neither a stamp nor git dates had been written.
        """
        dating, file = self._dating(path), real_path(path)

        def written(entry: Entry) -> Written:
            found = dating.of_entry(entry)
            return found if found.is_known else found._replace(latest=times.get(entry.start, found.latest))

        statements = [self._dated(statement_of(e), written(e), codebases, file) for e in entries]
        _read_history(statements)
        return statements

    def about(
        self, document: Document, codebases: list[Codebase], start: int, times: Mapping[int, float]
    ) -> Iterator[tuple[int, Evidence]]:
        """Each open entry's position and evidence, from the position `start` on."""
        entries = tasks_in(document, OPEN)
        statements = self.dated(document.path, entries, codebases, times)
        likely = _likely_commits(document, real_path(document.path), statements)
        for entry, dated in zip(entries, statements, strict=True):
            if entry.start < start:
                continue
            self._deadline.left()
            reading = read_facts(dated.statement, dated.scopes)
            gaps = _gaps(dated) + ([] if dated.written.is_known else [Gap("undated")])
            commits = _commits(reading, likely.get(entry, []))
            yield entry.start, Evidence(_ordered(reading.facts), commits, tuple(gaps))

    def about_note(self, workspace: Workspace, path: Path, codebases: list[Codebase]) -> Evidence:
        """Each line is dated by itself. Most have nothing to say, so only the others are parsed and dated."""
        source = Source.decode(workspace.name_of(path), workspace.read_bytes(path, STILL_FOR) or b"")
        if not (lines := statements_of_note(source.text)):
            return Evidence()
        file = real_path(path)
        dating: Dating | None = None
        statements = [self._dated(statement, Written(), codebases, file) for _, statement in lines]
        _read_history(statements)
        facts: dict[tuple[str, Path], Fact] = {}
        for (line, statement), dated in zip(lines, statements, strict=True):
            self._deadline.left()
            if _lasting(read_facts(statement, dated.scopes).facts):
                dating = dating or self._dating(file)
                # git does not hold Claude Code's notes, but they say when they were last modified.
                stamp = next((one.when for one in workspace.read(path).entries[:1] if is_note(one)), None)
                written = dating.of_line(line)
                scopes = self._dated(statement, written, codebases, file).scopes
                for fact in _lasting(read_facts(statement, scopes).facts):
                    is_later = written.is_known or (stamp and fact.commit.time >= stamp.span()[1])
                    if fact.effect or (is_later and (fact.name, fact.repository) not in facts):
                        facts[fact.name, fact.repository] = fact
        gaps = dict.fromkeys(gap for dated in statements for gap in _gaps(dated))
        return Evidence(_ordered(facts.values()), (), tuple(gaps))

    def _dating(self, path: Path) -> Dating:
        finder = self.finder_at(top) if (top := top_of(path)) else None
        return Dating(path, finder.history if isinstance(finder, FactFinder) else None)

    def _dated(
        self, statement: Statement, written: Written, codebases: list[Codebase], file: Path
    ) -> DatedStatement:
        self._deadline.left()
        dated = DatedStatement(statement, written, [], [])
        for codebase in meant_by(statement.entry, codebases) if statement.entry else codebases:
            finder = codebase.gap or self.finder_at(codebase.top or codebase.folder)
            if isinstance(finder, Gap):
                dated.gaps.append(finder)
            elif all(scope.finder is not finder for scope in dated.scopes):
                dated.scopes.append(scope_of(finder, codebase.folder, file, written))
        if len(codebases) > 1:
            dated.scopes[:] = with_doubts(statement, dated.scopes, [one.name for one in codebases])
        return dated


def _read_history(statements: Sequence[DatedStatement]) -> None:
    """All at once, and diffs only as far back as the oldest entry that names a function."""
    commits: dict[FactFinder, Commits] = {}
    diffs: dict[FactFinder, Commits] = {}
    names: set[str] = set()
    for dated in statements:
        functions = {one.name for one in code_names_in(dated.statement.text) if one.kind == "function"}
        names |= functions
        for finder, _, period, _ in dated.scopes:
            commits[finder] = commits.get(finder, 0) | period.perhaps
            diffs[finder] = diffs.get(finder, 0) | (period.perhaps if functions else 0)
    for finder, wanted in commits.items():
        finder.history.read(wanted)
        finder.functions.read(names, diffs[finder])


def _gaps(dated: DatedStatement) -> list[Gap]:
    gaps = list(dated.gaps)
    for finder, _, period, _ in dated.scopes:
        gaps += finder.history.gaps_in(period.edge)
        unreadable = finder.functions.removals.unreadable | finder.scripts.removals.unreadable
        if period.perhaps & unreadable and any(code_names_in(dated.statement.text)):
            gaps.append(Gap("missing_objects", finder.history.top.name))
    return list(dict.fromkeys(gaps))


def _lasting(facts: list[Fact]) -> list[Fact]:
    """That a file has changed since a note was written says nothing against the note."""
    return [fact for fact in facts if fact.kind not in ("created", "changed")]


def _ordered(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    return tuple(sorted(facts, key=lambda fact: (_EFFECTS.index(fact.effect), -fact.commit.time.timestamp())))


def _commits(reading: Reading, likely: list[LikelyCommit]) -> tuple[LikelyCommit, ...]:
    """A commit that fulfils the action is surer than one that only sounds like it."""
    fulfilling = [fact for fact in _ordered(reading.facts) if fact.effect == "fulfils"]
    commits = {fact.commit.id: LikelyCommit(fact.commit, fact.repository, True) for fact in fulfilling}
    for one in likely:
        is_ruled_out = reading.is_unfinished or one.commit.id in reading.other_work
        commits.setdefault(one.commit.id, one._replace(is_strong=one.is_strong and not is_ruled_out))
    return tuple(commits.values())[:_MOST_COMMITS]


def _likely_commits(
    document: Document, file: Path, statements: list[DatedStatement]
) -> dict[Entry, list[LikelyCommit]]:
    asked: dict[FactFinder, list[tuple[Statement, Scope]]] = {}
    for dated in statements:
        for scope in dated.scopes if dated.written.is_known else ():
            asked.setdefault(scope.finder, []).append((dated.statement, scope))
    found: dict[Entry, list[tuple[float, LikelyCommit]]] = {}
    for finder, pairs in asked.items():
        history = finder.history
        work = _work_in(history, file)
        queries = [_query(statement, scope, work) for statement, scope in pairs]
        since = union(query.commits for query in queries)
        finished = [Query(statement_of(entry), since) for entry in tasks_in(document, DONE) if since]
        for query, matches in zip(queries, Scorer(history, file, queries, finished).matches(), strict=True):
            for position, fit, is_strong in matches:
                assert query.statement.entry
                likely = LikelyCommit(history.commit(position), history.top, is_strong)
                found.setdefault(query.statement.entry, []).append((fit, likely))
    return {
        entry: [likely for _, likely in sorted(fits, key=lambda pair: (not pair[1].is_strong, -pair[0]))]
        for entry, fits in found.items()
    }


def _work_in(history: CommitHistory, file: Path) -> Commits:
    """The commits that are work: no merges, nothing taken back, and none that only writes memory."""
    own = file.relative_to(history.top).as_posix() if file.is_relative_to(history.top) else ""

    def is_memory(path: str) -> bool:
        return path == own or path.startswith(_MEMORY_FOLDERS)

    work = history.summarized & ~history.graph.merges & ~history.reverted()
    for position in each(work & union(at for path, at in history.by_path.items() if is_memory(path))):
        work ^= all(is_memory(one.path) for one in history.summaries[position].files) << position
    return work


def _query(statement: Statement, scope: Scope, work: Commits) -> Query:
    commits = scope.period.surely & work
    named = references_in(statement.text, [scope]) if commits else ()
    names = [sorted(scope.paths_of(one.name, is_link=one.is_link)) for one in named if one.kind == "path"]
    return Query(statement, commits, [union(map(scope.finder.paths.commits_to, one)) for one in names], names)
