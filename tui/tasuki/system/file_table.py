"""What was worked out from each of many files, kept in the cache folder until that file changes."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from tasuki.system.file_version import settled_text, version_text
from tasuki.system.folder_contents import names_in
from tasuki.system.folders import cache_folder
from tasuki.system.spelling import real_path
from tasuki.system.user_files import (
    key_of_path,
    read_if_possible,
    write_if_possible,
)

FileRow = Any
"""Plain JSON values. None is never kept."""

_READING_PACKAGES = ("base", "cli", "flags", "lessons", "library", "markdown", "memory", "store")
_PLACE = "place"
"""In each folder of tables, the record of whose they are."""


def tables_folder(root: Path) -> Path:
    folder = cache_folder() / "files" / key_of_path(root)
    if not os.path.exists(folder / _PLACE):
        write_if_possible(folder / _PLACE, {"root": str(real_path(root))})
    return folder


def summary_path(root: Path, name: str) -> Path:
    """For a record that rests on all of a workspace's files, so that any write outdates it."""
    return tables_folder(root) / f"{name}.summary"


class FileTable:
    def __init__(self, path: Path, basis: object = None, *, holds_text: bool = True) -> None:
        """`basis` is all that a row depends on, besides its file and, if it `holds_text`, our code."""
        self._path = path
        self._basis = ascii((holds_text and code_version(), basis))
        record = _read(path)
        self._kept: dict[str, Any] = record["rows"] if record.get("basis") == self._basis else {}
        self.found_changes = False
        """Whether the last call of `rows` read a file, or found that one had gone."""

    def rows(
        self,
        files: Iterable[str],
        derive: Callable[[str], FileRow],
        holds: Callable[[str, FileRow], bool] | None = None,
    ) -> dict[str, FileRow]:
        """By absolute path. `derive` is asked unless the file is the same and its row still `holds`."""
        rows, kept, same, new = {}, self._kept, set(), {}
        for file in files:
            known = kept.get(file)
            if known and known[0] == version_text(file) and (holds is None or holds(file, known[1])):
                rows[file] = known[1]
                same.add(file)
                continue
            version = settled_text(file)
            rows[file] = derive(file)
            if version and rows[file] is not None:
                new[file] = [version, rows[file]]
        current = {file: row for file, row in kept.items() if file in same or _is_current(file, row)}
        self.found_changes = len(same) < len(rows) or len(current) < len(kept)
        if (new := _without_secrets(new) if new else new) or len(current) < len(kept):
            self._kept = current | new
            _write(self._path, self._basis, self._kept)
        return rows


def forget_changed_files(*roots: Path) -> None:
    """Words that someone has taken out of a file may be a password, so no table may keep them."""
    tables, keys = cache_folder() / "files", set(map(key_of_path, roots))
    for key in names_in(tables):
        if key in keys:
            _forget_changed_in(tables / key)
        elif not os.path.exists(read_if_possible(tables / key / _PLACE).get("root", "")):
            import shutil

            shutil.rmtree(tables / key, ignore_errors=True)  # Its workspace was moved or deleted.


def _forget_changed_in(folder: Path) -> None:
    for path in (folder / name for name in names_in(folder)):
        if path.suffix == ".summary":
            with suppress(OSError):
                path.unlink()
        elif path.suffix == ".json":
            record = _read(path)
            current = {file: row for file, row in record["rows"].items() if _is_current(file, row)}
            if not current:
                with suppress(OSError):
                    path.unlink()
            elif len(current) < len(record["rows"]):
                _write(path, record["basis"], current)


def _is_current(file: str, row: list[Any]) -> bool:
    return bool(row[0] == version_text(file))


def _read(path: Path) -> dict[str, Any]:
    record = read_if_possible(path)
    return record if isinstance(record.get("rows"), dict) and "basis" in record else {"rows": {}}


def _write(path: Path, basis: str, rows: dict[str, Any]) -> None:
    write_if_possible(path, {"basis": basis, "rows": rows})


def _without_secrets(rows: dict[str, Any]) -> dict[str, Any]:
    from tasuki.base.secrets import has_secret_value

    if not has_secret_value(rows):
        return rows
    return {file: row for file, row in rows.items() if not has_secret_value([file, row])}


@cache
def code_version(*more_packages: str) -> int:
    """When the code that reads files was last installed or edited."""
    package = Path(__file__).parents[1]
    files = (file for name in _READING_PACKAGES + more_packages for file in os.scandir(package / name))
    return max(file.stat().st_ctime_ns for file in files if file.name.endswith(".py"))
