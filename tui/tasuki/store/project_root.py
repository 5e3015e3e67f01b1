"""Which folder is the project, for a command that is run anywhere inside it."""

import os
import re
from pathlib import Path

from tasuki.base.patterns import lazy
from tasuki.store.settings import SETTINGS_FILE
from tasuki.system.folder_contents import names_in
from tasuki.system.worktrees import in_main_worktree, is_top

MEMORY_FOLDERS = ("memory", "", "docs", ".claude")
MEMORY_NAME = lazy(r"working[-_]memory\.md", re.IGNORECASE)


def find_root(start: Path) -> Path:
    root = _nearest_root(start)
    if root == start or not (root / ".git").is_file():
        return root
    # What marks a folder of a linked worktree as a root may be untracked, and so only in the main one.
    main = in_main_worktree(root)
    marked = _nearest_root(main / start.relative_to(root))
    return root / marked.relative_to(main) if marked.is_relative_to(main) else root


def _nearest_root(start: Path) -> Path:
    for folder in (start, *start.parents):
        if is_top(folder) or any(os.path.lexists(folder / mark) for mark in (SETTINGS_FILE, ".obsidian")):
            return folder
        # From inside `memory/`, the file there belongs to the workspace one level up.
        if usual_memory_files(folder) and not (folder.name in MEMORY_FOLDERS and folder != folder.parent):
            return folder
    return next((folder for folder in (start, *start.parents) if os.path.lexists(folder / ".git")), start)


def usual_memory_files(root: Path) -> list[Path]:
    folders = (root / name for name in MEMORY_FOLDERS)
    return [folder / name for folder in folders for name in names_in(folder) if MEMORY_NAME().fullmatch(name)]
