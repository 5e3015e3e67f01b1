"""What the dates of one of Claude Code's notes say: that it has ended, was put off, or was rewritten."""

from datetime import datetime

from tasuki.flags.context import FlagContext
from tasuki.flags.edit_days import EditDays
from tasuki.flags.kinds import ENDED, Flag, FlagKind
from tasuki.markdown.dates import When, parse_when
from tasuki.markdown.entry import Entry
from tasuki.markdown.front_matter import read_front_matter
from tasuki.markdown.note_ends import stated_end
from tasuki.markdown.notes import writing_stamp
from tasuki.markdown.schedule import schedule_of
from tasuki.markdown.status import NONE


def note_flags(note: Entry, flag_context: FlagContext) -> list[Flag]:
    """For a note that is not closed."""
    today, flags = flag_context.today_for(note), []
    end = stated_end(note, today)
    if end and end < today and all(one.day <= end for one in _writings(note, flag_context.edit_days)):
        flags.append(Flag(FlagKind.OUTDATED, end, ENDED))
    # An open one is snoozed like any other entry.
    snooze = schedule_of(note).snooze if note.status == NONE and "snooze" in note.fields else None
    return [*flags, Flag(FlagKind.LATER, snooze)] if snooze and snooze > today else flags


def is_written_after(note: Entry, moment: datetime, edit_days: EditDays) -> bool:
    return any(one.span()[0] > moment for one in _writings(note, edit_days))


def _writings(note: Entry, edit_days: EditDays) -> list[When]:
    """By its own stamp, and by the edit that tasuki saw: a person's editor leaves the stamp as it is."""
    stamp = parse_when(writing_stamp(note, read_front_matter(note.page)), note.page.zone)
    return list(filter(None, (stamp, edit_days.when(note))))
