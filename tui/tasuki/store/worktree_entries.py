"""The entries that exist or differ only in another worktree. One that is merely behind has none.

An entry is left out if the two branches had it so when they parted, if it reads the same here or has done
so in a commit since, or if it has been finished here.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tasuki.base.errors import Refusal
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry, WorktreeMark
from tasuki.markdown.status import DONE, NONE, OPEN
from tasuki.markdown.twins import id_among_files, lasting_body
from tasuki.store.merged_entries import CommittedFile, file_digest, wording
from tasuki.store.other_worktrees import Worktree
from tasuki.store.workspace import Workspace
from tasuki.system.checkouts import commit_at_head
from tasuki.system.commits import merge_bases
from tasuki.system.file_version import settled_version
from tasuki.system.worktrees import in_main_worktree, top_of


class _Changed(NamedTuple):
    """What a file's own branch has done to it."""

    document: Document
    entries: list[Entry]
    earlier: list[tuple[str, bool]]
    """The plain ids that it had when the branches parted, and whether each was done."""


_changed: WeakKeyDictionary[Worktree, dict[Path, tuple[object, _Changed | None]]] = WeakKeyDictionary()
_shown: WeakKeyDictionary[Worktree, dict[Path, Document]] = WeakKeyDictionary()


def worktree_documents(workspace: Workspace) -> Iterator[Document | tuple[Path, Refusal]]:
    """Each file with only those entries, or why it cannot be read."""
    here = _Here(workspace)
    for worktree in workspace.worktrees():
        comparison, kept = _Comparison(worktree, here), set()
        for path in comparison.files():
            try:
                if document := comparison.document(path):
                    if (mark := document.page.worktree) and mark.is_stray:
                        worktree.keep(path, _text_with_only(document.entries, workspace.read(path)))
                        kept.add(path)
                    yield document
            except Refusal as refusal:
                kept.add(path)
                yield path, refusal
        worktree.forget_all_but(kept)


def _text_with_only(wanted: list[Entry], whole: Document) -> str:
    """The file without its other entries, which would soon pass for edits of the shared ones."""
    starts, pieces, position = {entry.start for entry in wanted}, [], 0
    for entry in (entry for entry in whole.entries if entry.start not in starts):
        holds = any(entry.start <= start < entry.end for start in starts)
        is_part = any(one.status != NONE and one.start <= entry.start < one.end for one in wanted)
        if entry.start >= position and not (holds or is_part):
            pieces.append(whole.text[position : entry.start])
            position = entry.end
    return "".join(pieces) + whole.text[position:]


def _says_anything(entry: Entry) -> bool:
    """False for a section that is only headings and tables, whose rows are entries themselves."""
    lines = entry.text.split("\n") if entry.status == NONE and entry.shape == "section" else None
    return lines is None or any(line.strip()[:1] not in "#|" for line in lines)


def _readable(workspace: Workspace, paths: Iterable[Path]) -> Iterator[Document]:
    for path in paths:
        with suppress(Refusal):  # Whoever lists the file reports it.
            yield workspace.read(path)


def _bytes_of(path: Path) -> bytes | None:
    try:
        return path.read_bytes().replace(b"\r\n", b"\n") if path.is_file() else None
    except OSError:
        return None


class _Here:
    """What the workspace shows already. Its files are parsed only once a worktree has changed one."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.live = workspace.live_files()
        self.shown: set[tuple[str, str]] = set()
        """What an earlier worktree has shown, with the file's name there."""
        self.shown_ids: set[str] = set()

    @cached_property
    def _memory(self) -> list[Document]:
        return list(_readable(self.workspace, [*self.live, *self.workspace.archive_files()]))

    @cached_property
    def _others(self) -> list[Document]:
        return list(_readable(self.workspace, self.workspace.other_files()))

    def namesakes(self, plain: str, name: str, *, is_memory: bool) -> list[Entry]:
        """The entries here with this id: in any memory file or archive, or else in the file of this name."""
        if is_memory:
            return [entry for one in self._memory for entry in one.by_plain_id.get(plain, ())]
        path = self.workspace.project / name
        return [entry for one in self._others if one.path == path for entry in one.by_plain_id.get(plain, ())]

    def has_id(self, plain: str) -> bool:
        return plain in self.shown_ids or any(plain in one.by_plain_id for one in self._memory + self._others)


class _Comparison:
    def __init__(self, worktree: Worktree, here: _Here) -> None:
        self._worktree, self._here, self._workspace = worktree, here, here.workspace

    def files(self) -> list[Path]:
        worktree, own = self._worktree, {*self._here.live}
        if worktree.folder == self._workspace.project:
            return worktree.strays([path for path in self._memory_files if path not in own])
        if worktree.folder == self._workspace.root:
            own.update(self._workspace.archive_files())
        return [path for path in worktree.files() if path not in own]

    @cached_property
    def _memory_files(self) -> list[Path]:
        worktree = self._worktree
        return list(filter(worktree.really_holds, worktree.live_files() + worktree.archive_files()))

    @cached_property
    def _strays(self) -> set[Path]:
        return set(self._worktree.strays(self._memory_files))

    @cached_property
    def _heads(self) -> tuple[str, list[str]]:
        """The compared worktree's commit, then those of the current worktree and the main one."""
        project, top = self._workspace.project, self._worktree.top
        tops = {top_of(project), top_of(in_main_worktree(project))} - {top}
        head = self._worktree.head
        others = {commit_at_head(other) for other in tops if other and head}
        return head or "", sorted(filter(None, others))

    def document(self, path: Path) -> Document | None:
        name, here = self._worktree.layout.name_of(path), self._here
        if (changed := self._changes(path, name)) is None:
            return None
        document, is_memory = changed.document, path in self._memory_files
        plain_ids = {entry: plain for plain, some in document.by_plain_id.items() for entry in some}
        entries, open_here = [], set()
        for entry in filter(_says_anything, changed.entries):
            plain, key = plain_ids[entry], wording(entry)
            namesakes = here.namesakes(plain, name, is_memory=is_memory)
            is_known = (name, key) in here.shown or key in map(wording, namesakes)
            if not (is_known or self._is_finished_here(entry, plain, namesakes, changed)):
                entries.append(entry)
                if any(other.status == OPEN for other in namesakes):
                    open_here.add(entry.start)
        if not entries:
            return None
        here.shown.update((name, wording(entry)) for entry in entries)
        label = self._worktree.label
        is_stray, folder = path in self._strays, self._worktree.folder
        plain_ids = {entry: plain_ids[entry] for entry in entries}
        taken = frozenset(filter(here.has_id, plain_ids.values()))
        mark = document.page.worktree = WorktreeMark(
            label, folder, name, is_stray, frozenset(open_here), taken
        )
        return self._with_ids(document, plain_ids, mark)

    def _with_ids(self, document: Document, plain_ids: dict[Entry, str], mark: WorktreeMark) -> Document:
        """The document with only these entries. An id that is taken here gets `@BRANCH` after it."""
        here, label, taken = self._here, mark.label, mark.ids_here
        for entry, plain in plain_ids.items():
            if not entry.is_case:
                entry.id = entry.id.partition("@")[0]
                if plain in taken:
                    is_used = f"{entry.id}@{label}" in here.shown_ids
                    entry.id = (
                        f"{id_among_files(plain, entry, document.home) if is_used else entry.id}@{label}"
                    )
        here.shown_ids.update(plain_ids.values(), (entry.id for entry in plain_ids))
        part = document.only(list(plain_ids), set(plain_ids.values()) - taken)
        # The desk lists a document again only if it is another object.
        shown = _shown.setdefault(self._worktree, {})
        last = shown.get(document.path)
        if not (last and (last.entries, last.by_plain_id) == (part.entries, part.by_plain_id)):
            shown[document.path] = part
        return shown[document.path]

    def _changes(self, path: Path, name: str) -> _Changed | None:
        twin, known = self._workspace.project / name, _changed.setdefault(self._worktree, {})
        version = settled_version(path)
        data = _bytes_of(path)
        if data is not None and twin != path and data == _bytes_of(twin):
            return None
        key = version, self._heads, self._workspace.settings
        if not (version and path in known and known[path][0] == key):
            changed = self._since_parting(path, data or b"")
            known[path] = key if version else None, changed
        return known[path][1]

    def _since_parting(self, path: Path, data: bytes) -> _Changed | None:
        (head, others), top = self._heads, self._worktree.top
        file = CommittedFile(top, path, self._workspace.role_of(path))
        earlier: list[tuple[str, str, bool]] = []
        merged: set[str] = set()
        with suppress(Refusal):  # Without git's word, all that differs is shown.
            at_head = file.digests_at(head) if others else []
            bases = {other: merge_bases(top, head, other) for other in others if at_head}
            at_bases = {base: file.digests_at(base) for some in bases.values() for base in some}
            if [file_digest(data)] in at_bases.values():
                return None
            earlier = [one for base in at_bases if at_bases[base] for one in file.entries_at(base)]
            at_parting = {key for key, _, _ in earlier}
            merged.update(at_parting)
            for other in () if at_head in at_bases.values() else bases:
                merged.update(file.taken_over(head, other, at_parting) if other not in bases[other] else ())
        document = self._workspace.read(path)
        entries = [entry for entry in document.entries if wording(entry) not in merged]
        return _Changed(document, entries, [(plain, is_done) for _, plain, is_done in earlier])

    def _is_finished_here(self, entry: Entry, plain: str, namesakes: list[Entry], changed: _Changed) -> bool:
        """Whether this worktree has finished the entry. Work that recurs after that counts as new."""
        finished = [other for other in namesakes if other.status == DONE]
        if not finished:
            return False
        before = [is_done for other, is_done in changed.earlier if other == plain]
        if before and lasting_body(entry) not in map(lasting_body, finished):
            return False
        if entry.status == DONE:
            return not any(other.status == OPEN for other in namesakes)
        archives = _readable(self._workspace, self._worktree.archive_files())
        there = (other for one in archives for other in one.by_plain_id.get(plain, ()))
        return len(finished) > sum(before) + sum(other.status == DONE for other in there)
