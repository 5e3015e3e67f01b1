"""When an entry was written, by its stamp or else by git, and so which commits came after it."""

from datetime import timezone
from functools import cached_property
from math import inf
from pathlib import Path
from typing import NamedTuple

from tasuki.base.method_cache import cached_method
from tasuki.evidence.blame import LineOrigins, key_of_line, lines_of
from tasuki.evidence.graph import Commits
from tasuki.evidence.history import CommitHistory
from tasuki.markdown.dates import When
from tasuki.markdown.entry import Entry
from tasuki.system.repository import zone_at

_COMMITS_FOR_ZONES = 30
_DAY = 86400


class LineCommit(NamedTuple):
    """The commit that wrote a line."""

    time: float
    id: str


_UNCOMMITTED = LineCommit(inf, "")


class Written(NamedTuple):
    earliest: float = -inf
    latest: float = inf
    """A stamp gives only the minute or the day, and a line that git does not hold may be of any day."""
    commit: LineCommit | None = None
    """The commit that holds the writing. It may have come long after."""

    @property
    def is_known(self) -> bool:
        return self.latest < inf


class Period(NamedTuple):
    """The commits of one repository since something was written."""

    surely: Commits
    """Those that were made after it."""
    perhaps: Commits
    """Also those of the same day, and those that were made before but merged after."""
    edge: Commits
    """Also the commit that dates it, which may be where the history is cut."""
    is_dated: bool
    own: Commits = 0
    """The commit that holds the writing, if nothing says which came first, that or the commit's work."""

    @property
    def to_read(self) -> Commits:
        return self.perhaps | self.own


def period_since(written: Written, history: CommitHistory) -> Period:
    graph, commit = history.graph, written.commit
    surely, perhaps = graph.authored_since(written.latest), graph.landed_since(written.earliest)
    own = graph.only(commit.id) if commit else 0
    if commit and own and commit.time < written.latest:
        # Unlike a clock, the order of commits is exact.
        later = graph.all & ~graph.ancestors(commit.id)
        surely = later & graph.authored_since(commit.time)
        if written.earliest >= commit.time:
            return Period(surely, later, later | (own & (graph.roots | graph.cut)), True, own)
    elif commit and commit.time >= written.latest + _DAY:
        own = 0  # An entry is often committed with the work that it leaves unfinished, but not days later.
    return Period(surely & ~own, perhaps | surely, perhaps | surely, written.is_known, own)


class Dating:
    """For one file, by its real path. git is asked at most once, and only when needed."""

    def __init__(self, path: Path, history: CommitHistory | None) -> None:
        self._path, self._history = path, history
        self._span = cached_method(self._span_of)

    def of_entry(self, entry: Entry) -> Written:
        title = self._commit_of(entry.text.partition("\n")[0])
        step = entry.fields.get("next", "").partition("\n")[0]
        step_line = next((line for line in entry.text.split("\n")[1:] if step and step in line), None)
        rewritten = self._commit_of(step_line) if step_line else None
        stamps = sorted(filter(None, (entry.when, entry.updated)), key=lambda when: when.instant)
        if not stamps:
            return self._by_git(max(filter(None, (title, rewritten)), default=None))
        written = Written(self._span(stamps[0])[0], self._span(stamps[-1])[1], title)
        if entry.updated:
            line = next((line for line in entry.text.split("\n") if entry.fields["updated"] in line), "")
            return written._replace(commit=self._commit_of(line))
        if title and rewritten and rewritten.time > title.time:
            # What was done before the next action was rewritten is known to it.
            return written._replace(latest=max(written.latest, rewritten.time + 1), commit=rewritten)
        return written

    def of_line(self, line: str) -> Written:
        return self._by_git(self._commit_of(line))

    def _by_git(self, commit: LineCommit | None) -> Written:
        if commit == _UNCOMMITTED:
            return Written(earliest=max(time for time, _ in self._lines.values()))
        return Written(commit.time, commit.time + 1, commit) if commit else Written()

    def _span_of(self, when: When) -> tuple[float, float]:
        """A stamp without a zone may be in the local one, or in one that commits are made in."""
        spans = [when._replace(is_zoned=True).span(), *([when.span(self._zones)] if self._zones else [])]
        return min(start for start, _ in spans).timestamp(), max(end for _, end in spans).timestamp()

    @cached_property
    def _zones(self) -> list[timezone]:
        nodes = self._history.graph.nodes[-_COMMITS_FOR_ZONES:] if self._history else []
        return [zone_at(offset) for offset in {node.offset for node in nodes} if offset]

    def _commit_of(self, line: str) -> LineCommit | None:
        """None if git does not hold the file."""
        if not self._lines:
            return None
        return LineCommit(*found) if (found := self._lines.get(key_of_line(line))) else _UNCOMMITTED

    @cached_property
    def _lines(self) -> LineOrigins:
        return lines_of(self._path, self._history) if self._history else {}
