"""Several files read at once, with the problems of those that cannot be."""

from collections.abc import Iterable, Set
from pathlib import Path
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.problems import Problem
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.status import OPEN
from tasuki.markdown.twins import id_among_files
from tasuki.store.duplicate_cases import duplicate_cases, place_of
from tasuki.store.workspace import Workspace


class LoadedFiles(NamedTuple):
    """Some files, read."""

    documents: list[Document]
    unreadable: list[Problem]
    duplicates: dict[Entry, Entry]
    """Each case that is left out because its id stands twice, with the one that is shown."""
    passed_over: int = 0
    """How many more files there are, which are sound and did not have to be read."""

    @property
    def are_several(self) -> bool:
        return len(self.documents) + self.passed_over > 1

    @property
    def all_entries(self) -> list[Entry]:
        return [entry for document in self.documents for entry in document.entries]

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry in self.all_entries if entry not in self.duplicates]

    @property
    def listing_problems(self) -> list[Problem]:
        """Why a list of the entries may be incomplete. Cheap to ask for."""
        damage = [problem for document in self.documents for problem in document.structure_problems]
        return self.unreadable + self.duplicate_problems + damage

    @property
    def duplicate_problems(self) -> list[Problem]:
        return [
            Problem(
                case.page.name,
                case.line,
                "duplicate_case",
                t("problem.duplicate_case", id=case.head.key, there=place_of(shown)),
            )
            for case, shown in self.duplicates.items()
        ]

    @property
    def problems(self) -> list[Problem]:
        in_files = [problem for document in self.documents for problem in document.problems]
        return self.unreadable + self.duplicate_problems + in_files


def read_files(workspace: Workspace, paths: Iterable[Path]) -> LoadedFiles:
    """A file that cannot be read is a problem, and the others still work."""
    loaded = LoadedFiles([], [], {})
    for path in paths:
        try:
            loaded.documents.append(workspace.read(path))
        except Refusal as refusal:
            loaded.unreadable.append(_problem_of(workspace.name_of(path), refusal))
    for shown, *others in duplicate_cases(workspace, loaded.documents):
        loaded.duplicates.update(dict.fromkeys(others, shown))
    tell_namesakes_apart(loaded.documents)
    return loaded


def tell_namesakes_apart(documents: list[Document], taken: Set[str] = frozenset()) -> None:
    """Give namesakes in several files the ids that a command accepts. Unread files have those `taken`."""
    documents = [document for document in documents if not document.page.worktree]  # Those name a branch.
    if len(documents) < 2 and not taken:
        return
    homes: dict[str, str] = {}
    shared = {
        plain
        for document in documents
        for plain in document.by_plain_id
        if homes.setdefault(plain, document.home) != document.home or plain in taken
    }
    for document in documents:
        for plain in shared & document.by_plain_id.keys():
            for entry in document.by_plain_id[plain]:
                if not entry.is_case:
                    entry.id = id_among_files(plain, entry, document.home)


def read_with_others(
    workspace: Workspace, paths: Iterable[Path], other_files: list[Path] | None = None
) -> LoadedFiles:
    """`paths`, and then the other files. A case that one of those quotes is no second copy of it."""
    own, others = read_files(workspace, paths), read_others(workspace, other_files)
    if others.documents:
        tell_namesakes_apart(own.documents + others.documents)
    return LoadedFiles(own.documents + others.documents, own.unreadable + others.unreadable, own.duplicates)


def read_others(workspace: Workspace, other_files: list[Path] | None = None) -> LoadedFiles:
    """Of the workspace's other files, all or those given."""
    here = read_files(workspace, workspace.other_files() if other_files is None else other_files)
    elsewhere = read_worktrees(workspace)
    return LoadedFiles(here.documents + elsewhere.documents, here.unreadable + elsewhere.unreadable, {})


def read_worktrees(workspace: Workspace) -> LoadedFiles:
    """Of each file in another worktree, the entries that exist or differ only there."""
    loaded = LoadedFiles([], [], {})
    if workspace.worktrees():
        from tasuki.store.worktree_entries import worktree_documents

        for found in worktree_documents(workspace):
            if isinstance(found, Document):
                loaded.documents.append(found)
            else:
                loaded.unreadable.append(_problem_of(workspace.name_of(found[0]), found[1]))
    return loaded


def read_memory(
    workspace: Workspace, own: list[Path] | None = None, others: list[Path] | None = None
) -> LoadedFiles:
    """What `list` shows: all but the ledgers, unless they were named. Or only the files that are given."""
    loaded = read_with_others(workspace, workspace.listed_files() if own is None else own, others)
    return loaded._replace(documents=[one for one in loaded.documents if not _is_worktree_ledger(one)])


def read_ledgers(workspace: Workspace, paths: Iterable[Path]) -> LoadedFiles:
    """`paths`, and then the cases that exist or differ only in another worktree."""
    loaded = read_files(workspace, paths)
    loaded.documents.extend(filter(_is_worktree_ledger, read_worktrees(workspace).documents))
    return loaded


def _is_worktree_ledger(document: Document) -> bool:
    return document.page.worktree is not None and document.page.role == "ledger"


def _problem_of(name: str, refusal: Refusal) -> Problem:
    line = refusal.values.get("line")
    if isinstance(line, int):  # A problem with a line puts the place before its message itself.
        return Problem(name, line, "not_text", str(refusal).removeprefix(f"{name}:{line}: "))
    return Problem(name, None, refusal.key.partition(".")[2], str(refusal))


def in_ledger(entry: Entry) -> bool:
    return entry.page.role == "ledger" or entry.is_case


def open_cases(loaded: LoadedFiles) -> list[Entry]:
    return [entry for entry in loaded.entries if entry.status == OPEN and entry.is_case]
