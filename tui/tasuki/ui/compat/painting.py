"""Painting at once, only the lines that have changed, and without leaving garbage."""

from collections.abc import Iterable, Sequence

from textual import screen
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

# At Textual's 60 frames a second, a key waits longer for its frame than it takes to handle and draw.
screen.UPDATE_PERIOD = 0.002  # type: ignore[misc]

_divide = Strip.divide


def _divide_without_cycle(strip: Strip, cuts: Iterable[int]) -> Sequence[Strip]:
    """Textual puts a line that needs no cut into its own cache, so only a full collection would free it."""
    length = strip.cell_length
    inside = [cut for cut in cuts if cut <= length]
    return [strip] if inside == [length] else _divide(strip, inside)


Strip.divide = _divide_without_cycle  # type: ignore[method-assign, assignment]


def paint_again(widget: Widget) -> None:
    """As `refresh`, but `render_line` is asked only for the lines that `forget_line` has named."""
    if widget.outer_size:
        widget._repaint_regions.add(widget.outer_size.region)
    widget._repaint_required = True
    widget.check_idle()


def forget_line(widget: Widget, y: int) -> None:
    widget._styles_cache.set_dirty(Region(0, y + widget.content_offset.y, 1, 1))
