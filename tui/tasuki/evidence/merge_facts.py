"""Whether a pull request or a branch was merged: by a merge commit, a squash, a rebase or a fast-forward."""

import re
from functools import cached_property
from unicodedata import normalize

from tasuki.base.errors import Refusal
from tasuki.base.patterns import lazy
from tasuki.evidence.dating import Period
from tasuki.evidence.graph import Commits, each, newest, oldest, union
from tasuki.evidence.history import CommitHistory
from tasuki.evidence.model import Fact
from tasuki.evidence.references import Reference
from tasuki.evidence.repositories import TRUNKS
from tasuki.evidence.summaries import read_files
from tasuki.evidence.words import words_in

_LASTING_BRANCHES = (*TRUNKS, "HEAD", "dev", "staging", "production", "release", "gh-pages")
_NUMBER_AT_END = lazy(r"\(#\d+\)$")


class MergeFacts:
    def __init__(self, history: CommitHistory) -> None:
        self._history = history
        self._landings: dict[tuple[str, Commits], Commits] = {}
        self.has_followed_a_branch = False
        """Whether an answer has depended on where a branch stands."""
        self._titles: tuple[int, dict[str, Commits]] = -1, {}

    def is_branch(self, name: str, commits: Commits) -> bool:
        """One that exists, or that one of these commits merged."""
        merges = (self._history.by_merged.get(name, 0) | self._titled(name)) & commits
        return bool(name in self._refs or merges) and name not in _LASTING_BRANCHES

    def fact_about(self, reference: Reference, period: Period) -> Fact | None:
        history, name = self._history, reference.name
        if reference.project and reference.project.lower() not in self._project_names:
            return None
        merges = history.by_merged.get(name, 0)
        if reference.kind == "branch":
            merges = (merges | self._titled(name)) & history.on_trunk & period.perhaps
            if name in self._refs:
                self.has_followed_a_branch = True
                if (key := (name, merges)) not in self._landings:
                    self._landings[key] = self._landing(self._refs[name], merges)
                merges = self._landings[key]
        merges &= period.perhaps & history.summarized
        if merges := merges and merges & ~history.reverted():
            return Fact("merged", name, history.commit(newest(merges)), history.top)
        return None

    @cached_property
    def _refs(self) -> dict[str, str]:
        """Each branch's full name. A local branch goes before a remote's."""
        names = sorted(self._history.refs, reverse=True)
        short = (name.split("/", 2 if name.startswith("refs/heads/") else 3)[-1] for name in names)
        return {normalize("NFC", one): name for one, name in zip(short, names, strict=True)}

    @cached_property
    def _project_names(self) -> set[str]:
        remotes = self._history.git("remote", "-v").decode(errors="replace").lower()
        names = set(re.findall(r"([^/:\s]+?)(?:\.git)?/? \(fetch\)", remotes))
        return names | {self._history.top.name.lower()}

    def _titled(self, name: str) -> Commits:
        """GitHub titles a squash after its branch, unless someone types a better title."""
        if "/" not in name:
            return 0
        summaries = self._history.summaries
        if self._titles[0] != len(summaries):
            titles: dict[str, Commits] = {}
            for position, summary in summaries.items():
                if summary.merges and "/" in summary.subject:
                    title = _NUMBER_AT_END().sub("", summary.subject).lower()
                    for key in {_spaced(title), *map(_spaced, re.findall(r"[\w./-]+", title))}:
                        titles[key] = titles.get(key, 0) | 1 << position
            self._titles = len(summaries), titles
        return self._titles[1].get(_spaced(name), 0)

    def _landing(self, ref: str, named: Commits) -> Commits:
        """The commit that brought in all of a branch that still exists. `named` say that they merged it."""
        history, graph = self._history, self._history.graph
        tip = history.refs[ref]
        if not graph.only(tip) & history.on_trunk:
            return self._copy_of(tip, named)
        if named:
            return named
        merges = (at for at in each(graph.merges & history.on_trunk) if tip in graph.nodes[at].parents[1:])
        for position in merges:
            return 1 << position
        # A branch that was only just made also points at a commit of the main branch.
        moves = history.git("log", "--walk-reflogs", "--format=%gs", ref, "--").splitlines()
        has_work = any(move.startswith(b"commit") for move in moves)
        return graph.only(tip) if has_work else 0

    def _copy_of(self, tip: str, named: Commits) -> Commits:
        """The squashed or rebased commit. Work on the branch since then means that it is not finished."""
        history, graph = self._history, self._history.graph
        if not history.on_trunk:
            return 0
        trunk = graph.nodes[newest(history.on_trunk)].id
        try:
            authored, _, subject = history.git("log", "-1", "--format=%at %s", tip, "--").partition(b" ")
            changes = history.git("diff", "--raw", "-z", "--no-abbrev", "-M", f"{trunk}...{tip}", "--")
        except Refusal:  # It shares no history with the main branch, as far as this clone goes.
            return 0
        files, fingerprint, _ = read_files(changes.decode(errors="replace").split("\0"), 0)
        paths, words = {file.path for file in files}, words_in(subject.decode(errors="replace"))
        history.read(since := history.on_trunk & graph.landed_since(int(authored)))
        copies = named & since
        touching = union(history.by_path.get(path, 0) for path in paths)
        for position in each(touching & since):
            summary = history.summaries[position]
            is_whole = paths == {file.path for file in summary.files} and bool(summary.merges)
            is_rebased = graph.nodes[position].authored == int(authored)
            says_the_same = bool(words) and words <= set(summary.words)
            if summary.fingerprint == fingerprint or ((is_whole or is_rebased) and says_the_same):
                copies |= 1 << position
        return copies and 1 << oldest(copies)


def _spaced(name: str) -> str:
    return re.sub("[-_ ]+", " ", name.lower()).strip()
