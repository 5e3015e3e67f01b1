"""Putting a request about the selected entries into a running session's input."""

import asyncio
from functools import partial

from tasuki.base.messages import t
from tasuki.sessions.live.running import LiveSession
from tasuki.ui.desk.screen import DeskScreen
from tasuki.ui.running.screen import SessionsDialog
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.widgets.picker import Picker
from tasuki.workflows.handoff.requests import REQUESTS, RequestKind, put_in_input, receivers, request_text


async def hand_to_agent(desk: DeskScreen) -> None:
    entries, workspace = desk.targets(), desk.tasuki.workspace

    async def deliver(kind: RequestKind, live: LiveSession | None) -> None:
        text = request_text(kind, entries)
        if live is not None and await asyncio.to_thread(put_in_input, live, text):
            desk.say(t("live.handed", session=live.label), "success")
        else:
            await desk.copy_text(text)
            desk.say(t("live.copied"), "warning")
        desk.unpick()

    async def chosen(kind: RequestKind) -> None:
        sessions = await asyncio.to_thread(receivers, workspace)
        if len(sessions) < 2:
            return await deliver(kind, sessions[0].live if sessions else None)
        return await desk.tasuki.open(
            SessionsDialog(
                t("live.ask_session"), sessions, partial(receivers, workspace), partial(deliver, kind)
            )
        )

    heading = t("live.ask_request", count=len(entries), title=entries[0].title)
    await desk.tasuki.open(Picker(heading, [Choice(kind, t(f"live.to_{kind}")) for kind in REQUESTS], chosen))
