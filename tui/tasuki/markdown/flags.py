"""The flags that any entry can have: those that come from its dates, and `secret`."""

from collections.abc import Sequence
from datetime import date, datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tasuki.base.messages import language, t
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import label_of
from tasuki.markdown.schedule import Schedule, schedule_of


class Calendar(NamedTuple):
    today: date
    stale_days: int = 14
    due_days: int = 3
    reply_days: int = 3
    holidays: frozenset[date] = frozenset()
    root: Path | None = None
    """The workspace's, by which the sessions that hold its cases are found."""
    now: datetime | None = None

    def today_for(self, entry: Entry) -> date:
        """In the zone of the entry's file, so that it is flagged alike on every machine."""
        zone = entry.page.zone
        return self.now.astimezone(zone).date() if zone and self.now else self.today


class Flag(NamedTuple):
    name: str
    why: str
    """The name of the reason in the catalogue's `reason` area."""
    detail: object = None

    @property
    def reason(self) -> str:
        return t(f"reason.{self.why}", detail=self.detail)


def date_flags(entry: Entry, calendar: Calendar) -> list[Flag]:
    """`later`, `due` or `overdue`, and `stale`, for an entry that is not done."""
    days = entry.days
    touched = days and days[1]
    if "updated" in entry.fields and (updated := entry.updated):
        touched = max(touched or date.min, updated.day_in(entry.page.zone))
    today = calendar.today_for(entry)
    return [*_flags_for(schedule_of(entry), touched, today, calendar.due_days, calendar.stale_days)]


@lru_cache(maxsize=4096)
def _flags_for(
    schedule: Schedule, touched: date | None, today: date, due_days: int, stale_days: int
) -> Sequence[Flag]:
    start, deadline, snooze = schedule
    flags = []
    snoozed = snooze is not None and snooze > today
    quiet = snoozed or (start is not None and start > today)
    if deadline and deadline < today:
        flags.append(Flag("overdue", "overdue", deadline))
    elif deadline and (deadline - today).days <= due_days:
        flags.append(Flag("due", "deadline", deadline))
    elif start and not quiet:
        flags.append(Flag("due", "started", start))
    if quiet:
        return [*flags, Flag("later", "snoozed", snooze) if snoozed else Flag("later", "not_yet", start)]
    if snooze:
        touched = max(touched or snooze, snooze)
    if touched and (idle := (today - touched).days) > stale_days:
        flags.append(Flag("stale", "stale", idle))
    return flags


def missing_flags(entry: Entry, required: tuple[str, ...], *, case: bool = False) -> list[Flag]:
    missing = []
    for key in required:
        if not entry.fields.get(key):
            missing.append(label_of(key, language(), case=case))  # noqa: PERF401 - slower before Python 3.12
    return [Flag("incomplete", "incomplete", ", ".join(missing))] if missing else []


def secret_flags(entry: Entry) -> list[Flag]:
    secret = entry.secret
    return [Flag("secret", "secret", t(f"secret.{secret.kind}"))] if secret else []
