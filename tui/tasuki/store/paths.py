"""A workspace's folders and settings, without its documents: all that a hook can afford to load."""

import os
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from tasuki.store.layout import Layout
from tasuki.store.project_root import find_root
from tasuki.store.settings import Settings, UserConfig, load_settings
from tasuki.store.sharing import layouts_of, memory_root
from tasuki.system.spelling import existing_spelling
from tasuki.system.user_files import workspace_state
from tasuki.system.worktrees import in_main_worktree

HANDOFF_FOLDER = "memory/handoff"
HANDOFF_FILES = ("HANDOFF.md", ".claude/handoff.md", "引き継ぎ.md")


class WorkspacePaths(NamedTuple):
    project: Path
    root: Path
    settings: Settings
    config: UserConfig

    @property
    def layouts(self) -> list[Layout]:
        return layouts_of(self.project, self.root, self.settings)

    def may_be_ledger(self, path: Path) -> bool:
        return any(layout.may_be_ledger(path) for layout in self.layouts)

    @property
    def has_memory(self) -> bool:
        """Lessons and discovered files aside."""
        places = (HANDOFF_FOLDER, *HANDOFF_FILES, self.settings.concepts)
        return (
            any(layout.memory_files() for layout in self.layouts)
            or any(os.path.lexists(self.root / place) for place in places)
            or any(layout.has_ledger() for layout in self.layouts)
        )


def paths_at(folder: Path, config: UserConfig) -> WorkspacePaths:
    project = find_root(existing_spelling(folder))
    root = memory_root(project, config)
    return WorkspacePaths(project, root, load_settings(root), config)


def lesson_id(name: str, part: str = "") -> str:
    """Of a lesson or a note, from its file's name. A note also has an id as an entry."""
    return f"{crc32(os.fsencode(f'{name}#{part}')):08x}"


def holders_path(root: Path) -> Path:
    """The record of which sessions hold cases. A repository's worktrees share one."""
    return workspace_state(in_main_worktree(root), "holders.json")
