"""What every screen has: an action table, a status line and a footer."""

import asyncio
from collections.abc import Iterable, Sequence
from inspect import isawaitable
from itertools import islice
from typing import TYPE_CHECKING, Any, cast

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.timer import Timer

from tasuki.base.errors import Refusal
from tasuki.base.messages import rebound_keys, t
from tasuki.ui.actions import Action
from tasuki.ui.canvas import Canvas
from tasuki.ui.lines import Line, paragraphs, spread, width_of
from tasuki.ui.scroller import Scroller

if TYPE_CHECKING:
    from tasuki.ui.app import TasukiApp

WIDE = 80
"""From this many columns, a detail pane sits beside its list."""
TALL = 24
"""From this many rows, a screen that is short of room still has two for its keys."""
_STATUS_SECONDS = 8
_STATUS_LINES = 5


class Footer(Canvas):
    """The keys that matter now, as many as fit. The last one always shows. Each can be clicked."""

    def __init__(self, host: "ActionScreen") -> None:
        super().__init__(self._paint)
        self._host = host
        self._cells: list[list[tuple[Action[Any], Line]]] = []

    def _paint(self, width: int) -> Iterable[Line]:
        host = self._host
        offered = [
            action
            for action in host.actions
            if action.offered and action.offered(host) and host.keys_of(action)
        ]
        hints = [(a, [(f" {host.keys_of(a)[0]}", "accent bold"), (f" {a.word} ", "")]) for a in offered]
        self._cells = [[]]
        for hint in hints:
            is_last_row = len(self._cells) == host.footer_rows
            kept = width_of(hints[-1][1]) if is_last_row and hint is not hints[-1] else 0
            used = sum(width_of(line) for _, line in self._cells[-1])
            if used + width_of(hint[1]) + kept <= width + 1:
                self._cells[-1].append(hint)
            elif not is_last_row:
                self._cells.append([hint])
        for row in self._cells:
            line = [span for _, hint in row for span in hint]
            yield spread(
                [*line[:-1], *((text.rstrip(), roles) for text, roles in line[-1:])], [], width, "on-bar"
            )

    def on_click(self, event: events.Click) -> None:
        x = event.x
        for action, hint in self._cells[event.y] if event.y < len(self._cells) else ():
            if (x := x - width_of(hint)) < 0:
                self._host.queue_click(action, event, action.id)
                return


class ActionScreen(Screen[None]):
    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self._message: tuple[str, str, str] = ("", "", "")
        self.status = Canvas(self._status_lines)
        self.footer = Footer(self)
        self.status.styles.height = 0
        self.footer.styles.height = 1
        self._status_timer: Timer | None = None

    @property
    def tasuki(self) -> "TasukiApp":
        return cast("TasukiApp", self.app)

    @property
    def actions(self) -> Sequence[Action[Any]]:
        raise NotImplementedError

    @property
    def bar_width(self) -> int:
        return self.app.size.width

    @property
    def footer_rows(self) -> int:
        return 2

    def bars(self) -> ComposeResult:
        yield self.status
        yield self.footer

    def action_for(self, key: str) -> Action[Any] | None:
        """Of two actions on one key, the one that the footer offers now."""
        bound = [action for action in self.actions if key in action.bound_keys]
        bound = [action for action in bound if action.is_rebound] or bound
        offered = (action for action in bound if len(bound) > 1 and action.offered and action.offered(self))
        return next(offered, bound[0] if bound else None)

    def keys_of(self, action: Action[Any]) -> list[str]:
        """As they are shown, less those that the user has given to another action of this screen."""
        if action.is_rebound or not rebound_keys:
            return action.key_names
        taken = [key for other in self.actions if other.is_rebound for key in other.key_names]
        return [key for key in action.key_names if key not in taken]

    async def perform(self, action: Action[Any]) -> None:
        app = self.tasuki
        if self._message[0]:
            self.say("")
        if self.selections:
            self.clear_selection()
        try:
            if isawaitable(result := action.run(self)):
                await result
        except Refusal as refusal:
            app.front.say(str(refusal), "danger")
        app.front.repaint()

    def queue(self, action: Action[Any]) -> None:
        """Perform it in turn with the keys: for the mouse."""

        async def if_still_in_front() -> None:
            if self.tasuki.front is self:
                await self.perform(action)

        self.tasuki.keys.add(if_still_in_front)

    def queue_click(self, action: Action[Any], event: events.Click, clicked: object) -> None:
        """The same, but it may write only if this is the second of two clicks on `clicked`."""
        app = self.tasuki
        is_double = event.chain == 2 and app.last_clicked == (self, clicked)
        app.last_clicked = self, clicked

        async def perform() -> None:
            if app.front is self:
                app.is_single_click = not is_double
                await self.perform(action)
                app.is_single_click = False

        app.keys.add(perform)

    def say(self, message: str, roles: str = "", hint: str = "", *, lasting: bool = False) -> None:
        """Show a message until the next key, or for some seconds unless it is an error or `lasting`."""
        self._message = message, roles, hint
        if self._status_timer:
            self._status_timer.stop()
        self.status.fit_height(self.bar_width, _STATUS_LINES)
        if message and roles != "danger" and not lasting:
            self._status_timer = self.set_timer(_STATUS_SECONDS, lambda: self.say(""))

    def _status_lines(self, width: int) -> Iterable[Line]:
        message, roles, hint = self._message
        if self.tasuki.keys.is_slow and self is self.tasuki.front:
            working = t("desk.working")
            message, roles, hint = (message, roles, working) if message else (working, "muted", "")
        lines = list(islice(paragraphs(message, width, roles), _STATUS_LINES)) if message else []
        right = [(f" {hint} ", "accent")] if hint else []
        if lines and width_of(lines[-1] + right) >= width and right:
            lines = [*lines[: _STATUS_LINES - 1], []]
        return [spread(line, right if line is lines[-1] else [], width, "on-cursor") for line in lines]

    def on_text_selected(self) -> None:
        """Copy as the button is released: the terminal keeps cmd+c to itself."""
        if self.selections:
            self.tasuki.keys.add(self.copy_selection)

    async def copy_selection(self) -> None:
        if text := self.get_selected_text():
            await self.copy_text(text)

    async def copy_text(self, text: str) -> None:
        """`text` must be masked already."""
        from tasuki.system import clipboard

        self.app.copy_to_clipboard(text)
        copied = await asyncio.to_thread(clipboard.copy, text)
        self.say(t("desk.copied" if copied else "desk.sent_to_terminal"), "success")

    async def typed(self) -> None:
        """The focused text box has changed."""

    def files_changed(self) -> None:
        """The app has read the files again."""

    def share_height(self, footer_height: int) -> None:
        """Size the widgets, before they are drawn."""

    def repaint(self) -> None:
        self.share_height(self.footer.fit_height(self.bar_width, self.footer_rows))
        self.status.fit_height(self.bar_width, _STATUS_LINES)
        for widget in self.walk_children():
            if isinstance(widget, Canvas | Scroller):
                widget.redraw()

    def on_resize(self) -> None:
        self.repaint()
