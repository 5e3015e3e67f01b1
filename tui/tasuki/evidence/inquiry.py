"""Working out the evidence for one file: dating its entries, reading the commits since, and judging them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.text import short_hash
from tasuki.evidence.ambiguous_numbers import with_doubts
from tasuki.evidence.answers import evidence_from, row_of
from tasuki.evidence.basis import is_disk_the_same
from tasuki.evidence.blocks import Block, KeptBlocks, blocks_of
from tasuki.evidence.commit_cache import CommitCache
from tasuki.evidence.dating import Dating, Written
from tasuki.evidence.deadline import Deadline
from tasuki.evidence.facts import FactFinder, Reading, read_facts, scope_of
from tasuki.evidence.graph import Commits
from tasuki.evidence.history import CommitHistory
from tasuki.evidence.likely_commits import BlockStatements, DatedStatement, LikelyCommits, survey_of
from tasuki.evidence.model import Evidence, Fact, Gap, LikelyCommit
from tasuki.evidence.references import code_names_in
from tasuki.evidence.repositories import Codebase, Refs, meant_by, read_refs
from tasuki.evidence.statements import Statement, statement_of, statements_of_note, task_number_of
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.notes import is_note
from tasuki.markdown.projects import project_names
from tasuki.markdown.source import Source
from tasuki.store.atomic.stable_read import STILL_FOR
from tasuki.store.workspace import Workspace
from tasuki.system.spelling import real_path
from tasuki.system.worktrees import top_of

_MOST_COMMITS = 3
_EFFECTS = ("fulfils", "undercuts", "unblocks", None)


class Inquiry:
    """Holds each repository's history for as long as one call lasts."""

    def __init__(self, deadline: Deadline, refs: Mapping[Path, Refs | Gap]) -> None:
        self._deadline, self._refs = deadline, refs
        self._finders: dict[Path, FactFinder | Gap] = {}
        self._seen_on_disk: dict[str, bool] = {}
        self._has_reused_a_block = False
        self._top_of = cache(top_of)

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
        self._newly_seen_on_disk()
        seen, self._seen_on_disk = self._seen_on_disk, {}
        return seen

    def take_need_of_branches(self) -> bool:
        """Whether the answers since the last call may change with a commit on a side branch."""
        is_needed, self._has_reused_a_block = self._has_reused_a_block, False
        for finder in self._known_finders():
            is_needed |= finder.merges.has_followed_a_branch
            finder.merges.has_followed_a_branch = False
        return is_needed

    def _known_finders(self) -> list[FactFinder]:
        return [finder for finder in self._finders.values() if isinstance(finder, FactFinder)]

    def _newly_seen_on_disk(self) -> dict[str, bool]:
        seen: dict[str, bool] = {}
        for finder in self._known_finders():
            seen |= finder.paths.seen_on_disk
            finder.paths.seen_on_disk.clear()
        self._seen_on_disk |= seen
        return seen

    def close(self) -> None:
        for finder in self._known_finders():
            finder.history.cache.close()

    def dated(self, entry: Entry, codebases: list[Codebase]) -> DatedStatement:
        """With the commits since it read."""
        file = real_path(entry.page.path)
        dated = self._dated(statement_of(entry), self._dating(file).of_entry(entry), codebases, file)
        _read_history([dated])
        return dated

    def about(
        self,
        document: Document,
        codebases: list[Codebase],
        state: str,
        start: int,
        times: Mapping[int, float],
    ) -> Iterator[tuple[int, Evidence]]:
        """Each open entry's position and evidence, from the position `start` on.

        `times` say, by position, when those that neither a stamp nor git dates had been written.
        """
        file, blocks = real_path(document.path), blocks_of(document)
        dating = self._dating(file)

        def dated(entry: Entry) -> DatedStatement:
            written = dating.of_entry(entry)
            if not written.is_known:
                written = written._replace(latest=times.get(entry.start, written.latest))
            return self._dated(statement_of(entry), written, codebases, file)

        def about_task(task: Entry) -> object:
            projects = [*project_names(task)] if len(codebases) > 1 else None
            place = task.lines_above, task.shape, task.status, task.is_case, task_number_of(task)
            return task.text, task.title, task.stamp, task.fields, place, projects, times.get(task.start)

        statements_of = cache(lambda b: BlockStatements([*map(dated, b.open)], [*map(statement_of, b.done)]))
        basis_of = cache(lambda block: short_hash(state, document.page.zone, *map(about_task, block.tasks)))
        kept = KeptBlocks(self._cache_for(codebases) if blocks[1:] else None, file, basis_of)
        surveys = {b: kept.remember("survey", b, None, lambda b: survey_of(statements_of(b))) for b in blocks}
        tops = dict.fromkeys(top for survey in surveys.values() for top in survey["open"])
        finders = (self.finder_at(Path(top)) for top in tops)
        likely = [
            LikelyCommits(finder, file, surveys, statements_of, kept)
            for finder in finders
            if isinstance(finder, FactFinder)
        ]
        for block in blocks:
            if block.open and block.open[-1].start >= start:
                yield from self._about_block(block, statements_of, likely, kept, start)

    def _about_block(
        self,
        block: Block,
        statements_of: Callable[[Block], BlockStatements],
        likely: list[LikelyCommits],
        kept: KeptBlocks,
        start: int,
    ) -> Iterator[tuple[int, Evidence]]:
        rests_on = [one.basis_of(block) for one in likely]
        rows, on_disk = kept.get("evidence", block, rests_on) or (None, {})
        if rows is not None and is_disk_the_same(on_disk.items()):
            self._seen_on_disk |= on_disk
            self._has_reused_a_block = True
            yield from ((task.start, evidence_from(*row)) for task, row in zip(block.open, rows, strict=True))
            return
        statements = statements_of(block).open
        _read_history(statements)
        commits: dict[Entry, list[LikelyCommit]] = {}
        matches = (match for one in likely for match in one.of(block))
        for entry, _, commit in sorted(matches, key=lambda match: (not match[2].is_strong, -match[1])):
            commits.setdefault(entry, []).append(commit)
        self._newly_seen_on_disk()
        found = []
        for entry, dated in zip(block.open, statements, strict=True):
            if entry.start >= start:
                self._deadline.left()
                found.append(_evidence_of(dated, commits.get(entry, [])))
                yield entry.start, found[-1]
        if len(found) == len(block.open):
            kept.put("evidence", block, rests_on, lambda: [[*map(row_of, found)], self._newly_seen_on_disk()])

    def _cache_for(self, codebases: list[Codebase]) -> CommitCache | None:
        """None while a repository fails, since it may answer next time."""
        finders = [self.finder_at(one.top) for one in codebases if one.top]
        caches = [finder.history.cache for finder in finders if isinstance(finder, FactFinder)]
        return caches[0] if caches and len(caches) == len(finders) else None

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

    def _dating(self, file: Path) -> Dating:
        finder = self.finder_at(top) if (top := self._top_of(file.parent)) else None
        return Dating(file, finder.history if isinstance(finder, FactFinder) else None)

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
            commits[finder] = commits.get(finder, 0) | period.to_read
            diffs[finder] = diffs.get(finder, 0) | (period.to_read if functions else 0)
    for finder, wanted in commits.items():
        finder.history.read(wanted)
        finder.functions.read(names, diffs[finder])


def _evidence_of(dated: DatedStatement, likely: list[LikelyCommit]) -> Evidence:
    reading = read_facts(dated.statement, dated.scopes)
    gaps = _gaps(dated) + ([] if dated.written.is_known else [Gap("undated")])
    return Evidence(_ordered(reading.facts), _commits(reading, likely), tuple(gaps))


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
