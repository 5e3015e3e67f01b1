"""Sessions as their hooks report them: which are alive, where they run, and what they have touched.

A hook comes here at every tool call, so nothing slow is imported at the top, and hooks that run at
the same moment only append or overwrite in place.
"""

import json
import os
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.base.json_values import has_its_types
from tasuki.clients.actor import SAFE_ID, Caller, is_sandboxed, session_folder
from tasuki.system.folder_contents import names_in
from tasuki.system.user_files import (
    make_private,
    read_if_possible,
    read_record,
    workspace_state,
    write_record,
)

LEASE_SECONDS = 12 * 3600
"""How long a session whose process cannot be asked counts as live after it was last heard from."""
_KEPT_SECONDS = 30 * 86400


class SessionActivity(NamedTuple):
    kind: Literal["worked", "file", "record", "entry"]
    """It ran a shell command; it edited the file `name`; it had tasuki write that file, or that entry."""
    name: str = ""


class SessionRecord(NamedTuple):
    client: str
    session: str
    cwd: str
    """Where it was started, and so where to resume it."""
    project: str
    transcript: str
    since: float
    """When this run began, by the clock that stamps files."""
    pid: int | None = None
    birth: str | None = None
    pid_space: str = ""
    tmux: str = ""
    pane: str = ""
    """These two are only in the records of release 0.1.0."""
    ended: bool = False
    cleared: bool = False
    """It ended by `/clear`."""
    replaced_by: str = ""
    """The session that `/clear` put in its place."""

    @property
    def caller(self) -> Caller:
        return Caller(self.client, self.session)

    @property
    def seen(self) -> datetime | None:
        return read_stamp(session_folder(self.session) / "seen")

    @property
    def until(self) -> float:
        """When it was last heard from, by the same clock as `since`."""
        try:
            return (session_folder(self.session) / "seen").stat().st_mtime
        except OSError:
            return self.since

    @property
    def visible_pid(self) -> int | None:
        """None where its process cannot be asked, as from a sandbox or a container."""
        from tasuki.system.processes import pid_space

        return self.pid if self.pid_space == pid_space() and not is_sandboxed() else None

    @property
    def process_runs(self) -> bool | None:
        from tasuki.system.processes import is_running

        return is_running(pid, self.birth, self.since) if (pid := self.visible_pid) else None


def session_record(session: str) -> SessionRecord | None:
    if not SAFE_ID().fullmatch(session):
        return None
    try:
        record = SessionRecord(**read_record(session_folder(session) / "session.json"))
    except (TypeError, Refusal):
        return None
    return record if has_its_types(record) else None


def session_records() -> list[SessionRecord]:
    return list(filter(None, map(session_record, names_in(session_folder()))))


def save_session_record(record: SessionRecord) -> None:
    write_record(session_folder(record.session) / "session.json", record._asdict())


def heard_from(session: str) -> None:
    write_stamp(session_folder(session) / "seen")


def forget_old() -> None:
    from shutil import rmtree

    for name in names_in(session_folder()):
        with suppress(OSError):
            if time.time() - os.path.getmtime(session_folder(name) / "seen") > _KEPT_SECONDS:
                rmtree(session_folder(name))


def activities_of(session: str) -> list[SessionActivity]:
    try:
        lines = (session_folder(session) / "deeds").read_bytes().split(b"\n")[:-1]
    except OSError:
        return []
    activities = []
    for line in dict.fromkeys(lines):
        try:
            activities.append(SessionActivity(*json.loads(line)))
        except (ValueError, TypeError):  # A full disk cut this line short.
            continue
    return activities


def note_activities(session: str, *activities: SessionActivity) -> None:
    with open(
        open_private(session_folder(session) / "deeds", os.O_RDWR | os.O_APPEND), "r+b", buffering=0
    ) as log:
        known = log.readall()
        lines = (json.dumps(activity).encode() + b"\n" for activity in activities)
        log.write(b"".join(line for line in lines if line not in known))


def authors_file(root: Path) -> Path:
    return workspace_state(root, "authors.json")


def noted_authors(root: Path) -> dict[str, str]:
    """By id, who had tasuki add an entry, as `claude ID`."""
    return read_if_possible(authors_file(root))


def write_stamp(path: Path) -> None:
    """Every stamp is as long as the last, so a reader never finds the file empty."""
    with open(open_private(path, os.O_WRONLY), "wb", buffering=0) as file:
        file.write(b"%020d" % clock.now().timestamp())


def read_stamp(path: Path) -> datetime | None:
    try:
        return datetime.fromtimestamp(int(path.read_bytes())).astimezone()
    except (OSError, ValueError, OverflowError):
        return None


def open_private(path: Path, flags: int) -> int:
    if not path.parent.is_dir():
        make_private(path.parent)
    return os.open(path, flags | os.O_CREAT, 0o600)
