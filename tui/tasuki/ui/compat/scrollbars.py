"""Textual's scrollbar, in whole cells and without a new layout at every change."""

from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.scrollbar import ScrollBarRender
from textual.widget import Widget

ScrollBarRender.VERTICAL_BARS = [" "]  # Its eighths of a block are two cells wide in some terminals.


def set_virtual_size(view: ScrollView, size: Size) -> None:
    """Assigning `virtual_size` would lay the whole screen out again, at each move of the cursor."""
    view.set_reactive(Widget.virtual_size, size)
    view._scroll_update(size)
