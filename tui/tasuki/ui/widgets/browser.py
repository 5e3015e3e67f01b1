"""A full screen of rows beside, or above, the detail of the one under the cursor."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic

from textual.app import ComposeResult
from textual.containers import Container

from tasuki.base.messages import t
from tasuki.ui.drawing.lines import StyledLine, spread
from tasuki.ui.input.actions import Action, ActionId, always
from tasuki.ui.widgets.canvas import Canvas
from tasuki.ui.widgets.dialog import Dialog, scrolling
from tasuki.ui.widgets.help import HELP_KEYS
from tasuki.ui.widgets.menu import Choice, Chosen, Menu
from tasuki.ui.widgets.screen import WIDE
from tasuki.ui.widgets.scroller import Pager


class Browser(Dialog, Generic[Chosen]):
    """Subclasses give `detail`, and may give `summary`; they call `show` whenever the rows change."""

    def __init__(self, heading: str, actions: Sequence[Action[Any]]) -> None:
        self.menu: Menu[Chosen] = Menu([])
        self.pager = Pager()
        title = Canvas(lambda width: [spread([(f" {t('desk.detail')}", "bold")], [], width, "on-bar")])
        self._reading = Container(title, self.pager, id="reading")
        self._summary = Canvas(self.summary)
        self._detailed: str | None = None
        moves = [*self.menu.stepping(), *self.menu.paging(), *scrolling(self.pager, "J", "K", pages=False)]
        leave = Action(ActionId.BACK, "escape q", Dialog.close, always)
        super().__init__(heading, [*actions, *moves, leave], full=True)
        self._actions += HELP_KEYS

    def summary(self, width: int) -> Iterable[StyledLine]:
        """A few lines above the rows."""
        return ()

    def detail(self, value: Chosen, width: int) -> Iterable[StyledLine]:
        raise NotImplementedError

    def show(self, choices: Sequence[Choice[Chosen]]) -> None:
        self.menu.show(choices)
        if self.is_mounted:
            self.repaint()

    def body(self) -> ComposeResult:
        yield self._summary
        with Container(id="body"):
            yield Container(self.menu, id="lists")
            yield self._reading

    def repaint(self) -> None:
        width, height = self.app.size
        self.set_class(width >= WIDE, "-wide")
        self._summary.fit_height(width, height // 4)
        self.menu.styles.height = (
            "1fr" if width >= WIDE else max(1, min(len(self.menu.choices), height * 2 // 5))
        )
        choice = self.menu.current
        self._reading.visible = choice is not None
        painter = (lambda width: self.detail(choice.value, width)) if choice else (lambda width: ())
        self.pager.show(painter, keep_place=choice is not None and choice.identity == self._detailed)
        self._detailed = choice.identity if choice else None
        super().repaint()
