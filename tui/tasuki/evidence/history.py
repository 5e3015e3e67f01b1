"""One repository's commits, read from git once each, and looked up by path, word and number."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from pathlib import Path
from unicodedata import normalize

from tasuki.base.errors import Refusal
from tasuki.evidence.commit_cache import CommitCache
from tasuki.evidence.deadline import Deadline
from tasuki.evidence.graph import GRAPH_OPTIONS, Commits, Graph, each, union
from tasuki.evidence.model import Gap
from tasuki.evidence.repositories import Refs
from tasuki.evidence.summaries import RAW_OPTIONS, ChangedFile, CommitSummary, read_summaries
from tasuki.system.repository import Commit, zone_at

MOST_COMMITS = 5000
TRUNKS = ("main", "master", "develop", "trunk")
GREP_OPTIONS = ("-I", "--no-color", "--no-line-number", "--no-column", "--no-recurse-submodules")
_FIRST_BATCH, _LARGEST_BATCH = 32, 512
_MOST_FAILURES = 40


class CommitHistory:
    """The history of the checked-out commit and of the main branch, whose merges count in any worktree."""

    def __init__(self, top: Path, refs: Refs, deadline: Deadline) -> None:
        self.top, self.deadline = top, deadline
        self.refs = refs.commits
        self.head = self.refs.get("HEAD", "")
        places = ("refs/heads/", "refs/remotes/origin/")
        trunks = (place + name for place in places for name in (*TRUNKS, "HEAD"))
        self._trunks = [self.refs[name] for name in trunks if name in self.refs]
        self.graph = Graph(self._log(), self.head)
        self.checked_out = self.graph.ancestors(self.head)
        self.cache = CommitCache(top)
        self.summaries: dict[int, CommitSummary] = {}
        self.by_path: dict[str, Commits] = defaultdict(int)
        self.by_term: dict[str, Commits] = defaultdict(int)
        """By word and by task number."""
        self.by_merged: dict[str, Commits] = defaultdict(int)
        self.unreadable: Commits = 0
        self._read: Commits = 0
        self._reverters: Commits = 0

    def _log(self) -> str:
        if not (tips := [*dict.fromkeys(filter(None, [self.head, *self._trunks]))]):
            return ""
        return self.git("log", *GRAPH_OPTIONS, f"--max-count={MOST_COMMITS}", *tips, "--").decode()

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
    def files(self) -> frozenset[str]:
        """Those of the checked-out commit."""
        listing = self.git("ls-tree", "-r", "-z", "--name-only", self.head) if self.head else b""
        return frozenset(filter(None, normalize("NFC", listing.decode(errors="replace")).split("\0")))

    def gaps_in(self, commits: Commits) -> list[Gap]:
        """Why these may not be all that happened in their time."""
        name = self.top.name
        gaps = [Gap("too_long", name)] if commits & self.graph.cut else []
        if commits & self.graph.roots and commits & self.shallow_edge:
            gaps.append(Gap("shallow", name))
        return [*gaps, Gap("missing_objects", name)] if commits & self.unreadable else gaps

    def commit(self, position: int) -> Commit:
        node = self.graph.nodes[position]
        time = datetime.fromtimestamp(node.committed).astimezone()
        return Commit(node.id, time, self.summaries[position].subject, zone_at(node.offset))

    def read(self, commits: Commits) -> None:
        """Add these to the summaries and the indexes."""
        wanted = commits & ~self._read
        if wanted & self.graph.roots:
            wanted &= ~self.shallow_edge
        keys = {f"summary {self.graph.nodes[position].id}": position for position in each(wanted)}
        for key, (subject, files, *rest) in self.cache.get(keys).items():
            self._index(keys[key], CommitSummary(subject, [ChangedFile(*file) for file in files], *rest))
        # Finding a rename that also edits the file needs its contents, which a partial clone lacks.
        for renames in ("-M", "-M100%"):
            for _, output in self.logs(wanted & ~self._read, *RAW_OPTIONS, renames):
                summaries = dict(read_summaries(output))
                self.cache.put({f"summary {id}": summary for id, summary in summaries.items()})
                for id, summary in summaries.items():
                    self._index(self.graph.positions[id], summary)
        self.unreadable |= wanted & ~self._read
        self._read |= wanted

    def logs(self, commits: Commits, *options: str) -> Iterator[tuple[list[str], bytes]]:
        """Batches of commits with their `git log`, so that a time limit loses little.

        A batch that git cannot read is halved, to find the commit with the missing object.
        """
        rest = [self.graph.nodes[position].id for position in each(commits)]
        size, failures = _FIRST_BATCH if self.deadline.is_set else _LARGEST_BATCH, 0
        while rest and failures < _MOST_FAILURES:
            batch = rest[:size]
            try:
                output = self.git("log", "--no-walk=unsorted", "--no-color", *batch, *options)
            except Refusal as refusal:
                if refusal.key != "git.failed":
                    raise
                failures += 1
                rest, size = rest if len(batch) > 1 else rest[1:], max(1, len(batch) // 2)
                continue
            yield batch, output
            rest, size = rest[size:], min(2 * size, _LARGEST_BATCH)

    def _index(self, position: int, summary: CommitSummary) -> None:
        self.deadline.left()
        bit = 1 << position
        self.summaries[position] = summary
        self._read |= bit
        self._reverters |= bit if summary.reverts else 0
        for name in summary.merges:
            self.by_merged[name] |= bit
        for term in summary.words + summary.numbers:
            self.by_term[term] |= bit
        for file in summary.files:
            self.by_path[file.path] |= bit
            if file.old_path:
                self.by_path[file.old_path] |= bit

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
