"""Codex's running threads. Each one's writer holds a lock file, and one daemon usually writes them all."""

import os
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from pathlib import Path

from tasuki.base.json_values import JsonObject, as_dict, as_text, parse_object
from tasuki.base.patterns import lazy
from tasuki.clients.running import ClientReport, PaneProcess, RunningSession, SessionStatus, TranscriptEnding
from tasuki.clients.settings import client_settings
from tasuki.system.file_version import FileVersion, version_of
from tasuki.system.processes import is_same_process

_LOCKS = "thread-writer-locks"
_TIME_IN_ID = lazy(r"([0-9a-f]{8})-([0-9a-f]{4})-7")
_UNLOADED_AFTER = 60
"""The seconds for which the daemon keeps a thread that no terminal shows any more."""
_UNLOADING_SLACK = 5
_BEFORE_NAME = r"(?:^|\| |^[^\w\s]+ )"  # A spinner may lead the title.


def report(home: Path) -> ClientReport:
    if not (home / _LOCKS).is_dir():
        return ClientReport({})
    daemon = _daemon(home)
    sessions = {
        thread: RunningSession("codex", thread, attach_words=("resume", thread) if daemon else ())
        for thread in _locked_threads(home)
    }
    return ClientReport(sessions, frozenset([daemon] if daemon else []))


def _daemon(home: Path) -> int | None:
    path = home / "app-server-daemon/daemon.pid"
    record = client_settings(path)
    ticks = as_dict(record.get("processIdentity")).get("startTicks")
    return record["pid"] if is_same_process(record.get("pid"), ticks, path) else None


def _locked_threads(home: Path) -> Iterator[str]:
    return (path.stem for path in sorted(home.glob(f"{_LOCKS}/[!.]*.lock")) if _is_locked(path))


def _is_locked(path: Path) -> bool:
    """The file outlives a writer that was killed, but the lock does not."""
    if os.name != "posix" or not path.is_file():
        return False
    import fcntl

    try:
        with path.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def _birth_of_thread(thread: str) -> float | None:
    """A version 7 UUID starts with its time in milliseconds."""
    found = _TIME_IN_ID().match(thread)
    return int(found[1] + found[2], 16) / 1000 if found and found[1] < "1" else None


def transcript_of(home: Path, session: str) -> Path | None:
    days = ["*/*/*"]
    if birth := _birth_of_thread(session):  # The folder is named after the local day, in any zone.
        days = [f"{datetime.fromtimestamp(birth, UTC) + timedelta(days):%Y/%m/%d}" for days in (-1, 0, 1)]
    paths = (path for day in days for path in home.glob(f"sessions/{day}/rollout-*-{session}*.jsonl"))
    return max(paths, default=None)


def name_of(home: Path, session: str, title: Callable[[], str]) -> str:
    index = home / "session_index.jsonl"
    return _names(index, version_of(index)).get(session, "") if index.is_file() else ""


@lru_cache(maxsize=1)
def _names(index: Path, _version: FileVersion | None) -> dict[str, str]:
    rows = map(parse_object, index.read_bytes().splitlines())
    return {as_text(row.get("id")): as_text(row.get("thread_name")) for row in rows}


def ending_of(last_records: Iterable[JsonObject]) -> TranscriptEnding:
    return TranscriptEnding()


def replacement_of(home: Path, session: str) -> str:
    """The thread that was born at the moment when this one's terminal left it."""
    left = time.time() - _UNLOADED_AFTER
    births = {thread: _birth_of_thread(thread) or 0 for thread in _locked_threads(home) if thread != session}
    found = [thread for thread, birth in births.items() if abs(birth - left) < _UNLOADING_SLACK]
    return found[0] if len(found) == 1 else ""


def status_in(title: str) -> SessionStatus | None:
    return "waiting" if re.match(r"\[ . \] Action Required \|", title) else None


def shown_by(process: PaneProcess, named: Sequence[tuple[RunningSession, str]]) -> str:
    """The terminal's title is `NAME | FOLDER`, and follows `/clear`, `/resume` and `/rename`."""
    if not any(os.path.basename(word).startswith("codex") for word in process.words[:2]):
        return ""
    title = " ".join(process.title.split())
    titled = [one.session for one, name in named if one.session in title or _is_in_title(name, title)]
    if len(titled) == 1:
        return titled[0]
    # Threads may share a name. The one that the terminal was opened on then decides.
    opened = [session for session in titled if session in process.words]
    return opened[0] if opened else ""


def _is_in_title(name: str, title: str) -> bool:
    if not (name := " ".join(name.split())):
        return False
    if re.search(rf"{_BEFORE_NAME}{re.escape(name)} \| ", title):
        return True
    shortened = re.search(rf"{_BEFORE_NAME}({re.escape(name[:16])}.*?) ?\.\.\. \| ", title)
    return bool(shortened and name.startswith(shortened[1]))
