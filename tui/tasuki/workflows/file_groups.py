"""The files that are not the workspace's own, in the groups that the desk folds and the brief names."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from tasuki.base.messages import t
from tasuki.base.work_names import holder_of, is_work_folder
from tasuki.flags.badges import Badge
from tasuki.flags.context import FlagContext
from tasuki.flags.kinds import Flag, FlagKind, Severity
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry, WorktreeMark
from tasuki.markdown.inner_items import UnclassifiedList
from tasuki.markdown.notes import can_retire
from tasuki.markdown.status import OPEN
from tasuki.store.file_origins import FileOrigin
from tasuki.store.workspace import Workspace
from tasuki.workflows.entries.flags import badge_of, pressing_flags


class FileGroup(NamedTuple):
    origin: FileOrigin
    path: Path
    """The file, a folder of files that are one task each, or a worktree."""
    name: str
    documents: list[Document]

    @property
    def open_entries(self) -> list[Entry]:
        return [entry for document in self.documents for entry in document.entries if entry.status == OPEN]

    @property
    def unclassified_count(self) -> int:
        """How many lists may or may not be work."""
        return sum(len(document.unclassified) for document in self.documents)


def file_groups(workspace: Workspace, documents: Iterable[Document]) -> list[FileGroup]:
    groups: dict[Path, FileGroup] = {}
    for document in documents:
        if mark := document.page.worktree:
            group = _worktree_group(mark)
            groups.setdefault(group.path, group).documents.append(document)
            continue
        is_note = workspace.file_origin(document.path) is FileOrigin.AUTO_MEMORY
        home = workspace.note_folder_of(document.path) if is_note else None
        path = home.path if home else _place_of(document)
        if path not in groups:
            name = workspace.name_of(path).removeprefix(f"{workspace.project}/")
            name += "" if path == document.path else "/"
            name = t("notes.group") if home and home.is_private else name
            groups[path] = FileGroup(workspace.file_origin(document.path), path, name, [])
        groups[path].documents.append(document)
    return list(groups.values())


def _worktree_group(mark: WorktreeMark) -> FileGroup:
    if mark.is_stray:  # A worktree can have both groups, which need two keys.
        return FileGroup(FileOrigin.STRAY_COPY, mark.folder / ".git", f"@{mark.label}", [])
    return FileGroup(FileOrigin.WORKTREE, mark.folder, f"@{mark.label}", [])


def weighty_flags(entry: Entry, flag_context: FlagContext) -> list[Flag]:
    """What counts as a flag in these files. Most of an old plan is stale, which asks nothing of anyone."""
    # A note is different: sessions go on reading it.
    idle = () if can_retire(entry) else (FlagKind.OUTDATED, FlagKind.DUPLICATE)
    flags = (flag for flag in pressing_flags(entry, flag_context) if flag.kind not in idle)
    return [flag for flag in flags if flag.kind.row.severity is not Severity.QUIET]


def weighty_badge(entry: Entry, flag_context: FlagContext) -> Badge | None:
    return badge_of(entry, flag_context, weighty_flags(entry, flag_context))


def lists_in_doubt(documents: Sequence[Document]) -> list[UnclassifiedList]:
    """Where nothing is open, the lists that may be work after all. With one, nothing is all clear."""
    if any(entry.status == OPEN for document in documents for entry in document.entries):
        return []
    return [one for document in documents for one in document.unclassified]


def _place_of(document: Document) -> Path:
    is_one_task = len(document.entries) == 1 and document.entries[0].shape == "file"
    return (
        document.path.parent
        if is_one_task and is_work_folder(holder_of(document.path.parent))
        else document.path
    )
