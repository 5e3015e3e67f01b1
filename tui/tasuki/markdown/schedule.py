"""When an entry may start and when it is due, by the dates in its next action and its fields."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.patterns import lazy
from tasuki.markdown.dates import (
    AFTER_DAY,
    LOOSE_DAY,
    LOOSE_DAY_PATTERN,
    WEEKDAY,
    parse_loose_day,
)
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import MISSED_DEADLINE, head_start, value_span
from tasuki.markdown.fields import key_of
from tasuki.markdown.source import Splice, line_end
from tasuki.markdown.titles import is_wrapped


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
_CUE = lazy("|".join(rf"{word}(?<!\w{word})\b" if word.isascii() else word for word in _CUES))
_SQL_BEFORE_BY = ("group ", "sort ", "order ")
_DAY_BEFORE_CUE = lazy(rf"(?<![\d/.-])({LOOSE_DAY}){AFTER_DAY}[\s*`」)）]*$")
_DAY_AFTER_CUE = lazy(rf"(?: on)?[\s*`:：は\ufe0f]*({LOOSE_DAY})(?![A-Za-z])")
_ANY_DAY = lazy(LOOSE_DAY)
_WEEKDAY = lazy(WEEKDAY)
_DAY_PHRASE = rf"(?:\*\*)?(?:{LOOSE_DAY}){AFTER_DAY}(?:\*\*)? ?"
_BY_DAY = rf"(?:\b(?:[Bb]y|[Bb]efore|[Dd]ue(?: on| by)?:?)|[📅📆🗓]\ufe0f?) ?{_DAY_PHRASE}"
_NOUN = "|".join(_DEADLINE_NOUNS)
_DEADLINE_WORDS = lazy(
    rf" ?[(（](?:{_DAY_PHRASE}(?:までに?|迄|中に|{_NOUN})|{_BY_DAY}|(?:{_NOUN})[ :：は]*{_DAY_PHRASE})[)）]"
    rf"|{_DAY_PHRASE}(?:(?:まで|迄)には?|中に)[、, ]*"
    rf"|(?<=[^\s:：|*-]),? {_BY_DAY}(?<! )|{_BY_DAY}[,:]? *"
)
_LOOK_BACK = 48
RECHECK = lazy(
    rf" ?[(（](?:再確認|[Rr]echeck) ?(?P<until>{LOOSE_DAY}(?:{MISSED_DEADLINE})?)"
    r"(?P<gate>、ゲートも保留|, gate too)?[)）]"
)
"""A case's snooze, which stands in its next step."""


class Schedule(NamedTuple):
    start: date | None = None
    deadline: date | None = None
    snooze: date | None = None


_UNSCHEDULED = Schedule()


def schedule_of(entry: Entry) -> Schedule:
    """In an entry without a date, `11/17` is counted from today, and 明日 is unknown."""
    fields = entry.fields
    action = fields.get("next") or (entry.title if entry.shape in ("item", "row") else "")
    if entry.is_case and (mark := RECHECK().search(action)):
        action, fields = action.replace(mark[0], ""), fields | {"snooze": mark["until"]}
    first_cue = _CUE().search(action)
    if not (first_cue or "snooze" in fields or "deadline" in fields):
        return _UNSCHEDULED
    base = _base_day(entry)
    starts: list[date] = []
    deadlines: list[date] = []
    for is_start, cued, _ in _dates_in(action, first_cue, base):
        (starts if is_start else deadlines).append(cued)
    if day := _day_in(fields.get("deadline"), base):
        deadlines.append(day)
    deadline, snooze = min(deadlines, default=None), _day_in(fields.get("snooze"), base)
    if snooze and deadline and (missed := re.search(MISSED_DEADLINE, fields["snooze"])):
        # That deadline comes back with the entry. Any later one is still ahead, and counts.
        unmissed = (day for day in deadlines if str(day) > missed[1])
        deadline = min(unmissed, default=None) if snooze > clock.today() else deadline
    return Schedule(min(starts, default=None), deadline, snooze)


def deadline_of(entry: Entry) -> date | None:
    """The nearest one, even while a snooze keeps it quiet."""
    return min((day for day, *_ in _written_deadlines(entry)), default=None)


def deadline_in(words: str) -> date | None:
    """The nearest one that the words give as a date. 明日 is none, since it moves with the day of writing."""
    dates = _dates_in(words, _CUE().search(words), None)
    return min((day for is_start, day, _ in dates if not is_start), default=None)


def missed_deadline(entry: Entry) -> date | None:
    """The last one that has passed."""
    return max((day for day, *_ in _written_deadlines(entry) if day < clock.today()), default=None)


def _written_deadlines(entry: Entry) -> list[tuple[date, int, int]]:
    """Each deadline, and where it stands in the file."""
    text, base, found = entry.page.text, _base_day(entry), []
    action = _span_of(entry, "next") if entry.fields.get("next") else _title_span(entry)
    if action:
        words = RECHECK().sub(lambda mark: " " * len(mark[0]), text[action[0] : action[1]])
        dates = _dates_in(words, _CUE().search(words), base)
        found += [(day, action[0] + at[0], action[0] + at[1]) for is_start, day, at in dates if not is_start]
    field = _span_of(entry, "deadline")
    if field and (written := _ANY_DAY().search(text, *field)) and (own := parse_loose_day(written[0], base)):
        found.append((own, *written.span()))
    return found


def deadline_splices(entry: Entry, day: date) -> list[Splice]:
    """Move the nearest deadline, and any other that has passed, to `day`."""
    written, text = _written_deadlines(entry), entry.page.text
    last = max(min(written)[0], clock.today() - timedelta(days=1)) if written else date.min
    spans = {
        (start, weekday.end() if (weekday := _WEEKDAY().match(text, end)) else end)
        for old, start, end in written
        if old <= last
    }
    return [Splice(start, end, str(day), entry.head.key) for start, end in sorted(spans)]


def deadline_removals(entry: Entry) -> list[Splice]:
    """Take out the words that set a deadline in a sentence, where the rest reads well without them."""
    text, field, splices = entry.page.text, _span_of(entry, "deadline"), []
    for _, start, end in _written_deadlines(entry):
        if field and field[0] <= start < field[1]:
            continue
        line = text.rfind("\n", 0, start) + 1
        phrases = _DEADLINE_WORDS().finditer(text, line, line_end(text, end))
        if phrase := next((one for one in phrases if one.start() <= start and end <= one.end()), None):
            splices.append(Splice(*phrase.span(), "", entry.head.key))
    return splices


def _span_of(entry: Entry, key: str) -> tuple[int, int] | None:
    if not entry.row:
        return value_span(entry, key)
    columns = zip(entry.row.table.labels, entry.row.cells, strict=False)
    return next(((cell.start, cell.end) for label, cell in columns if key_of(label) == key), None)


def _title_span(entry: Entry) -> tuple[int, int] | None:
    if entry.shape not in ("item", "row"):
        return None
    start = head_start(entry)
    return start, entry.end if is_wrapped(entry) else start + len(entry.head.text)


def _base_day(entry: Entry) -> date | None:
    # A case's next step is rewritten as it goes, so 明日 there counts from the last update.
    updated = entry.updated if entry.is_case else None
    return updated.day if updated else entry.day


def _dates_in(
    action: str, first_cue: re.Match[str] | None, base: date | None
) -> Iterator[tuple[bool, date, tuple[int, int]]]:
    """Whether each is a start, its day, and its place in `action`."""
    for cue, written in _cued_days(action, first_cue):
        text = written[1]
        day = parse_loose_day(text, base or (clock.today() if text[-1].isdigit() or "月" in text else None))
        # 「11/1 までのログ」, written after that day, describes the logs and sets no date.
        if day and not (base and day < base and action.startswith("の", cue.end())):
            yield _CUES[cue[0]].is_start, day, written.span(1)


def _cued_days(action: str, cue: re.Match[str] | None) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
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
            yield cue, day
        cue = _CUE().search(action, cue.end())


def _day_in(value: str | None, base: date | None) -> date | None:
    day = LOOSE_DAY_PATTERN().search(value[:200]) if value else None
    return parse_loose_day(day[0], base) if day else None
