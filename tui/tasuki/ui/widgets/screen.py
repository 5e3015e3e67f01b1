"""What every screen has: an action table, a status line and a footer."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from inspect import isawaitable
from itertools import islice
from typing import Any, Protocol, cast, runtime_checkable

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen
from textual.timer import Timer

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.ui.base_app import BaseApp
from tasuki.ui.drawing.lines import StyledLine, paragraphs, spread, width_of
from tasuki.ui.input.actions import Action, ActionId, key_clashes, keys_of
from tasuki.ui.input.keyboard import key_name, typed_text
from tasuki.ui.widgets.canvas import Canvas
from tasuki.ui.widgets.footer import Footer, StatusLine, ViewBar
from tasuki.ui.widgets.scroller import Scroller

WIDE = 80
"""From this many columns, a detail pane sits beside its list."""
TALL = 24
"""From this many rows, a screen that is short of room still has two for its keys."""
VIEWS = {
    "1": ActionId.DESK,
    "2": ActionId.LESSONS_OPEN,
    "3": ActionId.HANDOFF_VIEW,
    "4": ActionId.LIBRARY_OPEN,
}
_STATUS_SECONDS = 8
_STATUS_LINES = 5


@runtime_checkable
class TextBox(Protocol):
    def type_text(self, text: str) -> None: ...


class ActionScreen(Screen[None]):
    AUTO_FOCUS = ""
    VIEW: ActionId | None = None
    """Which of `VIEWS` this screen is, if any."""

    def __init__(self) -> None:
        super().__init__()
        self._message: tuple[str, str, str] = ("", "", "")
        self.status = StatusLine(self._status_lines, self._status_double_clicked)
        self.footer = Footer(self._offered, self._footer_clicked)
        self.view_bar = ViewBar(self._views, self._footer_clicked)
        self.view_bar.current = self.VIEW
        self.status.styles.height = 0
        self.footer.styles.height = 1
        self._status_timer: Timer | None = None
        self.deadline_offer: Callable[[], Awaitable[None]] | None = None
        """Just after a snooze that reaches past a deadline: moves that too. Any other key withdraws it."""

    @property
    def tasuki(self) -> BaseApp:
        return cast(BaseApp, self.app)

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
        if self.VIEW:
            yield self.view_bar

    def on_mount(self) -> None:
        faults = self.tasuki.key_faults
        if clashes := [clash for clash in key_clashes(self.actions) if clash not in faults]:
            faults += clashes
            if len(self.app.screen_stack) > 1:  # The desk has its notices in view.
                self.say("\n".join(clashes), "warning")
            self.repaint()

    # Keys and clicks

    async def handle_input(self, event: events.Key | events.Paste) -> None:
        box, text = self.focused if isinstance(self.focused, TextBox) else None, typed_text(event)
        if box and text:
            box.type_text(text)
        elif isinstance(event, events.Paste):
            return None
        elif action := self.action_for(key_name(event)):
            return await self.perform(action)
        elif event.key == "ctrl+c" and self.selections:
            await self.copy_selection()
            return self.clear_selection()
        elif event.key in ("ctrl+c", "ctrl+q"):
            return self.app.exit()
        elif not box:
            return None if text.isascii() else self.say(t("desk.ime_is_on"), "warning")
        elif event.key == "enter":
            box.type_text("\n")
        else:
            await self.tasuki.edit_with_key(event.key)
        await self.typed()

    def action_for(self, key: str) -> Action[Any] | None:
        """Of two actions on one key, the one that the footer offers now."""
        bound = [action for action in self.actions if key in action.bound_keys]
        bound = [action for action in bound if action.is_rebound] or bound
        offered = (action for action in bound if len(bound) > 1 and action.offered and action.offered(self))
        return next(offered, bound[0] if bound else None)

    def _offered(self) -> Iterable[tuple[Action[Any], str]]:
        for action in self.actions:
            if action.offered and action.offered(self) and (keys := keys_of(action, self.actions)):
                yield action, keys[0]

    def _views(self) -> Iterable[tuple[Action[Any], str]]:
        """The view bar's actions and keys. None on a short screen, or while a text box takes the keys."""
        by_id = {action.id: action for action in self.actions} if self.app.size.height >= TALL else {}
        for action in filter(None, map(by_id.get, VIEWS.values())):
            yield from ((action, key) for key in keys_of(action, self.actions)[:1])

    def _footer_clicked(self, action: Action[Any], event: events.Click) -> None:
        self.queue_click(partial(action.run, self), event, action.id, once=True)

    async def perform(self, action: Action[Any]) -> None:
        if action.id is not ActionId.MOVE_DEADLINE:
            self.deadline_offer = None
        await self._attempt(partial(action.run, self))

    async def _attempt(self, run: Callable[[], object]) -> None:
        app = self.tasuki
        if self._message[0]:
            self.say("")
        if self.selections:
            self.clear_selection()
        try:
            if isawaitable(result := run()):
                await result
        except Refusal as refusal:
            app.front.say(str(refusal), "danger")
        app.front.repaint()

    def queue(self, run: Callable[[], object], *, may_write: bool = False, is_retry: bool = False) -> None:
        """For the mouse: run it in turn with the keys, if this screen is then still in front."""
        app = self.tasuki

        async def in_turn() -> None:
            if app.front is self and (app.awaits_second_click or not is_retry):
                app.is_single_click, app.awaits_second_click = not may_write, False
                await self._attempt(run)
                app.is_single_click = False

        app.keys.add(in_turn)

    def queue_click(
        self, run: Callable[[], object], event: events.Click, clicked: object, *, once: bool = False
    ) -> None:
        """It may write only at the second of two clicks on `clicked`. With `once`, they count as one."""
        first, self.tasuki.last_clicked = self.tasuki.last_clicked, (self, clicked)
        if event.chain != 2:
            self.queue(run)
        elif first[0] is self:  # Otherwise the first click has opened or closed a dialog.
            self.queue(run, may_write=first[1] == clicked, is_retry=once)

    # The status line

    def say(self, message: str, roles: str = "", hint: str = "", *, lasting: bool = False) -> None:
        """Show a message until the next key, or for some seconds unless it is an error or `lasting`."""
        self._message = message, roles, hint
        if self._status_timer:
            self._status_timer.stop()
        self.status.fit_height(self.bar_width, _STATUS_LINES)
        if message and roles != "danger" and not lasting:
            self._status_timer = self.set_timer(_STATUS_SECONDS, lambda: self.say(""))

    def _status_double_clicked(self, from_right: int) -> None:
        """A hint starts with its key, which the footer may have no room for."""
        hint = self._message[2]
        if hint and from_right <= cell_len(hint) + 2 and (action := self.action_for(hint.split()[0])):
            self.queue(partial(action.run, self), may_write=True)

    def _status_lines(self, width: int) -> Iterable[StyledLine]:
        message, roles, hint = self._message
        if self.tasuki.keys.is_slow and self is self.tasuki.front:
            working = t("desk.working")
            message, roles, hint = (message, roles, working) if message else (working, "muted", "")
        lines = list(islice(paragraphs(message, width, roles), _STATUS_LINES)) if message else []
        right = [(f" {hint} ", "accent")] if hint else []
        if lines and width_of(lines[-1] + right) >= width and right:
            lines = [*lines[: _STATUS_LINES - 1], []]
        return [spread(line, right if line is lines[-1] else [], width, "on-cursor") for line in lines]

    # Copying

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

    # For subclasses

    async def typed(self) -> None:
        """The focused text box has changed."""

    def files_changed(self) -> None:
        """The app has read the files again."""

    def share_height(self, footer_height: int) -> None:
        """Size the widgets, before they are drawn."""

    def repaint(self) -> None:
        self.footer.rows = self.footer_rows
        views = self.view_bar.fit_height(self.bar_width, 1) if self.VIEW else 0
        self.share_height(self.footer.fit_height(self.bar_width, self.footer.rows) + views)
        self.status.fit_height(self.bar_width, _STATUS_LINES)
        for widget in self.walk_children():
            if isinstance(widget, Canvas | Scroller):
                widget.redraw()

    def on_resize(self) -> None:
        self.repaint()
