"""The one widget that scrolls. It shows blocks of lines, and lays out only those in view."""

from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from textual import events
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip

from tasuki.desk_state.theme_files import Palette
from tasuki.ui.compat.painting import forget_line, paint_again
from tasuki.ui.compat.scrollbars import set_virtual_size
from tasuki.ui.drawing.lines import StyledLine, copied_text, highlighted
from tasuki.ui.widgets.canvas import Painter, palette_of, strip_of

LONGEST_BLOCK = 5000
"""A selection numbers its lines as if every block had this many."""
_LINES_AHEAD = 200


class ScrollPosition(NamedTuple):
    block: int = 0
    line: int = 0


class Scroller(ScrollView, can_focus=False):
    """Subclasses give `count` and `lines_of`. The scrollbar counts blocks, and covers the last column."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.top = ScrollPosition()
        self._view: list[tuple[ScrollPosition, StyledLine]] | None = None
        self._view_size = Size()
        self._hidden_blocks = 0
        self._is_painting = False
        self._painted: list[StyledLine] = []
        self._painted_with: Palette | None = None

    def count(self) -> int:
        raise NotImplementedError

    def lines_of(self, block: int) -> Iterable[StyledLine]:
        raise NotImplementedError

    def height_of(self, block: int) -> int:
        return len(list(self.lines_of(block)))

    def scrolled_by_mouse(self) -> None:
        """The wheel or the scrollbar has changed `top`."""

    @property
    def view_size(self) -> Size:
        """A guess until the first paint, since keys may come before it."""
        return self._view_size or self.app.size

    # Moving

    def redraw(self) -> None:
        self._view = None
        paint_again(self)

    def move(self, lines: int) -> None:
        block, line = self.top.block, self.top.line + lines
        while line < 0 < block:
            block -= 1
            line += self.height_of(block)
        while block < self.count() - 1 and line >= (height := self.height_of(block)):
            block, line = block + 1, line - height
        self.top = ScrollPosition(block, max(0, line))
        self._fill_view()
        self.redraw()

    def page(self, pages: int) -> None:
        self.move(pages * max(1, self.view_size.height - 1))

    def reveal(self, block: int) -> None:
        """Scroll no further than it takes to show the block, or the start of a tall one."""
        self.top = min(max(self.top, self.top_ending_with(block)), ScrollPosition(block))

    def top_ending_with(self, block: int) -> ScrollPosition:
        room = self.view_size.height - self.height_of(block)
        while room > 0 < block:
            block -= 1
            room -= self.height_of(block)
        return ScrollPosition(block, max(0, -room))

    def block_at(self, y: int) -> int | None:
        view = self._in_view()
        return view[y][0].block if y < len(view) else None

    def _fill_view(self) -> None:
        """Leave no room below the last line while there are lines above."""
        count = self.count()
        if self.top > (0, 0) and self.top.block + self.view_size.height >= count:
            self.top = min(self.top, self.top_ending_with(count - 1)) if count else ScrollPosition()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        is_clamped = old_value > self.max_scroll_y  # By Textual, as the view has grown: nobody scrolled.
        if round(new_value) != self._scrollbar_position and not is_clamped:
            is_at_end = 0 < self._hidden_blocks <= round(new_value)
            self.top = ScrollPosition(self.count() if is_at_end else round(new_value))
            self._fill_view()
            self.scrolled_by_mouse()
            self.redraw()

    # Drawing

    def lines_from(self, start: ScrollPosition) -> Iterator[tuple[ScrollPosition, StyledLine]]:
        for block in range(start.block, self.count()):
            for number, line in enumerate(self.lines_of(block)):
                if (block, number) >= start:
                    yield ScrollPosition(block, number), line

    def lay_out(self) -> list[tuple[ScrollPosition, StyledLine]]:
        self._fill_view()
        return list(islice(self.lines_from(self.top), self.view_size.height))

    def _in_view(self) -> list[tuple[ScrollPosition, StyledLine]]:
        if self._view is None or self._view_size != self.size:
            self._view_size = self.size
            self._view = self.lay_out()
            self.call_later(self._update_scrollbar)
        return self._view

    @property
    def _scrollbar_position(self) -> int:
        return min(self.top.block + bool(self.top.line), self._hidden_blocks)

    def _update_scrollbar(self) -> None:
        if self._view is None:
            return
        above, below = self.top.block + bool(self.top.line), 0
        if self._view and self.count():
            last = self._view[-1][0]
            below = self.count() - 1 - last.block + (last.line < self.height_of(last.block) - 1)
        if (above + below, above) != (
            self._hidden_blocks,
            self.scroll_y,
        ) or self.max_scroll_y != above + below:
            self._hidden_blocks = above + below
            self.set_reactive(ScrollView.scroll_y, above)
            set_virtual_size(self, Size(0, self._hidden_blocks + self._view_size.height))
            self.scroll_target_y = above
            self.watch_scroll_y(above, above)

    def render_lines(self, crop: Region) -> list[Strip]:
        view, palette = self._in_view(), palette_of(self)
        is_restyled = self.text_selection or palette != self._painted_with
        for y, (old, new) in enumerate(zip_longest(self._painted, lines := [line for _, line in view])):
            if is_restyled or old != new:
                forget_line(self, y)
        self._painted, self._painted_with = lines, palette
        self._is_painting = True
        strips = super().render_lines(crop)
        self._is_painting = False
        return strips

    def render_line(self, y: int) -> Strip:
        view = self._view if self._is_painting and self._view is not None else self._in_view()
        if y >= len(view):
            return strip_of(self, [], self._view_size.width)
        place, line = view[y]
        number = place.block * LONGEST_BLOCK + place.line
        if (selection := self.text_selection) and (span := selection.get_span(number)):
            line = highlighted(line, *span)
        strip = strip_of(self, line, self._view_size.width)
        # Textual asks for a single line to learn what is under the pointer. Offsets would slow painting.
        return strip if self._is_painting else strip.apply_offsets(0, number)

    # Selecting

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        first = ScrollPosition(*divmod(selection.start.y, LONGEST_BLOCK)) if selection.start else self.top
        selected = []
        for place, line in self.lines_from(first):
            if not (span := selection.get_span(place.block * LONGEST_BLOCK + place.line)):
                break
            selected.append((line, *span))
        return copied_text(selected), "\n"

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()  # A double click would select everything.


class Pager(Scroller):
    """Text, whose lines are made only a little further than someone reads."""

    def __init__(self, painter: Painter = lambda width: (), *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.painter = painter
        self._made: list[StyledLine] = []
        self._unmade: Iterator[StyledLine] | None = None
        self._made_for = 0

    def show(self, painter: Painter, *, keep_place: bool = False) -> None:
        self.painter, self._unmade = painter, None
        if not keep_place:
            self.top = ScrollPosition()
        self.redraw()

    def watch_show_vertical_scrollbar(self, is_shown: bool) -> None:
        if is_shown:  # It stays, blank when idle: coming and going with each text would cost a layout.
            self.styles.overflow_y = "scroll"

    def fit_height(self, width: int, most: int) -> None:
        self.styles.height = sum(1 for _ in islice(self.painter(width), most))

    def move(self, lines: int) -> None:
        self.top = ScrollPosition(max(0, self.top.block + lines))
        super().move(0)

    def count(self) -> int:
        width, height = self.view_size
        if self._unmade is None or width != self._made_for:
            self._made_for, self._made, self._unmade = width, [], iter(self.painter(width))
        wanted = self.top.block + height + (_LINES_AHEAD if self.top.block else height // 2 + 1)
        self._made += islice(self._unmade, max(0, wanted - len(self._made)))
        return len(self._made)

    def lines_of(self, block: int) -> list[StyledLine]:
        return self._made[block : block + 1]
