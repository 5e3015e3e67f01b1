"""What a row says of a note or a task that has a file of its own: its type and its age."""

from datetime import datetime
from weakref import WeakKeyDictionary

from tasuki.base.messages import MessageKey, t
from tasuki.desk_state.snapshot import WorkspaceSnapshot
from tasuki.markdown.dates import When, parse_when
from tasuki.markdown.entry import Entry, Page
from tasuki.markdown.front_matter import read_front_matter, value_of
from tasuki.markdown.notes import is_index, is_index_line, is_note
from tasuki.markdown.status import OPEN
from tasuki.system.file_version import version_of

_SAVED_KEYS = ("updated_date", "updated_at", "updated", "created_date", "created_at", "created", "date")
_stamps: WeakKeyDictionary[Page, list[When]] = WeakKeyDictionary()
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


def _stamps_of(page: Page) -> list[When]:
    """Kept, since every row in view is drawn again at each key."""
    if page not in _stamps:
        front = read_front_matter(page)
        _stamps[page] = [when for key in _SAVED_KEYS if (when := parse_when(value_of(front, key), page.zone))]
    return _stamps[page]


def days_since_saved(entry: Entry, now: datetime) -> int | None:
    """For an entry without a date: the time that its tool or its file gives. Nothing is decided by it."""
    if entry.shape == "file" and not is_note(entry):
        ages = ((now.date() - when.day_in(entry.page.zone)).days for when in _stamps_of(entry.page))
        return next((days for days in ages if days >= 0), None)
    if not is_note(entry) or not (version := version_of(entry.page.path)):
        return None
    saved = datetime.fromtimestamp(version.modified / 10**9, now.tzinfo)
    return max(0, (now.date() - saved.date()).days)
