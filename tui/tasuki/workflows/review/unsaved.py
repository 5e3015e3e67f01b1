"""The review's checks of git: today's commits, and work that is uncommitted or unpushed."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal

from tasuki.base.digests import digest
from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.clients.claude.auto_memory import auto_memory_folder
from tasuki.store.atomic.stable_read import STILL_FOR
from tasuki.store.changes.hunks import FileChange
from tasuki.store.journal.records import Journal
from tasuki.store.settings import real_place
from tasuki.store.workspace import Workspace
from tasuki.system.repository import Repository, repository_of
from tasuki.workflows.review.entries import CHANGED
from tasuki.workflows.review.rows import FAILED, ReviewRow, RowKind, WorkspaceDay

UNCOMMITTED = RowKind("uncommitted", "review.uncommitted", "review.badge_git", 60)
UNPUSHED = RowKind("unpushed", "review.unpushed", "review.badge_git", 65)
# Clearing the review is itself editing, so these rows must not stand in its way.
OWN_EDITS = RowKind("own_edits", "review.own_edits", "review.badge_git", 70, blocks=False)


def repositories_of(workspace: Workspace) -> list[Repository]:
    """The project's repository, and those that hold its vault, linked memory or Claude Code's notes."""
    root = workspace.root
    homes = dict.fromkeys(path if path.is_symlink() else path.parent for path in workspace.live_files())
    places = (workspace.project, root, root / workspace.settings.lessons, *homes)
    found = [*map(repository_of, places), _keeper_of(auto_memory_folder(workspace.project))]
    return list(dict.fromkeys(filter(None, found)))


def _keeper_of(folder: Path) -> Repository | None:
    """The repository in which this folder is kept, as opposed to one that it merely lies in."""
    repository = repository_of(folder) if folder.is_dir() else None
    try:
        return repository if repository and repository.history(real_place(folder)) else None
    except Refusal:
        return repository  # So that the failure shows.


def unsaved_work(day: WorkspaceDay) -> Iterator[ReviewRow]:
    for repository in repositories_of(day.workspace):
        if day.is_first_at("git", repository.top):
            try:
                yield from _rows_of(repository, day)
            except Refusal as refusal:
                yield ReviewRow(FAILED, day.workspace, repository.top.name, str(refusal), path=repository.top)


def _rows_of(repository: Repository, day: WorkspaceDay) -> Iterator[ReviewRow]:
    def rows(kind: RowKind, wording: Literal["files", "commits"], items: list[str]) -> Iterator[ReviewRow]:
        if items:
            top, reason, facts = repository.top, t(f"review.{wording}", count=len(items)), tuple(items)
            yield ReviewRow(kind, day.workspace, top.name, reason, path=top, items=facts, facts=facts)

    names = repository.uncommitted()
    changes = _journalled(day.workspaces) if names else {}
    own = {name for name in names if _is_own(day.workspace, repository, name, changes)}
    yield from rows(UNCOMMITTED, "files", [name for name in names if name not in own])
    yield from rows(OWN_EDITS, "files", sorted(own))
    yield from rows(UNPUSHED, "commits", list(map(str, repository.unpushed(day.start))))
    today = [
        commit
        for commit in repository.history(since=day.start)
        if commit.time.date() == day.flag_context.today
    ]
    yield from rows(CHANGED, "commits", list(map(str, today)))


def _journalled(workspaces: list[Workspace]) -> dict[Path, list[FileChange]]:
    changes: dict[Path, list[FileChange]] = {}
    for journal in {workspace.root: Journal(workspace) for workspace in workspaces}.values():
        names = journal.names()
        # A journal that came with the repository could pass anything off as tasuki's own.
        for name in names if names and not journal.is_tracked() else ():
            with suppress(Refusal):
                for change in journal.read(name).changes:
                    changes.setdefault(real_place(change.path), []).append(change)
    return changes


def _is_own(
    workspace: Workspace, repository: Repository, name: str, journalled: dict[Path, list[FileChange]]
) -> bool:
    """Whether tasuki's changes alone lead from the committed file to the present one."""
    path = repository.path_of(name)
    if path not in journalled:
        return False
    committed = repository.committed(name)
    # git may check a file out with other line ends than it keeps.
    origins = {digest(committed), digest(committed and committed.replace(b"\n", b"\r\n"))}
    version = digest(workspace.read_bytes(path, STILL_FOR))
    for change in reversed(journalled[path]):
        if change.after == version and (version := change.before) in origins:
            return True
    return False
