"""A window of turns with a cursor. Only the turns in view are laid out."""

from collections.abc import Iterator
from itertools import islice

from textual import events

from tasuki.sessions.transcripts.steps import StepPosition
from tasuki.sessions.transcripts.view import Turn
from tasuki.ui.drawing.lines import StyledLine, spread
from tasuki.ui.transcript.turn_lines import FOUND, is_folded_at_first, turn_lines
from tasuki.ui.widgets.scroller import LONGEST_BLOCK, Scroller, ScrollPosition

_MOST_TURNS = 400


class TurnList(Scroller):
    def __init__(self) -> None:
        super().__init__()
        self.turns: list[Turn] = []
        self.index = 0
        self.query_text = ""
        self._flipped: set[StepPosition] = set()
        self._laid_out: dict[tuple[StepPosition, int, bool, bool, str], list[StyledLine]] = {}

    @property
    def current(self) -> Turn | None:
        return self.turns[self.index] if self.turns else None

    def is_folded(self, turn: Turn) -> bool:
        return is_folded_at_first(turn) != (turn.spot in self._flipped)

    def flip(self) -> None:
        if self.current:
            self._flipped ^= {self.current.spot}
            self.reveal(self.index)

    def show(self, turns: list[Turn], at: StepPosition) -> None:
        """Open at a turn, with a little of what led to it."""
        self.turns = turns
        self._laid_out.clear()
        self.index = next((i for i, turn in enumerate(turns) if turn.spot >= at), max(0, len(turns) - 1))
        self.top = ScrollPosition(self.index)
        if turns:
            if self.query_text and self.is_folded(turns[self.index]):
                self._flipped ^= {turns[self.index].spot}
            lines = self._lines(self.index)
            found = (y for y, line in enumerate(lines) if any(roles == FOUND for _, roles in line))
            height = self.view_size.height
            self.move(next(found, 0) - max(height // 4, min(height // 2, height - len(lines))))

    def extend(self, earlier: list[Turn], later: list[Turn]) -> None:
        turns = earlier + self.turns + later
        dropped = max(0, self.top.block + len(earlier) - _MOST_TURNS // 2)
        self.turns = turns[dropped : dropped + _MOST_TURNS]
        self.index += len(earlier) - dropped
        self.top = self.top._replace(block=self.top.block + len(earlier) - dropped)
        if len(self._laid_out) > _MOST_TURNS:
            self._laid_out.clear()

    def _lines(self, index: int) -> list[StyledLine]:
        turn, width = self.turns[index], self.view_size.width - 3
        key = (turn.spot, width, self.is_folded(turn), turn.is_cut, self.query_text)
        if key not in self._laid_out:
            self._laid_out[key] = list(
                islice(turn_lines(turn, width, self.query_text, folded=key[2]), LONGEST_BLOCK)
            )
        return self._laid_out[key]

    def count(self) -> int:
        return len(self.turns)

    def height_of(self, block: int) -> int:
        return len(self._lines(block))

    def lines_of(self, block: int) -> Iterator[StyledLine]:
        cursor_line = self.top.line if block == self.top.block else 0
        for y, line in enumerate(self._lines(block)):
            is_cursor = block == self.index and y == cursor_line
            ground = "on-cursor" if is_cursor else "on-bar" if self.turns[block].is_source and line else ""
            margin = ("▸ " if is_cursor else "  ", "accent bold margin")
            yield spread([margin, *line], [], self.view_size.width, ground)

    def step(self, direction: int) -> None:
        """To the next turn, or on through this one while some of it is out of view."""
        if not self.turns:
            return
        start, end = ScrollPosition(self.index), self.top_ending_with(self.index)
        if direction > 0 and self.top < end:
            self.move(3)
            self.top = min(self.top, end)
        elif direction < 0 and self.top > start:
            self.top = max(self.top._replace(line=self.top.line - 3), start)
        else:
            self.index = max(0, min(self.index + direction, len(self.turns) - 1))
            if direction < 0 and self.height_of(self.index) > self.view_size.height:
                self.top = self.top_ending_with(self.index)
            else:
                self.reveal(self.index)

    def page(self, pages: int) -> None:
        before = self.top
        super().page(pages)
        is_at_end = pages > 0 and self.top == before
        self.index = max(0, len(self.turns) - 1) if is_at_end else self.top.block

    def scrolled_by_mouse(self) -> None:
        self.index = self.top.block

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.prevent_default()  # The viewer takes it as a step, and reads more turns if need be.

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.prevent_default()
