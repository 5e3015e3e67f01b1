"""Sessions as their hooks report them: which are alive, where they run, and what they have touched.

A hook comes here at every tool call, so nothing slow is imported at the top, and hooks that run at
the same moment only append or overwrite in place.
"""

import json
import os
import re
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.store.layout import names_in
from tasuki.system.folders import state_folder
from tasuki.system.user_files import make_private, read_record, workspace_state, write_record

SAFE_ID = re.compile(r"\w[\w.-]{0,127}", re.ASCII)
LEASE_SECONDS = 12 * 3600
"""How long a session whose process cannot be asked counts as live after it was last heard from."""
_KEPT_SECONDS = 30 * 86400
PATROL_VARIABLE = "TASUKI_PATROL"
_VARIABLES = {"CLAUDE_CODE_SESSION_ID": "claude", "CODEX_SESSION_ID": "codex", "CODEX_THREAD_ID": "codex"}


class Caller(NamedTuple):
    client: str
    session: str

    def __str__(self) -> str:
        return f"{self.client} {self.session}"


class Deed(NamedTuple):
    kind: Literal["worked", "file", "record", "entry"]
    """It ran a shell command; it edited the file `name`; it had tasuki write that file, or that entry."""
    name: str = ""


class Presence(NamedTuple):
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
    """The tmux server's socket."""
    pane: str = ""
    ended: bool = False

    @property
    def caller(self) -> Caller:
        return Caller(self.client, self.session)

    @property
    def seen(self) -> datetime | None:
        return read_stamp(_folder(self.session) / "seen")

    @property
    def until(self) -> float:
        """When it was last heard from, by the same clock as `since`."""
        try:
            return (_folder(self.session) / "seen").stat().st_mtime
        except OSError:
            return self.since

    @property
    def is_running(self) -> bool | None:
        """None where its process cannot be asked, as from a sandbox or a container."""
        from tasuki.system.processes import is_running

        if self.ended:
            return False
        can_ask = self.pid_space == pid_space() and not os.environ.get("CODEX_SANDBOX")
        return is_running(self.pid, self.birth, self.since) if self.pid and can_ask else None

    @property
    def is_live(self) -> bool:
        running = self.is_running
        return time.time() - self.until < LEASE_SECONDS if running is None else running


def pid_space() -> str:
    """A process number means something only among processes for which this is the same."""
    try:
        return os.readlink("/proc/self/ns/pid")
    except OSError:
        return ""


def tmux_socket() -> str:
    """That of the tmux server that this process runs in, or empty."""
    return os.environ.get("TMUX", "").rsplit(",", 2)[0]


def _folder(session: str = "") -> Path:
    return state_folder() / "sessions" / session


def presence_of(session: str) -> Presence | None:
    try:
        return (
            Presence(**read_record(_folder(session) / "session.json")) if SAFE_ID.fullmatch(session) else None
        )
    except (TypeError, Refusal):
        return None


def presences() -> list[Presence]:
    return list(filter(None, map(presence_of, names_in(_folder()))))


def session_in_process(pid: int | None) -> Caller | None:
    """The one session that is live in this process, if there is just one."""
    found = [presence for presence in presences() if pid and presence.pid == pid and presence.is_live]
    return found[0].caller if len(found) == 1 else None


def save_presence(presence: Presence) -> None:
    write_record(_folder(presence.session) / "session.json", presence._asdict())


def heard_from(session: str) -> None:
    write_stamp(_folder(session) / "seen")


def forget_old() -> None:
    from shutil import rmtree

    for name in names_in(_folder()):
        with suppress(OSError):
            if time.time() - os.path.getmtime(_folder(name) / "seen") > _KEPT_SECONDS:
                rmtree(_folder(name))


def agent_variable() -> str | None:
    """The variable which shows that this process was started by an agent."""
    return next((name for name in (*_VARIABLES, "CLAUDECODE", PATROL_VARIABLE) if os.environ.get(name)), None)


def caller() -> Caller | None:
    """The session whose shell runs this. Of an agent and the one that it started, the inner one."""
    named = {
        client: os.environ[name] for name, client in reversed(_VARIABLES.items()) if os.environ.get(name)
    }
    callers = [Caller(*pair) for pair in named.items() if SAFE_ID.fullmatch(pair[1])]
    if len(callers) > 1:
        callers.sort(key=lambda one: -known.since if (known := presence_of(one.session)) else 0)
    return callers[0] if callers else None


def deeds_of(session: str) -> list[Deed]:
    try:
        lines = (_folder(session) / "deeds").read_bytes().split(b"\n")[:-1]
    except OSError:
        return []
    deeds = []
    for line in dict.fromkeys(lines):
        try:
            deeds.append(Deed(*json.loads(line)))
        except (ValueError, TypeError):  # A full disk cut this line short.
            continue
    return deeds


def note_deeds(session: str, *deeds: Deed) -> None:
    with open(_opened(_folder(session) / "deeds", os.O_RDWR | os.O_APPEND), "r+b", buffering=0) as log:
        known = log.readall()
        lines = (json.dumps(deed).encode() + b"\n" for deed in deeds)
        log.write(b"".join(line for line in lines if line not in known))


def authors_file(root: Path) -> Path:
    return workspace_state(root, "authors.json")


def noted_authors(root: Path) -> dict[str, str]:
    """By id, who had tasuki add an entry, as `claude ID`."""
    try:
        return read_record(authors_file(root))
    except Refusal:
        return {}


def write_stamp(path: Path) -> None:
    """Every stamp is as long as the last, so a reader never finds the file empty."""
    with open(_opened(path, os.O_WRONLY), "wb", buffering=0) as file:
        file.write(b"%020d" % clock.now().timestamp())


def read_stamp(path: Path) -> datetime | None:
    try:
        return datetime.fromtimestamp(int(path.read_bytes())).astimezone()
    except (OSError, ValueError, OverflowError):
        return None


def _opened(path: Path, flags: int) -> int:
    if not path.parent.is_dir():
        make_private(path.parent)
    return os.open(path, flags | os.O_CREAT, 0o600)
