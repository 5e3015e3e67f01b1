"""What a working-memory entry is flagged for."""

import re

from tasuki.markdown.entry import Entry
from tasuki.markdown.fields import MEMORY_FIELDS
from tasuki.markdown.flags import Calendar, Flag, date_flags, missing_flags

_ASKS_FOR_ATTENTION = re.compile(
    r"要対応|確認待ち|needs (?:action|attention)|awaiting confirmation", re.IGNORECASE
)


def memory_flags(entry: Entry, calendar: Calendar) -> list[Flag]:
    flags = date_flags(entry, calendar)
    asks = _ASKS_FOR_ATTENTION.search(entry.fields.get("kind", ""))
    if asks and not any(flag.name == "later" for flag in flags):
        flags.append(Flag("attention", "attention", asks[0]))
    return flags + missing_flags(entry, MEMORY_FIELDS) if entry.is_home else flags
