"""A widget that draws a few styled lines."""

from collections.abc import Callable, Iterable
from itertools import islice

from rich.segment import Segment
from textual.strip import Strip
from textual.widget import Widget

from tasuki.base.text import printable
from tasuki.ui.lines import ELLIPSIS, Line, clip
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
        return strip_of(self, lines[y] if y < len(lines) else [], width)


def strip_of(widget: Widget, line: Line, width: int) -> Strip:
    palette: Palette = widget.app.palette  # type: ignore[attr-defined]
    segments = [Segment(printable(text).replace("\n", " "), style_of(palette, roles)) for text, roles in line]
    return Strip(segments).adjust_cell_length(width, style_of(palette, ""))
