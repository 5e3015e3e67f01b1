"""An entry's or a case's flags, and the one badge that stands for them."""

from collections import Counter
from collections.abc import Iterable

from tasuki.flags.badges import Badge
from tasuki.flags.context import FlagContext
from tasuki.flags.kinds import Flag, FlagKind, Severity
from tasuki.flags.rules import secret_flag
from tasuki.ledger.cases import case_flags, holder_while_active
from tasuki.markdown.entry import Entry
from tasuki.markdown.notes import is_note
from tasuki.markdown.status import DONE, OPEN
from tasuki.memory.flags import memory_flags


def flags_of(entry: Entry, flag_context: FlagContext) -> list[Flag]:
    """Most urgent first."""
    flags = [secret_flag(secret)] if (secret := entry.secret) else []
    if entry.status == OPEN:
        flags += case_flags(entry, flag_context) if entry.is_case else memory_flags(entry, flag_context)
    if flag_context.more_flags and (entry.status == OPEN or is_note(entry)):
        flags += flag_context.more_flags(entry)
    if is_note(entry) and entry.status != DONE:
        from tasuki.flags.notes import note_flags  # Late: most entries are no note.

        known = {flag.kind for flag in flags}
        flags += (flag for flag in note_flags(entry, flag_context) if flag.kind not in known)
    if len(flags) > 1:
        flags.sort(key=lambda flag: flag.kind.rank)
    return flags


def pressing_flags(entry: Entry, flag_context: FlagContext) -> list[Flag]:
    """The flags that ask for a decision now. What was put off stays quiet, even if it is incomplete."""
    return _pressing(flags_of(entry, flag_context))


def _pressing(flags: list[Flag]) -> list[Flag]:
    if any(flag.kind is FlagKind.LATER for flag in flags):
        return [flag for flag in flags if not flag.kind.row.can_wait]
    return flags


def badge_of(entry: Entry, flag_context: FlagContext, flags: list[Flag] | None = None) -> Badge | None:
    """An entry has one at most, so that rows, counts and filters agree. `flags` are its own by default."""
    flags = flags_of(entry, flag_context) if flags is None else flags
    if not (pressing := _pressing(flags)):
        return Badge.ON_HOLD if flags else None
    row, holder = pressing[0].kind.row, holder_while_active(entry, flag_context)
    is_in_hand = holder and holder.is_live and row.severity is not Severity.URGENT
    return None if is_in_hand else row.badge


def badge_counts(badges: Iterable[Badge | None]) -> dict[Badge, int]:
    """How often each badge occurs, most urgent first. "On hold" is not counted."""
    counts = Counter(badges)
    return {badge: counts[badge] for badge in Badge if counts[badge] and badge is not Badge.ON_HOLD}
