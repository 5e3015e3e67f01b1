"""The newest changes, in the rows that the lists leave over."""

from collections.abc import Iterator
from datetime import timedelta
from itertools import islice
from typing import TYPE_CHECKING

from tasuki.base.messages import t
from tasuki.markdown.entry import Entry
from tasuki.ui.base_app import BaseApp
from tasuki.ui.drawing.changes import change_badge, change_time, diff_lines, gist
from tasuki.ui.drawing.lines import ELLIPSIS, StyledLine, paragraphs, safe_line, spread
from tasuki.ui.drawing.prose import without_marks

if TYPE_CHECKING:
    from tasuki.workflows.changes.listing import ListedChange

_MOST_DIFF_LINES = 5
_RECENT = timedelta(days=1)


def least_height(app: BaseApp, room: int) -> int:
    """The newest change always has a row, and an edit that was not seen yet has a second for its words."""
    if not (rows := app.changes.rows(app.workspace)):
        return 0
    is_news = rows[0].change.kind == "edited" and app.changes.is_unseen(app.workspace.root, rows[0])
    return 1 + (is_news and room > 8)


def strip_lines(app: BaseApp, width: int, height: int) -> Iterator[StyledLine]:
    root, rows = app.workspace.root, app.changes.rows(app.workspace)
    waiting = sum(row.is_unanswered or app.changes.is_unseen(root, row) for row in rows[1:])
    lines: list[StyledLine] = []
    for row in rows[:height]:
        is_unseen = app.changes.is_unseen(root, row)
        word, roles = change_badge(row)
        left = [("  " if lines else t("changes.strip_key"), "accent bold"), (f" {word} ", roles)]
        left.append(
            (safe_line(without_marks(row.change.title)), "" if is_unseen or row.is_unanswered else "muted")
        )
        right = [("*" * is_unseen, "success bold"), (f"{change_time(row, app.snapshot.now)} ", "muted")]
        if waiting and not lines:
            right.append(
                (f"+{waiting} ", "danger bold" if any(r.is_unanswered for r in rows[1:]) else "bold")
            )
        lines.append(spread(left, right, width, "" if lines else "on-bar"))
        lines += gist(row, width) if is_unseen and len(lines) < height else ()
    return iter(lines[:height])


def change_to_revert(app: BaseApp, entry: Entry | None, *, is_gone: bool = False) -> "ListedChange | None":
    """The entry's recent edit or, if its row is all that is left of it, its removal."""
    kind, rows = "removed" if is_gone else "edited", app.changes.about(entry) if entry else ()
    recent = (row for row in rows if app.snapshot.now - row.change.when < _RECENT or _was_news(app, row))
    return next((row for row in recent if row.change.kind == kind and row.can_revert), None)


def _was_news(app: BaseApp, row: "ListedChange") -> bool:
    return (app.workspace.root, row.change.number) in app.changes.seen or not row.change.is_seen


def edit_lines(app: BaseApp, entry: Entry, width: int) -> Iterator[StyledLine]:
    """For the detail: what someone has lately rewritten in this entry."""
    if row := change_to_revert(app, entry):
        heading = " ".join(filter(None, (row.word, change_time(row, app.snapshot.now), row.change.author)))
        yield from paragraphs(heading, width, change_badge(row)[1])
        lines = diff_lines(row, width, only_changed=True)
        yield from islice(lines, _MOST_DIFF_LINES)
        yield from ([(f"   {ELLIPSIS}", "muted")] for _ in islice(lines, 1))
