"""The flags that any entry can have: those that come from its dates, and `secret`."""

import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.messages import language, t
from tasuki.base.patterns import lazy
from tasuki.markdown.dates import AFTER_DAY, LOOSE_DAY, parse_loose_day
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import label_of

_CUE = re.compile(
    r"(?=[以かを過ま迄中が期締〆AaSsBbDd])(?:"  # Lets `re` skip most characters at once.
    r"(?P<start>以降|以後|から|を?過ぎたら)|(?P<deadline>まで|迄|中に|が?(?:期限|締め?切り?|〆切))"
    r"|\b(?:(?P<start_word>[Aa]fter|[Ss]tarting)|(?<!group )(?<!sort )(?<!order )"
    r"(?P<deadline_word>[Bb]y|[Dd]ue|[Bb]efore|[Dd]eadline))\b)"
)
_DAY_BEFORE_CUE = lazy(rf"(?<![\d/.-])({LOOSE_DAY}){AFTER_DAY}[\s*`」)）]*$")
_DAY_AFTER_CUE = lazy(rf"(?: on)?[\s*`:：は]*({LOOSE_DAY})(?![A-Za-z])")
_LOOK_BACK = 48


class Calendar(NamedTuple):
    today: date
    stale_days: int = 14
    due_days: int = 3
    reply_days: int = 3
    holidays: frozenset[date] = frozenset()
    root: Path | None = None
    """The workspace's, by which the sessions that hold its cases are found."""


class Flag(NamedTuple):
    name: str
    why: str
    """The name of the reason in the catalogue's `reason` area."""
    detail: object = None

    @property
    def reason(self) -> str:
        return t(f"reason.{self.why}", detail=self.detail)


class Schedule(NamedTuple):
    start: date | None = None
    deadline: date | None = None
    snooze: date | None = None


_UNSCHEDULED = Schedule()


def schedule_of(entry: Entry) -> Schedule:
    """In an entry without a date, `11/17` is counted from today, and 明日 is unknown."""
    fields = entry.fields
    action = fields.get("next") or (entry.title if entry.shape == "item" else "")
    if not ("snooze" in fields or "deadline" in fields or _CUE.search(action)):
        return _UNSCHEDULED
    # A case's next step is rewritten as it goes, so 明日 there counts from the last update.
    updated = entry.updated if entry.is_case else None
    base = updated.day if updated else entry.day
    starts: list[date] = []
    deadlines: list[date] = []
    for cue, text in _cued_days(action):
        day = parse_loose_day(text, base or (clock.today() if text[-1].isdigit() or "月" in text else None))
        # 「11/1 までのログ」, written after that day, describes the logs and sets no date.
        if day and not (base and day < base and action.startswith("の", cue.end())):
            is_start = cue["start"] or cue["start_word"]
            (starts if is_start else deadlines).append(day)
    if day := _day_in(fields.get("deadline"), base):
        deadlines.append(day)
    return Schedule(
        min(starts, default=None), min(deadlines, default=None), _day_in(fields.get("snooze"), base)
    )


def _cued_days(action: str) -> Iterator[tuple[re.Match[str], str]]:
    for cue in _CUE.finditer(action):
        day = None
        if cue["start"] or cue["deadline"]:
            day = _DAY_BEFORE_CUE().search(action, max(0, cue.start() - _LOOK_BACK), cue.start())
        if not day and not cue["start"] and cue[0] not in ("まで", "迄", "中に"):
            day = _DAY_AFTER_CUE().match(action, cue.end())
        if day:
            yield cue, day[1]


def _day_in(value: str | None, base: date | None) -> date | None:
    day = re.search(LOOSE_DAY, value[:200]) if value else None
    return parse_loose_day(day[0], base) if day else None


def date_flags(entry: Entry, calendar: Calendar) -> list[Flag]:
    """`later`, `due` or `overdue`, and `stale`, for an entry that is not done."""
    today = calendar.today
    start, deadline, snooze = schedule_of(entry)
    flags = []
    snoozed = snooze is not None and snooze > today
    quiet = snoozed or (start is not None and start > today)
    if deadline and deadline < today:
        flags.append(Flag("overdue", "overdue", deadline))
    elif deadline and (deadline - today).days <= calendar.due_days:
        flags.append(Flag("due", "deadline", deadline))
    elif start and not quiet:
        flags.append(Flag("due", "started", start))
    if quiet:
        return [*flags, Flag("later", "snoozed", snooze) if snoozed else Flag("later", "not_yet", start)]
    days = entry.days
    touched = days and days[1]
    if snooze or "updated" in entry.fields:
        updated = entry.updated
        touched = max(filter(None, (touched, snooze, updated and updated.local_day)), default=None)
    if touched and (idle := (today - touched).days) > calendar.stale_days:
        flags.append(Flag("stale", "stale", idle))
    return flags


def missing_flags(entry: Entry, required: tuple[str, ...], *, case: bool = False) -> list[Flag]:
    if all(map(entry.fields.get, required)):
        return []
    missing = [key for key in required if not entry.fields.get(key)]
    labels = (label_of(key, language(), case=case) for key in missing)
    return [Flag("incomplete", "incomplete", ", ".join(labels))]


def secret_flags(entry: Entry) -> list[Flag]:
    secret = entry.secret
    return [Flag("secret", "secret", t(f"secret.{secret.kind}"))] if secret else []
