"""A change as a row, and as a word diff."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import TYPE_CHECKING

from rich.cells import cell_len

from tasuki.base.clock import short_day
from tasuki.ui.drawing.lines import Span, StyledLine, clip, path_tail, safe_text, wrap

if TYPE_CHECKING:
    from tasuki.workflows.changes.listing import ListedChange
    from tasuki.workflows.changes.word_diff import DiffPiece

_KIND_ROLES = {"added": "success", "edited": "warning", "done": "muted", "removed": "danger"}
_SIDE_ROLES = {"same": "", "old": "danger bold strike", "new": "success bold underline"}
_SIGNS = {"old": ("-", "danger"), "new": ("+", "success")}
_LEAD_WIDTH = 14


def change_badge(row: "ListedChange") -> Span:
    return row.word, "danger bold" if row.is_unanswered else _KIND_ROLES[row.change.kind]


def change_time(row: "ListedChange", now: datetime) -> str:
    when = row.change.when
    return f"{when:%H:%M}" if when.date() == now.date() else short_day(when)


def diff_lines(row: "ListedChange", width: int, *, only_changed: bool = False) -> Iterator[StyledLine]:
    """An edited line stands twice, with the words that differ stressed: mixed, neither could be read."""
    for pieces in row.changed_lines() if only_changed else row.diff_lines():
        sides = {side for side, _ in pieces}
        if sides <= {"same"}:
            yield from wrap([(safe_text(text), "") for _, text in pieces], width - 1, [("   ", "")])
            continue
        for shown, (sign, colour) in _SIGNS.items():
            own = [(side, safe_text(text)) for side, text in pieces if side in (shown, "same")]
            stress = _SIDE_ROLES[shown] if len(pieces) > 1 else colour
            spans = [(text, stress if side == shown else "") for side, text in own]
            yield from wrap(spans, width - 1, [(f" {sign} ", f"{colour} bold")]) if spans else ()


def gist(row: "ListedChange", width: int) -> Iterator[StyledLine]:
    """One line on what an edit now says, or else on what it took out."""
    lines = islice(row.changed_lines(), 2) if row.change.kind == "edited" else ()
    # The row above shows a new title already.
    for pieces in sorted(lines, key=lambda line: line[0][1].startswith("#"))[:1]:
        yield clip([("   ", ""), *_from_first_change(pieces, width - 3)], width)


def _from_first_change(pieces: list["DiffPiece"], width: int) -> StyledLine:
    if any(side == "new" for side, _ in pieces):
        pieces = [piece for piece in pieces if piece[0] != "old"]
    # A list's dash would read as the sign of a removed line.
    pieces = [(pieces[0][0], pieces[0][1].lstrip().removeprefix("- ")), *pieces[1:]]
    spans = [(safe_text(text), _SIDE_ROLES[side] or "muted") for side, text in pieces]
    if len(pieces) > 1 and pieces[0][0] == "same" and cell_len("".join(text for text, _ in spans)) > width:
        spans[0] = path_tail(spans[0][0], _LEAD_WIDTH) + " " * pieces[0][1].endswith(" "), "muted"
    return spans
