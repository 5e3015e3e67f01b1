"""Open entries and lessons that someone has removed."""

from collections.abc import Iterable, Iterator

from tasuki.base.messages import MessageKey, t
from tasuki.base.patterns import lazy
from tasuki.workflows.changes.listing import standing_changes
from tasuki.workflows.changes.log import Change, accept
from tasuki.workflows.review.rows import ReviewRow, RowKind, WorkspaceDay

REMOVED = RowKind("removed", "changes.review_heading", "changes.removed", 5)
_SHOWN_LINES = 12
_MARKUP = lazy(r"^\s*(?:[-*+] |-{3,}$)|\*\*")


def removed_entries(day: WorkspaceDay) -> Iterator[ReviewRow]:
    """A row stays until it is answered, and an acknowledged one until midnight."""
    workspace, today = day.workspace, day.flag_context.today.isoformat()
    for change in standing_changes(workspace):
        name, path = f"{change.id} {change.number}", workspace.root / change.file
        if change.is_loss and change.accepted_on in ("", today) and day.is_first_at(name, path):
            key = MessageKey("changes.review_reason_by" if change.client else "changes.review_reason")
            reason = t(key, file=change.file, time=f"{change.when:%m-%d %H:%M}", who=change.author)
            row = ReviewRow(REMOVED, workspace, change.title, reason, path=path, fixes=("restore",))
            body = (
                _MARKUP().sub("", line).strip() for line in (change.before or "").split("\n")[1:_SHOWN_LINES]
            )
            row = row._replace(items=tuple(filter(None, body)))
            yield row._replace(name=name, subject=change, acknowledged=bool(change.accepted_on))


def accept_removals(rows: Iterable[ReviewRow], *, on: bool) -> None:
    for row in rows:
        if isinstance(row.subject, Change):
            accept(row.workspace.root, [row.subject], on=on)
