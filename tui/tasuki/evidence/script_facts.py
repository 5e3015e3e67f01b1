"""Scripts of package.json, and targets of make and just, that were there and are gone."""

import re
from functools import cached_property

from tasuki.evidence.dating import Period
from tasuki.evidence.graph import union
from tasuki.evidence.history import GREP_OPTIONS, CommitHistory
from tasuki.evidence.model import Fact
from tasuki.evidence.removals import Removals

_FILES = ("package.json", "Makefile", "GNUmakefile", "justfile", "Justfile")
_PATHS = (*(f":(glob)**/{name}" for name in _FILES), ":(exclude)*node_modules/*")
# A key of package.json whose value is no version, or a target.
_REMOVED_SCRIPT = re.compile(rb'\n-(?:\s*"([\w:-]++)"\s*:\s*"[^0-9^~*<>]|(\w[\w-]*+)(?: [^:=\n]*+)?:(?!=))')
_KEY_OR_TARGET = re.compile(rb'"([\w:-]++)"\s*:|^([\w-]++)(?: [^:=\n]*+)?:', re.MULTILINE)


class ScriptFacts:
    def __init__(self, history: CommitHistory) -> None:
        self._history = history
        self.removals = Removals(history, "scripts", _REMOVED_SCRIPT, _PATHS)
        self._read_of = -1

    def fact_about(self, name: str, period: Period) -> Fact | None:
        if self._read_of != (count := len(self._history.summaries)):
            self.removals.read(
                union(at for path, at in self._history.by_path.items() if path.endswith(_FILES))
            )
            self._read_of = count
        fact = self.removals.last(name, period)
        return fact if fact and not self.is_present(name) else None

    def is_present(self, name: str) -> bool:
        return name.encode() in self._present

    @cached_property
    def _present(self) -> set[bytes]:
        history = self._history
        search = "grep", *GREP_OPTIONS, "-h", "-e", ":", history.head, "--", *_PATHS
        return set(map(b"".join, _KEY_OR_TARGET.findall(history.git(*search)))) if history.head else set()
