"""The bars at the bottom of every screen."""

from collections.abc import Callable, Iterable
from typing import Any

from textual import events

from tasuki.ui.drawing.lines import StyledLine, spread, width_of
from tasuki.ui.input.actions import Action, ActionId
from tasuki.ui.widgets.canvas import Canvas, Painter

# Beside a word, `left` or `down` would read as part of it. Plain arrows have an ambiguous width.
_ARROWS = {"left": "⇠", "right": "⇢", "up": "⇡", "down": "⇣"}


class Footer(Canvas):
    """The keys that matter now, as many as fit. The last one always shows. Each can be clicked."""

    GROUND = "on-bar"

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

    def _hint(self, action: Action[Any], key: str) -> StyledLine:
        return [(f" {_ARROWS.get(key, key)}", "accent bold"), (f" {action.word} ", "")]

    def _paint(self, width: int) -> Iterable[StyledLine]:
        hints = [(action, self._hint(action, key)) for action, key in self._offered()]
        self._cells = [[]]
        for hint in hints:
            is_last_row = len(self._cells) == self.rows
            kept = width_of(hints[-1][1]) if is_last_row and hint is not hints[-1] else 0
            used = sum(width_of(line) for _, line in self._cells[-1])
            if used + width_of(hint[1]) + kept <= width + 1:
                self._cells[-1].append(hint)
            elif not is_last_row:
                self._cells.append([hint])
        for row in filter(None, self._cells):
            line = [span for _, hint in row for span in hint]
            line = [*line[:-1], *((text.rstrip(), roles) for text, roles in line[-1:])]
            yield spread(line, [], width, self.GROUND)

    def on_click(self, event: events.Click) -> None:
        x = event.x
        for action, hint in self._cells[event.y] if event.y < len(self._cells) else ():
            if (x := x - width_of(hint)) < 0:
                self._clicked(action, event)
                return


class ViewBar(Footer):
    """The line below the keys that names the four views. The one in front stands out."""

    GROUND = ""
    current: ActionId | None = None

    def _hint(self, action: Action[Any], key: str) -> StyledLine:
        roles = "accent bold" if action.id is self.current else "muted"
        return [(f" {key} {action.word} ", roles)]


class StatusLine(Canvas):
    """The message above the keys. Its hint, such as "u undoes", ends its last line."""

    def __init__(self, painter: Painter, double_clicked: Callable[[int], None]) -> None:
        """`double_clicked` is given the distance from the right edge."""
        super().__init__(painter)
        self._double_clicked = double_clicked

    def on_click(self, event: events.Click) -> None:
        if event.chain == 2 and event.y == self.size.height - 1:
            self._double_clicked(self.size.width - event.x)
