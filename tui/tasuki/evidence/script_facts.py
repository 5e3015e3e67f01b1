"""Scripts of package.json, and targets of make and just, that were there and are gone."""

import re

from tasuki.evidence.dating import Period
from tasuki.evidence.graph import union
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
        self._read_of = -1
        self._present: dict[str, bool] = {}

    def fact_about(self, name: str, period: Period) -> Fact | None:
        if self._read_of != (count := len(self._history.summaries)):
            self.removals.read(
                union(at for path, at in self._history.by_path.items() if path.endswith(_FILES))
            )
            self._read_of = count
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
