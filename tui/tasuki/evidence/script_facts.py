"""Scripts of package.json, and targets of make and just, that were there and are gone."""

from zlib import crc32

from tasuki.base.errors import Refusal
from tasuki.evidence.dating import Period
from tasuki.evidence.graph import Commits, each, newest
from tasuki.evidence.history import GREP_OPTIONS, CommitHistory
from tasuki.evidence.model import Fact

_FILES = ("package.json", "Makefile", "GNUmakefile", "justfile", "Justfile")
_PATHS = ("--", *(f":(glob)**/{name}" for name in _FILES), ":(exclude)*node_modules/*")
_MOST_COMMITS = 500


class ScriptFacts:
    def __init__(self, history: CommitHistory) -> None:
        self._history = history
        self._changes: tuple[int, Commits] = -1, 0
        self.unreadable: Commits = 0

    def fact_about(self, name: str, period: Period) -> Fact | None:
        history = self._history
        if not (commits := self._changing_scripts() & period.perhaps):
            return None
        last = history.graph.nodes[newest(commits)].id
        key = f"script {last} {commits.bit_count()} {crc32(name.encode())}"
        try:
            removal = history.cache.remember(key, lambda: self._removal(name, commits))
        except Refusal:
            self.unreadable |= commits
            return None
        if not history.graph.only(removal) & commits:
            return None
        return Fact("name_gone", name, history.commit(history.graph.positions[removal]), history.top)

    def is_present(self, name: str) -> bool:
        history = self._history
        pattern = ("-E", "-e", _pattern_of(name))
        return bool(history.head and history.git("grep", *GREP_OPTIONS, *pattern, history.head, *_PATHS))

    def _changing_scripts(self) -> Commits:
        history = self._history
        if self._changes[0] != len(history.summaries):
            commits = 0
            for path, touching in history.by_path.items():
                commits |= touching if path.endswith(_FILES) else 0
            self._changes = len(history.summaries), commits & history.checked_out
        return self._changes[1]

    def _removal(self, name: str, commits: Commits) -> str:
        if self.is_present(name):
            return ""
        ids = [self._history.graph.nodes[position].id for position in each(commits)][:_MOST_COMMITS]
        options = ("--no-walk=unsorted", "--format=%H", f"-G{_pattern_of(name)}")
        return self._history.git("log", *options, *ids, *_PATHS).decode().partition("\n")[0]


def _pattern_of(name: str) -> str:
    """A key of package.json whose value is no version, or a target."""
    return f'"{name}"[[:space:]]*:[[:space:]]*"[^0-9^~*<>]|^{name}( [^:=]*)?:([^=]|$)'
