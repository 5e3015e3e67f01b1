"""Widgets that draw styled lines, and only the ones in view."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from rich.segment import Segment
from textual import events
from textual.strip import Strip
from textual.widget import Widget

from tasuki.base.text import printable
from tasuki.ui.lines import ELLIPSIS, Line, clip, spread
from tasuki.ui.themes import Palette, style_of

Painter = Callable[[int], Iterable[Line]]
"""Gives the lines for a width."""


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, painter: Painter = lambda width: (), *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.painter = painter
        self._drawn: tuple[tuple[int, int], list[Line]] | None = None

    def draw(self, width: int, height: int) -> Iterable[Line]:
        lines = list(islice(self.painter(width), height + 1))
        if len(lines) > height > 0:
            lines[height - 1] = clip([*lines[height - 1], (ELLIPSIS, "muted")], width)
        return lines

    def redraw(self) -> None:
        self._drawn = None
        self.refresh()

    def fit_height(self, width: int, most: int) -> None:
        """Be as tall as the lines are, which may be not at all."""
        self.styles.height = sum(1 for _ in islice(self.painter(width), most))
        self.redraw()

    def render_line(self, y: int) -> Strip:
        width, height = self.size
        if self._drawn is None or self._drawn[0] != (width, height):
            self._drawn = (width, height), list(islice(self.draw(width, height), height))
        lines = self._drawn[1]
        palette: Palette = self.app.palette  # type: ignore[attr-defined]
        line = lines[y] if y < len(lines) else []
        segments = [
            Segment(printable(text).replace("\n", " "), style_of(palette, roles)) for text, roles in line
        ]
        return Strip(segments).adjust_cell_length(width, style_of(palette, ""))


class Pager(Canvas):
    """Scrolls through lines, which are made only as far as someone reads."""

    def __init__(self, painter: Painter = lambda width: (), *, id: str | None = None) -> None:
        super().__init__(painter, id=id)
        self.top = 0
        self._width = 0
        self._made: list[Line] = []
        self._unmade: Iterator[Line] = iter(())

    def show(self, painter: Painter, *, keep_place: bool = False) -> None:
        self.painter, self._width = painter, 0
        self.top = self.top if keep_place else 0
        self.redraw()

    def move(self, lines: int) -> None:
        self.top = max(0, self.top + lines)
        self.redraw()

    def page(self, pages: int) -> None:
        self.move(pages * max(1, self.size.height - 1))

    def draw(self, width: int, height: int) -> Iterable[Line]:
        if width != self._width:
            self._width, self._made, self._unmade = width, [], iter(self.painter(width))
        self._made += islice(self._unmade, max(0, self.top + height + 1 - len(self._made)))
        self.top = max(0, min(self.top, len(self._made) - height))
        lines = self._made[self.top : self.top + height]
        if lines and len(self._made) > self.top + height:
            lines[-1] = spread(lines[-1], [("▾", "accent")], width)
        return lines

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.move(2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.move(-2)
