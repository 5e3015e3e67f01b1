"""Telling cheaply that a file is still the one that was read. Never a source of an entry's state."""

import os
import time
from typing import NamedTuple

_SECOND = 10**9
_COARSE_TICK = 3 * _SECOND
_FINE_TICK = _SECOND // 10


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
    """Two writes within one tick of the disk's clock look alike. Ask before reading the file, not after."""
    tick = _FINE_TICK if version.modified % _SECOND and version.changed % _SECOND else _COARSE_TICK
    return time.time_ns() - max(version.modified, version.changed) > tick


def settled_version(path: str | os.PathLike[str]) -> FileVersion | None:
    """None too for a fresh file, which is always read again."""
    version = version_of(path)
    return version if version and is_settled(version) else None


def version_text(path: str | os.PathLike[str]) -> str:
    """For a cache's key. Empty if there is no such file."""
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def settled_text(path: str | os.PathLike[str]) -> str | None:
    """The same, or None for a fresh file."""
    if (version := version_of(path)) is None:
        return ""
    return " ".join(map(str, version)) if is_settled(version) else None


def size_and_mtime(path: str | os.PathLike[str]) -> list[int]:
    """The part that survives a rename, as it is stored in JSON."""
    version = version_of(path)
    return [version.size, version.modified] if version else []
