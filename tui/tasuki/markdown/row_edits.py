"""Splices that change a table's row, and new rows."""

import re
from collections import Counter
from collections.abc import Iterable

from tasuki.base.errors import Refusal
from tasuki.base.messages import t_in
from tasuki.base.patterns import lazy
from tasuki.base.text import language_of
from tasuki.markdown import vocabulary as words
from tasuki.markdown.entry import Entry, Page
from tasuki.markdown.fields import key_of
from tasuki.markdown.source import Splice
from tasuki.markdown.status import DONE, Status, plain, split_owner
from tasuki.markdown.tables import Cell, as_cell

_REMARK = lazy(r"\s*[(（].*|\s+[-–—→].*|\s*[:：、,].*")


def cell_splice(entry: Entry, cell: Cell, text: str) -> Splice:
    """The cell keeps its width if it is padded to line up with others."""
    old = entry.page.text[cell.start : cell.end]
    left = " " if old.startswith(" ") else ""
    new = f"{left}{text}{left}"
    return Splice(cell.start, cell.end, new.ljust(len(old)) if old.endswith("  ") else new, entry.head.key)


def status_cell(entry: Entry) -> Cell | None:
    row = entry.row
    if row is None or row.status_column is None or row.status_column >= len(row.cells):
        return None
    return row.cells[row.status_column]


def restate_cell(entry: Entry, peers: Iterable[Entry], status: Status) -> Splice | None:
    """The status cell in the table's own word. None if there is none, or its remark would contradict."""
    if (cell := status_cell(entry)) is None:
        return None
    text = state_word(entry.page, entry, peers, status) + cell.text.removeprefix(_without_remark(cell.text))
    return (
        cell_splice(entry, cell, as_cell(text)) if entry.page.legend.status_of_cell(text) == status else None
    )


def _without_remark(cell: str) -> str:
    remark = _REMARK().search(cell, len(split_owner(cell)[0]) + 1)
    return cell[: remark.start()] if remark else cell


def state_word(page: Page, model: Entry | None, peers: Iterable[Entry], status: Status) -> str:
    """How the file's rows say "done" or "not started", else a word in the model's style."""
    cells = (cell.text for peer in peers if (cell := status_cell(peer)))
    status_of_cell = page.legend.status_of_cell
    states = Counter(_without_remark(text) for text in cells if status_of_cell(text) == status)
    for state, _ in states.most_common():
        fits = status == DONE or plain(split_owner(state)[1]) in (
            *words.NOT_STARTED_STATES,
            "",
            "[ ]",
            "backlog",
            "open",
            "未",
        )
        if fits and len(state) < 20 and not re.search(r"\d", state) and status_of_cell(state) == status:
            return state
    own = status_cell(model) if model else None
    owner, old = split_owner(_without_remark(own.text) if own else "")
    return owner + _state_like(old, status, page.text[:4000])


def _state_like(old: str, status: Status, around: str) -> str:
    if old.startswith("["):
        return "[x]" if status == DONE else "[ ]"
    has_sign = bool(old) and not (old[0].isalnum() or old[0] in "*`-—")
    sign = ("✅" if status == DONE else "⬜") if has_sign else ""
    if has_sign and not plain(old):
        return sign
    word = t_in(
        language_of(plain(old) or around), "written.state_done" if status == DONE else "written.state_new"
    )
    word = word.upper() if old.isupper() else word if old.islower() else word.capitalize()
    return f"{sign} {word}".strip()


def set_cell(entry: Entry, label: str, value: str) -> Splice:
    """Put a field in its own column, else among the notes. A snooze would not be read there."""
    assert entry.row
    columns = list(zip(entry.row.table.labels, entry.row.cells, strict=False))
    key = key_of(label)
    for name, cell in columns:
        if key and key_of(name) == key and cell is not status_cell(entry):
            return cell_splice(entry, cell, as_cell(value))
    for name, cell in columns:
        if plain(name) in words.NOTE_COLUMNS and key != "snooze":
            before = "" if not plain(cell.text) else f"{as_cell(cell.text)} / "
            return cell_splice(entry, cell, f"{before}{label}: {as_cell(value)}")
    raise Refusal("entry.no_column", title=entry.title, label=label)
