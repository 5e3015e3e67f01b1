"""Which commits removed the line that defined a name. Only a hash of each name is kept of their diffs."""

import re
from collections.abc import Sequence
from zlib import crc32

from tasuki.evidence.dating import Period
from tasuki.evidence.graph import Commits, each, newest
from tasuki.evidence.history import CommitHistory
from tasuki.evidence.model import Fact

# A new file removes nothing, and new files are much of a history.
_PATCH_OPTIONS = ("--patch", "--unified=0", "-M", "--diff-filter=DMR", "--full-history", "--format=%x00%H")


class Removals:
    def __init__(
        self, history: CommitHistory, kind: str, line: re.Pattern[bytes], paths: Sequence[str]
    ) -> None:
        """`line` matches a removed definition in a diff of `paths`. One of its groups is the name."""
        self._history, self._kind, self._line, self._paths = history, kind, line, paths
        self._tried: Commits = history.graph.merges | history.graph.roots
        self._by_name: dict[int, Commits] = {}
        self.unreadable: Commits = 0

    def __contains__(self, name: str) -> bool:
        return hash_of(name) in self._by_name

    def last(self, name: str, period: Period) -> Fact | None:
        """The name may still be defined elsewhere."""
        history = self._history
        commits = self._by_name.get(hash_of(name), 0) & period.perhaps
        if not commits or newest(commits) not in history.summaries:
            return None
        return Fact("name_gone", name, history.commit(newest(commits)), history.top)

    def read(self, commits: Commits) -> None:
        history = self._history
        if not (commits := commits & history.checked_out & ~self._tried):
            return
        keys = {f"{self._kind} {history.graph.nodes[position].id}": position for position in each(commits)}
        found = history.cache.get(keys)
        unread = sum(1 << position for key, position in keys.items() if key not in found)
        # git tries each pattern on each file, so one that excludes nothing is left out.
        changed = "\n".join(history.by_path)
        paths = [one for one in self._paths if one.partition("(exclude)")[2].strip("*") in changed]
        for batch, output in history.logs(unread, *_PATCH_OPTIONS, "--", *paths):
            patches = dict(part.partition(b"\n")[::2] for part in (b"\n" + output).split(b"\n\0")[1:])
            fresh = {f"{self._kind} {id}": self._names_in(patches.get(id.encode(), b"")) for id in batch}
            history.cache.put(fresh)
            found |= fresh
        for key, position in keys.items():
            self.unreadable |= (key not in found) << position
            for name in found.get(key, ()):
                self._by_name[name] = self._by_name.get(name, 0) | 1 << position
        self._tried |= commits

    def _names_in(self, patch: bytes) -> list[int]:
        return sorted({crc32(b"".join(groups)) for groups in self._line.findall(patch)})


def hash_of(name: str) -> int:
    return crc32(name.encode())
