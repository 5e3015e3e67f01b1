"""Which files are notes."""

import os
from pathlib import Path

from tasuki.lessons.places import places_of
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
