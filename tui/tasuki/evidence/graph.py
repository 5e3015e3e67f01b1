"""A repository's newest commits and their order. A set of them is an `int`, with one bit for each."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from graphlib import TopologicalSorter
from itertools import accumulate, compress
from operator import or_
from typing import NamedTuple

from tasuki.base.patterns import lazy
from tasuki.base.text import short_hash

GRAPH_OPTIONS = ("--date=raw", "--format=%H %at %cd %P")
Commits = int
_LINE = lazy(r"^(\w+) (\d*) (?:(\d+) ([-+]\d+))? (.*)", re.MULTILINE)
_LAST_SECOND = 253_370_000_000  # A date has no year beyond 9999.


class Node(NamedTuple):
    id: str
    authored: int
    committed: int
    offset: int
    """The committer's zone, as git writes it: 900 for +09:00."""
    parents: list[str]


def each(commits: Commits) -> Iterator[int]:
    """Their positions, newest first."""
    while commits:
        position = commits.bit_length() - 1
        yield position
        commits ^= 1 << position


def union(sets: Iterable[Commits]) -> Commits:
    return reduce(or_, sets, 0)


def newest(commits: Commits) -> int:
    return commits.bit_length() - 1


def newest_few(commits: Commits, count: int) -> Commits:
    if commits.bit_count() <= count:
        return commits
    first = bisect_left(
        range(commits.bit_length()), True, key=lambda at: (commits >> at).bit_count() <= count
    )
    return commits >> first << first


def oldest(commits: Commits) -> int:
    return (commits & -commits).bit_length() - 1


class Graph:
    def __init__(self, log: str, head: str) -> None:
        """`log` is what `git log` prints with `GRAPH_OPTIONS`."""
        nodes = {node.id: node for node in map(_node, _LINE().finditer(log))}
        order = TopologicalSorter({id: node.parents for id, node in nodes.items()}).static_order()
        parents_first = [nodes[id] for id in order if id in nodes]
        landed = _landing_times(nodes, head)
        for node in parents_first:  # A wrong clock must not put a commit before its parent.
            times = (landed.get(parent, 0) for parent in node.parents)
            landed[node.id] = max([landed.get(node.id, node.committed), *times])
        self.nodes = sorted(parents_first, key=lambda node: landed[node.id])
        self.positions = {node.id: position for position, node in enumerate(self.nodes)}
        self.all: Commits = (1 << len(self.nodes)) - 1
        self._landed = [landed[node.id] for node in self.nodes]
        self._ancestors: dict[str, Commits] = {}
        self._picked: dict[int, Commits] = {}
        self.merges: Commits = 0
        self.roots: Commits = 0
        self.cut: Commits = 0
        """The commits with a parent that was not read."""
        for position, node in enumerate(self.nodes):
            bit = ancestors = 1 << position
            for parent in node.parents:
                ancestors |= self.ancestors(parent)
                self.cut |= 0 if parent in nodes else bit
            self._ancestors[node.id] = ancestors
            self.merges |= bit if len(node.parents) > 1 else 0
            self.roots |= 0 if node.parents else bit

    @cached_property
    def digest(self) -> str:
        return short_hash("".join(self.positions))

    def digest_of(self, commits: Commits) -> str:
        """The same wherever these commits stand."""
        return short_hash("".join(compress(self.positions, map("1".__eq__, reversed(f"{commits:b}")))))

    def every(self, count: int) -> Commits:
        """About one commit in so many, picked by its hash."""
        if count not in self._picked:
            picked = (at for id, at in self.positions.items() if int(id[:8], 16) % count == 0)
            self._picked[count] = sum(1 << at for at in picked)
        return self._picked[count]

    def ancestors(self, commit: str) -> Commits:
        """With the commit itself."""
        return self._ancestors.get(commit, 0)

    def brought_by(self, position: int) -> Commits:
        """The commit and, if it is a merge, those of the branch that it took."""
        node = self.nodes[position]
        return self.ancestors(node.id) & ~self.ancestors("".join(node.parents[:1]))

    def only(self, commit: str) -> Commits:
        return 1 << self.positions[commit] if commit in self.positions else 0

    def landed_since(self, time: float) -> Commits:
        """Work on a branch lands when the branch is merged."""
        first = bisect_left(self._landed, time)
        return self.all >> first << first

    def authored_since(self, time: float) -> Commits:
        """A rebase does not make old work new."""
        times, later = self._by_author_time
        return later[len(times) - bisect_left(times, time)]

    @cached_property
    def _by_author_time(self) -> tuple[list[int], list[Commits]]:
        order = sorted((node.authored, position) for position, node in enumerate(self.nodes))
        later = accumulate((1 << position for _, position in reversed(order)), or_, initial=0)
        return [time for time, _ in order], list(later)


def _node(line: re.Match[str]) -> Node:
    """git prints nothing for a date that it cannot read."""
    authored, committed = (min(int(time or 0), _LAST_SECOND) for time in (line[2], line[3]))
    return Node(line[1], authored, committed, int(line[4] or 0), line[5].split())


def _landing_times(nodes: dict[str, Node], head: str) -> dict[str, int]:
    mainline = []
    while head in nodes:
        mainline.append(nodes[head])
        head = next(iter(nodes[head].parents), "")
    landed: dict[str, int] = {}
    for node in reversed(mainline):
        waiting = [node.id]
        while waiting:
            if (id := waiting.pop()) in nodes and id not in landed:
                landed[id] = node.committed
                waiting += nodes[id].parents
    return landed
