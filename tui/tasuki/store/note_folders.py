"""The folders in which Claude Code keeps its notes on a project, and where retired ones go."""

import os
from pathlib import Path
from typing import NamedTuple

from tasuki.clients.claude.note_files import SHARED_NOTES, is_for_old_notes, note_names
from tasuki.system.spelling import real_path

_RETIRED = "-retired"


class NoteFolder(NamedTuple):
    path: Path
    is_private: bool
    """It lies outside the workspace, and its text must not get in unasked."""

    @property
    def retired(self) -> Path:
        """Beside the folder: Claude Code may recall any file that is in it."""
        return self.path.with_name(f"{self.path.name}{_RETIRED}")

    def holds(self, path: Path) -> bool:
        return _is_in(path, str(self.path)) or self.is_retired(path)

    def is_retired(self, path: Path) -> bool:
        return _is_in(path, f"{self.path}{_RETIRED}")

    def is_put_away(self, path: Path) -> bool:
        """Retired, or moved by hand to a subfolder such as `archive`."""
        return self.is_retired(path) or any(map(is_for_old_notes, path.parts[len(self.path.parts) : -1]))

    def live_files(self) -> list[Path]:
        return [Path(name) for name in note_names(str(self.path))]

    def put_away_files(self) -> list[Path]:
        names = (name for top in (self.path, self.retired) for name in note_names(str(top), with_old=True))
        return list(filter(self.is_put_away, map(Path, names)))


def note_folders(auto_memory: Path, project: Path, root: Path, *, shared: bool) -> list[NoteFolder]:
    """People link either folder to the other. One that is really in the workspace goes by its name there."""
    real, tops = real_path(auto_memory), {real_path(top): top for top in (root, project)}
    inside = (top / real.relative_to(spelt) for spelt, top in tops.items() if real.is_relative_to(spelt))
    folders = [NoteFolder(path, False) if (path := next(inside, None)) else NoteFolder(auto_memory, True)]
    in_project = real_path(project / SHARED_NOTES)
    # A link that came with a clone must not lead the search out of the project.
    if shared and in_project != real and in_project == real_path(project) / SHARED_NOTES:
        folders.append(NoteFolder(project / SHARED_NOTES, False))
    # In a folder that holds the whole workspace, nothing tells the notes from the other files.
    return [one for one in folders if not (root.is_relative_to(one.path) or project.is_relative_to(one.path))]


def _is_in(path: Path, folder: str) -> bool:
    return str(path).startswith(f"{folder}{os.sep}")
