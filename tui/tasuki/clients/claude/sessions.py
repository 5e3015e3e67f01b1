"""Claude Code's running sessions. Each of its processes keeps `sessions/PID.json`."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from tasuki.base.json_values import JsonObject, as_text
from tasuki.base.patterns import lazy
from tasuki.base.text import one_line
from tasuki.clients.running import ClientReport, PaneProcess, RunningSession, SessionStatus, TranscriptEnding
from tasuki.clients.settings import client_settings
from tasuki.system.processes import is_same_process, pid_space

_STATUSES: dict[str, SessionStatus] = {"idle": "idle", "busy": "busy", "waiting": "waiting"}
_JOB_ID = lazy(r"\w[\w-]*", re.ASCII)
_KEYS = {
    "custom-title": "customTitle",
    "agent-name": "agentName",
    "ai-title": "aiTitle",
    "continued-in": "continuedInSessionId",
    "relocated": "relocatedCwd",
}
_OVERVIEW_TITLE = "claude agents"


def report(home: Path) -> ClientReport:
    records, sessions = list(_live_records(home)), {}
    for record in records:
        # A parked process has handed its conversation to the background, and a spare has none yet.
        if record.get("parkedJobId") or record.get("spare"):
            continue
        session = as_text(record.get("sessionId"))
        status = _STATUSES.get(as_text(record.get("status")), "unknown")
        running = RunningSession("claude", session, as_text(record.get("cwd")), record["pid"], status)
        job = as_text(record.get("jobId")) or session[:8]
        if record.get("kind") == "bg" and _JOB_ID().fullmatch(job):
            viewers = tuple(other["pid"] for other in records if other.get("parkedJobId") == job)
            running = running._replace(attach_words=("attach", job), viewers=viewers)
        sessions[session] = running
    return ClientReport(sessions, frozenset(record["pid"] for record in records))


def _records(home: Path) -> Iterator[tuple[Path, JsonObject]]:
    return ((path, client_settings(path)) for path in sorted(home.glob("sessions/*.json")))


def _live_records(home: Path) -> Iterator[JsonObject]:
    """A process that was killed leaves its record behind."""
    for path, record in _records(home):
        domain = as_text(record.get("pidDomain"))
        is_visible = "pid:[" not in domain or domain.endswith(f":{pid_space()}")
        if is_visible and is_same_process(record.get("pid"), record.get("procStart"), path):
            yield record


def transcript_of(home: Path, session: str) -> Path | None:
    # A move between worktrees can leave a blank file behind.
    return max(home.glob(f"projects/*/{session}.jsonl"), key=lambda path: path.stat().st_size, default=None)


def name_of(home: Path, session: str, title: Callable[[], str]) -> str:
    own = next((record for _, record in _records(home) if record.get("sessionId") == session), {})
    name = as_text(own.get("name"))
    # A derived name is only the folder's, with two characters of the id.
    return name if name and own.get("nameSource") != "derived" else title() or name


def ending_of(last_records: Iterable[JsonObject]) -> TranscriptEnding:
    latest: dict[str, str] = {}
    for record in last_records:
        kind = as_text(record.get("type"))
        if kind in _KEYS:
            latest.setdefault(kind, as_text(record.get(_KEYS[kind])))
        elif kind == "assistant":
            latest.setdefault("continued-in", "")  # It has answered since, so it goes on under this id.
            latest.setdefault("cwd", as_text(record.get("cwd")))
    title = latest.get("custom-title") or latest.get("agent-name") or latest.get("ai-title", "")
    return TranscriptEnding(title, *(latest.get(key, "") for key in ("continued-in", "relocated", "cwd")))


def replacement_of(home: Path, session: str) -> str:
    return ""  # Its SessionEnd hook names `/clear` as the reason.


def status_in(title: str) -> SessionStatus | None:
    return None


def shown_by(process: PaneProcess, named: Sequence[tuple[RunningSession, str]]) -> str:
    """From either kind of terminal the person can move on to another session, which the title then names."""
    title = one_line(process.title)
    if title.endswith(_OVERVIEW_TITLE):
        return ""
    titled = [one.session for one, name in named if name and name in (title, title.partition(" ")[2])]
    for running, _ in named:
        attached = tuple(process.words[-2:]) in (running.attach_words, ("attach", running.session))
        if attached and (running.session in titled or not titled):
            return running.session
        if process.pid in running.viewers and titled == [running.session]:
            return running.session
    return ""
