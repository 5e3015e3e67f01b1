"""The sessions that run now, each with its name and the tmux pane that is confirmed to show it."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.clients.actor import Caller
from tasuki.clients.running import PaneProcess, RunningSession, SessionStatus
from tasuki.sessions.live.liveness import (
    SESSION_READERS,
    Liveness,
    label_of,
    session_name,
    short_name,
    transcript_of,
)
from tasuki.sessions.live.tracked import session_record, session_records
from tasuki.sessions.project import project_of
from tasuki.sessions.transcripts.files import described
from tasuki.store.workspace import Workspace
from tasuki.system import tmux


class LiveSession(NamedTuple):
    caller: Caller
    name: str
    """Safe to show. Empty if it has none."""
    cwd: str
    status: SessionStatus
    pid: int | None
    pane: tmux.TmuxPane | None
    """Of this tmux server, and only if the session is certainly what it shows at this moment."""
    attach_words: tuple[str, ...]
    """Given to its client, these open it without starting it again. Empty unless a daemon runs it."""

    @property
    def label(self) -> str:
        return label_of(self.caller, self.name)


def live_sessions(workspace: Workspace, *, with_panes: bool = True) -> list[LiveSession]:
    """Those in any of the workspace's worktrees. Runs git and tmux, so a screen calls it from a worker."""
    if not (sessions := _all_sessions(with_panes=with_panes)):
        return []
    project = project_of(workspace)

    def belongs(live: LiveSession) -> bool:
        record = session_record(live.caller.session)
        return bool(folder := record.project if record else live.cwd) and project.holds(folder)

    return sorted(filter(belongs, sessions), key=lambda live: (live.label, live.caller))


def running_session(who: Caller) -> LiveSession | None:
    """This conversation, under whichever id it has now, if it runs."""
    liveness = Liveness(who.client)
    session = liveness.continuation(who)
    if not liveness.is_running(session):  # Where nobody can be asked, a crash must not bar the way back.
        return None
    return next((live for live in _all_sessions(with_panes=True) if live.caller.session == session), None)


def waiting_panes(clients: Collection[str]) -> list[str]:
    """Those whose title says that one of these clients asks a question, which Codex records nowhere else."""
    with suppress(Refusal):
        readers = [SESSION_READERS[client] for client in clients if client in SESSION_READERS]
        panes = tmux.panes() if readers else ()
        return [pane.id for pane in panes if any(reader.status_in(pane.title) for reader in readers)]
    return []


def _all_sessions(*, with_panes: bool) -> list[LiveSession]:
    sessions = _running()
    panes = _confirmed_panes(sessions) if with_panes and sessions else {}
    return [
        LiveSession(
            who := Caller(one.client, one.session),
            short_name(who),
            one.cwd,
            _status(one, panes.get(one.session)),
            one.pid,
            panes.get(one.session),
            one.attach_words,
        )
        for one in sessions
    ]


def _status(running: RunningSession, pane: tmux.TmuxPane | None) -> SessionStatus:
    reader = SESSION_READERS.get(running.client)
    return (reader.status_in(pane.title) if reader and pane else None) or running.status


def _running() -> list[RunningSession]:
    liveness = Liveness()
    sessions = dict(liveness.reported)
    for record in session_records():
        if reported := sessions.get(record.session):
            reported = reported._replace(cwd=reported.cwd or record.cwd)
            # A thread whose hooks ran outside the daemon has a process of its own.
            if not (reported.pid or liveness.has_reported(record.pid)) and record.process_runs:
                reported = reported._replace(pid=record.pid, attach_words=())
            sessions[record.session] = reported
        elif (
            not record.ended
            and liveness.is_running(record.session)
            and liveness.continuation(record.caller) == record.session
        ):
            sessions[record.session] = RunningSession(*record.caller, record.cwd, record.pid)
    return list(filter(None, map(_located, sessions.values())))


def _located(running: RunningSession) -> RunningSession | None:
    """With the folder that its transcript names. None for a subagent."""
    path = None if running.cwd else transcript_of(Caller(running.client, running.session))
    if path and (transcript := described(running.client, path)):
        return None if transcript.agent_id else running._replace(cwd=transcript.cwd)
    return running


def _confirmed_panes(sessions: list[RunningSession]) -> dict[str, tmux.TmuxPane]:
    """By session. What a hook saw in TMUX_PANE proves nothing: a daemon passes on its first terminal's."""
    try:
        panes = tmux.panes()
    except Refusal:
        return {}
    counts = Counter(one.pid for one in sessions)
    by_process = {one.pid: one.session for one in sessions if counts[one.pid] == 1}
    named: dict[str, list[tuple[RunningSession, str]]] = {}
    for one in sessions:
        if one.attach_words:
            named.setdefault(one.client, []).append((one, session_name(Caller(one.client, one.session))))
    confirmed = {}
    for pane in panes:
        # The outermost comes first, and has the screen. What it has started only shares its terminal.
        for pid, words in tmux.programs_in(pane).items():
            process = PaneProcess(pane.id, pane.title, pid, words)
            shown = (SESSION_READERS[client].shown_by(process, named[client]) for client in named)
            if session := by_process.get(pid) or next(filter(None, shown), ""):
                confirmed[session] = pane
                break
    return confirmed
