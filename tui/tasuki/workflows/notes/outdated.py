"""The notes that sessions go on reading, though they may no longer be true."""

from collections.abc import Iterable

from tasuki.flags.context import FlagContext
from tasuki.flags.kinds import Flag, FlagKind
from tasuki.markdown.entry import Entry
from tasuki.markdown.notes import is_note
from tasuki.workflows.entries.flags import pressing_flags


def outdated_notes(entries: Iterable[Entry], flag_context: FlagContext) -> dict[Entry, Flag]:
    """Each with why. Those that the person has put off are left out."""
    return {
        note: flag
        for note in filter(is_note, entries)
        for flag in pressing_flags(note, flag_context)
        if flag.kind is FlagKind.OUTDATED
    }
