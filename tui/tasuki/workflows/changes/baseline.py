"""The files as tasuki last saw them. Every command checks this, so it imports little."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tasuki.base.digests import digest
from tasuki.base.errors import Refusal
from tasuki.lessons.places import LessonPlaces, places_of
from tasuki.store.atomic.stable_read import STILL_FOR
from tasuki.store.workspace import Workspace
from tasuki.system.file_version import settled_version, version_of
from tasuki.system.spelling import distinct_files
from tasuki.system.user_files import read_record, workspace_state

if TYPE_CHECKING:
    from tasuki.workflows.changes.log import Change

_FEW_FILES = 20
_FEW_BYTES = 5_000_000


class SeenFile(NamedTuple):
    digest: str
    """Of its bytes. It also names the masked copy."""
    version: list[int]
    """Empty while the file was too fresh for its times to be trusted."""
    modified: int
    record: int
    """The journal's newest record at the time."""
    checkout: list[Any]
    """Empty outside a repository."""


_ROW = [str, list, int, int, list]
_CHECKOUTS: tuple[list[type], ...] = ([], [str, int])


def state_path(root: Path, name: str) -> Path:
    return workspace_state(root, "changes") / name


def index_path(workspace: Workspace) -> Path:
    return state_path(workspace.root, "baseline.json")


def seen_files(index: dict[str, Any]) -> dict[str, SeenFile]:
    return {name: SeenFile(*row) for name, row in index.get("files", {}).items()}


def emptied_if_damaged(index: dict[str, Any]) -> dict[str, Any]:
    """The same record, emptied if it is damaged, so that the baseline is taken again."""
    files = index.get("files")
    rows: Any = files.values() if isinstance(files, dict) else [None]
    lists = (index.get(name, []) for name in ("scopes", "stashed", "switched"))
    if not (
        all(_types_in(row) == _ROW and _types_in(row[4]) in _CHECKOUTS for row in rows)
        and all(isinstance(one, list) for one in lists)
        and isinstance(index.get("record"), int)
    ):
        index.clear()
    return index


def _types_in(row: object) -> list[type] | None:
    return list(map(type, row)) if isinstance(row, list) else None


def lesson_places(workspace: Workspace) -> LessonPlaces:
    return places_of(workspace.root, workspace.project, workspace.settings.lessons)


def lesson_paths(workspace: Workspace) -> list[Path]:
    """The lesson files, without those among Claude Code's notes."""
    return list(map(Path, lesson_places(workspace)._replace(own=[]).files()))


def followed_files(workspace: Workspace) -> dict[str, Path]:
    """By name, and one name for each file, however many links lead to it."""
    paths = workspace.live_files()
    if not workspace.named and (more := [*workspace.note_files(), *lesson_paths(workspace)]):
        paths = distinct_files(paths + more)
    return {workspace.name_of(path): path for path in paths}


def scope_of(workspace: Workspace) -> str:
    """What decides which files are followed. A file that a new scope brings along is no news."""
    settings = workspace.settings
    own = os.path.realpath(workspace.project)
    return ascii((own, settings.memory, settings.ledger, settings.lessons, bool(workspace.named)))


def gone_files(workspace: Workspace, seen: Collection[str], followed: Collection[str]) -> list[str]:
    """The files that were seen and are deleted, less those of another project that shares the vault."""
    root = workspace.root
    names = (name for name in seen if name not in followed and not os.path.lexists(root / name))
    return [name for name in names if is_in_scope(workspace, name)]


def is_in_scope(workspace: Workspace, name: str) -> bool:
    path = workspace.root / name
    if workspace.named:
        return any(map(path.is_relative_to, workspace.named))
    return any(map(path.is_relative_to, (workspace.root, workspace.project, workspace.auto_memory)))


def catch_up(workspace: Workspace) -> list["Change"]:
    """Record and return what has changed. A state folder that cannot be written stops nothing."""
    with suppress(Refusal, OSError):
        if any(worktree.has_spare_copy for worktree in workspace.worktrees()):
            from tasuki.store.reading import read_worktrees

            read_worktrees(workspace)  # What has been rescued must leave the spare copy too.
        index, files = emptied_if_damaged(read_record(index_path(workspace))), followed_files(workspace)
        if (files or index) and not is_current(workspace, index, files):
            from tasuki.workflows.changes.recording import record_changes

            return record_changes(workspace)
    return []


def is_current(workspace: Workspace, index: dict[str, Any], files: dict[str, Path]) -> bool:
    seen = seen_files(index)
    return (
        scope_of(workspace) in index.get("scopes", ())
        and all(name in seen and _is_same(workspace, path, seen[name]) for name, path in files.items())
        and not gone_files(workspace, seen, files)
        and not _are_times_worth_storing([path for name, path in files.items() if not seen[name].version])
    )


def _are_times_worth_storing(paths: list[Path]) -> bool:
    """These were too fresh at the last look. Reading a few small ones again is quicker than a new look."""
    settled = list(filter(None, map(settled_version, paths)))
    return len(settled) > _FEW_FILES or sum(version.size for version in settled) > _FEW_BYTES


def _is_same(workspace: Workspace, path: Path, seen: SeenFile) -> bool:
    if (version := version_of(path)) is None:
        return False
    if seen.version:
        return list(version) == seen.version
    return digest(workspace.read_bytes(path, STILL_FOR)) == seen.digest
