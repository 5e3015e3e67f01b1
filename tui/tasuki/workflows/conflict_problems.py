"""Conflict copies of any file that tasuki reads, as problems for a person to settle."""

from collections.abc import Iterable
from pathlib import Path

from tasuki.base.messages import t
from tasuki.base.problems import Problem
from tasuki.clients.claude.note_files import INDEX
from tasuki.lessons.places import is_lesson_name, places_of
from tasuki.store.paths import HANDOFF_FILES, HANDOFF_FOLDER
from tasuki.store.workspace import Workspace
from tasuki.system.conflict_copies import ConflictCopy
from tasuki.system.folder_contents import copies_beside, copies_of, copies_under


def entry_copy_problems(workspace: Workspace) -> list[Problem]:
    """Copies of memory files, ledgers and their archives."""
    return _problems(workspace, workspace.conflict_copies())


def copy_problems(workspace: Workspace) -> list[Problem]:
    """Copies of any file that tasuki reads: also of batons, stashes, concepts and lessons."""
    root, settings = workspace.root, workspace.settings
    lessons = places_of(root, workspace.project, settings.lessons)
    loose = [top / name for top in (root, workspace.project) for name in HANDOFF_FILES]
    copies = [
        *workspace.conflict_copies(),
        *copies_under(root / HANDOFF_FOLDER),
        *copies_under(root / settings.concepts),
        *copies_of([*loose, *map(Path, lessons.collections)]),
        *copies_beside(map(Path, lessons.own)),
        *(
            copy
            for copy in copies_beside(map(Path, lessons.shared))
            if is_lesson_name(copy.original.name) or copy.original.name == INDEX
        ),
    ]
    return _problems(workspace, copies)


def _problems(workspace: Workspace, copies: Iterable[ConflictCopy]) -> list[Problem]:
    if workspace.named:  # The person asked about these files alone.
        return []
    names = dict.fromkeys((workspace.name_of(copy.path), workspace.name_of(copy.original)) for copy in copies)
    return [
        Problem(copy, None, "conflict_copy", t("problem.conflict_copy", copy=copy, original=original))
        for copy, original in names
    ]
