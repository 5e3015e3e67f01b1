"""What a working-memory entry is flagged for."""

import re
from functools import lru_cache

from tasuki.base.patterns import lazy
from tasuki.flags.context import FlagContext
from tasuki.flags.kinds import Flag, FlagKind
from tasuki.flags.rules import date_flags, missing_flags
from tasuki.markdown.entry import Entry
from tasuki.markdown.fields import MEMORY_FIELDS
from tasuki.memory.waiting import waits_on_another

_ASKS_FOR_ATTENTION = lazy(r"要対応|確認待ち|needs (?:action|attention)|awaiting confirmation", re.IGNORECASE)


@lru_cache(maxsize=256)
def _asks_for_attention(kind: str) -> str | None:
    found = _ASKS_FOR_ATTENTION().findall(kind)
    return next((words for words in found if not (words == "確認待ち" and waits_on_another(kind))), None)


def memory_flags(entry: Entry, flag_context: FlagContext) -> list[Flag]:
    flags = date_flags(entry, flag_context)
    asks = _asks_for_attention(entry.fields.get("kind", ""))
    if asks and not (flags and flags[-1].kind is FlagKind.LATER):
        flags.append(Flag(FlagKind.ATTENTION, asks))
    return flags + missing_flags(entry, MEMORY_FIELDS) if entry.is_standard_format else flags
