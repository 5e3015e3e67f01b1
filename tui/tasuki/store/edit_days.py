"""When each entry was last seen to be edited, which keeps it from being stale and dates a note."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from tasuki.base import clock
from tasuki.flags.edit_days import EditDays, name_of
from tasuki.system.user_files import changing, read_if_possible, workspace_state

if TYPE_CHECKING:
    from tasuki.markdown.entry import Entry

_RECORD = "edit-days.json"
_KEPT_DAYS = timedelta(days=366)
_KEPT_EDITS = 2000


def read_edit_days(root: Path) -> EditDays:
    return EditDays(read_if_possible(workspace_state(root, _RECORD)))


def note_edits(root: Path, edits: Sequence[tuple[Entry, datetime]]) -> None:
    if not edits:
        return
    oldest = (clock.today() - _KEPT_DAYS).isoformat()
    with changing(workspace_state(root, _RECORD)) as record:
        record.update({name_of(e): at.astimezone(e.page.zone).isoformat("T", "seconds") for e, at in edits})
        kept = sorted((str(day), name) for name, day in record.items() if str(day) >= oldest)[-_KEPT_EDITS:]
        record.clear()
        record.update({name: day for day, name in kept})
