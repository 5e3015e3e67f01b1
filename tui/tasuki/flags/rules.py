"""The flags that any entry can have: those that come from its dates, and `secret`."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache

from tasuki.base.messages import language, t
from tasuki.base.secrets import Secret
from tasuki.flags.context import FlagContext
from tasuki.flags.kinds import NOT_YET, STARTED, Flag, FlagKind
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import label_of
from tasuki.markdown.follow_ups import last_follow_up
from tasuki.markdown.schedule import Schedule, schedule_of


def date_flags(entry: Entry, flag_context: FlagContext) -> list[Flag]:
    """`later`, `due` or `overdue`, and `stale`, for an entry that is not done."""
    days = entry.days
    touched = days and days[1]
    if "updated" in entry.fields and (updated := entry.updated):
        touched = max(touched or date.min, updated.day_in(entry.page.zone))
    today = flag_context.today_for(entry)
    if touched and (today - touched).days > flag_context.stale_days:
        later = last_follow_up(entry, today), flag_context.edit_days.of(entry)
        touched = max(filter(None, (touched, *later)))
    return [*_flags_for(schedule_of(entry), touched, today, flag_context.due_days, flag_context.stale_days)]


@lru_cache(maxsize=4096)
def _flags_for(
    schedule: Schedule, touched: date | None, today: date, due_days: int, stale_days: int
) -> Sequence[Flag]:
    start, _, snooze = schedule
    flags = []
    snoozed = snooze is not None and snooze > today
    quiet = snoozed or (start is not None and start > today)
    if due := due_flag(schedule, today, today + timedelta(days=due_days), today):
        flags.append(due)
    if quiet:
        return [*flags, Flag(FlagKind.LATER, snooze) if snoozed else Flag(FlagKind.LATER, start, NOT_YET)]
    if snooze:
        touched = max(touched or snooze, snooze)
    if touched and (idle := (today - touched).days) > stale_days:
        flags.append(Flag(FlagKind.STALE, idle))
    return flags


def due_flag(schedule: Schedule, today: date, deadline_by: date, start_by: date) -> Flag | None:
    """For a deadline up to `deadline_by`, or else a start up to `start_by` that was not snoozed."""
    start, deadline, snooze = schedule
    if deadline and deadline <= deadline_by:
        return Flag(FlagKind.OVERDUE if deadline < today else FlagKind.DUE, deadline)
    if start and start <= start_by and not (snooze and snooze > today):
        return Flag(FlagKind.DUE, start, STARTED)
    return None


def missing_flags(entry: Entry, required: tuple[str, ...], *, case: bool = False) -> list[Flag]:
    missing = []
    for key in required:
        if not entry.fields.get(key):
            missing.append(label_of(key, language(), case=case))  # noqa: PERF401 - slower before Python 3.12
    return [Flag(FlagKind.INCOMPLETE, ", ".join(missing))] if missing else []


def secret_flag(secret: Secret) -> Flag:
    return Flag(FlagKind.SECRET, t(f"secret.{secret.kind}"))
