"""A scroller of rows with a cursor, which is always in view."""

from textual import events

from tasuki.ui.drawing.lines import StyledLine, spread
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.ui.widgets.scroller import Scroller, ScrollPosition


class RowList(Scroller):
    """Subclasses give `count`, `lines_of`, `index`, `point_at` and `when_empty`."""

    ALLOW_SELECT = False
    index: int
    when_empty = ""

    def point_at(self, index: int) -> object:
        """Put the cursor there. The result is awaited if it can be."""
        raise NotImplementedError

    def height_of(self, block: int) -> int:
        return 1

    def lay_out(self) -> list[tuple[ScrollPosition, StyledLine]]:
        if not self.count():
            return [(ScrollPosition(), spread([(f"  {self.when_empty}", "muted")], [], self.view_size.width))]
        self.reveal(self.index)
        return super().lay_out()

    @property
    def host(self) -> ActionScreen:
        assert isinstance(self.screen, ActionScreen)
        return self.screen

    def scrolled_by_mouse(self) -> None:
        top = self.top
        last = min(top.block + max(0, self.view_size.height - 2), self.count() - 1)
        index = max(top.block, min(self.index, last))

        def follow() -> object:
            self.top = top
            return self.point_at(index)

        self.host.queue(follow)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -1)

    def _wheel(self, event: events.MouseEvent, rows: int) -> None:
        event.prevent_default()
        self.host.queue(lambda: self.point_at(self.index + rows))
