"""A widget that draws a few styled lines."""

from collections.abc import Callable, Iterable
from itertools import islice

from rich.segment import Segment
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from tasuki.base.text import printable
from tasuki.desk_state.theme_files import Palette
from tasuki.ui.drawing.lines import ELLIPSIS, StyledLine, clip
from tasuki.ui.drawing.styles import style_of

Painter = Callable[[int], Iterable[StyledLine]]
"""Gives the lines for a width."""


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, painter: Painter) -> None:
        super().__init__()
        self.painter = painter
        self._lines: list[StyledLine] = []
        self._is_fitted = False
        self._drawn_for: tuple[Size, Palette] | None = None

    def redraw(self) -> None:
        if self._drawn_for and not self._is_fitted:
            self._draw(self._drawn_for[0])

    def fit_height(self, width: int, most: int) -> int:
        """Draw in place of `redraw`, as tall as the lines are, which may be not at all."""
        self._is_fitted = True
        self._draw(Size(width, most))
        self._drawn_for = Size(width, len(self._lines)), palette_of(self)
        self.styles.height = len(self._lines)
        return len(self._lines)

    def _draw(self, size: Size) -> None:
        lines = list(islice(self.painter(size.width), size.height + 1))
        if len(lines) > size.height > 0:
            lines[size.height - 1] = clip([*lines[size.height - 1], (ELLIPSIS, "muted")], size.width)
        lines, palette = lines[: size.height], palette_of(self)
        # Most bars stay as they are at most keys, and are then not sent again.
        if self._drawn_for and (lines, palette) != (self._lines, self._drawn_for[1]):
            self.refresh()
        self._lines, self._drawn_for = lines, (size, palette)

    def render_line(self, y: int) -> Strip:
        size = self.size
        if self._drawn_for != (size, palette_of(self)):
            self._draw(size)
        return strip_of(self, self._lines[y] if y < len(self._lines) else [], size.width)


def palette_of(widget: Widget) -> Palette:
    return widget.app.palette  # type: ignore[attr-defined, no-any-return]


def strip_of(widget: Widget, line: StyledLine, width: int) -> Strip:
    palette = palette_of(widget)
    segments = [Segment(printable(text).replace("\n", " "), style_of(palette, roles)) for text, roles in line]
    return Strip(segments).adjust_cell_length(width, style_of(palette, ""))
