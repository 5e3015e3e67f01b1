"""Signs that an entry which tasuki added was taken out on purpose, and not lost to a stale copy."""

import re
from contextlib import suppress
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.store.changes.hunks import FileChange
from tasuki.store.changes.surroundings import hash_lines
from tasuki.store.workspace import Workspace
from tasuki.system.file_version import version_of


def has_moved_on(workspace: Workspace, change: FileChange, record: Path) -> bool:
    """Whether the entries are in an archive, or another live file, that was written after `record`."""
    missing, recorded = change.keys, version_of(record)
    if not (missing and recorded and _only_adds(change)):
        return False
    for path in (*workspace.archive_files(), *workspace.live_files()):
        if path != change.path and (version := version_of(path)) and version.modified >= recorded.modified:
            with suppress(Refusal):
                missing -= workspace.read(path).by_key.keys()
    return not missing


def left_a_gap(workspace: Workspace, change: FileChange, data: bytes | None) -> bool:
    """Whether the lines around the entry now have more blank lines between them than any older copy."""
    if data is None or len(change.hunks) != 1 or not _only_adds(change):
        return False
    before, after = change.hunks[0].before, change.hunks[0].after
    above, below = before.rstrip("\n"), after.lstrip("\n")
    gap = len(before) - len(above) + len(after) - len(below)
    text = hash_lines(workspace.parse(change.path, data).text)
    last, first = above.rpartition("\n")[2], below.partition("\n")[0]
    gaps = re.findall(rf"{re.escape(last)}(\n+){re.escape(first)}", text) if last and first else []
    return bool(gaps) and all(len(found) > gap for found in gaps)


def _only_adds(change: FileChange) -> bool:
    return all(hunk.owner is None and not hunk.old for hunk in change.hunks)
