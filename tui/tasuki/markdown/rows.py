"""Rows of a table that are entries."""

import re
from collections.abc import Iterator, Sequence

from tasuki.base.patterns import lazy
from tasuki.markdown import vocabulary as words
from tasuki.markdown.entry import Entry, Page
from tasuki.markdown.fields import key_of
from tasuki.markdown.headline import read_item_line
from tasuki.markdown.status import DONE, NONE, Status, is_placeholder, plain, status_of_cell, status_of_tag
from tasuki.markdown.tables import Cell, Table, TaskRow, cells_in

_ONLY_AN_ID = lazy(r"[\W\d]*(?:[A-Za-z]{1,6}[-_ ]?\d[\w.-]*)?\W*")
_ROW_FIELDS = ("kind", "background", "next", "promote_to", "snooze", "deadline", "updated")


def read_rows(page: Page, table: Table, implied: Status | None) -> Iterator[Entry]:
    """The rows that state a status; with `implied`, the others too."""
    labels = [plain(label) or label for label in table.labels]
    if words.LEGEND_COLUMNS.intersection(labels):
        return
    lines = table.lines(page.text)
    rows = [cells_in(page.text, *line) for line in lines]
    title_column, status_column = columns_of(table, rows)
    if status_column is None and _describes_one_thing(labels, rows):
        return
    if status_column == 0 and _lists_values_in_code(page, rows):
        return
    keys = {key: column for column, label in enumerate(table.labels) if (key := key_of(label)) in _ROW_FIELDS}
    for (start, end), cells in zip(lines, rows, strict=True):
        if title_column >= len(cells) or not cells[title_column].text:
            continue
        head = read_item_line(page.text[cells[title_column].start : cells[title_column].end].strip())
        state = _text_at(cells, status_column)
        marked = head.status if any(marker.form != "aside" for marker in head.markers) else None
        status = DONE if marked == DONE else page.legend.status_of_cell(state) or marked
        # A state in unknown words, such as "Dropped", is not overruled by the heading.
        is_unstated = is_placeholder(state) and state[:1] not in page.legend.signs
        status = status or (implied if is_unstated else None)
        if status is None or is_placeholder(head.title):
            continue
        fields = {
            key: text for key, at in keys.items() if key and not is_placeholder(text := _text_at(cells, at))
        }
        head = head._replace(title=head.title.replace("\\|", "|"))
        entry = Entry(page, start, end, min(end + 1, len(page.text)), 0, head, fields)
        entry.shape, entry.status, entry.implied = "row", status, implied or NONE
        entry.row = TaskRow(table, cells, title_column, status_column)
        yield entry


def columns_of(table: Table, rows: Sequence[list[Cell]]) -> tuple[int, int | None]:
    """Which column holds the title, and which the status."""
    labels = [plain(label) or label for label in table.labels]
    status = _status_column(labels, rows)
    others = [at for at, label in enumerate(labels) if at != status and not _is_side_column(label)]
    # By the first row alone, so that a new or finished row cannot change the titles of the rest.
    worded = [at for at in others if not (rows and _ONLY_AN_ID().fullmatch(_text_at(rows[0], at)[:40]))]
    named = [
        at for name in words.TITLE_COLUMNS for at in others if labels[at] in (name, f"{name}s", f"{name}名")
    ]
    best = [at for at in named if at in worded] or named or worded or others or [0]
    return best[0], status


def _describes_one_thing(labels: list[str], rows: Sequence[list[Cell]]) -> bool:
    """Two columns, with names such as "Priority" down the first."""
    names = (plain(_text_at(cells, 0)) for cells in rows)
    return len(labels) == 2 and any(name in words.ATTRIBUTES for name in names)


def _lists_values_in_code(page: Page, rows: Sequence[list[Cell]]) -> bool:
    """As a table of a program's own states does: `PENDING`, `DONE` and so on, each once."""
    values = [page.text[cells[0].start : cells[0].end].strip() for cells in rows if cells]
    return len(set(values)) == len(values) > 2 and all(re.fullmatch(r"`[A-Z_]+`", value) for value in values)


def _is_side_column(label: str) -> bool:
    return (
        label in words.SIDE_COLUMNS or label in words.NOTE_COLUMNS or key_of(label) in ("snooze", "deadline")
    )


def _status_column(labels: list[str], rows: Sequence[list[Cell]]) -> int | None:
    if len(labels) < 2:
        return None
    for name in words.STATUS_COLUMNS:
        for column, label in enumerate(labels):
            if label.endswith(name):
                return column
    for column in range(min(len(labels), 20)):
        if rows and all(_is_only_a_state(_text_at(cells, column)) for cells in rows):
            return column
    return None


def _is_only_a_state(cell: str) -> bool:
    """A word or a box. Bare ticks and crosses under another label compare features."""
    if len(cell) > 20 or not status_of_cell(cell):
        return False
    return cell in ("[ ]", "[x]") or cell[0] in words.EMPTY_BOXES or status_of_tag(cell)[0] is not None


def _text_at(cells: list[Cell], column: int | None) -> str:
    return cells[column].text if column is not None and column < len(cells) else ""
