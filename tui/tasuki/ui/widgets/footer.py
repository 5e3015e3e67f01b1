"""The bar of keys at the bottom of every screen."""

from collections.abc import Callable, Iterable
from typing import Any

from textual import events

from tasuki.ui.drawing.lines import StyledLine, spread, width_of
from tasuki.ui.input.actions import Action
from tasuki.ui.widgets.canvas import Canvas


class Footer(Canvas):
    """The keys that matter now, as many as fit. The last one always shows. Each can be clicked."""

    def __init__(
        self,
        offered: Callable[[], Iterable[tuple[Action[Any], str]]],
        clicked: Callable[[Action[Any], events.Click], None],
    ) -> None:
        """`offered` gives each action with its key."""
        super().__init__(self._paint)
        self.rows = 1
        self._offered, self._clicked = offered, clicked
        self._cells: list[list[tuple[Action[Any], StyledLine]]] = []

    def _paint(self, width: int) -> Iterable[StyledLine]:
        hints = [(a, [(f" {key}", "accent bold"), (f" {a.word} ", "")]) for a, key in self._offered()]
        self._cells = [[]]
        for hint in hints:
            is_last_row = len(self._cells) == self.rows
            kept = width_of(hints[-1][1]) if is_last_row and hint is not hints[-1] else 0
            used = sum(width_of(line) for _, line in self._cells[-1])
            if used + width_of(hint[1]) + kept <= width + 1:
                self._cells[-1].append(hint)
            elif not is_last_row:
                self._cells.append([hint])
        for row in self._cells:
            line = [span for _, hint in row for span in hint]
            yield spread(
                [*line[:-1], *((text.rstrip(), roles) for text, roles in line[-1:])], [], width, "on-bar"
            )

    def on_click(self, event: events.Click) -> None:
        x = event.x
        for action, hint in self._cells[event.y] if event.y < len(self._cells) else ():
            if (x := x - width_of(hint)) < 0:
                self._clicked(action, event)
                return
