"""The memory pane and the ledger pane: a title bar, and the rows that are in view."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual import events

from tasuki.base.messages import t
from tasuki.markdown.entry import Entry
from tasuki.ui.actions import Action
from tasuki.ui.canvas import Canvas
from tasuki.ui.desk.cursor import Cursor
from tasuki.ui.desk.listing import Listing
from tasuki.ui.entry_view import age, badge, badge_width, next_line, row_title
from tasuki.ui.lines import Line, padded, spread, width_of

if TYPE_CHECKING:
    from tasuki.ui.desk.screen import DeskScreen

_ROOMY = 40


class Pane(Canvas):
    def __init__(self, desk: "DeskScreen", id: str) -> None:
        super().__init__(id=id)
        self.desk = desk
        self.cursor = Cursor()
        self.listing = Listing([], "", "")
        self._row_at: list[int] = []

    @property
    def wanted_height(self) -> int:
        rows = len(self.cursor.rows)
        return 1 + max(rows, 1) + (rows > 0 and self.desk.pane is self)

    def draw(self, width: int, height: int) -> Iterable[Line]:
        cursor, is_active = self.cursor, self.desk.pane is self
        entry, room = cursor.entry, height - 1
        roles = "on-cursor" if is_active and not self.desk.is_reading else ""
        below = (
            next_line(entry, width, badge_width() + 3, roles) if entry and is_active and room > 1 else None
        )
        room -= below is not None
        cursor.top = max(0, min(cursor.top, cursor.index, len(cursor.rows) - room), cursor.index - room + 1)
        lines = [self._title(width, clipped=len(cursor.rows) > room)]
        self._row_at = [cursor.index]
        for index in range(cursor.top, min(cursor.top + room, len(cursor.rows))):
            is_current = is_active and index == cursor.index
            row = self._row(cursor.rows[index], width, is_current, roles if is_current else "")
            lines += [row, below] if below and is_current else [row]
            self._row_at += [index] * (len(lines) - len(self._row_at))
        return lines if entry else [*lines, spread([(f"  {self.listing.when_empty}", "muted")], [], width)]

    def _title(self, width: int, *, clipped: bool) -> Line:
        cursor = self.cursor
        has_focus = self.desk.pane is self and not self.desk.is_reading
        summary = t("desk.picked", count=len(cursor.picked)) if cursor.picked else self.listing.summary
        name = f" {t(f'desk.{self.id}')}  "
        separator = t("desk.list_separator")
        place = [(f"{cursor.index + 1}/{len(cursor.rows)} ", "muted")] if clipped and width >= _ROOMY else []
        room = width - width_of(place) - bool(place)
        if cell_len(name + summary) > room and not cursor.picked:
            summary = self.listing.short_summary or summary
        while separator in summary and cell_len(name + summary) > room:
            summary = summary.rpartition(separator)[0]
        left = [(name, "accent bold" if has_focus else "bold"), (summary, "muted")]
        return spread(left, place, width, "on-bar")

    def _row(self, entry: Entry, width: int, is_current: bool, roles: str) -> Line:
        app = self.desk.tasuki
        mark = app.unseen.mark_of(entry)
        archived = app.workspace.layout.is_archive(entry.page.path)
        word, word_roles = badge(entry, app.board.calendar, mark, archived=archived)
        if self.cursor.is_gone and entry is self.cursor.entry:
            word, word_roles = t("badge.gone"), "danger"
        left = [
            ("▸" if is_current else " ", "accent bold"),
            ("✓" if entry in self.cursor.picked else " ", "success bold"),
            (padded(word, badge_width() + 1), word_roles),
            *row_title(entry),
        ]
        right = [
            ("*" if mark else "", "success bold"),
            (f"{age(entry, app.board.now)} " if width >= 36 else "", "muted"),
        ]
        return spread(left, right, width, roles)

    def on_click(self, event: events.Click) -> None:
        index = self._row_at[event.y] if event.y < len(self._row_at) else self.cursor.index
        self.desk.queue(Action("keys.open", "", lambda desk: desk.go_to(self, index, read=event.chain > 1)))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.desk.queue(Action("keys.down", "", lambda desk: desk.go_to(self, self.cursor.index + 1)))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.desk.queue(Action("keys.up", "", lambda desk: desk.go_to(self, self.cursor.index - 1)))
