"""When lessons fired. The log is the user's own, is bounded, and holds no command or prompt."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from tasuki.base import clock
from tasuki.system.user_files import changing, read_record, workspace_state
from tasuki.system.worktrees import in_main_worktree

MOST_FIRINGS = 2000
MOST_SESSIONS = 500
MOST_LESSONS = 5000


class Fired(NamedTuple):
    time: float
    lesson: str
    wire: str
    session: str


class FiringLog(NamedTuple):
    """Times are seconds since the epoch."""

    since: float | None
    """When a hook first looked at these lessons."""
    watched: dict[str, float]
    """By `watch_key`, when a hook first saw a lesson as it is wired now."""
    last: dict[str, float]
    """By lesson. It outlives `firings`, so a busy lesson cannot make a quiet one look dead."""
    stopped: dict[str, list[str]]
    """By session, the lessons that have denied it a call."""
    firings: list[Fired]


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds).astimezone()


def watch_key(lesson: str, wire: str, patterns: list[str]) -> str:
    """A lesson that is wired anew gets a new period in which to fire."""
    return f"{lesson} {crc32(ascii([wire, *patterns]).encode()):x}" if wire else lesson


def log_path(root: Path) -> Path:
    """A repository's worktrees share one log."""
    return workspace_state(in_main_worktree(root), "lessons.json")


def read_log(path: Path) -> FiringLog:
    return _log_in(read_record(path))


def _log_in(record: dict[str, Any]) -> FiringLog:
    try:
        watched, last = ({key: float(at) for key, at in record[name].items()} for name in ("watched", "last"))
        firings = [Fired(*row) for row in record["firings"]]
        return FiringLog(float(record["since"]), watched, last, dict(record["stopped"]), firings)
    except (KeyError, TypeError, ValueError, AttributeError):
        return FiringLog(None, {}, {}, {}, [])


def note(
    path: Path,
    present: Iterable[str],
    fired: Iterable[tuple[str, str]] = (),
    session: str = "",
    once: str = "",
    at: datetime | None = None,
) -> list[str]:
    """Log which lessons are present, by `watch_key`, and which fire, as (id, wire). Returns their ids.

    With `once`, a lesson fires only if it has not yet under that name.
    """
    now = (at or clock.now()).timestamp()
    with changing(path) as record:
        log = _log_in(record)
        # A key is taken out and put back to move it to the end, which `_newest` keeps.
        for key in present:
            log.watched[key] = log.watched.pop(key, now)
        known = log.stopped.pop(once, [])
        new = [Fired(now, lesson, wire, session) for lesson, wire in fired if lesson not in known]
        ids = [firing.lesson for firing in new]
        if once:
            log.stopped[once] = known + ids
        for lesson in ids:
            log.last.pop(lesson, None)
            log.last[lesson] = now
        record.update(
            since=min(log.since or now, now),
            watched=_newest(log.watched, MOST_LESSONS),
            last=_newest(log.last, MOST_LESSONS),
            stopped=_newest(log.stopped, MOST_SESSIONS),
            firings=(log.firings + new)[-MOST_FIRINGS:],
        )
    return ids


def forget_stops(path: Path, reader: str) -> None:
    """Every lesson may deny `reader` a call once more."""
    if reader in read_log(path).stopped:
        with changing(path) as record:
            record.get("stopped", {}).pop(reader, None)


def _newest(table: dict[str, Any], most: int) -> dict[str, Any]:
    return dict(list(table.items())[-most:])
