"""The entry that a key is meant for, so that one flow serves the desk, triage and the review."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Protocol, runtime_checkable

from tasuki.markdown.entry import Entry, Ref
from tasuki.store.plan import Draft, Planner
from tasuki.store.workspace import Workspace
from tasuki.ui.widgets.dialog import Dialog
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.writing.committing import AfterWrite, apply

if TYPE_CHECKING:
    from tasuki.evidence.model import Evidence


class EntryTarget(NamedTuple):
    screen: ActionScreen
    workspace: Workspace
    entry: Entry
    then: AfterWrite
    """What the screen does once the entry is dealt with."""
    evidence: "Evidence | None" = None
    """As the screen shows it."""
    amended: AfterWrite | None = None
    """In place of `then`, after a change that decides nothing about the entry."""

    def staying(self) -> "EntryTarget":
        return self._replace(then=self.amended or self.then)

    async def with_evidence(self) -> "EntryTarget":
        """A key may come before the screen has any."""
        from tasuki.evidence.collect import SHORT_WAIT
        from tasuki.workflows.evidence import evidence_of

        find = partial(evidence_of, self.workspace, self.entry, seconds=SHORT_WAIT, with_sessions=True)
        return self._replace(evidence=await asyncio.to_thread(find)) if self.evidence is None else self

    async def require(self, check: Callable[[Draft, Ref], object]) -> None:
        """Refuse now what would be refused after the question."""
        await asyncio.to_thread(check, Draft(self.workspace), self.entry.ref)

    async def apply(self, planner: Planner, closing: Dialog | None = None) -> None:
        await apply(self.screen, planner, closing, self.then, self.workspace)


@runtime_checkable
class HasTarget(Protocol):
    def target(self) -> EntryTarget: ...


def target_of(screen: ActionScreen) -> EntryTarget:
    assert isinstance(screen, HasTarget)
    return screen.target()
