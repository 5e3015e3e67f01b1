"""Functions that were defined in the code and are gone."""

import re
from collections.abc import Iterable
from contextlib import suppress

from tasuki.base.errors import Refusal
from tasuki.base.method_cache import cached_method
from tasuki.base.patterns import lazy
from tasuki.evidence.dating import Period
from tasuki.evidence.graph import Commits
from tasuki.evidence.history import GREP_OPTIONS, CommitHistory
from tasuki.evidence.model import Fact
from tasuki.evidence.removals import Removals, hash_of
from tasuki.system.git import split_names

_NOT_CODE = (
    "*.md", "*.mdx", "*.txt", "*.rst", "*.json", "*.jsonl", "*.csv", "*.tsv", "*.svg", "*.map",
    "*.snap", "*.log", "*.lock", "*-lock.yaml", "*.min.*", "*.ipynb", "*.env", "*.env.*", "*.pem",
    "*node_modules/*",
)  # fmt: skip
_ONLY_CODE = tuple(f":(exclude){pattern}" for pattern in _NOT_CODE)
_REMOVED_DEFINITION = re.compile(
    rb"\n-[ \t]*+(?:(?:export|default|pub(?:\(\w+\))?|async|static|public|private|protected|internal|abstract"
    rb"|final|override|unsafe|suspend|data|local) )*+(?:"
    rb"(?:def|class|function\*?|fn|func|fun|sub|const|let|var|val|type|interface|struct|enum|trait|module)"
    rb" (?:\([^)\n]*\) |self\.)?(\w+)"
    rb"|([A-Z][A-Z0-9_]++)(?::[^=\n]{1,80})? ?=(?!=)"
    rb"|(?:[\w<>\[\],*&:?]++ ){0,3}?\*?(\w++) ?\([^;\n]{0,300}\)[^;()\n]{0,80}\{\r?(?=\n))"
)
_COMMENT = lazy(r"\s*(?:#|//|/?\*|--|<!--)")
_NAME = lazy(r"\w+", re.ASCII)
_MOST_PATHS = 200


class FunctionFacts:
    """Also classes, types and constants. A product's name that the code once mentioned is none of them."""

    def __init__(self, history: CommitHistory) -> None:
        self._history = history
        self.removals = Removals(history, "functions", _REMOVED_DEFINITION, (".", *_ONLY_CODE))
        self._homes: dict[str, str] = {}
        """For each name that was searched for, a file that holds it. Empty if none does."""
        self._changed_since = cached_method(self._files_changed_since)
        self._words_in = cached_method(self._words_of_files)

    def read(self, names: set[str], commits: Commits) -> None:
        """Look for these names in these commits. Call it before asking about them."""
        if names:
            self.removals.read(commits)
            self._search(name for name in names if name in self.removals)

    def fact_about(self, name: str, period: Period) -> Fact | None:
        fact = self.removals.last(name, period)
        return fact if fact and not self.is_present(name) else None

    def is_present(self, name: str) -> bool:
        self._search([name])
        return bool(self._homes[name])

    def _search(self, names: Iterable[str]) -> None:
        """The whole tree is searched once. After that, only the files that later commits change."""
        history = self._history
        keys = {f"home {hash_of(name)}": name for name in names if name not in self._homes}
        if not keys:
            return
        known, homes = history.cache.get(keys), dict.fromkeys(keys.values(), "")
        searches: dict[tuple[str, ...], list[str]] = {}
        anywhere = []
        for key, name in keys.items():
            commit, home = known.get(key, ("", ""))
            changed = self._changed_since(commit)
            if changed is None or home in changed:
                anywhere.append(name)
            elif home:
                homes[name] = home
            if changed and not homes[name]:
                searches.setdefault(changed, []).append(name)
        for paths, sought in searches.items():
            found = self._words_in(paths)
            homes |= {name: found[name] for name in sought if name in found}
        if history.head and (missing := [name for name in anywhere if not homes[name]]):
            found = self._grep(["-w", *(word for name in missing for word in ("-e", name))], ["."])
            homes |= {name: found[name] for name in missing if name in found}
        self._homes |= homes
        history.cache.put({key: (history.head, homes[name]) for key, name in keys.items()})

    def _files_changed_since(self, commit: str) -> tuple[str, ...] | None:
        """None if that is not known, or if it is so much that the whole tree is as quickly searched."""
        history = self._history
        if commit and commit == history.head:
            return ()
        with suppress(Refusal):  # git may have dropped the commit.
            if commit and history.head:
                changed = split_names(
                    history.git("diff-tree", "-r", "-z", "--name-only", commit, history.head)
                )
                return (
                    tuple(changed) if len(changed) <= _MOST_PATHS and all(map(str.isascii, changed)) else None
                )
        return None

    def _words_of_files(self, paths: tuple[str, ...]) -> dict[str, str]:
        """All of them at once, since each of many task files may ask about other names."""
        return self._grep(["-e", ""], [f":(literal){path}" for path in paths])

    def _grep(self, patterns: list[str], paths: list[str]) -> dict[str, str]:
        """The words of the lines of code that match, each with a file that holds it."""
        history, homes = self._history, dict[str, str]()
        output = history.git(
            "grep", *GREP_OPTIONS, "-z", "-F", *patterns, history.head, "--", *paths, *_ONLY_CODE
        )
        for line in output.decode(errors="replace").split("\n"):
            place, _, code = line.partition("\0")
            if not _COMMENT().match(code):
                homes |= dict.fromkeys(_NAME().findall(code), place.partition(":")[2])
        return homes
