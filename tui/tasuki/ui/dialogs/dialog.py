"""The frame that dialogs share. `esc` always leads back to where the person was."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.app import ComposeResult
from textual.containers import Container

from tasuki.base.messages import t
from tasuki.desk_state.drafts import TextDraft
from tasuki.ui.actions import Action, always
from tasuki.ui.canvas import Canvas, Painter
from tasuki.ui.lines import brief, spread
from tasuki.ui.screen import ActionScreen
from tasuki.ui.scroller import Pager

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
        self._actions: tuple[Action[Any], ...] = tuple(actions)
        if not any("escape" in action.keys.split() for action in actions):
            self._actions += (Action("keys.back", "escape", Dialog.close, always),)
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
                lambda width: [spread([(f" {brief(self.heading)}", "accent bold")], [], width, "on-bar")]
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
        Action("keys.scroll_down", down, lambda _: pager.move(1)),
        Action("keys.scroll_up", up, lambda _: pager.move(-1)),
        Action("keys.page_down", "pagedown space ctrl+d", lambda _: pager.page(1)),
        Action("keys.page_up", "pageup ctrl+u", lambda _: pager.page(-1)),
    ]
    return actions if pages else actions[:2]


class Page(Dialog):
    """Something to read and, given actions, to answer."""

    def __init__(self, heading: str, painter: Painter, *actions: Action[Any], short: bool = False) -> None:
        self.pager = Pager(painter)
        self._is_short = short
        leave = Action("keys.back", "q", Dialog.close)
        super().__init__(heading, [*actions, *scrolling(self.pager), leave], short=short)

    def body(self) -> ComposeResult:
        yield self.pager

    def repaint(self) -> None:
        if self._is_short:
            self.pager.fit_height(self.bar_width, self.app.size.height - 3)
        super().repaint()


def discarding(run: Callable[[Any], object], offered: Callable[[Any], object]) -> Action[Any]:
    return Action("keys.discard", "ctrl+l", run, offered)


def confirming(name: str, run: Callable[[Any], object]) -> Action[Any]:
    return Action(name, "enter", run, always)
