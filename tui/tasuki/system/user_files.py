"""Small JSON records in the user's own folders."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from tasuki.base.digests import sha256_hex
from tasuki.base.errors import Refusal, file_refusal
from tasuki.base.short_command import once_per_command
from tasuki.system.folders import cache_folder, private_folder, state_folder
from tasuki.system.spelling import real_path, unicode_forms

PLACE_KNOWN = "place-known"
"""A file in a workspace's state folder, once a move of the workspace would be recognised."""
_CHECKSUM = "#crc32"


def key_of_path(path: Path) -> str:
    return key_of_spelling(str(real_path(path)))


def key_of_spelling(spelling: str) -> str:

    return sha256_hex(os.fsencode(spelling))[:16]


def workspace_state(root: Path, name: str) -> Path:
    """Where the record `name` about a workspace is kept."""
    folder, former_folders = _state_folders(root)
    if not os.path.exists(folder / PLACE_KNOWN):
        from tasuki.system.moved_folders import follow_move

        follow_move(root, remember=os.path.isdir(folder))
    for former in filter(os.path.isdir, former_folders):
        from tasuki.system.state_migration import move_state

        with suppress(OSError, Refusal):  # A sandbox may read the state folder, but not write it.
            move_state(former, folder)
        if os.path.exists(former / name) and not os.path.exists(folder / name):
            return former / name
    return folder / name


@once_per_command
def _state_folders(root: Path) -> tuple[Path, list[Path]]:
    """The workspace's own, and those that it may have had under another spelling."""
    workspaces, real = state_folder() / "workspaces", real_path(root)
    forms = (one for one in unicode_forms(os.path.realpath(root)) if one != str(real))
    others = [workspaces / key_of_spelling(one) for one in forms if real_path(one) == real]
    return workspaces / key_of_path(root), others


def read_record(path: Path) -> dict[str, Any]:
    """Empty if there is none, or if it is damaged: the next write starts it afresh."""
    try:
        record = json.loads(data := path.read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return {}
    except OSError as error:
        raise file_refusal(path, error) from None
    if not isinstance(record, dict):
        return {}
    checksum = record.pop(_CHECKSUM, None)
    return {} if _is_cache(path) and checksum != crc32(data[: data.rfind(_CHECKSUM.encode())]) else record


def _is_cache(path: Path) -> bool:
    """Only what can be made again is dropped for a wrong checksum."""
    return path.is_relative_to(cache_folder()) and not path.is_relative_to(state_folder())


def _with_checksum(record: dict[str, Any]) -> bytes:
    """Damage can leave valid JSON, whose every value a reader would otherwise have to check."""
    text = json.dumps(record | {_CHECKSUM: 0}, ensure_ascii=False)  # Japanese is read twice as fast.
    start = text.encode(errors="backslashreplace").rpartition(_CHECKSUM.encode())[0]
    return start + f'{_CHECKSUM}": {crc32(start)}}}'.encode()


def make_private(folder: Path) -> None:
    if not folder.parent.exists():
        make_private(folder.parent)
    private_folder(folder)


def write_record(path: Path, record: dict[str, Any]) -> None:
    """Whole or not at all."""
    from tasuki.system.atomic_write import replacing

    try:
        make_private(path.parent)
        with replacing(path) as file:
            file.write(_with_checksum(record) if _is_cache(path) else json.dumps(record).encode())
    except OSError as error:
        raise file_refusal(path, error) from None


def read_if_possible(path: Path) -> dict[str, Any]:
    """For a cache, or any record that tasuki can do without: a sandbox may bar the user's folders."""
    with suppress(Refusal):
        return read_record(path)
    return {}


def write_if_possible(path: Path, record: dict[str, Any]) -> None:
    with suppress(Refusal):
        write_record(path, record)


@contextmanager
def holding(path: Path, *, wait: float = 10) -> Iterator[None]:
    """No other tasuki changes the file meanwhile."""
    from tasuki.system.locks import file_lock

    try:
        make_private(path.parent)
        with file_lock(path.with_suffix(".lock"), wait):
            yield
    except OSError as error:
        raise file_refusal(path, error) from None


@contextmanager
def changing(path: Path, *, wait: float = 10) -> Iterator[dict[str, Any]]:
    """The record, which no other tasuki changes until it is written back."""
    with holding(path, wait=wait):
        record = read_record(path)
        yield record
        write_record(path, record)
