"""A change as a row, and as a word diff."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import TYPE_CHECKING

from rich.cells import cell_len

from tasuki.ui.drawing.lines import Span, StyledLine, clip, path_tail, safe_text, wrap

if TYPE_CHECKING:
    from tasuki.workflows.changes.listing import ListedChange
    from tasuki.workflows.changes.word_diff import Piece

_KIND_ROLES = {"added": "success", "edited": "warning", "done": "muted", "removed": "danger"}
_SIDE_ROLES = {"same": "", "old": "danger strike", "new": "success bold underline"}
_SIGNS = {frozenset({"old"}): ("-", "danger"), frozenset({"new"}): ("+", "success")}
_LEAD_WIDTH = 14


def change_badge(row: "ListedChange") -> Span:
    return row.word, "danger bold" if row.is_unanswered else _KIND_ROLES[row.change.kind]


def change_time(row: "ListedChange", now: datetime) -> str:
    when = row.change.when
    return f"{when:%H:%M}" if when.date() == now.date() else f"{when.month}/{when.day}"


def diff_lines(row: "ListedChange", width: int, *, only_changed: bool = False) -> Iterator[StyledLine]:
    for pieces in row.changed_lines() if only_changed else row.diff_lines():
        sides = frozenset(side for side, _ in pieces)
        sign, roles = _SIGNS.get(sides) or (("~", "warning") if sides - {"same"} else (" ", ""))
        # A whole line that came or went is easier to read without a stroke.
        spans = [(safe_text(text), roles if sides in _SIGNS else _SIDE_ROLES[side]) for side, text in pieces]
        yield from wrap(spans, width - 1, [(f" {sign} ", f"{roles} bold")])


def gist(row: "ListedChange", width: int) -> Iterator[StyledLine]:
    """One line on what an edit now says, or else on what it took out."""
    for pieces in islice(row.changed_lines(), row.change.kind == "edited"):
        yield clip([("   ", ""), *_from_first_change(pieces, width - 3)], width)


def _from_first_change(pieces: list["Piece"], width: int) -> StyledLine:
    if cell_len("".join(text for _, text in pieces)) > width and any(side == "new" for side, _ in pieces):
        pieces = [piece for piece in pieces if piece[0] != "old"]
    spans = [(safe_text(text), _SIDE_ROLES[side] or "muted") for side, text in pieces]
    if len(pieces) > 1 and pieces[0][0] == "same" and cell_len("".join(text for text, _ in spans)) > width:
        spans[0] = path_tail(spans[0][0], _LEAD_WIDTH) + " " * pieces[0][1].endswith(" "), "muted"
    return spans
