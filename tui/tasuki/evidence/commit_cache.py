"""What has been worked out from a repository's commits. A commit never changes, so it stays true."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from tasuki.evidence.answers import rules_version
from tasuki.system.folders import cache_folder, private_folder
from tasuki.system.user_files import key_of_path
from tasuki.system.worktrees import repository_tops

_BUSY_SECONDS = 0.05
_BYTES_AT_ONCE = 50_000
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class CommitCache:
    """A cache that is busy, damaged or read-only is done without. Worktrees share one."""

    def __init__(self, top: Path) -> None:
        self._database: sqlite3.Connection | None = None
        self._unwritten: list[tuple[str, str]] = []
        self._unwritten_size = 0
        with suppress(OSError, sqlite3.Error):
            name = f"{key_of_path(repository_tops(top)[1])}.sqlite"
            self._path = private_folder(cache_folder(), "evidence") / name
            try:
                self._database = _connect(self._path)
            except sqlite3.OperationalError:
                raise
            except sqlite3.DatabaseError:
                self._path.unlink()
                self._database = _connect(self._path)

    def get(self, keys: Iterable[str]) -> dict[str, Any]:
        with suppress(sqlite3.Error, ValueError):
            if self._database and (wanted := list(keys)):
                query = f"SELECT key, value FROM kept WHERE key IN ({','.join('?' * len(wanted))})"
                return {key: json.loads(value) for key, value in self._database.execute(query, wanted)}
        return {}

    def put(self, values: Mapping[str, object]) -> None:
        """For later runs: `get` may not find them before `close`."""
        self._unwritten += (rows := [(key, _encode(value)) for key, value in values.items()])
        self._unwritten_size += sum(len(value) for _, value in rows)
        if self._unwritten_size >= _BYTES_AT_ONCE:
            self._write()

    def _write(self) -> None:
        rows, self._unwritten, self._unwritten_size = self._unwritten, [], 0
        if self._database and rows:
            with suppress(sqlite3.Error), self._database:
                self._database.executemany("INSERT OR REPLACE INTO kept VALUES (?, ?)", rows)

    def close(self) -> None:
        self._write()
        if self._database:
            self._database.close()


def _connect(path: Path) -> sqlite3.Connection:
    path.touch(0o600)
    database = sqlite3.connect(path, timeout=_BUSY_SECONDS)
    try:
        database.execute("PRAGMA synchronous = OFF")
        if database.execute("PRAGMA user_version").fetchone()[0] != rules_version():
            database.executescript(
                "PRAGMA secure_delete = ON; BEGIN; DROP TABLE IF EXISTS kept;"
                "CREATE TABLE kept (key TEXT PRIMARY KEY, value TEXT);"
                f"PRAGMA user_version = {rules_version()}; COMMIT"
            )
    except sqlite3.Error:
        database.close()
        raise
    return database
