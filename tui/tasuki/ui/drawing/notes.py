"""What a row says of a note or a task that has a file of its own: its type and its age."""

from datetime import datetime

from tasuki.base.messages import MessageKey, t
from tasuki.desk_state.snapshot import WorkspaceSnapshot
from tasuki.markdown.dates import parse_when
from tasuki.markdown.entry import Entry
from tasuki.markdown.front_matter import read_front_matter, value_of
from tasuki.markdown.notes import is_index, is_index_line, is_note
from tasuki.markdown.status import OPEN
from tasuki.system.file_version import version_of

_SAVED_KEYS = ("updated_date", "updated_at", "updated", "created_date", "created_at", "created", "date")
_TYPE_BADGES = {
    "project": MessageKey("notes.type_project"),
    "feedback": MessageKey("notes.type_feedback"),
    "user": MessageKey("notes.type_user"),
    "reference": MessageKey("notes.type_reference"),
}


def type_badge(entry: Entry) -> str | None:
    if is_index(entry.page):
        return None if entry.status == OPEN else t("notes.type_index")
    key = _TYPE_BADGES.get((entry.kind or "").lower()) if is_note(entry) else None
    return t(key) if key else None


def is_dangling(entry: Entry, snapshot: WorkspaceSnapshot) -> bool:
    """Whether it is an index line whose note is gone."""
    if not (is_index_line(entry) and (index := snapshot.document_of(entry))):
        return False
    from tasuki.lessons.index import dangles  # Late: most first paints show no index.

    return dangles(index, entry)


def days_since_saved(entry: Entry, now: datetime) -> int | None:
    """For an entry without a date: the time that its tool or its file gives. Nothing is decided by it."""
    if entry.shape == "file" and not is_note(entry):
        front, zone = read_front_matter(entry.page), entry.page.zone
        stamps = filter(None, (parse_when(value_of(front, key), zone) for key in _SAVED_KEYS))
        ages = ((now.date() - when.day_in(zone)).days for when in stamps)
        return next((days for days in ages if days >= 0), None)
    if not is_note(entry) or not (version := version_of(entry.page.path)):
        return None
    saved = datetime.fromtimestamp(version.modified / 10**9, now.tzinfo)
    return max(0, (now.date() - saved.date()).days)
