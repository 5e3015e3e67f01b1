"""Release 0.1.0 kept a workspace's state once for each path that it had. This joins those folders."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from tasuki.system.file_version import size_and_mtime
from tasuki.system.folders import cache_folder
from tasuki.system.user_files import changing, make_private, read_record


def unrecorded_places(root: Path) -> list[str]:
    """Where `root` was under 0.1.0, which noted no moves, but cached the size and time of each lesson."""
    found = []
    for cached in (cache_folder() / "lessons").glob("*.json"):
        with suppress(OSError, LookupError, TypeError, ValueError, AttributeError):
            table = json.loads(cached.read_bytes())
            old = table["basis"][1]
            stamps = {Path(path): stamp for path, stamp in table["stamps"].items()}
            if not os.path.exists(old) and any(
                size_and_mtime(root / path.relative_to(old)) == list(map(int, stamp.split()[:2]))
                for path, stamp in stamps.items()
                if path.is_relative_to(old)
            ):
                found.append(old)
    return found


def move_state(old: Path, new: Path) -> None:
    """Safe to repeat, and to run in several processes at once."""
    make_private(new)
    with suppress(FileNotFoundError):
        for source in sorted(old.iterdir()):
            if source.is_dir():
                move_state(source, new / source.name)
            else:
                with suppress(FileNotFoundError):
                    _move_file(source, new / source.name)
        old.rmdir()


def _move_file(source: Path, target: Path) -> None:
    is_newer = not target.exists() or source.stat().st_mtime_ns > target.stat().st_mtime_ns
    if source.suffix == ".json":
        # This very process may hold the lock. The next call tries again.
        with changing(target, wait=0) as record:
            moved = read_record(source)
            record.update(_merged(record, moved) if is_newer else _merged(moved, record))
    elif is_newer and source.suffix != ".lock":
        source.replace(target)
    source.unlink(missing_ok=True)


def _merged(older: Any, newer: Any) -> Any:
    if isinstance(older, dict) and isinstance(newer, dict):
        return older | {key: _merged(older.get(key), value) for key, value in newer.items()}
    if isinstance(older, list) and isinstance(newer, list):
        return [item for item in older if item not in newer] + newer
    return newer
