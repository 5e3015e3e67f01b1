"""What an entry's flags depend on, besides the entry."""

from collections.abc import Callable
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tasuki.flags.edit_days import EditDays

if TYPE_CHECKING:
    from tasuki.flags.kinds import Flag
    from tasuki.markdown.entry import Entry


class FlagContext(NamedTuple):
    today: date
    stale_days: int = 14
    due_days: int = 3
    reply_days: int = 3
    holidays: frozenset[date] = frozenset()
    root: Path | None = None
    """The workspace's, by which the sessions that hold its cases are found."""
    now: datetime | None = None
    more_flags: "Callable[[Entry], list[Flag]] | None" = None
    """Those from evidence, where it has been gathered."""
    edit_days: EditDays = EditDays({})

    def today_for(self, entry: "Entry") -> date:
        """In the zone of the entry's file, so that it is flagged alike on every machine."""
        zone = entry.page.zone
        return self.now.astimezone(zone).date() if zone and self.now else self.today
