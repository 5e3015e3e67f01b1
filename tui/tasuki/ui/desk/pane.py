"""The memory pane and the ledger pane: a title bar, and the rows that are in view."""

from typing import Literal, NamedTuple, Protocol

from rich.cells import cell_len
from textual import events
from textual.geometry import Size

from tasuki.base.messages import MessageKey, t
from tasuki.desk_state.cursor import Cursor
from tasuki.desk_state.listing import Listing
from tasuki.desk_state.rows import GroupRow, Row
from tasuki.desk_state.snapshot import WorkspaceSnapshot
from tasuki.markdown.entry import Entry
from tasuki.markdown.projects import project_of
from tasuki.ui.drawing.entries import age, badge_width, next_line, row_title, row_word
from tasuki.ui.drawing.groups import group_row
from tasuki.ui.drawing.lines import StyledLine, clip, padded, safe_line, spread, width_of
from tasuki.ui.widgets.canvas import Canvas
from tasuki.ui.widgets.row_list import RowList
from tasuki.ui.widgets.scroller import ScrollPosition
from tasuki.workflows.entries.filtering import EntryFilter

_ROOMY = 40
_AGE_WIDTH = 5


class PaneHost(Protocol):
    """What a pane asks of the desk."""

    pane: "Pane"
    is_reading: bool
    only: EntryFilter

    def go_to(self, pane: "Pane", index: int, *, read: bool = False) -> None: ...
    async def set_unfolded(self, group: GroupRow, is_unfolded: bool) -> None: ...


class Bookmark(NamedTuple):
    row: Row | None
    rows_above: int


class Pane(RowList):
    def __init__(self, desk: PaneHost, id: Literal["memory", "ledger"]) -> None:
        super().__init__(id=id)
        self._name_key = MessageKey(f"desk.{id}")
        self.desk = desk
        self.cursor = Cursor()
        self.listing = Listing([], "", "")
        self.title_bar = Canvas(lambda width: [self._title(width)])
        self._room = 0
        self._rest: tuple[int, ScrollPosition] | None = None
        """The cursor's index and the view when it came there, for when a squeezed pane grows again."""

    @property
    def index(self) -> int:  # type: ignore[override]
        return self.cursor.index

    @property
    def wanted_height(self) -> int:
        """With the title bar, and the line below the cursor."""
        rows = len(self.cursor.rows)
        return 1 + max(rows, 1) + (rows > 0 and self.desk.pane is self)

    @property
    def view_size(self) -> Size:
        width, height = super().view_size
        return Size(width, self._room or height)

    def set_height(self, height: int) -> None:
        self.styles.height = self._room = height - 1
        resting_top = self._resting_top
        self.top = resting_top or self.top
        if self.count():  # At each key, not each frame, so that keys typed ahead scroll as far.
            self.reveal(self.index)
        if resting_top is None:
            self._rest = self.index, self.top

    @property
    def _resting_top(self) -> ScrollPosition | None:
        """None once the cursor has moved."""
        return self._rest[1] if self._rest and self._rest[0] == self.index else None

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self.cursor.row, self.index - (self._resting_top or self.top).block)

    def return_to(self, bookmark: Bookmark, snapshot: WorkspaceSnapshot) -> None:
        if bookmark.row and self.cursor.move_to_row(bookmark.row, snapshot):
            self._scroll_to_show(bookmark.rows_above)

    def _scroll_to_show(self, rows_above: int) -> None:
        self.top = ScrollPosition(max(0, self.index - rows_above))
        self._rest = self.index, self.top

    def show(self, listing: Listing, snapshot: WorkspaceSnapshot, *, hold: bool) -> None:
        rows_above = self.bookmark.rows_above
        self.listing, self.when_empty = listing, listing.when_empty
        self.cursor.show(listing.rows, snapshot, hold=hold)
        # At the very top, new rows slide in. Anywhere else the view stays still.
        if self.top.block or self.index >= self._room - 1:
            self._scroll_to_show(rows_above)

    def point_at(self, index: int) -> None:
        self._rest = None  # The scrollbar may have moved the view and not the cursor.
        self.desk.go_to(self, index)

    def count(self) -> int:
        return len(self.cursor.rows)

    def _next_line(self, roles: str = "") -> StyledLine | None:
        """What the focused pane shows below its cursor."""
        if self.cursor.entry and self.desk.pane is self and self._room > 1:
            return next_line(self.cursor.entry, self.view_size.width, badge_width() + 3, roles)
        return None

    def height_of(self, block: int) -> int:
        return 2 if block == self.index and self._next_line() else 1

    def lines_of(self, block: int) -> list[StyledLine]:
        shown, width = self.cursor.rows[block], self.view_size.width
        is_current = self.desk.pane is self and block == self.index
        roles = "on-cursor" if is_current and not self.desk.is_reading else ""
        if isinstance(shown, GroupRow):
            return [self._group_row(shown, width, is_current, roles)]
        row = self._row(shown, width, is_current, roles)
        below = self._next_line(roles) if is_current else None
        return [row, below] if below else [row]

    def _title(self, width: int) -> StyledLine:
        cursor = self.cursor
        has_focus = self.desk.pane is self and not self.desk.is_reading
        summary = (
            t("desk.picked", count=len(cursor.picked)) if cursor.picked else safe_line(self.listing.summary)
        )
        name = f" {t(self._name_key)}  "
        separator = t("desk.list_separator")
        clipped = self.count() > 0 and self.count() - 1 + self.height_of(self.index) > self._room
        place = [(f"{cursor.index + 1}/{len(cursor.rows)} ", "muted")] if clipped and width >= _ROOMY else []
        room = width - width_of(place) - bool(place)
        if cell_len(name + summary) > room and not cursor.picked:
            summary = safe_line(self.listing.short_summary) or summary
        while separator in summary and cell_len(name + summary) > room:
            summary = summary.rpartition(separator)[0]
        left = [(name, "accent bold" if has_focus else "bold"), (summary, "muted")]
        return spread(left, place, width, "on-bar")

    def _indent(self, row: Row) -> str:
        return " " * self.listing.depths.get(row, 0)

    def _group_row(self, row: GroupRow, width: int, is_current: bool, roles: str) -> StyledLine:
        lead = ("▸ " if is_current else "  ") + self._indent(row)
        left, right = group_row(row, self.host.tasuki.snapshot.flag_context, width - len(lead))
        return spread([(lead, "accent bold"), *left], right, width, roles)

    def _row(self, entry: Entry, width: int, is_current: bool, roles: str) -> StyledLine:
        app = self.host.tasuki
        mark = app.changes.mark_of(entry)
        if self.cursor.is_gone and entry is self.cursor.entry:
            word, word_roles = t("badge.gone"), "danger"
        elif app.workspace.layout.is_archive(entry.page.path):
            word, word_roles = t("badge.archived"), "muted"
        else:
            word, word_roles = row_word(entry, app.snapshot, mark)
        left = [
            ("▸" if is_current else " ", "accent bold"),
            ("✓" if entry in self.cursor.picked else " ", "success bold"),
            (self._indent(entry) + padded(word, badge_width() + 1), word_roles),
            *row_title(entry),
        ]
        right = [
            ("*" if mark else "", "accent bold"),
            (
                f"{age(entry, app.snapshot.now)} " if width >= 36 else " " * (self.count() >= self._room),
                "muted",
            ),
        ]
        if project := self._project(entry, width):  # Projects line up, whatever the ages beside them.
            project.append((" " * (_AGE_WIDTH - width_of(right)) * (width >= 36), ""))
        return spread(left, project + right, width, roles)

    def _project(self, entry: Entry, width: int) -> StyledLine:
        """At the end of the row and cut short, unless the filter names it already."""
        project = None if self.desk.only.project else project_of(entry)
        return [*clip([(safe_line(project), "muted")], width // 6), (" ", "")] if project else []

    def on_click(self, event: events.Click) -> None:
        index = self.block_at(event.y)
        place = self.index if index is None else index
        is_group = index is not None and isinstance(self.cursor.rows[index], GroupRow)

        async def click() -> None:
            self.desk.go_to(self, place, read=event.chain > 1 and not is_group)
            # The second click of a double one would fold it again.
            if is_group and event.chain == 1 and (group := self.cursor.group):
                await self.desk.set_unfolded(group, not group.is_unfolded)

        self.host.queue(click)
