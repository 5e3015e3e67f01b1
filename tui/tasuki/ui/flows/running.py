"""The sessions that the hooks know: going to one that runs, and resuming one that has ended."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from tasuki.base.errors import Refusal
from tasuki.ledger.holders import holders
from tasuki.store.workspace import Workspace
from tasuki.system.launcher import Launch
from tasuki.ui.flows.sessions import run_client, went_to_running
from tasuki.ui.flows.targets import target_of
from tasuki.ui.screen import ActionScreen
from tasuki.workflows.wrapup.unfinished import session_launch, wrap_up_launch

if TYPE_CHECKING:
    from tasuki.ui.review.screen import ReviewScreen


async def go_to_holder(screen: ActionScreen) -> None:
    target = target_of(screen)
    if not (holder := holders(target.workspace).get(target.entry.id)):
        raise Refusal("wrapup.not_held")
    await _enter(screen, target.workspace, holder.session, session_launch)


async def wrap_up(screen: "ReviewScreen") -> None:
    row = screen.row()
    await _enter(screen, row.workspace, row.name, wrap_up_launch)
    screen.files_changed()


async def _enter(
    screen: ActionScreen, workspace: Workspace, session: str, launch_of: Callable[[Workspace, str], Launch]
) -> None:
    if not await went_to_running(screen, session):
        await run_client(screen, await asyncio.to_thread(launch_of, workspace, session))
