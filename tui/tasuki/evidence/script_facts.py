"""Scripts of package.json, and targets of make and just, that were there and are gone."""

import re

from tasuki.evidence.dating import Period
from tasuki.evidence.graph import Commits
from tasuki.evidence.history import GREP_OPTIONS, CommitHistory
from tasuki.evidence.model import Fact
from tasuki.evidence.removals import Removals

_FILES = ("package.json", "Makefile", "GNUmakefile", "justfile", "Justfile")
_PATHS = (*(f":(glob)**/{name}" for name in _FILES), ":(exclude)*node_modules/*")
# A key of package.json whose value is no version, or a target.
_REMOVED_SCRIPT = re.compile(rb'\n-(?:\s*"([\w:-]++)"\s*:\s*"[^0-9^~*<>]|(\w[\w-]*+)(?: [^:=\n]*+)?:(?!=))')


class ScriptFacts:
    def __init__(self, history: CommitHistory) -> None:
        self._history = history
        self.removals = Removals(history, "scripts", _REMOVED_SCRIPT, _PATHS)
        self._changes: tuple[int, Commits] = -1, 0
        self._present: dict[str, bool] = {}

    def fact_about(self, name: str, period: Period) -> Fact | None:
        self.removals.read(self._changing_scripts())
        fact = self.removals.last(name, period)
        return fact if fact and not self.is_present(name) else None

    def is_present(self, name: str) -> bool:
        history = self._history
        if history.head and name not in self._present:
            pattern = ("-E", "-e", f'"{name}"[[:space:]]*:|^{name}( [^:=]*)?:')
            self._present[name] = bool(
                history.git("grep", *GREP_OPTIONS, *pattern, history.head, "--", *_PATHS)
            )
        return self._present.get(name, False)

    def _changing_scripts(self) -> Commits:
        history = self._history
        if self._changes[0] != len(history.summaries):
            commits = 0
            for path, touching in history.by_path.items():
                commits |= touching if path.endswith(_FILES) else 0
            self._changes = len(history.summaries), commits
        return self._changes[1]
