"""A full screen of rows beside, or above, the detail of the one under the cursor."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Generic, cast

from textual.app import ComposeResult
from textual.containers import Container

from tasuki.base.messages import t
from tasuki.ui.actions import GUIDANCE, Action
from tasuki.ui.canvas import Canvas
from tasuki.ui.dialogs.dialog import Dialog, scrolling
from tasuki.ui.dialogs.menu import Choice, Menu, Value
from tasuki.ui.lines import Line, spread
from tasuki.ui.screen import WIDE
from tasuki.ui.scroller import Pager


async def _switch_view(view: str | None, screen: Dialog) -> None:
    app = screen.tasuki
    await app.close(cast(Dialog, app.screen_stack[1]))
    for action in app.desk.actions:
        if action.id == view:
            await app.desk.perform(action)


VIEW_KEYS: list[Action[Any]] = [
    Action("keys.desk", "1", partial(_switch_view, None)),
    *(
        Action(view, key, partial(_switch_view, view))
        for key, view in (("2", "lessons.key_open"), ("3", "handoff.key_view"), ("4", "library.key_open"))
    ),
]


class Browser(Dialog, Generic[Value]):
    """Subclasses give `detail`, and may give `summary`; they call `show` whenever the rows change."""

    def __init__(self, heading: str, actions: Sequence[Action[Any]]) -> None:
        self.menu: Menu[Value] = Menu([])
        self.pager = Pager()
        self._summary = Canvas(self.summary)
        self._detailed: str | None = None
        moves = [*self.menu.stepping(), *self.menu.paging(), *scrolling(self.pager, "J", "K", pages=False)]
        super().__init__(heading, [*actions, *moves, Action("keys.back", "q", Dialog.close)], full=True)
        self._actions += GUIDANCE

    def summary(self, width: int) -> Iterable[Line]:
        """A few lines above the rows."""
        return ()

    def detail(self, value: Value, width: int) -> Iterable[Line]:
        raise NotImplementedError

    def show(self, choices: Sequence[Choice[Value]]) -> None:
        self.menu.show(choices)
        if self.is_mounted:
            self.repaint()

    def body(self) -> ComposeResult:
        title = Canvas(lambda width: [spread([(f" {t('desk.detail')}", "bold")], [], width, "on-bar")])
        yield self._summary
        with Container(id="body"):
            yield Container(self.menu, id="lists")
            yield Container(title, self.pager, id="reading")

    def repaint(self) -> None:
        width, height = self.app.size
        self.set_class(width >= WIDE, "-wide")
        self._summary.fit_height(width, height // 4)
        self.menu.styles.height = (
            "1fr" if width >= WIDE else max(1, min(len(self.menu.choices), height * 2 // 5))
        )
        choice = self.menu.current
        painter = (lambda width: self.detail(choice.value, width)) if choice else (lambda width: ())
        self.pager.show(painter, keep_place=choice is not None and choice.identity == self._detailed)
        self._detailed = choice.identity if choice else None
        super().repaint()
