"""Going to a session that is still running, instead of starting a second process for it."""

import re
import subprocess

from tasuki.base.errors import Refusal
from tasuki.sessions.live.tracked import session_record, tmux_socket
from tasuki.system.launcher import inside_tmux


def jump_if_running(session_id: str) -> bool:
    """False if it may be resumed. Refuses if it runs where tasuki cannot take the person."""
    session = session_record(session_id)
    # Without a process to ask, a crash looks like a pause, and must not bar the way back.
    if not (session and session.is_running):
        return False
    same_server = inside_tmux() and tmux_socket() == session.tmux
    if not (same_server and re.fullmatch(r"%\d+", session.pane)):
        raise Refusal("wrapup.runs_elsewhere", client=session.client, pid=session.pid)
    for command in ("select-window", "select-pane", "switch-client"):
        try:
            finished = subprocess.run(
                ["tmux", command, "-t", session.pane],
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=5,
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise Refusal("wrapup.no_jump", pane=session.pane, cause=type(error).__name__) from None
        # With nobody attached there is no client to switch, and the pane is selected all the same.
        if finished.returncode and command != "switch-client":
            raise Refusal(
                "wrapup.no_jump", pane=session.pane, cause=finished.stderr.decode(errors="replace").strip()
            )
    return True
