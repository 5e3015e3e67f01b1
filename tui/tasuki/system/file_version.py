"""Telling cheaply that a file is still the one that was read. Never a source of an entry's state."""

import os
import time
from typing import NamedTuple

_SETTLED_NS = 3 * 10**9


class FileVersion(NamedTuple):
    size: int
    modified: int
    changed: int
    """Catches a copy that keeps size and date. A rename moves it too."""
    inode: int


def version_of(path: str | os.PathLike[str]) -> FileVersion | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return FileVersion(status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino)


def is_settled(version: FileVersion) -> bool:
    """Two writes within one tick of a coarse clock look alike, so what is fresh is always read again."""
    return time.time_ns() - max(version.modified, version.changed) > _SETTLED_NS


def version_text(path: str | os.PathLike[str]) -> str:
    """For a cache's key. Empty if there is no such file."""
    return " ".join(map(str, version_of(path) or ()))


def size_and_mtime(path: str | os.PathLike[str]) -> list[int]:
    """The part that survives a rename, as it is stored in JSON."""
    version = version_of(path)
    return [version.size, version.modified] if version else []
