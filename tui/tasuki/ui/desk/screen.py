"""The desk: which pane has the focus, what each shows, and how they share the room."""

import asyncio
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Container

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.cursor import Cursor
from tasuki.desk_state.listing import ListFilter, listings
from tasuki.desk_state.rows import Folds, GroupRow, Row
from tasuki.desk_state.snapshot import WorkspaceSnapshot
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import content_end
from tasuki.ui.desk.change_strip import edit_lines, least_height, strip_lines
from tasuki.ui.desk.header import action_at, badge_at, header_lines
from tasuki.ui.desk.pane import Bookmark, Pane
from tasuki.ui.drawing.entries import entry_lines
from tasuki.ui.drawing.groups import group_lines
from tasuki.ui.drawing.lines import StyledLine, paragraphs, spread
from tasuki.ui.drawing.notes import is_dangling
from tasuki.ui.drawing.prose import has_parser, needs_parser, parser
from tasuki.ui.input.actions import Action, ActionId
from tasuki.ui.widgets.canvas import Canvas
from tasuki.ui.widgets.screen import TALL, WIDE, ActionScreen
from tasuki.ui.widgets.scroller import Pager, ScrollPosition
from tasuki.workflows.entries.filtering import EVERYTHING, EntryFilter

if TYPE_CHECKING:
    from tasuki.store.plan import Plan
    from tasuki.ui.widgets.text_boxes import LineBox
    from tasuki.ui.writing.targets import EntryTarget

_TALLEST_STRIP = 6
_LISTS_SHARE = 0.48  # As in app.tcss.


class DeskScreen(ActionScreen):
    VIEW = ActionId.DESK

    def __init__(
        self, actions: Sequence[Action["DeskScreen"]], searching: Sequence[Action["DeskScreen"]]
    ) -> None:
        super().__init__()
        self.desk_actions, self._search_actions = actions, searching
        self.memory, self.ledger = Pane(self, "memory"), Pane(self, "ledger")
        self.pane = self.memory
        self.is_reading = False
        """Whether the detail has the focus."""
        self.is_searching = False
        self.shows_everything = False
        self.only = EVERYTHING
        self.by_urgency = False
        self.folds: Folds = {}
        self.detail = Pager(id="detail")
        self._listing = asyncio.Lock()
        self._bookmarks: dict[Pane, Bookmark] = {}
        """Where the person was before a search or a filter, with the focused pane first."""
        self._detailed: Entry | None = None
        self._header = Canvas(lambda width: header_lines(self.tasuki, width))
        self._strip_room = 0
        self._change_strip = Canvas(lambda width: strip_lines(self.tasuki, width, self._strip_room))
        self._search_line = Container(classes="line")

    @property
    def actions(self) -> Sequence[Action["DeskScreen"]]:
        is_typing = self.focused is not None and self.focused.parent is self._search_line
        return self._search_actions if is_typing else self.desk_actions

    @cached_property
    def search_box(self) -> "LineBox":
        from tasuki.ui.widgets.text_boxes import LineBox  # The first paint needs no text box.

        return LineBox(placeholder=t("desk.search_hint"))

    @property
    def footer_rows(self) -> int:
        return 2 if self.app.size.height >= TALL and self.app.size.width < WIDE else 1

    def compose(self) -> ComposeResult:
        self.set_class(self.app.size.width >= WIDE, "-wide")  # Later, it would restyle every widget.
        yield self._header
        with Container(id="body"):
            lists = self.memory.title_bar, self.memory, self.ledger.title_bar, self.ledger
            yield Container(*lists, self._change_strip, id="lists")
            yield Container(Canvas(self._detail_title), self.detail, id="reading")
        yield self._search_line
        yield from self.bars()

    def on_mount(self) -> None:
        self.start_over()

    def start_over(self) -> None:
        for pane in (self.memory, self.ledger):
            pane.cursor, pane.top = Cursor(), ScrollPosition()
        self.pane, self.is_reading, self.is_searching = self.memory, False, False
        self.only, self._bookmarks = EVERYTHING, {}
        self.show_snapshot(())
        if not self.memory.cursor.rows and self.ledger.cursor.rows:
            self.pane = self.ledger
        self.repaint()

    async def open_search(self, words: str | None = None) -> None:
        if not self.search_box.is_attached:
            await self._search_line.mount(Canvas(lambda _: [[(" /", "accent bold")]]), self.search_box)
        self.is_searching, self.is_reading = True, False
        if words is not None:
            self.search_box.value = words
        self.repaint()

    # What is selected

    @property
    def entry(self) -> Entry | None:
        return self.pane.cursor.entry

    @property
    def group(self) -> GroupRow | None:
        return self.pane.cursor.group

    def current(self) -> Entry:
        """The entry under the cursor, for a key that needs one."""
        if self.group:
            raise Refusal("desk.is_group")
        if self.entry is None:
            raise Refusal("desk.no_match" if self.view.words else "desk.no_entry")
        if self.pane.cursor.is_gone:
            raise Refusal("entry.gone", title=self.entry.title, file=self.entry.page.name)
        self.tasuki.changes.see(self.entry)
        return self.entry

    def picked(self) -> list[Entry]:
        cursors = [cursor for cursor in (self.memory.cursor, self.ledger.cursor) if cursor.picked]
        return [row for one in cursors for row in one.rows if isinstance(row, Entry) and row in one.picked]

    def targets(self) -> list[Entry]:
        return self.picked() or [self.current()]

    def target(self) -> "EntryTarget":
        from tasuki.ui.writing.targets import EntryTarget  # The first paint needs no dialog.

        app, entry = self.tasuki, self.current()
        return EntryTarget(self, app.workspace, entry, self.reveal_change, app.snapshot.evidence_of(entry))

    def reveal_change(self, plan: "Plan") -> None:
        self.reveal(plan.summary.ids)

    def unpick(self) -> None:
        self.memory.cursor.picked, self.ledger.cursor.picked = set(), set()

    def go_to(self, pane: Pane, index: int, *, read: bool = False) -> None:
        left = self.entry
        self.pane, self.is_reading = pane, read
        pane.cursor.move_to(index)
        for entry in filter(None, (left, self.entry)):
            self.tasuki.changes.see(entry)

    def reveal(self, ids: Collection[str]) -> bool:
        """Put the cursor on the first of these entries that is listed."""
        wanted = set(ids)
        for pane in (self.pane, self.memory, self.ledger):
            for index, entry in enumerate(pane.cursor.rows):
                if isinstance(entry, Entry) and entry.id in wanted:
                    self.go_to(pane, index)
                    return True
        return False

    # What is shown

    @property
    def view(self) -> ListFilter:
        return ListFilter(
            self.search_box.value if self.is_searching else None,
            self.shows_everything,
            self.folds,
            self.only,
            self.by_urgency,
        )

    async def set_unfolded(self, group: GroupRow, is_unfolded: bool) -> None:
        self.folds = {**self.folds, group.key: is_unfolded}
        await self.list_again()

    async def narrow(self, only: EntryFilter) -> None:
        """Start at the top of what is left. Once the filter is off, the cursor stays on its entry."""
        is_lifted, self.only, self.is_reading = self.only.is_on and not only.is_on, only, False
        await self.list_again(from_top=not is_lifted)

    async def list_ahead(self, snapshot: WorkspaceSnapshot) -> None:
        """Do the slow part of `show_snapshot` in a thread, for the view as it is on return."""
        async with self._listing:
            listed = None
            while listed != self.view:
                listed = self.view
                await asyncio.to_thread(listings, snapshot, listed)

    async def list_again(self, *, from_top: bool = False) -> None:
        """After a change of view."""
        with self.app.batch_update():  # The rows come in the same frame as the letter that was typed.
            await self.list_ahead(self.tasuki.snapshot)
            is_narrowed, is_on_hit = bool(self.view.words or self.only.is_on), bool(self.pane.cursor.rows)
            if is_narrowed and not self._bookmarks:
                self._bookmarks = {pane: pane.bookmark for pane in (self.pane, self.memory, self.ledger)}
            self.show_snapshot(())
            if self._bookmarks and not is_narrowed:
                self._return_to_bookmarks(stay=is_on_hit and not from_top)
            elif from_top:
                self.pane = next((pane for pane in (self.memory, self.ledger) if pane.cursor.rows), self.pane)
                self.pane.cursor.move_to(0)
                self.repaint()

    def _return_to_bookmarks(self, *, stay: bool) -> None:
        """With `stay`, the focused pane keeps the entry that was found."""
        bookmarks, self._bookmarks = self._bookmarks, {}
        for pane, bookmark in bookmarks.items():
            if not (stay and pane is self.pane):
                pane.return_to(bookmark, self.tasuki.snapshot)
        if not stay:
            self.pane = next(iter(bookmarks))
        self.repaint()

    def show_snapshot(self, ours: Collection[str] | None) -> None:
        """List the entries again. `ours` are those that the person changed; None after others' edits."""
        snapshot = self.tasuki.snapshot
        for pane, listing in zip((self.memory, self.ledger), listings(snapshot, self.view), strict=True):
            place = pane.index
            pane.show(listing, snapshot, hold=ours is None and pane is self.pane)
            if ours and self.by_urgency:  # An entry that was put off sinks, and the cursor does not.
                pane.cursor.move_to(place)
        self.repaint()

    def flags_changed(self) -> None:
        if self.only.badge or self.by_urgency:
            self.show_snapshot(None)

    async def typed(self) -> None:
        await self.list_again(from_top=self.is_searching)

    def repaint(self) -> None:
        self.set_class(self.app.size.width >= WIDE, "-wide")
        self._search_line.display = self.is_searching
        entry, before = self.entry, self._detailed
        same = entry is not None and before is not None and entry.head.key == before.head.key
        self._detailed = entry
        self.detail.show(partial(self._detail_lines, self.pane.cursor.row), keep_place=same)
        super().repaint()

    def share_height(self, footer_height: int) -> None:
        """Each list gets what it needs. If that is too much, the focused pane gets the most."""
        width, room = self.app.size
        room -= self._header.fit_height(width, 4) + footer_height + self.is_searching
        active, is_wide = self.pane, width >= WIDE
        other = self.ledger if active is self.memory else self.memory
        if not is_wide:
            room = 3 if self.is_reading else room - max(2, room // 3)
        room -= (kept := least_height(self.tasuki, room))
        spare = min(other.wanted_height, max(1, room // 4 + (room > 6)))
        height = max(2, min(active.wanted_height, room - spare))
        active.set_height(height)
        fills_rest = is_wide and other is self.ledger and not kept
        rest = max(1, room - height if fills_rest else min(other.wanted_height, room - height))
        other.set_height(rest)
        left_over = max(0, room - height - rest)
        self._strip_room = kept and (kept + left_over if is_wide else min(kept + left_over, _TALLEST_STRIP))
        self._change_strip.fit_height(int(width * _LISTS_SHARE) if is_wide else width, self._strip_room)

    def _detail_title(self, width: int) -> Iterator[StyledLine]:
        title = [(f" {t('desk.detail')}", "accent bold" if self.is_reading else "bold")]
        yield spread(title, [], width, "on-cursor" if self.is_reading else "on-bar")

    def _detail_lines(self, entry: Row | None, width: int) -> Iterator[StyledLine]:
        snapshot = self.tasuki.snapshot
        if isinstance(entry, GroupRow):
            yield from group_lines(entry, width)
        elif entry:
            plain = needs_parser(entry.page.text[entry.body : content_end(entry)]) and not has_parser()
            if plain:
                self.call_after_refresh(self.run_worker, self._load_parser)
            if is_dangling(entry, snapshot):
                yield from paragraphs(t("notes.dangling"), width, "muted")
            yield from edit_lines(self.tasuki, entry, width)
            yield from entry_lines(
                entry,
                snapshot.flag_context,
                width,
                self.tasuki.sources.line(entry),
                plain=plain,
                evidence=snapshot.evidence_of(entry),
            )
        elif snapshot.live.unreadable:
            yield from paragraphs("\n".join(map(str, snapshot.live.unreadable)), width, "danger")
        elif not (snapshot.live.documents or snapshot.others.documents):
            yield from paragraphs(t("desk.welcome"), width)

    async def _load_parser(self) -> None:
        """Neither the first paint nor a key waits for this import."""
        await asyncio.to_thread(parser)
        self.repaint()

    def on_click(self, event: events.Click) -> None:
        badge = badge_at(self.tasuki, self.size.width, event.screen_x) if event.screen_y == 0 else None
        if badge and event.chain == 1:
            only = self.only._replace(badge=None if badge is self.only.badge else badge)
            self.queue(lambda: self.narrow(only))
        # The end of a drag that copies text is a click too.
        if self.query_one("#reading").region.contains_point(event.screen_offset) and not self.selections:
            self.is_reading = True
        if event.widget is self._change_strip:
            self._queue_action(ActionId.CHANGES_OPEN)
        if self._header.region.contains_point(event.screen_offset) and event.chain == 1:
            self._queue_action(action_at(self.tasuki, self.size.width, event.screen_x, event.screen_y))
        for pane in (self.memory, self.ledger):
            if event.widget is pane.title_bar:
                self.go_to(pane, pane.index)
        self.repaint()

    def _queue_action(self, id: ActionId | None) -> None:
        if action := next((action for action in self.desk_actions if action.id is id), None):
            self.queue(partial(action.run, self))


def desk_of(screen: ActionScreen) -> DeskScreen:
    return cast(DeskScreen, screen.tasuki.desk)
