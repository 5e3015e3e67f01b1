"""A window of turns with a cursor. Only the turns in view are laid out."""

from collections.abc import Iterable
from itertools import islice

from tasuki.sessions.log import Spot
from tasuki.sessions.view import Turn
from tasuki.ui.canvas import Canvas
from tasuki.ui.lines import Line, spread
from tasuki.ui.viewer.turn_lines import FOUND, is_folded_at_first, turn_lines

_MOST_TURNS = 400
_MOST_LINES = 5000


class Turns(Canvas):
    def __init__(self) -> None:
        super().__init__()
        self.styles.height = "1fr"
        self.turns: list[Turn] = []
        self.index = 0
        self.query_text = ""
        self._top, self._skipped = 0, 0
        """The first turn in view, and how many of its lines are above the view."""
        self._flipped: set[Spot] = set()
        self._laid_out: dict[tuple[Spot, int, bool, bool, str], list[Line]] = {}
        self._index_at: list[int] = []

    @property
    def current(self) -> Turn | None:
        return self.turns[self.index] if self.turns else None

    def is_folded(self, turn: Turn) -> bool:
        return is_folded_at_first(turn) != (turn.spot in self._flipped)

    def flip(self) -> None:
        if self.current:
            self._flipped ^= {self.current.spot}
            self._bring_into_view()

    def show(self, turns: list[Turn], at: Spot) -> None:
        """Open at a turn, with a little of what led to it."""
        self.turns = turns
        self._laid_out.clear()
        self.index = next((i for i, turn in enumerate(turns) if turn.spot >= at), max(0, len(turns) - 1))
        self._top, self._skipped = self.index, 0
        if turns:
            if self.query_text and self.is_folded(turns[self.index]):
                self._flipped ^= {turns[self.index].spot}
            lines = self._lines(self.index)
            found = (y for y, line in enumerate(lines) if any(roles == FOUND for _, roles in line))
            height = self._height
            self._shift(next(found, 0) - max(height // 4, min(height // 2, height - len(lines))))

    def extend(self, earlier: list[Turn], later: list[Turn]) -> None:
        turns = earlier + self.turns + later
        dropped = max(0, self._top + len(earlier) - _MOST_TURNS // 2)
        self.turns = turns[dropped : dropped + _MOST_TURNS]
        self.index += len(earlier) - dropped
        self._top += len(earlier) - dropped
        if len(self._laid_out) > _MOST_TURNS:
            self._laid_out.clear()

    @property
    def _height(self) -> int:
        return self.size.height or self.app.size.height - 4

    def _lines(self, index: int) -> list[Line]:
        turn, width = self.turns[index], (self.size.width or self.app.size.width) - 3
        key = (turn.spot, width, self.is_folded(turn), turn.is_cut, self.query_text)
        if key not in self._laid_out:
            self._laid_out[key] = list(
                islice(turn_lines(turn, width, self.query_text, folded=key[2]), _MOST_LINES)
            )
        return self._laid_out[key]

    def _y_of(self, index: int) -> int:
        """The screen line at which a turn starts. Negative above the view."""
        between = range(min(index, self._top), max(index, self._top))
        distance = sum(len(self._lines(i)) for i in between)
        return (distance if index >= self._top else -distance) - self._skipped

    def _shift(self, lines: int) -> None:
        self._skipped += lines
        while self._skipped < 0 and self._top > 0:
            self._top -= 1
            self._skipped += len(self._lines(self._top))
        while self._top < len(self.turns) - 1 and self._skipped >= len(self._lines(self._top)):
            self._skipped -= len(self._lines(self._top))
            self._top += 1
        self._skipped = max(0, min(self._skipped, len(self._lines(self._top)) - 1))

    def _bring_into_view(self) -> None:
        start = self._y_of(self.index)
        overhang = start + len(self._lines(self.index)) - self._height
        self._shift(start if start < 0 else max(0, min(start, overhang)))

    def step(self, direction: int) -> None:
        """To the next turn, or on through this one while some of it is out of view."""
        if not self.turns:
            return None
        start = self._y_of(self.index)
        hidden = start + len(self._lines(self.index)) - self._height if direction > 0 else -start
        if hidden > 0:
            return self._shift(direction * min(hidden, 3))
        self.index = max(0, min(self.index + direction, len(self.turns) - 1))
        if direction > 0:
            return self._bring_into_view()
        start = self._y_of(self.index)
        self._shift(min(0, max(start, start + len(self._lines(self.index)) - self._height)))

    def page(self, direction: int) -> None:
        if self.turns:
            self._shift(direction * (self._height - 1))
            self.index = self._top
            last = len(self.turns) - 1
            if (
                last - self._top < self._height
                and (room := self._height - self._y_of(last) - len(self._lines(last))) > 0
            ):
                self.index = last if direction > 0 else self.index
                self._shift(-room)

    def point_at(self, y: int) -> None:
        self.index = self._index_at[y] if y < len(self._index_at) else self.index

    def draw(self, width: int, height: int) -> Iterable[Line]:
        if not self.turns:
            return self.painter(width)
        lines: list[Line] = []
        self._index_at = []
        for index in range(self._top, len(self.turns)):
            skipped = self._skipped if index == self._top else 0
            for y, line in enumerate(self._lines(index)[skipped : skipped + height]):
                is_cursor = index == self.index and y == 0
                ground = (
                    "on-cursor" if is_cursor else "on-bar" if self.turns[index].is_source and line else ""
                )
                lines.append(spread([("▸ " if is_cursor else "  ", "accent bold"), *line], [], width, ground))
                self._index_at.append(index)
            if len(lines) >= height:
                break
        return lines
