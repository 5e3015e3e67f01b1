"""Asking a running agent to look at entries. The person reads the request there, and sends it."""

from collections.abc import Sequence
from typing import Literal, get_args

from tasuki.base.messages import t
from tasuki.base.secrets import safe
from tasuki.markdown.entry import Entry
from tasuki.sessions.live.running import LiveSession, running_session
from tasuki.store.workspace import Workspace
from tasuki.system import tmux
from tasuki.workflows.running_sessions import SessionAtWork, sessions_at_work

RequestKind = Literal["check", "do", "write_up"]
REQUESTS: tuple[RequestKind, ...] = get_args(RequestKind)


def request_text(kind: RequestKind, entries: Sequence[Entry]) -> str:
    """On one line, since a program that does not know a paste from typing would take a line end for enter.

    It names the entries and leaves their text in the file: in a prompt, `@PATH` attaches that file.
    """
    named = (f"{_title(entry)} (id {entry.id}, {entry.page.path}:{entry.line})" for entry in entries)
    return " ".join(safe(f"{t(f'live.request_{kind}')} {'; '.join(named)}").split())


def _title(entry: Entry) -> str:
    return t("live.quoted", title=safe(entry.title).replace("@", "＠"))


def receivers(workspace: Workspace) -> list[SessionAtWork]:
    return [session for session in sessions_at_work(workspace) if _takes_input(session.live)]


def _takes_input(live: LiveSession) -> bool:
    """One that waits for an answer shows a question, where any text might choose something."""
    return bool(live.pane and live.status != "waiting" and tmux.reads_keys(live.pane))


def put_in_input(chosen: LiveSession, text: str) -> bool:
    """False if no pane is confirmed to show that session at this moment."""
    live = running_session(chosen.caller)
    if not (live and live.pane and _takes_input(live)):
        return False
    tmux.paste(live.pane, text)
    return True
