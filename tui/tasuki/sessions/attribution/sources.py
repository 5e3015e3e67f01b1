"""Joining entries to the sessions that wrote them."""

import os
import re
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from unicodedata import normalize

from tasuki.base.errors import Refusal
from tasuki.base.patterns import lazy
from tasuki.base.progress import Cancelled, ProgressWatch
from tasuki.markdown.entry import Entry, Page
from tasuki.markdown.source import stretches
from tasuki.sessions.attribution.authors import TracedEntry
from tasuki.sessions.attribution.former_titles import FormerTitles, OwnEdit, Sighting, Title, own_edits
from tasuki.sessions.attribution.marks import FILE, line_marks, mark
from tasuki.sessions.attribution.origins import Origin
from tasuki.sessions.attribution.tracing import Tracer
from tasuki.sessions.live.tracked import noted_authors
from tasuki.sessions.project import Project, project_of
from tasuki.sessions.transcripts.files import UserFolders, user_folders
from tasuki.store.journal.records import Journal
from tasuki.store.workspace import Workspace
from tasuki.system.moved_folders import follow_move
from tasuki.system.user_files import workspace_state
from tasuki.system.worktrees import in_main_worktree

_CLAIM = lazy(r"^\s*(?:originSessionId|session):(.+)", re.MULTILINE)


class Sources:
    """One for each workspace. `refresh` belongs in a worker thread; `known` is for the UI's."""

    def __init__(self, workspace: Workspace, folders: UserFolders | None = None) -> None:
        self._workspace = workspace
        self._folders = folders or user_folders()
        self._known: dict[tuple[str, str, str], Origin] = {}
        self._own_edits: dict[str, list[OwnEdit]] = {}
        self._refreshing = threading.Lock()
        self.failure: Refusal | None = None
        """Set by `refresh` when excerpts could not be saved."""

    def known(self, entry: Entry) -> Origin | None:
        """What the last refresh found, without touching the disk. None if it has not been traced yet."""
        return self._known.get(_handle(entry))

    def forget_all_but(self, entries: Iterable[Entry]) -> None:
        """So that a desk left open does not hold on to every entry that ever passed through."""
        handles = set(map(_handle, entries))
        with self._refreshing:
            self._known = {handle: origin for handle, origin in self._known.items() if handle in handles}

    def refresh(self, entries: Iterable[Entry], watch: ProgressWatch | None = None) -> bool:
        """Read what is new in the transcripts, trace these entries and keep their excerpts.

        False if it was cancelled.
        """
        with self._refreshing:
            try:
                self._refresh(list(entries), watch or ProgressWatch())
            except Cancelled:
                return False
        return True

    def origin_of(self, entry: Entry) -> Origin:
        """Trace one entry now."""
        self.refresh([entry])
        return self._known[_handle(entry)]

    def _refresh(self, entries: list[Entry], watch: ProgressWatch) -> None:
        follow_move(in_main_worktree(self._workspace.root))
        project = project_of(self._workspace)
        pages = {entry.page for entry in entries}
        files = {page: _TracedFile(self._workspace, project, page) for page in pages}
        paths = [str(path) for file in files.values() for path in file.paths]
        tracer = Tracer(project, self._folders, paths, watch)
        named = [(entry, files[entry.page].name_of(entry)) for entry in entries]
        for entry, name in named:
            for former in files[entry.page].former_names_of(entry):
                tracer.kept.rename(former, name)
        journal = Journal(self._workspace)
        known = self._own_edits
        self._own_edits = {n: known[n] if n in known else [*own_edits(journal, n)] for n in journal.names()}
        for file in files.values():
            file.learn(edit for edits in self._own_edits.values() for edit in edits)
        authors = {mark(id, "id"): who for id, who in noted_authors(self._workspace.root).items()}
        noted: dict[str, str] = {}

        def targets() -> Iterator[tuple[str, TracedEntry]]:
            """One at a time: the desk would never get back the memory that all of them take."""
            for name, entry in {name: entry for entry, name in named}.items():
                target = files[entry.page].target(entry, tracer)
                ids = (title.id for title in (*target.former_titles, target.title))
                noted[name] = next((authors[id] for id in ids if id in authors), "")
                yield name, target

        origins = tracer.trace(targets())
        for file in files.values():
            file.titles.save()
        for entry, name in named:
            claim = _claim(entry) or noted[name]
            self._known[_handle(entry)] = tracer.claimed(claim, origins[name]) if claim else origins[name]
        error = tracer.unkept
        self.failure = (
            Refusal("source.unkept", folder=self._folders.state, cause=error.strerror) if error else None
        )


def _handle(entry: Entry) -> tuple[str, str, str]:
    return entry.page.name, entry.id, entry.head.key


def _claim(entry: Entry) -> str:
    if claim := entry.fields.get("session"):
        return claim
    in_front_matter = entry.shape == "file" and _CLAIM().search(entry.page.text, 0, entry.page.outline.body)
    return in_front_matter[1] if in_front_matter else ""


class _TracedFile:
    """What the entries of one file have in common."""

    def __init__(self, workspace: Workspace, project: Project, page: Page) -> None:
        homes = _homes(workspace, page)
        self.paths = [page.path, *homes]
        self._file = project.name_of(page.path)
        self._homes = frozenset(map(project.name_of, homes))
        self._first_home = project.name_of(homes[0])
        self._root = project.name_of(workspace.root)
        self._former_roots = project.former_roots[::-1]
        # Release 0.1.0 took the letter case of a vault's folder from the user's config.
        typed = normalize("NFC", os.path.realpath(workspace.root))
        if typed != self._root and typed.casefold() == self._root.casefold():
            self._former_roots.append(typed)
        self._lines: Counter[int] = Counter()
        for start, end in stretches(page.text):
            self._lines.update(map(hash, page.text[start:end].split("\n")))
        document = workspace.document_of(page)
        self._present = set(map(mark, document.by_key))
        record = f"titles-{mark(self._first_home.removeprefix(self._root))}.json"
        self.titles = FormerTitles(workspace_state(in_main_worktree(workspace.root), record))
        self._ordinals = {
            twin.start: number
            for twins in document.by_key.values()
            if len(twins) > 1
            for number, twin in enumerate(twins[::-1] if document.order == "newest_first" else twins)
        }

    def _twin(self, entry: Entry) -> int | None:
        """Which of the entries with this heading it is, from 0 at the old end. None if it is the only one."""
        return self._ordinals.get(entry.start)

    def name_of(self, entry: Entry) -> str:
        """What its excerpt is kept under: the same once it is done or archived, and in every worktree."""
        return self._name_in(self._root if entry.is_case else self._first_home, entry)

    def former_names_of(self, entry: Entry) -> list[str]:
        if not (entry.is_case or self._first_home.startswith(self._root)):
            return []
        below = "" if entry.is_case else self._first_home.removeprefix(self._root)
        return [self._name_in(root + below, entry) for root in self._former_roots]

    def _name_in(self, scope: str, entry: Entry) -> str:
        return _excerpt_name(scope, entry.head.key, self._twin(entry) or 0)

    def learn(self, edits: Iterable[OwnEdit]) -> None:
        own = (edit for edit in edits if edit.path in self.paths)
        self.titles.learn(own, lambda key: _excerpt_name(self._first_home, key))

    def target(self, entry: Entry, tracer: Tracer) -> TracedEntry:
        body = [line for line in entry.text.split("\n")[1:] if line.strip()]
        lines, stamp = line_marks(body), entry.head.stamp
        own = {marked for line, marked in zip(body, lines, strict=True) if self._lines[hash(line)] == 1}
        key = FILE if entry.shape == "file" else mark(entry.head.key)
        title = Title(key, mark(entry.id, "id"), mark(entry.title, "title"), self.name_of(entry))
        target = TracedEntry(title, self._file, self._homes, stamp is not None, own, self._twin(entry))
        if key == FILE or target.twin is not None:
            return target
        now = Sighting([title], mark(stamp or ""), lines)
        former = self.titles.of(now, own, self._present, dated=target.dated)
        is_traced = bool(former or tracer.kept.has(title.kept_as) or tracer.attributor.find(target).author)
        if not is_traced and (
            found := tracer.attributor.title_by_body(target, set(lines), self._present, entry.when)
        ):
            former = [found]
        if is_traced or former:
            self.titles.note(now._replace(titles=[*former, title]))
        return target._replace(former_titles=former)


def _excerpt_name(scope: str, key: str, twin: int = 0) -> str:
    return mark(f"{scope}\n{key}\n{twin}", "excerpt")


def _homes(workspace: Workspace, page: Page) -> list[Path]:
    """An archived entry was added where it lived. Whoever moved it is not its author."""
    layout, path = workspace.layout, page.path
    if not layout.is_archive(path):
        return [path]
    if origin := layout.live_file_of(path):
        return [origin]
    if page.role == "memory":
        return [*layout.memory_files(), layout.new_memory_file]
    return [layout.new_ledger_file, *layout.ledger_files(), path.parent.parent / path.name]
