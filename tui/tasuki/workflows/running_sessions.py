"""Which sessions run in a workspace, and on what."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tasuki.base.messages import t
from tasuki.ledger.holders import holders
from tasuki.markdown.entry import Entry
from tasuki.sessions.live.running import LiveSession, live_sessions
from tasuki.store.reading import open_cases, read_worktrees
from tasuki.store.workspace import Workspace
from tasuki.system.checkouts import branch_at
from tasuki.workflows.handoff.selection import cases_by_id


class SessionAtWork(NamedTuple):
    live: LiveSession
    cases: list[Entry]
    """Those that it holds."""
    branch: str

    @property
    def status(self) -> str:
        return t(f"live.{self.live.status}")

    def places(self) -> Iterator[str]:
        """Its folder and branch, and where it can be seen."""
        yield Path(self.live.cwd).name + (f" ({self.branch})" if self.branch else "")
        if self.live.pane:
            yield t("live.in_pane", place=self.live.pane.place)
        elif self.live.attach_words:
            yield t("live.in_daemon")

    def record(self) -> dict[str, object]:
        """What `--json` prints."""
        live = self.live
        return {
            "client": live.caller.client,
            "session_id": live.caller.session,
            "name": live.name or None,
            "status": live.status,
            "cwd": live.cwd,
            "branch": self.branch or None,
            "pid": live.pid,
            "pane": live.pane and live.pane.id,
            "cases": [case.id for case in self.cases],
        }


def sessions_at_work(workspace: Workspace, *, with_panes: bool = True) -> list[SessionAtWork]:
    """First those that wait for the person, then those that hold a case."""
    sessions = live_sessions(workspace, with_panes=with_panes)
    held = holders(workspace).values() if sessions else ()
    elsewhere = open_cases(read_worktrees(workspace)) if held else ()
    cases = {case.id: case for case in elsewhere} | (cases_by_id(workspace) if held else {})
    found = [
        SessionAtWork(
            live,
            [cases[one.case] for one in held if one.caller == live.caller and one.case in cases],
            branch_at(Path(live.cwd)),
        )
        for live in sessions
    ]
    return sorted(found, key=lambda one: (one.live.status != "waiting", not one.cases))
