"""The frame that dialogs share. `esc` always leads back to where the person was."""

from collections.abc import Callable, Sequence
from functools import partial
from threading import Event
from typing import Any

from textual.app import ComposeResult
from textual.containers import Container

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.drafts import TextDraft
from tasuki.ui.drawing.lines import paragraphs, safe_line, spread
from tasuki.ui.input.actions import Action, ActionId, always
from tasuki.ui.widgets.canvas import Canvas, Painter
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.widgets.scroller import Pager

WIDEST = 88  # As in app.tcss.


class Dialog(ActionScreen):
    draft: TextDraft | None = None
    """Where `typed_texts` are kept when the dialog closes, for whatever reason, without `finish`."""

    def __init__(
        self, heading: str, actions: Sequence[Action[Any]], *, short: bool = False, full: bool = False
    ) -> None:
        """A `short` dialog sits at the bottom, over the desk. A `full` one takes the whole width."""
        super().__init__()
        self.heading = heading
        self.closed = Event()
        """Tells a thread that nobody waits for it any more."""
        self._actions: tuple[Action[Any], ...] = tuple(actions)
        if not any("escape" in action.keys.split() for action in actions):
            self._actions += (Action(ActionId.BACK, "escape", Dialog.close, always),)
        self.set_class(short, "-short")
        self.set_class(full, "-full")

    @property
    def actions(self) -> Sequence[Action[Any]]:
        return self._actions

    @property
    def bar_width(self) -> int:
        return self.app.size.width if self.classes & {"-full", "-short"} else min(self.app.size.width, WIDEST)

    def compose(self) -> ComposeResult:
        with Container(id="frame"):
            yield Canvas(
                lambda width: [spread([(f" {safe_line(self.heading)}", "accent bold")], [], width, "on-bar")]
            )
            yield from self.body()
            yield from self.bars()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.set_focus(next(iter(self.focus_chain), None))
        if self.typed_texts():
            self.say(t("dialog.draft_is_back"))
        self.repaint()

    def typed_texts(self) -> dict[str, str]:
        return {}

    def on_unmount(self) -> None:
        self.closed.set()
        if self.draft:
            self.draft.save(self.typed_texts())

    async def close(self) -> None:
        await self.tasuki.close(self)

    async def finish(self) -> None:
        """Close, for what was typed has been written or handed on."""
        if self.draft:
            self.draft.drop()
            self.draft = None
        await self.close()


def scrolling(
    pager: Pager, down: str = "j down", up: str = "k up", *, pages: bool = True
) -> list[Action[Any]]:
    actions: list[Action[Any]] = [
        Action(ActionId.SCROLL_DOWN, down, lambda _: pager.move(1)),
        Action(ActionId.SCROLL_UP, up, lambda _: pager.move(-1)),
        Action(ActionId.PAGE_DOWN, "pagedown space ctrl+d", lambda _: pager.page(1)),
        Action(ActionId.PAGE_UP, "pageup ctrl+u", lambda _: pager.page(-1)),
    ]
    return actions if pages else actions[:2]


class TextDialog(Dialog):
    """Something to read and, given actions, to answer."""

    def __init__(
        self, heading: str, painter: Painter, *actions: Action[Any], short: bool = False, full: bool = False
    ) -> None:
        self.pager = Pager(painter)
        self._is_short = short
        leave = Action(ActionId.BACK, "escape q", Dialog.close, always)
        super().__init__(heading, [*actions, *scrolling(self.pager), leave], short=short, full=full)

    def body(self) -> ComposeResult:
        yield self.pager

    def show_refusal(self, refusal: Refusal) -> None:
        self.pager.show(partial(paragraphs, str(refusal), roles="danger"))

    def repaint(self) -> None:
        if self._is_short:
            self.pager.fit_height(self.bar_width, self.app.size.height - 3)
        super().repaint()


def discarding(run: Callable[[Any], object], offered: Callable[[Any], object]) -> Action[Any]:
    return Action(ActionId.DISCARD, "ctrl+l", run, offered)


def confirming(action: ActionId, run: Callable[[Any], object]) -> Action[Any]:
    return Action(action, "enter", run, always)
