"""Going back into a session with its client."""

import asyncio
from collections.abc import Callable

from tasuki.base.messages import t
from tasuki.clients.actor import Caller
from tasuki.sessions.attribution.origins import TranscriptLocation
from tasuki.sessions.live.resume import attach_launch, resume_launch
from tasuki.sessions.live.running import LiveSession, running_session
from tasuki.system import tmux
from tasuki.system.launcher import Launch, open_in_pane, shell_line
from tasuki.ui.widgets.screen import ActionScreen


def _client_words(screen: ActionScreen, who: Caller) -> list[str]:
    return list(screen.tasuki.workspace.config.clients.get(who.client, ()))


def _caller_of(location: TranscriptLocation) -> Caller:
    return Caller(location.transcript.client, location.transcript.session_id)


async def resume_session(screen: ActionScreen, location: TranscriptLocation) -> None:
    who = _caller_of(location)
    await enter_session(screen, who, lambda: resume_launch(location, _client_words(screen, who)))


async def copy_resume(screen: ActionScreen, location: TranscriptLocation) -> None:
    who = _caller_of(location)
    live, words = await asyncio.to_thread(running_session, who), _client_words(screen, who)
    if live and live.attach_words:
        launch = attach_launch(live, words, to_copy=True)
    else:
        launch = resume_launch(location, words, to_copy=True)
    await screen.copy_text(shell_line(launch))


async def enter_session(screen: ActionScreen, who: Caller, resumption: Callable[[], Launch]) -> None:
    """A second process for a session that still runs would fork its history."""
    if live := await asyncio.to_thread(running_session, who):
        await go_to_running(screen, live)
    else:
        await _run_client(screen, await asyncio.to_thread(resumption))


async def go_to_running(screen: ActionScreen, live: LiveSession) -> None:
    if not live.pane:
        return await _run_client(screen, attach_launch(live, _client_words(screen, live.caller)))
    await asyncio.to_thread(tmux.go_to, live.pane)
    screen.say(t("live.jumped"), "success")


async def _run_client(screen: ActionScreen, launch: Launch) -> None:
    """In a new tmux pane or, outside tmux, in this terminal until the client ends."""
    if not tmux.inside_tmux():
        return await screen.tasuki.hand_over(launch)
    if failure := await asyncio.to_thread(open_in_pane, launch):
        raise failure
    screen.say(t("viewer.in_pane"), "success")
