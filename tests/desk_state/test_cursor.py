import pytest

from samples import entry
from tasuki.desk_state.cursor import Cursor
from tasuki.desk_state.listing import ListFilter, listings
from tasuki.desk_state.snapshot import read_snapshot

A, B, C = map(entry, "ABC")


@pytest.fixture
def show(empty):
    """Write the memory, and give its rows to a cursor that starts on B."""
    workspace, cursor = empty.workspace(), Cursor()

    def show(text, *, hold=True):
        empty.write(empty.memory, text)
        snapshot = read_snapshot(workspace, archives=False)
        cursor.show(listings(snapshot, ListFilter(None, False, {}))[0].rows, snapshot, hold=hold)
        return cursor

    show(A + B + C).move_to(1)
    return show


def titles(rows):
    return "".join(sorted(row.title for row in rows))


def test_the_cursor_and_the_selection_follow_their_entries(show):
    cursor = show(A + B + C)
    cursor.picked = set(cursor.rows) - {cursor.entry}
    show(entry("D", day="2026-11-16") + entry("E", day="2026-11-16") + B.replace("続き", "別") + C)
    assert (cursor.entry.title, cursor.entry.fields["next"]) == ("B", "別をやる")
    assert titles(cursor.picked) == "C"
    assert not cursor.stale_keys.consume()


def test_an_entry_that_someone_removed_keeps_its_row_until_the_cursor_leaves(show):
    cursor = show(A + C)
    assert (titles(cursor.rows), cursor.entry.title, cursor.is_gone) == ("ABC", "B", True)
    below = cursor.rows[2]
    cursor.move_to(2)
    assert (titles(cursor.rows), cursor.entry, cursor.is_gone) == ("AC", below, False)


def test_after_the_persons_own_change_the_cursor_is_on_the_next_entry(show):
    below = show(A + B + C).rows[2].title
    cursor = show(A + entry("B", tail=" [完了 2026-11-16]") + C, hold=False)
    assert (titles(cursor.rows), cursor.entry.title) == ("AC", below)


def test_one_key_is_held_back_when_someone_else_closes_the_entry(show):
    cursor = show(A + entry("B", tail=" [完了 2026-11-16]") + C)
    assert cursor.entry.title == "B"
    assert [cursor.stale_keys.consume() for _ in range(2)] == [True, False]
