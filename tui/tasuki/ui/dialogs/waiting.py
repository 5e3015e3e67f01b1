"""What stands in for a dialog that is slow to prepare."""

import math
from collections.abc import Awaitable
from typing import TypeVar

from textual import events
from textual.app import ComposeResult

from tasuki.base.messages import t
from tasuki.ui.actions import Action, always
from tasuki.ui.dialogs.dialog import Dialog
from tasuki.ui.screen import ActionScreen

Result = TypeVar("Result")


class Waiting(Dialog):
    """It has no key but `esc`, so all others wait for the dialog that they were meant for."""

    SHOWS_PROGRESS = False

    def __init__(self) -> None:
        self.shown_at = math.inf
        super().__init__(
            t("desk.working"), [Action("keys.cancel", "escape", Dialog.close, always)], short=True
        )

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self.shown_at = event.time

    def is_called_off_by(self, event: events.Event) -> bool:
        # An `esc` typed before this was shown was meant for the dialog, in its turn.
        return isinstance(event, events.Key) and event.key == "escape" and event.time > self.shown_at

    def body(self) -> ComposeResult:
        yield from ()


async def prepared(screen: ActionScreen, work: Awaitable[Result]) -> Result:
    """Await what a dialog needs. If that is slow the person is told, and can call it off."""
    app, waiting = screen.tasuki, Waiting()
    try:
        return await app.keys.behind(work, lambda: app.open(waiting), owner=waiting)
    finally:
        await app.close(waiting)
