"""The list of running sessions."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from textual.app import ComposeResult

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.sessions.live.running import LiveSession, running_session
from tasuki.ui.drawing.lines import StyledLine, safe_line, spread
from tasuki.ui.input.action_ids import ActionId
from tasuki.ui.transcript.sessions import go_to_running
from tasuki.ui.widgets.dialog import Dialog, confirming
from tasuki.ui.widgets.loader import Loader
from tasuki.ui.widgets.menu import Choice, Menu
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.workflows.running_sessions import SessionAtWork, sessions_at_work

_POLL_SECONDS = 2


async def show_running(screen: ActionScreen) -> None:
    async def go_to(chosen: LiveSession) -> None:
        # Its pane may show another session by now.
        if not (live := await asyncio.to_thread(running_session, chosen.caller)):
            raise Refusal("live.ended", session=chosen.label)
        await go_to_running(screen, live)

    read = partial(sessions_at_work, screen.tasuki.workspace)
    await screen.tasuki.open(SessionsDialog(t("live.title"), await asyncio.to_thread(read), read, go_to))


class SessionMenu(Menu[SessionAtWork]):
    def lines_of(self, block: int) -> list[StyledLine]:
        session, roles = self.choices[block].value, "on-cursor" if block == self.index else ""
        below = [(f"  › {case.title}", "") for case in session.cases] + [
            ("  " + "  ".join(session.places()), "muted")
        ]
        lines = (
            spread([("  ", ""), (safe_line(text), own)], [], self.view_size.width, roles)
            for text, own in below
        )
        return [*super().lines_of(block), *lines]

    def height_of(self, block: int) -> int:
        return 2 + len(self.choices[block].value.cases)


class SessionsDialog(Dialog):
    def __init__(
        self,
        heading: str,
        sessions: Sequence[SessionAtWork],
        read: Callable[[], Sequence[SessionAtWork]],
        choose: Callable[[LiveSession], Awaitable[object]],
    ) -> None:
        self.menu = SessionMenu([])
        self.menu.when_empty = t("live.none")
        self._show(sessions)

        async def accept(_: object) -> None:
            live = self.menu.chosen().live
            self.tasuki.refuse_single_click()
            await self.close()
            await choose(live)

        choosing = confirming(ActionId.CHOOSE, accept)._replace(offered=lambda _: self.menu.choices)
        super().__init__(heading, [choosing, *self.menu.stepping()], short=True)
        self._loader = Loader(self, read, self._show, lambda refusal: self.say(str(refusal), "danger"))

    def body(self) -> ComposeResult:
        yield self.menu

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self._loader.request)

    def _show(self, sessions: Sequence[SessionAtWork]) -> None:
        self.menu.show(
            [Choice(one, one.live.label, one.status, key=one.live.caller.session) for one in sessions]
        )

    def repaint(self) -> None:
        lines = sum(map(self.menu.height_of, range(self.menu.count())))
        self.menu.styles.height = max(1, min(lines, self.app.size.height - 4))
        super().repaint()
