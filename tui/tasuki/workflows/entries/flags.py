"""An entry's or a case's flags."""

from tasuki.flags.kinds import Flag
from tasuki.flags.rules import FlagContext, secret_flag
from tasuki.ledger.cases import case_flags
from tasuki.markdown.entry import Entry
from tasuki.markdown.status import OPEN
from tasuki.memory.flags import memory_flags


def flags_of(entry: Entry, flag_context: FlagContext) -> list[Flag]:
    """Most urgent first."""
    flags = [secret_flag(secret)] if (secret := entry.secret) else []
    if entry.status == OPEN:
        flags += case_flags(entry, flag_context) if entry.is_case else memory_flags(entry, flag_context)
        if flag_context.more_flags:
            flags += flag_context.more_flags(entry)
    if len(flags) > 1:
        flags.sort(key=lambda flag: flag.kind.rank)
    return flags
