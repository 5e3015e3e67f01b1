"""When an entry may start and when it is due, by the dates in its next action and its fields."""

import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.patterns import lazy
from tasuki.markdown.dates import AFTER_DAY, LOOSE_DAY, parse_loose_day
from tasuki.markdown.entry import Entry


class Cue(NamedTuple):
    """A word that makes the date beside it a start or a deadline."""

    is_start: bool
    follows_day: bool
    leads_day: bool


_DEADLINE_NOUNS = ("期限", "締め切り", "締め切", "締切り", "締切", "〆切")
_CUES = {
    **dict.fromkeys(("以降", "以後", "から", "を過ぎたら", "過ぎたら"), Cue(True, True, False)),
    **dict.fromkeys(("まで", "迄", "中に"), Cue(False, True, False)),
    **{lead + noun: Cue(False, True, True) for lead in ("が", "") for noun in _DEADLINE_NOUNS},
    **dict.fromkeys(("after", "After", "starting", "Starting"), Cue(True, False, True)),
    # Obsidian Tasks: scheduled, start and due.
    **dict.fromkeys(("⏳", "⌛", "🛫"), Cue(True, False, True)),
    **dict.fromkeys(("📅", "📆", "🗓"), Cue(False, False, True)),
    **dict.fromkeys(
        ("by", "By", "due", "Due", "before", "Before", "deadline", "Deadline"), Cue(False, False, True)
    ),
}
# Each choice starts with a literal, which lets `re` skip most characters at once.
_CUE = re.compile("|".join(rf"{word}(?<!\w{word})\b" if word.isascii() else word for word in _CUES))
_SQL_BEFORE_BY = ("group ", "sort ", "order ")
_DAY_BEFORE_CUE = lazy(rf"(?<![\d/.-])({LOOSE_DAY}){AFTER_DAY}[\s*`」)）]*$")
_DAY_AFTER_CUE = lazy(rf"(?: on)?[\s*`:：は\ufe0f]*({LOOSE_DAY})(?![A-Za-z])")
_LOOK_BACK = 48


class Schedule(NamedTuple):
    start: date | None = None
    deadline: date | None = None
    snooze: date | None = None


_UNSCHEDULED = Schedule()


def schedule_of(entry: Entry) -> Schedule:
    """In an entry without a date, `11/17` is counted from today, and 明日 is unknown."""
    fields = entry.fields
    action = fields.get("next") or (entry.title if entry.shape in ("item", "row") else "")
    first_cue = _CUE.search(action)
    if not (first_cue or "snooze" in fields or "deadline" in fields):
        return _UNSCHEDULED
    # A case's next step is rewritten as it goes, so 明日 there counts from the last update.
    updated = entry.updated if entry.is_case else None
    base = updated.day if updated else entry.day
    starts: list[date] = []
    deadlines: list[date] = []
    for cue, text in _cued_days(action, first_cue):
        day = parse_loose_day(text, base or (clock.today() if text[-1].isdigit() or "月" in text else None))
        # 「11/1 までのログ」, written after that day, describes the logs and sets no date.
        if day and not (base and day < base and action.startswith("の", cue.end())):
            (starts if _CUES[cue[0]].is_start else deadlines).append(day)
    if day := _day_in(fields.get("deadline"), base):
        deadlines.append(day)
    return Schedule(
        min(starts, default=None), min(deadlines, default=None), _day_in(fields.get("snooze"), base)
    )


def _cued_days(action: str, cue: re.Match[str] | None) -> Iterator[tuple[re.Match[str], str]]:
    while cue:
        day, kind = None, _CUES[cue[0]]
        if kind.follows_day:
            day = _DAY_BEFORE_CUE().search(action, max(0, cue.start() - _LOOK_BACK), cue.start())
        if (
            not day
            and kind.leads_day
            and not (cue[0].lower() == "by" and action.endswith(_SQL_BEFORE_BY, 0, cue.start()))
        ):
            day = _DAY_AFTER_CUE().match(action, cue.end())
        if day:
            yield cue, day[1]
        cue = _CUE.search(action, cue.end())


def _day_in(value: str | None, base: date | None) -> date | None:
    day = re.search(LOOSE_DAY, value[:200]) if value else None
    return parse_loose_day(day[0], base) if day else None
