"""A case's state, gate and flags."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from tasuki.base.clock import add_working_days
from tasuki.base.messages import Wording
from tasuki.base.patterns import lazy
from tasuki.flags.context import FlagContext
from tasuki.flags.kinds import NO_REPLY, Flag, FlagKind
from tasuki.flags.rules import date_flags, missing_flags
from tasuki.markdown.dates import zones_in
from tasuki.markdown.entry import Entry
from tasuki.markdown.fields import CASE_FIELDS
from tasuki.markdown.gates import at_gate, gate_of, says_waiting, state_word
from tasuki.markdown.status import DONE, says_nothing

if TYPE_CHECKING:
    from tasuki.ledger.holders import Holder

State = Literal["active", "waiting", "parked", "done", "unknown"]

_ACTIVE = lazy(r"(?:進行中|in[ _-]?progress|active)\W*", re.IGNORECASE)
_ON_HOLD = lazy(
    r"(?:保留中?|休止中?|一時停止中?|凍結中?|塩漬け|on[ _-]hold|parked|paused|shelved)\W*", re.IGNORECASE
)
_REPLY = lazy(r"回答待ち|返信待ち|返事待ち|\brepl(?:y|ies)\b", re.IGNORECASE)
_MINE = lazy(r"承認待ち|送信待ち|\bapproval\b|\bsend\b", re.IGNORECASE)
_PARKED = Wording("on hold, with no end set", "期限を決めずに保留しています")


def written_state(entry: Entry) -> State:
    if entry.status == DONE:
        return "done"
    if says_waiting(entry):
        return "waiting"
    if not entry.is_case or _ACTIVE().fullmatch(word := state_word(entry.fields.get("status", ""))):
        return "active"
    return "parked" if _ON_HOLD().fullmatch(word) else "unknown"


def state_of(entry: Entry) -> State:
    """An open case at a gate waits, even if its state field was left as it was."""
    return "waiting" if entry.is_case and entry.status != DONE and at_gate(entry) else written_state(entry)


def next_step_of(entry: Entry) -> str | None:
    step = entry.fields.get("next", "")
    return None if says_nothing(step) else step


def is_stalled(entry: Entry, flag_context: FlagContext) -> bool:
    return entry.is_case and any(flag.kind is FlagKind.STALLED for flag in case_flags(entry, flag_context))


@lru_cache(maxsize=64)  # The desk asks at every key, and a field may be any length.
def awaits_reply(gate: str) -> bool:
    """Whether the gate is someone else's to open. What it names first decides."""
    reply, mine = _REPLY().search(gate), _MINE().search(gate)
    return bool(reply and not (mine and mine.start() < reply.start()))


def holder_while_active(entry: Entry, flag_context: FlagContext) -> "Holder | None":
    if not (entry.is_case and state_of(entry) == "active"):
        return None
    from tasuki.ledger.holders import holder_of  # Late: memory entries need none of it.

    return holder_of(entry.id, flag_context)


def _updated_after(case: Entry, seconds: float) -> bool:
    """Certainly so, in whichever zone a stamp without one was written."""
    updated = case.updated
    return bool(updated and updated.span(zones_in(case.page.text))[0].timestamp() > seconds)


def case_flags(entry: Entry, flag_context: FlagContext) -> list[Flag]:
    flags = date_flags(entry, flag_context)
    named = {flag.kind for flag in flags}
    state, gate, updated = written_state(entry), gate_of(entry), entry.updated
    today, touched = flag_context.today_for(entry), updated and updated.day_in(entry.page.zone)
    waits = state_of(entry) == "waiting"
    if waits and gate is None:
        flags.append(Flag(FlagKind.GATE_UNNAMED))
    elif waits and gate and awaits_reply(gate):
        flags.append(Flag(FlagKind.REPLY, gate))
        chase = touched and add_working_days(touched, flag_context.reply_days, flag_context.holidays)
        if chase and chase <= today and not named & {FlagKind.DUE, FlagKind.OVERDUE, FlagKind.LATER}:
            flags.append(Flag(FlagKind.DUE, flag_context.reply_days, NO_REPLY))
    elif waits:
        flags.append(Flag(FlagKind.GATE, gate))
    if state == "parked" and not waits:
        flags = [flag for flag in flags if flag.kind not in (FlagKind.STALE, FlagKind.LATER)]
        flags.append(Flag(FlagKind.LATER, None, _PARKED))
    if state == "unknown" and entry.fields.get("status"):
        flags.append(Flag(FlagKind.UNKNOWN_STATE, entry.fields["status"]))
    if state == "active" and touched and FlagKind.LATER not in named:
        previous_working_day = add_working_days(today, -1, flag_context.holidays)
        if touched < previous_working_day:
            flags.append(Flag(FlagKind.STALLED, touched))
    holder = holder_while_active(entry, flag_context)
    # Whoever has updated the case since its session was last heard from has taken it over.
    if holder and not (holder.is_live or _updated_after(entry, holder.last_heard)):
        flags.append(Flag(FlagKind.INTERRUPTED, holder.label))
    return flags + missing_flags(entry, CASE_FIELDS, case=True)
