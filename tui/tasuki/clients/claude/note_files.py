"""The files in a memory folder of Claude Code. A hook lists them on every call, so this imports little."""

import os
from collections.abc import Iterator

from tasuki.base.patterns import lazy
from tasuki.system.conflict_copies import without_copies

INDEX = "MEMORY.md"
SHARED_NOTES = ".claude/memory"

_FOR_OLD_NOTES = lazy(r"(?i)[\W\d_]*(?:archive[ds]?|アーカイブ|retired|superseded|deprecated)")


def is_for_old_notes(folder_name: str) -> bool:
    return bool(_FOR_OLD_NOTES().fullmatch(folder_name))


def note_names(folder: str, *, with_old: bool = False) -> Iterator[str]:
    """Those in subfolders too, and the indexes."""
    for inner, folders, names in os.walk(folder):
        shown = sorted(name for name in folders if name[0] != "." and name != "node_modules")
        folders[:] = [name for name in without_copies(shown) if with_old or not is_for_old_notes(name)]
        notes = sorted(name for name in names if name.lower().endswith(".md") and name[0] != ".")
        yield from (f"{inner}/{name}" for name in without_copies(notes))
