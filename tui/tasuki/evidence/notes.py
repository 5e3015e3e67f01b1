"""Which files are notes, and which hold work."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from tasuki.evidence.answers import tasks_in
from tasuki.lessons.places import places_of
from tasuki.markdown.document import Document
from tasuki.markdown.status import DONE, OPEN
from tasuki.store.workspace import Workspace
from tasuki.system.folder_contents import walk


def note_files(workspace: Workspace) -> list[Path]:
    """Lessons, knowledge notes and Claude Code's own notes. None beside files that a command names."""
    if workspace.named:
        return []
    settings = workspace.settings
    names = list(places_of(workspace.root, workspace.project, settings.lessons).files())
    for folder, found in walk(workspace.root / settings.knowledge):
        names += [f"{folder}/{name}" for name in found if name.lower().endswith(".md")]
    live = set(map(str, workspace.live_files()))
    # People link Claude's folder into their repository.
    folders = {folder: os.path.realpath(folder) for folder in set(map(os.path.dirname, names))}
    first: dict[tuple[str, str], str] = {}
    for name in names:
        first.setdefault((folders[os.path.dirname(name)], os.path.basename(name)), name)
    return [Path(name) for name in first.values() if name not in live]


def files_with_work(workspace: Workspace, paths: list[Path], read: Sequence[Document]) -> list[Path]:
    """The paths that may hold a task, or an id that another file has. Most notes then go unparsed."""
    if not workspace.is_worth_a_table(paths):
        return paths

    def derive(file: str) -> tuple[bool, list[str]] | None:
        if not (document := workspace.read_for_table(Path(file))):
            return None
        return bool(tasks_in(document, OPEN) or tasks_in(document, DONE)), list(document.by_plain_id)

    rows = workspace.table("work").rows(map(str, paths), derive)
    ids = Counter(id for row in rows.values() if row for id in row[1])
    ids.update(id for document in read for id in document.by_plain_id)
    return [
        path for path in paths if not (row := rows[str(path)]) or row[0] or any(ids[id] > 1 for id in row[1])
    ]
