"""The sessions that the desk shows as running. They change without any watched file changing."""

from contextlib import suppress
from typing import TYPE_CHECKING

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.store.workspace import Workspace

if TYPE_CHECKING:
    from tasuki.workflows.running_sessions import SessionAtWork


class RunningSessions:
    def __init__(self) -> None:
        self._state: object = None
        self._found: tuple[Workspace | None, list[SessionAtWork]] = None, []

    def of(self, workspace: Workspace) -> "list[SessionAtWork]":
        return self._found[1] if self._found[0] is workspace else []

    def refresh(self, workspace: Workspace) -> bool:
        """For a thread. Whether there is something new to show."""
        from tasuki.ledger.holders import holders
        from tasuki.sessions.live.liveness import Liveness
        from tasuki.sessions.live.running import waiting_panes
        from tasuki.workflows.running_sessions import sessions_at_work

        before = self.of(workspace)
        with suppress(Refusal, OSError):
            waiting = waiting_panes({one.live.caller.client for one in before} - {"claude"})
            # A new name, or a session that only its hooks report, may wait for the next minute.
            state = workspace, Liveness().reported, holders(workspace), waiting, clock.now().minute
            if state != self._state:
                found = sessions_at_work(workspace, with_panes=bool(waiting))
                self._state, self._found = state, (workspace, found)
        return self.of(workspace) != before
