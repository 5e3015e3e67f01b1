"""Telling cheaply that a file is still the one that something was derived from."""

import os


def stamp_of(path: str | os.PathLike[str]) -> str:
    """Empty if there is no such file. The change time catches a copy that keeps size and date."""
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"
