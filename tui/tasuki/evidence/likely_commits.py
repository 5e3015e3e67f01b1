"""The likely commits for a file's entries, a block at a time.

Entries bear on each other: together they say how rare a word is, a commit goes to the entry that it fits
best, and a list is worked from the top. So each stage goes through all the blocks before the next begins.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tasuki.base.text import short_hash
from tasuki.evidence.blocks import Block, KeptBlocks
from tasuki.evidence.dating import Written
from tasuki.evidence.facts import FactFinder, Scope, references_in
from tasuki.evidence.graph import Commits, each, union
from tasuki.evidence.history import MEMORY_FOLDERS, CommitHistory
from tasuki.evidence.model import Gap, LikelyCommit
from tasuki.evidence.scoring import WORTH_SHOWING, ListProgress, Scorer, best_of
from tasuki.evidence.signals import Query, SignalReader
from tasuki.evidence.statements import Statement
from tasuki.evidence.task_numbers import leading_numbers
from tasuki.markdown.entry import Entry


class DatedStatement(NamedTuple):
    statement: Statement
    written: Written
    scopes: list[Scope]
    gaps: list[Gap]
    """Of the repositories that could not be asked."""


class BlockStatements(NamedTuple):
    open: list[DatedStatement]
    done: list[Statement]


def survey_of(statements: BlockStatements) -> dict[str, Any]:
    """By repository: the commits to read, those that may have done the work, and the tasks' numbers."""
    perhaps: dict[Path, Commits] = {}
    surely: dict[Path, Commits] = {}
    numbers: dict[Path, list[str]] = {}
    for statement, written, scopes, _ in statements.open:
        for finder, _, period, _ in scopes:
            top = finder.history.top
            perhaps[top] = perhaps.get(top, 0) | period.to_read
            if written.is_known:
                surely[top] = surely.get(top, 0) | period.surely
                numbers.setdefault(top, []).extend(leading_numbers(statement.title))
    return {
        "open": {
            str(top): [hex(perhaps[top]), hex(surely.get(top, 0)), numbers.get(top, [])] for top in perhaps
        },
        "done": [key for statement in statements.done for key in leading_numbers(statement.title)],
    }


class LikelyCommits:
    """In one repository."""

    def __init__(
        self,
        finder: FactFinder,
        file: Path,
        surveys: dict[Block, Any],
        statements_of: Callable[[Block], BlockStatements],
        kept: KeptBlocks,
    ) -> None:
        self._history = history = finder.history
        parts = [part for survey in surveys.values() if (part := survey["open"].get(str(history.top)))]
        history.read(wanted := union(int(part[0], 16) for part in parts))
        work = _work_in(history, file)
        self._since = since = work & union(int(part[1], 16) for part in parts)
        numbers = Counter(key for part in parts for key in part[2])
        numbers.update(key for survey in surveys.values() for key in survey["done"])
        # Lists that each start from 1 give one number to several items.
        shared = {key for key, count in numbers.items() if count > 1}
        self._basis = basis = short_hash(hex(wanted), hex(since), sorted(shared))
        if not since:
            return
        reader = SignalReader(history, since, shared)

        @cache
        def scorer(block: Block) -> Scorer:
            dated, done = statements_of(block)
            scopes = ((one, scope) for one in dated if one.written.is_known for scope in one.scopes)
            queries = [_query(one.statement, scope, work) for one, scope in scopes if scope.finder is finder]
            finished = [Query(statement, since) for statement in done]
            return Scorer(history, short_hash(file, block.name), reader, queries, finished)

        self._scorer = scorer
        stage = f"best {history.top}"
        self._own = {b: kept.remember(stage, b, basis, lambda b: [*scorer(b).best.items()]) for b in surveys}
        self._best = best = best_of(self._own.values())
        self._progress: dict[Block, tuple[ListProgress, ListProgress]] = {}

        def progress_in(block: Block) -> ListProgress:
            return scorer(block).progress(best)

        lists = {
            block: ListProgress(
                *kept.remember(f"list {history.top}", block, self._rivals_of(block), progress_in)
            )
            for block in surveys
            if block.has_items
        }
        above, whole = ListProgress(), ListProgress(*map(sum, zip(*lists.values(), strict=True)))
        for block, progress in lists.items():
            self._progress[block] = above, whole
            above = ListProgress(above.items + progress.items, above.done + progress.done)

    def _rivals_of(self, block: Block) -> str:
        """Outside a list, a weak fit is never a match, so what else fits that commit does not matter."""
        matched = (at for at, fit in self._own[block] if block.has_items or fit >= WORTH_SHOWING)
        return short_hash(self._basis, [self._best[at] for at in matched])

    def basis_of(self, block: Block) -> object:
        """All that its commits depend on in the other blocks."""
        return (self._rivals_of(block), self._progress.get(block)) if self._since else self._basis

    def of(self, block: Block) -> Iterator[tuple[Entry, float, LikelyCommit]]:
        if not self._since:
            return
        scorer, history = self._scorer(block), self._history
        for query, matches in scorer.matches(self._best, *self._progress.get(block, ())):
            assert query.statement.entry
            for position, fit, is_strong in matches:
                yield (
                    query.statement.entry,
                    fit,
                    LikelyCommit(history.commit(position), history.top, is_strong),
                )


def _work_in(history: CommitHistory, file: Path) -> Commits:
    """The commits that are work: no merges, nothing taken back, and none that only writes memory."""
    own = history.name_of(file)
    work = history.summarized & ~(history.graph.merges | history.reverted() | history.only_memory)
    for position in each(work & history.by_path.get(own, 0)):
        paths = (one.path for one in history.summaries[position].files)
        work ^= all(path == own or path.startswith(MEMORY_FOLDERS) for path in paths) << position
    return work


def _query(statement: Statement, scope: Scope, work: Commits) -> Query:
    commits = scope.period.surely & work
    named = references_in(statement.text, [scope]) if commits else ()
    names = [sorted(scope.paths_of(one.name, is_link=one.is_link)) for one in named if one.kind == "path"]
    return Query(statement, commits, [union(map(scope.finder.paths.commits_to, one)) for one in names], names)
