"""Going back into a session with its client."""

import asyncio
from collections.abc import Callable

from tasuki.base.messages import t
from tasuki.sessions.attribution.origins import TranscriptLocation
from tasuki.sessions.live.panes import jump_if_running
from tasuki.sessions.live.resume import resume_launch
from tasuki.store.workspace import Workspace
from tasuki.system.launcher import Launch, inside_tmux, open_in_pane, shell_line
from tasuki.ui.widgets.screen import ActionScreen


def _launch(screen: ActionScreen, visit: TranscriptLocation, *, to_copy: bool = False) -> Launch:
    words = screen.tasuki.workspace.config.clients.get(visit.transcript.client, ())
    return resume_launch(visit, words, to_copy=to_copy)


async def resume_session(screen: ActionScreen, visit: TranscriptLocation) -> None:
    if not await went_to_running(screen, visit.transcript.session_id):
        await run_client(screen, _launch(screen, visit))


async def went_to_running(screen: ActionScreen, session: str) -> bool:
    """A second process for a session that still runs would fork its history."""
    if jumped := await asyncio.to_thread(jump_if_running, session):
        screen.say(t("wrapup.jumped"), "success")
    return jumped


async def run_client(screen: ActionScreen, launch: Launch) -> None:
    """In a new tmux pane or, outside tmux, in this terminal until the client ends."""
    if not inside_tmux():
        return await screen.tasuki.hand_over(launch)
    if failure := await asyncio.to_thread(open_in_pane, launch):
        raise failure
    screen.say(t("viewer.in_pane"), "success")


async def copy_resume(screen: ActionScreen, visit: TranscriptLocation) -> None:
    await screen.copy_text(shell_line(_launch(screen, visit, to_copy=True)))


async def enter_session(
    screen: ActionScreen, workspace: Workspace, session: str, launch_of: Callable[[Workspace, str], Launch]
) -> None:
    if not await went_to_running(screen, session):
        await run_client(screen, await asyncio.to_thread(launch_of, workspace, session))
