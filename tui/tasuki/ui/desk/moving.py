"""Keys that only move the cursor, the focus or the view."""

from collections.abc import Iterator

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.desk_state.rows import GroupRow
from tasuki.store.settings import user_config_path
from tasuki.ui.desk.screen import DeskScreen
from tasuki.workflows.entries.filtering import EVERYTHING

FAR = 10**9


def step(desk: DeskScreen, rows: int) -> None:
    if desk.is_reading:
        return desk.detail.move(rows)
    cursor = desk.pane.cursor
    index = cursor.index + rows
    if rows == 1 and desk.pane is desk.memory and index >= len(cursor.rows) and desk.ledger.cursor.rows:
        return desk.go_to(desk.ledger, 0)
    if rows == -1 and desk.pane is desk.ledger and index < 0 and desk.memory.cursor.rows:
        return desk.go_to(desk.memory, FAR)
    return desk.go_to(desk.pane, index)


def page(desk: DeskScreen, pages: int) -> None:
    step(desk, pages * max(2, desk.detail.size.height - 2 if desk.is_reading else desk.pane.size.height - 1))


def next_pane(desk: DeskScreen, direction: int) -> None:
    stops = [(desk.memory, False), (desk.ledger, False), (desk.pane, True)]
    here = stops.index((desk.pane, desk.is_reading))
    pane, read = stops[(here + direction) % len(stops)]
    desk.go_to(pane, pane.cursor.index, read=read)


async def open_entry(desk: DeskScreen) -> None:
    if group := desk.group:
        desk.is_reading = False
        await desk.set_unfolded(group, not group.is_unfolded)
        return
    if desk.entry is None:
        desk.current()  # Says why not.
    desk.go_to(desk.pane, desk.pane.cursor.index, read=not desk.is_reading)


async def unfold(desk: DeskScreen) -> None:
    if not desk.group:
        raise Refusal("discovery.no_group")
    await desk.set_unfolded(desk.group, True)


async def fold(desk: DeskScreen) -> None:
    """The group under the cursor or, if that is folded already, the one that the cursor is in."""
    group = desk.group if desk.group and desk.group.is_unfolded else next(_groups_around(desk), None)
    if not group:
        raise Refusal("discovery.no_group")
    desk.go_to(desk.pane, desk.pane.cursor.rows.index(group))
    await desk.set_unfolded(group, False)


def keep_unfolded(desk: DeskScreen) -> None:
    """What was unfolded only because nothing was open must not close around the person."""
    desk.folds = {**desk.folds, **{group.key: True for group in _groups_around(desk)}}


def _groups_around(desk: DeskScreen) -> Iterator[GroupRow]:
    """The innermost first."""
    cursor, depths = desk.pane.cursor, desk.pane.listing.depths
    depth = depths.get(cursor.row, 0) if cursor.row else 0
    for row in reversed(cursor.rows[: cursor.index]):
        if isinstance(row, GroupRow) and depths.get(row, 0) < depth:
            depth = depths.get(row, 0)
            yield row


async def back(desk: DeskScreen) -> None:
    if desk.is_reading:
        desk.is_reading = False
    elif desk.picked():
        desk.unpick()
    elif desk.is_searching:
        await end_search(desk)
    elif desk.only.is_on:
        await desk.narrow(EVERYTHING)


def to_desk(desk: DeskScreen) -> None:
    desk.is_reading = False
    desk.say(t("desk.is_desk"))


def pick(desk: DeskScreen) -> None:
    desk.pane.cursor.picked ^= {desk.current()}
    desk.go_to(desk.pane, desk.pane.cursor.index + 1)


async def toggle_everything(desk: DeskScreen) -> None:
    desk.shows_everything = not desk.shows_everything
    await desk.list_again()
    desk.say(t("desk.showing_all" if desk.shows_everything else "desk.showing_open"))


async def start_search(desk: DeskScreen) -> None:
    await desk.open_search()
    desk.set_focus(desk.search_box)
    desk.search_box.select_all()  # New words replace the last search, and an arrow key keeps it.
    await desk.tasuki.reload()


async def end_search(desk: DeskScreen) -> None:
    desk.set_focus(None)
    desk.is_searching, desk.search_box.value = False, ""
    desk.repaint()
    await desk.list_again()


async def next_workspace(desk: DeskScreen) -> None:
    app = desk.tasuki
    if app.workspaces.all == [app.workspace]:
        raise Refusal("desk.one_workspace", config=user_config_path())
    await app.switch_to(app.workspaces.after(app.workspace))
