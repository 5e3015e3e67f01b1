"""Dates as people write them."""

import re
import time
from contextlib import suppress
from datetime import date, datetime, timedelta, timezone
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from tasuki.base.patterns import lazy
from tasuki.markdown.source import stretches

ZONES = {
    "JST": 9, "KST": 9, "UTC": 0, "GMT": 0, "Z": 0, "CET": 1, "CEST": 2,
    "EST": -5, "EDT": -4, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
}  # fmt: skip
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_RELATIVE = {
    "今日": 0, "本日": 0, "today": 0, "明日": 1, "あす": 1, "あした": 1, "翌日": 1, "tomorrow": 1,
    "明後日": 2, "あさって": 2,
}  # fmt: skip

_DASH = "[-/.／－．‐−–]"
_MONTH_NAME = rf"(?i:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_WEEKDAY = r"(?: ?[(（](?:[月火水木金土日](?:曜日?)?|[MTWFS][a-z]{2})[)）]|)"
_AFTER_FIRST_DIGIT = (
    rf"\d{{3}}(?:{_DASH}\d\d?{_DASH}\d\d?(?!\d)| ?年 ?\d\d? ?月 ?\d\d? ?日)|\d?/\d\d?/\d{{4}}"
)
DAY = rf"(?:\d(?:{_AFTER_FIRST_DIGIT})|{_MONTH_NAME} \d\d?,? \d{{4}})"
_ZONE = rf"(?: ?[(（]?(?:(?:UTC|GMT|)[+-]\d\d:?\d\d(?<![-]\d\d:[14]\d)|{'|'.join(ZONES)})(?![A-Za-z])[)）]?|)"
_TIME = (
    r"(?:[ T\u3000]{0,2}\d\d?(?:[:：]\d\d(?:[:：]\d\d(?:\.\d+)?|)(?: ?[AaPp][Mm]\b|)|時(?!間)(?:\d\d?分)?)|)"
)
AFTER_DAY = _WEEKDAY + _TIME + _ZONE
STAMP = DAY + AFTER_DAY
_DAY_OF_A_YEAR = rf"\d\d?[/／]\d\d?(?![\d/])|\d\d? ?月 ?\d\d? ?日|{_MONTH_NAME} \d\d?\b"
LOOSE_DAY = rf"(?:{DAY}|{_DAY_OF_A_YEAR}|{'|'.join(_RELATIVE)})"

_STAMP_PARTS = re.compile(rf"(?<!\d)({DAY}|\d{{8}}(?!\d)){_WEEKDAY}({_TIME})({_ZONE})")
_DAY_IN_DIGITS = lazy(rf"\d(?<!\d\d)(?:{_AFTER_FIRST_DIGIT})")
_NUMBER = re.compile(r"\d+")


class When(NamedTuple):
    day: date
    """The day as written."""
    moment: datetime | None
    """With a time of day. Aware: a time without a zone is local."""

    @property
    def local_day(self) -> date:
        return self.moment.astimezone().date() if self.moment else self.day

    @property
    def instant(self) -> datetime:
        return self.moment or datetime(self.day.year, self.day.month, self.day.day).astimezone()


@lru_cache(maxsize=4096)
def parse_day(text: str) -> date | None:
    """A whole date. None if it is impossible, or could be read two ways like `3/4/2026`."""
    numbers = [int(digits) for digits in _NUMBER.findall(text)]
    if text[0].isalpha():
        day, year = numbers
        month = _MONTHS.index(text[:3].lower()) + 1
    elif len(numbers) == 1:
        year, month, day = numbers[0] // 10000, numbers[0] // 100 % 100, numbers[0] % 100
    elif text[:4].isdigit():
        year, month, day = numbers
    else:
        month, day, year = *sorted(numbers[:2]), numbers[2]
        if month != day <= 12:
            return None
    try:
        return date(year, month, day) if 1900 < year < 9000 else None
    except ValueError:
        return None


def parse_when(text: str | None) -> When | None:
    """The first date in `text`, with its time of day if it has one."""
    return _parse_when(text, time.tzname) if text else None


@lru_cache(maxsize=16)  # One entry's flags ask for the same stamp several times.
def _parse_when(text: str, _local_zone: object) -> When | None:
    parts = _STAMP_PARTS.search(text)
    if not parts or not (day := parse_day(parts[1])):
        return None
    if not parts[2]:
        return When(day, None)
    midnight = datetime(day.year, day.month, day.day, tzinfo=zone_of(parts[3]))
    moment = midnight + _time_of_day(parts[2])
    return When(day, moment if moment.tzinfo else moment.astimezone())


def days_of(text: str | None) -> tuple[date, date] | None:
    """A stamp's day as written and in the local zone: `parse_when` for when thousands are asked about."""
    parts = _STAMP_PARTS.search(text) if text else None
    if not parts:
        return None
    written, hours, zone = parts.groups()
    if not (day := parse_day(written)):
        return None
    if hours and (_time_of_day(hours.partition(":")[0]).days or not _is_local(zone, day, time.tzname)):
        when = parse_when(text)
        return day, when.local_day if when else day
    return day, day


@lru_cache(maxsize=4096)
def _is_local(zone: str, day: date, _local_zone: object) -> bool:
    offset = zone_of(zone)
    ends = (datetime(day.year, day.month, day.day, hour).astimezone().utcoffset() for hour in (0, 23))
    return offset is None or all(end == offset.utcoffset(None) for end in ends)


@lru_cache(maxsize=2048)
def _time_of_day(text: str) -> timedelta:
    hours, minutes, seconds = [*map(int, _NUMBER.findall(text)), 0, 0][:3]
    if text[-1] in "Mm":
        hours = hours % 12 + (12 if text[-2] in "Pp" else 0)
    # Not a `time`: Japanese writes 25:00 for one in the next morning.
    return timedelta(hours=hours, minutes=minutes, seconds=seconds)


@lru_cache(maxsize=64)
def zone_of(text: str) -> timezone | None:
    name = text.strip(" ()（）")
    if name in ZONES:
        return timezone(timedelta(hours=ZONES[name]), name)
    if offset := re.search(r"([+-])([01]\d):?(\d\d)", name):
        return timezone(int(offset[1] + "1") * timedelta(hours=int(offset[2]), minutes=int(offset[3])))
    return None


def parse_loose_day(text: str, base: date | None) -> date | None:
    """A date that may lack its year or be a word such as 明日, counted from `base`."""
    text = text.strip()
    if _whole_day(text):
        return parse_day(text)
    if base is None or not re.fullmatch(LOOSE_DAY, text := normalize("NFKC", text).lower()):
        return None
    if text in _RELATIVE:
        return base + timedelta(days=_RELATIVE[text])
    numbers = [int(digits) for digits in _NUMBER.findall(text)]
    month, day = numbers[:2] if text[0].isdigit() else (_MONTHS.index(text[:3]) + 1, numbers[0])
    # Plans look forward, but a day just gone is a missed one rather than one in next year.
    for year in range(base.year - 1, base.year + 2):
        with suppress(ValueError):
            if (candidate := date(year, month, day)) >= base - timedelta(days=60):
                return candidate
    return None


def parse_yearless(text: str, base: date | None) -> When | None:
    """`11/12 15:00`."""
    written = re.match(_DAY_OF_A_YEAR, text)
    day = parse_loose_day(written[0], base) if written else None
    return parse_when(f"{day}{text[written.end() :]}") if written and day else None


@lru_cache(maxsize=4096)
def _whole_day(text: str) -> bool:
    return bool(re.fullmatch(DAY, text))


def unreadable_days(text: str) -> list[str]:
    """What is written like a date in `text` but is not one certain day."""
    written = (day for stretch in stretches(text) for day in _DAY_IN_DIGITS().findall(text, *stretch))
    return [day for day in dict.fromkeys(written) if not parse_day(day)]


def stamp_like(model: str | None, moment: datetime, *, zoned: bool) -> str:
    """`moment` written the way `model` is. With no model: date, time and, if `zoned`, the zone."""
    parts = _STAMP_PARTS.search(model) if model else None
    if not parts:
        name = moment.tzname() or ""
        known = name in ZONES and moment.utcoffset() == timedelta(hours=ZONES[name])
        return f"{moment:%Y-%m-%d %H:%M}" + ((f" {name}" if known else f" {moment:%z}") if zoned else "")
    day, hours, zone = parts.groups()
    moment = moment.astimezone(zone_of(zone))
    if "年" in day:
        written = f"{moment.year}年{moment.month}月{moment.day}日"
    else:
        written = f"{moment:%Y/%m/%d}" if day[4:5] == "/" else f"{moment:%Y-%m-%d}"
    if hours:
        written += f"T{moment:%H:%M:%S}" if hours[0] == "T" else f" {moment:%H:%M}"
    return written + (zone.rstrip(")）") if "(" not in zone and "（" not in zone else zone)
