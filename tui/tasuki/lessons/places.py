"""Which files may hold lessons. A hook lists them on every call, so this imports little."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from tasuki.clients.claude.note_files import INDEX, SHARED_NOTES, note_names
from tasuki.system.conflict_copies import without_copies
from tasuki.system.folder_contents import names_in
from tasuki.system.worktrees import in_main_worktree

PREFIX = "feedback_"
COLLECTIONS = ("tasks/lessons.md", ".learnings/LEARNINGS.md")
"""Files that hold many lessons each."""

_PREFIXES = (PREFIX, "feedback-")
_INDEX_END = f"/{INDEX.lower()}"


class LessonPlaces(NamedTuple):
    shared: list[str]
    """Folders in which only `feedback_*.md` are lessons."""
    own: list[str]
    """Claude Code's memory folders, where a note says what it is. The last is its auto-memory."""
    collections: list[str]
    worktree: Sequence[str] = ()
    """The main worktree and a linked one that uses its memory. Of two copies, the main one counts."""

    @property
    def folders(self) -> list[str]:
        return self.shared + self.own

    @property
    def auto_memory(self) -> Path:
        return Path(self.own[-1])

    def files(self) -> Iterator[str]:
        if not self.worktree:
            return self._files()
        (main, linked), names = self.worktree, list(self._files())
        repeated = {linked + name.removeprefix(main) for name in names if name.startswith(f"{main}/")}
        return (name for name in names if name not in repeated)

    def _files(self) -> Iterator[str]:
        for folder in self.shared:
            yield from (f"{folder}/{name}" for name in _notes(folder) if is_lesson_name(name))
        for folder in self.own:
            yield from (name for name in note_names(folder) if not name.lower().endswith(_INDEX_END))
        yield from filter(os.path.lexists, self.collections)


def places_of(root: Path, project: Path, folder: str) -> LessonPlaces:
    """`folder` is the one that the settings name for lessons."""
    from tasuki.clients.claude.auto_memory import auto_memory_folder

    roots = list(dict.fromkeys([root, project]))
    is_linked = root != project and root == in_main_worktree(project)
    shared = [root / folder, project / (folder if is_linked or project == root else "memory")]
    return LessonPlaces(
        list(dict.fromkeys(map(str, shared))),
        [*(str(top / SHARED_NOTES) for top in roots), str(auto_memory_folder(project))],
        [str(top / name) for top in roots for name in COLLECTIONS],
        list(map(str, roots)) if is_linked else (),
    )


def is_lesson_name(name: str) -> bool:
    return name.lower().startswith(_PREFIXES)


def _notes(folder: str) -> list[str]:
    return without_copies(
        [name for name in names_in(Path(folder)) if name.lower().endswith(".md") and name[0] != "."]
    )
