"""Looking up when an entry was last seen to be edited. An edit counts while its words stand."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date
from typing import TYPE_CHECKING
from zlib import crc32

from tasuki.base.secrets import mask
from tasuki.base.text import short_hash

if TYPE_CHECKING:
    from tasuki.markdown.dates import When
    from tasuki.markdown.entry import Entry

_ID_PART = 6
"""What an id keeps when the entry gains a twin."""


def name_of(entry: Entry) -> str:
    """The same after a snooze or a promotion, and another after an edit or its undo."""
    from tasuki.markdown.twins import lasting_body

    words = mask(f"{entry.head.key}\n{lasting_body(entry)}")
    return f"{entry.id[:_ID_PART]} {crc32(words.encode(errors='replace')):08x}"


class EditDays:
    def __init__(self, days: Mapping[str, object]) -> None:
        self._days = days
        self._ids: dict[str, list[str]] = {}
        for name, day in days.items():
            self._ids.setdefault(name.rpartition(" ")[0], []).append(f"{name} {day}")

    @property
    def digest(self) -> str:
        return short_hash(self._days)

    def known_of(self, plain_ids: list[str]) -> list[str]:
        """All that `of` may go by for entries with these ids."""
        return [edit for one in plain_ids for edit in self._ids.get(one, ())] if self._ids else []

    def of(self, entry: Entry) -> date | None:
        return when.day if (when := self.when(entry)) else None

    def when(self, entry: Entry) -> When | None:
        if entry.id[:_ID_PART] not in self._ids or not (written := self._days.get(name_of(entry))):
            return None
        from tasuki.markdown.dates import parse_when

        return parse_when(str(written))
