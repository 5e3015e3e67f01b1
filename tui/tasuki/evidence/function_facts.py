"""Functions that were defined in the code and are gone."""

import re
from collections.abc import Iterable
from zlib import crc32

from tasuki.evidence.dating import Period
from tasuki.evidence.graph import Commits, each, newest
from tasuki.evidence.history import GREP_OPTIONS, CommitHistory
from tasuki.evidence.model import Fact

_NOT_CODE = (
    "*.md", "*.mdx", "*.txt", "*.rst", "*.json", "*.jsonl", "*.csv", "*.tsv", "*.svg", "*.map",
    "*.snap", "*.log", "*.lock", "*-lock.yaml", "*.min.*", "*.ipynb", "*.env", "*.env.*", "*.pem",
    "*node_modules/*",
)  # fmt: skip
_ONLY_CODE = tuple(f":(exclude){pattern}" for pattern in _NOT_CODE)
# A new file removes nothing, and new files are much of a history.
_PATCH_OPTIONS = ("--patch", "--unified=0", "-M", "--diff-filter=DMR", "--full-history", "--format=%x00%H")
_REMOVED_DEFINITION = re.compile(
    rb"\n-[ \t]*+(?:(?:export|default|pub(?:\(\w+\))?|async|static|public|private|protected|internal|abstract"
    rb"|final|override|unsafe|suspend|data|local) )*+(?:"
    rb"(?:def|class|function\*?|fn|func|fun|sub|const|let|var|val|type|interface|struct|enum|trait|module)"
    rb" (?:\([^)\n]*\) |self\.)?(\w+)"
    rb"|([A-Z][A-Z0-9_]++)(?::[^=\n]{1,80})? ?=(?!=)"
    rb"|(?:[\w<>\[\],*&:?]++ ){0,3}?\*?(\w++) ?\([^;\n]{0,300}\)[^;()\n]{0,80}\{\r?(?=\n))"
)
_COMMENT = re.compile(r"\s*(?:#|//|/?\*|--|<!--)")
_MOST_PATHS = 200


class FunctionFacts:
    """Also classes, types and constants. A product's name that the code once mentioned is none of them."""

    def __init__(self, history: CommitHistory) -> None:
        self._history = history
        self._tried: Commits = 0
        self.unreadable: Commits = 0
        self._removing: dict[int, Commits] = {}
        """By a name's hash, the commits that removed a line that defined it."""
        self._homes: dict[str, str] = {}
        """For each name that was searched for, a file that holds it. Empty if none does."""

    def read(self, names: set[str], commits: Commits) -> None:
        """Look for these names in these commits. Call it before asking about them."""
        history = self._history
        if names:
            self._read_diffs(commits & history.checked_out & ~history.graph.merges & ~self._tried)
            self._search(name for name in names if _hash(name) in self._removing)

    def fact_about(self, name: str, period: Period) -> Fact | None:
        history = self._history
        removals = self._removing.get(_hash(name), 0) & period.perhaps
        if not removals or self.is_present(name) or newest(removals) not in history.summaries:
            return None
        return Fact("name_gone", name, history.commit(newest(removals)), history.top)

    def is_present(self, name: str) -> bool:
        self._search([name])
        return bool(self._homes[name])

    def _read_diffs(self, commits: Commits) -> None:
        history = self._history
        commits &= ~history.graph.roots
        keys = {f"removed {history.graph.nodes[position].id}": position for position in each(commits)}
        found = history.cache.get(keys)
        unread = sum(1 << position for key, position in keys.items() if key not in found)
        for batch, output in history.logs(unread, *_PATCH_OPTIONS, "--", ".", *_ONLY_CODE):
            patches = dict(part.partition(b"\n")[::2] for part in (b"\n" + output).split(b"\n\0")[1:])
            fresh = {f"removed {id}": _removed_names(patches.get(id.encode(), b"")) for id in batch}
            history.cache.put(fresh)
            found |= fresh
        for key, position in keys.items():
            self.unreadable |= (key not in found) << position
            for name in found.get(key, ()):
                self._removing[name] = self._removing.get(name, 0) | 1 << position
        self._tried |= commits

    def _search(self, names: Iterable[str]) -> None:
        """The whole tree is searched once. After that, only the files that later commits change."""
        history = self._history
        keys = {f"home {_hash(name)}": name for name in names if name not in self._homes}
        known, homes = history.cache.get(keys), dict.fromkeys(keys.values(), "")
        searches: dict[tuple[str, ...], list[str]] = {}
        for key, name in keys.items():
            commit, home = known.get(key, ("", ""))
            changed = self._changed_since(commit)
            if changed is None or home in changed:
                searches.setdefault((".",), []).append(name)
            elif home:
                homes[name] = home
            elif changed:
                searches.setdefault(tuple(f":(literal){path}" for path in sorted(changed)), []).append(name)
        for paths, sought in searches.items() if history.head else ():
            homes |= self._grep(sought, paths)
        self._homes |= homes
        history.cache.put({key: (history.head, homes[name]) for key, name in keys.items()})

    def _changed_since(self, commit: str) -> set[str] | None:
        """None if that is not known, or if it is so much that the whole tree is as quickly searched."""
        history = self._history
        if not history.graph.only(commit) & history.checked_out:
            return None
        later = history.checked_out & ~history.graph.ancestors(commit)
        # A merge may change files in ways that neither of its sides did.
        if later & history.graph.merges or any(position not in history.summaries for position in each(later)):
            return None
        files = (file for position in each(later) for file in history.summaries[position].files)
        changed = {path for file in files for path in (file.path, file.old_path) if path}
        return changed if len(changed) <= _MOST_PATHS and all(map(str.isascii, changed)) else None

    def _grep(self, names: list[str], paths: tuple[str, ...]) -> dict[str, str]:
        history, sought, homes = self._history, set(names), {}
        patterns = [word for name in names for word in ("-e", name)]
        output = history.git(
            "grep", *GREP_OPTIONS, "-z", "-F", "-w", *patterns, history.head, "--", *paths, *_ONLY_CODE
        )
        for line in output.decode(errors="replace").split("\n"):
            place, _, code = line.partition("\0")
            if not _COMMENT.match(code):
                for name in sought.intersection(re.findall(r"\w+", code, re.ASCII)):
                    homes[name] = place.partition(":")[2]
        return homes


def _removed_names(patch: bytes) -> list[int]:
    return sorted({crc32(b"".join(groups)) for groups in _REMOVED_DEFINITION.findall(patch)})


def _hash(name: str) -> int:
    return crc32(name.encode())
