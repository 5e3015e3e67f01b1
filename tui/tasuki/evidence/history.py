"""One repository's commits, read from git once each, and looked up by path, word and number."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import TypeVar
from unicodedata import normalize

from tasuki.base.errors import Refusal
from tasuki.base.method_cache import cached_method
from tasuki.evidence.commit_cache import CommitCache
from tasuki.evidence.deadline import Deadline
from tasuki.evidence.graph import GRAPH_OPTIONS, Commits, Graph, each, union
from tasuki.evidence.model import Gap
from tasuki.evidence.repositories import Refs
from tasuki.evidence.summaries import RAW_OPTIONS, ChangedFile, CommitSummary, read_summaries
from tasuki.system.repository import Commit, zone_at

MOST_COMMITS = 5000
GREP_OPTIONS = ("-I", "--no-color", "--no-line-number", "--no-column", "--no-recurse-submodules")
_SMALL_BATCH, _BATCHES = 32, 8
_MOST_FAILURES = 40
_MOST_AT_ONCE = 4
MEMORY_FOLDERS = ("memory/", ".claude/memory/")
Result = TypeVar("Result")


class CommitHistory:
    """The history of the checked-out commit and of the main branch, whose merges count in any worktree."""

    def __init__(self, top: Path, refs: Refs, deadline: Deadline) -> None:
        self.top, self.deadline = top, deadline
        self.refs = refs.commits
        self.head = self.refs.get("HEAD", "")
        self._trunks = refs.trunks
        self.graph = Graph(self._log(), self.head)
        self.checked_out = self.graph.ancestors(self.head)
        self.cache = CommitCache(top)
        self.summaries: dict[int, CommitSummary] = {}
        self.by_path: dict[str, Commits] = defaultdict(int)
        self.by_term: dict[str, Commits] = defaultdict(int)
        """By word and by task number."""
        self.by_merged: dict[str, Commits] = defaultdict(int)
        self.only_memory: Commits = 0
        """Those that change the memory and nothing else."""
        self.unreadable: Commits = 0
        self.summarized: Commits = 0
        self._reverters: Commits = 0
        self.by_series: dict[str, Commits] = defaultdict(int)
        """Such as `phase`, for a message that cites "Phase 3"."""
        self.commit = cached_method(self._commit_at)

    def _log(self) -> str:
        if not (tips := [*dict.fromkeys(filter(None, [self.head, *self._trunks]))]):
            return ""
        return self.git("log", *GRAPH_OPTIONS, f"--max-count={MOST_COMMITS}", *tips, "--").decode()

    def name_of(self, file: Path) -> str:
        """A real path, as the indexes spell it."""
        return normalize("NFC", str(file).removeprefix(f"{self.top}/"))

    def git(self, *arguments: str) -> bytes:
        return self.deadline.git(self.top, *arguments)

    @cached_property
    def on_trunk(self) -> Commits:
        """The main branch's commits or, if no branch has a usual name, those that are checked out."""
        return union(map(self.graph.ancestors, self._trunks or [self.head]))

    @cached_property
    def shallow_edge(self) -> Commits:
        """Where a shallow clone ends. Such a commit seems to create every file."""
        is_shallow = self.git("rev-parse", "--is-shallow-repository").strip() == b"true"
        return self.graph.roots if is_shallow else 0

    @cached_property
    def files(self) -> dict[str, str]:
        """Those of the checked-out commit, each with its mode, type and id."""
        listing = self.git("ls-tree", "-r", "-z", self.head) if self.head else b""
        lines = normalize("NFC", listing.decode(errors="replace")).split("\0")[:-1]
        return {path: about for about, _, path in (line.partition("\t") for line in lines)}

    def gaps_in(self, commits: Commits) -> list[Gap]:
        """Why these may not be all that happened in their time."""
        name = self.top.name
        gaps = [Gap("too_long", name)] if commits & self.graph.cut else []
        if commits & self.graph.roots and commits & self.shallow_edge:
            gaps.append(Gap("shallow", name))
        return [*gaps, Gap("missing_objects", name)] if commits & self.unreadable else gaps

    def _commit_at(self, position: int) -> Commit:
        node = self.graph.nodes[position]
        time = datetime.fromtimestamp(node.committed).astimezone()
        return Commit(node.id, time, self.summaries[position].subject, zone_at(node.offset))

    def read(self, commits: Commits) -> None:
        """Add these to the summaries and the indexes."""
        wanted = commits & ~(self.summarized | self.unreadable)
        if wanted & self.graph.roots:
            wanted &= ~self.shallow_edge
        keys = {f"summary {self.graph.nodes[position].id}": position for position in each(wanted)}
        for key, (subject, files, *rest) in self.cache.get(keys).items():
            self._index(keys[key], CommitSummary(subject, [ChangedFile(*file) for file in files], *rest))
        # Finding a rename that also edits the file needs its contents, which a partial clone lacks.
        for renames in ("-M", "-M100%"):
            for _, output in self.logs(wanted & ~self.summarized, *RAW_OPTIONS, renames):
                summaries = dict(read_summaries(output))
                self.cache.put({f"summary {id}": summary for id, summary in summaries.items()})
                for id, summary in summaries.items():
                    self._index(self.graph.positions[id], summary)
        self.unreadable |= wanted & ~self.summarized

    def logs(self, commits: Commits, *options: str) -> Iterator[tuple[list[str], bytes]]:
        """Batches of commits with their `git log`, so that a time limit loses little.

        A batch that git cannot read is halved, to find the commit with the missing object.
        """

        def log(batch: list[str]) -> bytes | None:
            try:
                return self.git("log", "--no-walk=unsorted", "--no-color", *batch, *options)
            except Refusal as refusal:
                if refusal.key != "git.failed":
                    raise
                return None

        def in_parts(batch: list[str], output: bytes | None) -> Iterator[tuple[list[str], bytes]]:
            if output is not None:
                yield batch, output
            elif next(failures) < _MOST_FAILURES and (half := len(batch) // 2):
                for part in (batch[:half], batch[half:]):
                    yield from in_parts(part, log(part))

        ids, failures = [self.graph.nodes[position].id for position in each(commits)], count()
        size = _SMALL_BATCH if self.deadline.is_set else max(_SMALL_BATCH, len(ids) // _BATCHES + 1)
        batches = [ids[start : start + size] for start in range(0, len(ids), size)]
        for batch, output in zip(batches, _side_by_side(log, batches), strict=True):
            yield from in_parts(batch, output)

    def _index(self, position: int, summary: CommitSummary) -> None:
        self.deadline.left()
        bit = 1 << position
        self.summaries[position] = summary
        self.summarized |= bit
        self._reverters |= bit if summary.reverts else 0
        for name in summary.merges:
            self.by_merged[name] |= bit
        for term in summary.words + summary.numbers:
            self.by_term[term] |= bit
        for key in summary.numbers:
            if series := key.partition(":")[0]:
                self.by_series[series] |= bit
        for file in summary.files:
            self.by_path[file.path] |= bit
            if file.old_path:
                self.by_path[file.old_path] |= bit
        if summary.files and all(file.path.startswith(MEMORY_FOLDERS) for file in summary.files):
            self.only_memory |= bit

    def citing(self, number: str) -> Commits:
        """All the commits, of any time, whose message has a number such as `#140`."""
        self.read(self.graph.all)
        return self.by_merged.get(number, 0) | self.by_term.get(number.replace("#", "#:"), 0)

    def reverted(self) -> Commits:
        """The commits that were taken back, and those that took them back."""
        undone = 0
        for position in each(self._reverters):
            if not undone >> position & 1:
                for name in self.summaries[position].reverts:
                    undone |= self.graph.only(name) | self.by_merged.get(name, 0)
        return undone | self._reverters | union(map(self.graph.brought_by, each(undone & self.graph.merges)))


def _side_by_side(call: Callable[[list[str]], Result], items: Sequence[list[str]]) -> Iterator[Result]:
    """As `map`, for calls of git, which uses one core and leaves Python idle."""
    if len(items) < 2:
        yield from map(call, items)
        return
    from concurrent.futures import ThreadPoolExecutor  # Late: after one commit there is one call.

    with ThreadPoolExecutor(min(_MOST_AT_ONCE, os.cpu_count() or 1)) as pool:
        yield from pool.map(call, items)
