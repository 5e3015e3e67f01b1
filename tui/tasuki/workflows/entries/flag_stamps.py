"""What the flags of a file's entries depend on besides the file, for tables that keep them."""

from __future__ import annotations

import os
import time
from collections.abc import Sequence
from datetime import timedelta, timezone
from typing import TYPE_CHECKING, Any

from tasuki.base import clock
from tasuki.base.method_cache import cached_method
from tasuki.flags.context import FlagContext

if TYPE_CHECKING:
    from tasuki.markdown.document import Document

FlagStamp = Sequence[Any]
"""The file's time zone, the day in that zone, and what is known of when its entries were edited."""


def zone_of(document: Document) -> float | None:
    """In seconds east of UTC."""
    zone = document.page.zone
    return zone.utcoffset(None).total_seconds() if zone else None


class FlagStamps:
    def __init__(self, flag_context: FlagContext) -> None:
        self._now, self._edit_days = flag_context.now or clock.now(), flag_context.edit_days
        self._day_in = cached_method(self._find_day)
        self.basis = flag_context.today, time.tzname, time.timezone, os.environ.get("TZ")
        """What holds for every file."""

    def of(self, document: Document) -> FlagStamp | None:
        """None for a file with a case, whose flags depend on which sessions run."""
        if any(entry.is_case for entry in document.entries):
            return None
        return self._stamp(zone_of(document), [*document.by_plain_id])

    def in_zone(self, zone: float | None) -> FlagStamp:
        """For the day alone."""
        return self._stamp(zone, [])

    def holds(self, stamp: FlagStamp, plain_ids: list[str]) -> bool:
        return stamp == self._stamp(stamp[0], plain_ids)

    def _stamp(self, zone: float | None, plain_ids: list[str]) -> FlagStamp:
        return [zone, self._day_in(zone), self._edit_days.known_of(plain_ids)]

    def _find_day(self, zone: float | None) -> str:
        return str(self._now.astimezone(None if zone is None else timezone(timedelta(seconds=zone))).date())
