"""The entry that a key is meant for, so that one flow serves the desk, triage and the review."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple, Protocol, runtime_checkable

from tasuki.markdown.entry import Entry, Ref
from tasuki.store.plan import Draft, Planner
from tasuki.store.workspace import Workspace
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.dialogs.dialog import Dialog
from tasuki.ui.flows.committing import Then, apply
from tasuki.ui.screen import ActionScreen


class Target(NamedTuple):
    screen: ActionScreen
    workspace: Workspace
    entry: Entry
    then: Then
    """What the screen does once the entry is dealt with."""

    async def require(self, check: Callable[[Draft, Ref], object]) -> None:
        """Refuse now what would be refused after the question."""
        await asyncio.to_thread(check, Draft(self.workspace), self.entry.ref)

    async def apply(self, planner: Planner, closing: Dialog | None = None) -> None:
        await apply(self.screen, planner, closing, self.then, self.workspace)


@runtime_checkable
class HasTarget(Protocol):
    def target(self) -> Target: ...


def target_of(screen: ActionScreen) -> Target:
    if isinstance(screen, HasTarget):
        return screen.target()
    assert isinstance(screen, DeskScreen)
    return Target(screen, screen.tasuki.workspace, screen.current(), lambda p: screen.reveal(p.summary.ids))
