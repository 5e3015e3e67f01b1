"""Dates as people write them."""

import re
import time
from collections import Counter
from collections.abc import Iterable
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
WEEKDAY = r"(?:[ \xa0]?[(（](?:[月火水木金土日](?:曜日?)?|[MTWFS][a-z]{2})[)）]|)"
_AFTER_FIRST_DIGIT = (
    rf"\d{{3}}(?:{_DASH}\d\d?{_DASH}\d\d?(?!\d)| ?年 ?\d\d? ?月 ?\d\d? ?日)|\d?/\d\d?/\d{{4}}"
)
DAY = rf"(?:\d(?:{_AFTER_FIRST_DIGIT})|{_MONTH_NAME} \d\d?,? \d{{4}})"
_OFFSET = r"(?:UTC|GMT|)[+-]\d\d:?\d\d(?<![-]\d\d:[14]\d)"
_ZONE = rf"(?:[ \xa0\u3000]?[(（]?(?:{_OFFSET}|{'|'.join(ZONES)})(?![A-Za-z])[)）]?|)"
_CLOCK = r"[:：]\d\d(?:[:：]\d\d(?:\.\d+)?|)(?:[ \xa0\u202f]?[AaPp][Mm]\b|)"
_TIME = rf"(?:[ T\xa0\u3000]{{0,2}}\d\d?(?:{_CLOCK}|時(?!間)(?:\d\d?分)?)|)"
AFTER_DAY = WEEKDAY + _TIME + _ZONE
STAMP = DAY + AFTER_DAY
_DAY_OF_A_YEAR = rf"\d\d?[/／]\d\d?(?![\d/])|\d\d? ?月 ?\d\d? ?日|{_MONTH_NAME} \d\d?\b"
LOOSE_DAY = rf"(?:{DAY}|{_DAY_OF_A_YEAR}|{'|'.join(_RELATIVE)})"

_STAMP_PARTS = lazy(rf"(?<!\d)({DAY}|\d{{8}}(?!\d)){WEEKDAY}({_TIME})({_ZONE})")
_DAY_IN_DIGITS = lazy(rf"\d(?<!\d\d)(?:{_AFTER_FIRST_DIGIT})")
DAY_PATTERN = lazy(DAY)
STAMP_PATTERN = lazy(STAMP)
LOOSE_DAY_PATTERN = lazy(LOOSE_DAY)
_NUMBER = lazy(r"\d+")
# Only a heading or an update field says where the writer was. A pasted log says where a server is.
_STAMPED_LINE = lazy(r"\n(?:#|[-* ]{0,4}(?:最終更新|[Uu]pdated|Last updated)).{0,200}")
_ZONE_SAMPLE = 2000
_FURTHEST_ZONES = (timezone(timedelta(hours=14)), timezone(timedelta(hours=-12)))


class When(NamedTuple):
    day: date
    """The day as written."""
    moment: datetime | None
    """With a time of day, and aware."""
    zone: timezone | None = None
    """The zone that it was read in. None for the local one."""
    is_zoned: bool = False
    """Whether that zone was written, rather than assumed."""

    def day_in(self, zone: timezone | None) -> date:
        return self.moment.astimezone(zone).date() if self.moment else self.day

    @property
    def instant(self) -> datetime:
        return self.moment or _aware(datetime(self.day.year, self.day.month, self.day.day), self.zone)

    def isoformat(self) -> str:
        """A time without a zone is local, but a reader on UTC may be a container, and claims no offset."""
        instant = self.instant
        return (instant if self.zone or instant.utcoffset() else instant.replace(tzinfo=None)).isoformat()

    def span(self, zones: Iterable[timezone] = ()) -> tuple[datetime, datetime]:
        """From when until when it may have been written: a stamp gives a minute, or only a day.

        Without a zone of its own, it may be in any of `zones`, in which its writer is known to have been.
        """
        readings = [self.instant]
        if not self.is_zoned:
            known = list(zones)
            possible = known if any(map(is_a_place, known)) else _FURTHEST_ZONES
            readings = [self.instant.replace(tzinfo=zone) for zone in possible]
        return min(readings), max(readings) + (timedelta(minutes=1) if self.moment else timedelta(days=1))


def is_a_place(zone: timezone) -> bool:
    """UTC is none, because containers run on it wherever their user is."""
    return bool(zone.utcoffset(None))


def _aware(written: datetime, zone: timezone | None) -> datetime:
    return written.replace(tzinfo=zone or written.astimezone().tzinfo)


@lru_cache(maxsize=4096)
def parse_day(text: str) -> date | None:
    """A whole date. None if it is impossible, or could be read two ways like `3/4/2026`."""
    numbers = [int(digits) for digits in _NUMBER().findall(text)]
    if text[0].isalpha():
        day, year = numbers
        month = _MONTHS.index(text[:3].lower()) + 1
    elif len(numbers) == 1:
        year, month, day = numbers[0] // 10000, numbers[0] // 100 % 100, numbers[0] % 100
    elif text[:4].isdigit():
        year, month, day = numbers
    else:
        month, day, year = *sorted(numbers[:2]), numbers[2]
        if month != day and day <= 12:  # Either could be the month.
            return None
    try:
        return date(year, month, day) if 1900 < year < 9000 else None
    except ValueError:
        return None


def parse_when(text: str | None, zone: timezone | None = None) -> When | None:
    """The first date in `text`, with its time of day. Without a zone, it is in `zone`, or else local."""
    return _parse_when(text, zone, time.tzname) if text else None


@lru_cache(maxsize=16)  # One entry's flags ask for the same stamp several times.
def _parse_when(text: str, assumed: timezone | None, _local_zone: object) -> When | None:
    parts = _STAMP_PARTS().search(text)
    if not parts or not (day := parse_day(parts[1])):
        return None
    written = _zone_after(parts[2], parts[3])
    zone, midnight = written or assumed, datetime(day.year, day.month, day.day)
    moment = _aware(midnight + _time_of_day(parts[2]), zone) if parts[2] else None
    return When(day, moment, zone, written is not None)


def zones_in(text: str) -> list[timezone]:
    """The zones that a file's stamps name, the most frequent first. New stamps are near one of its ends."""
    sample = text if len(text) <= 2 * _ZONE_SAMPLE else f"{text[:_ZONE_SAMPLE]}\n{text[-_ZONE_SAMPLE:]}"
    stamps = (_STAMP_PARTS().search(line) for line in _STAMPED_LINE().findall(f"\n{sample}"))
    zones = Counter(_zone_after(parts[2], parts[3]) for parts in stamps if parts)
    return [zone for zone, _ in zones.most_common() if zone]


def home_zone(text: str) -> timezone | None:
    """The zone in which a file's days are counted, if its stamps tell."""
    return next(filter(is_a_place, zones_in(text)), None)


def days_of(text: str | None, home: timezone | None) -> tuple[date, date] | None:
    """A stamp's day as written and in the `home` zone: `parse_when` for when thousands are asked about."""
    parts = _STAMP_PARTS().search(text) if text else None
    if not parts:
        return None
    written, hours, zone = parts.groups()
    if not (day := parse_day(written)):
        return None
    if hours and (_time_of_day(hours.partition(":")[0]).days or zone_of(zone) not in (None, home)):
        when = parse_when(text, home)
        return day, when.day_in(home) if when else day
    return day, day


@lru_cache(maxsize=2048)
def _time_of_day(text: str) -> timedelta:
    hours, minutes, seconds = [*map(int, _NUMBER().findall(text)), 0, 0][:3]
    if text[-1] in "Mm":
        hours = hours % 12 + (12 if text[-2] in "Pp" else 0)
    # Not a `time`: Japanese writes 25:00 for one in the next morning.
    return timedelta(hours=hours, minutes=minutes, seconds=seconds)


def _zone_after(hours: str, zone: str) -> timezone | None:
    # `10:00-11:00` is how long a meeting lasted.
    if re.fullmatch(r" ?-\d\d:\d\d", zone) and hours.count(":") < 2 and not hours.startswith("T"):
        return zone_of(zone) if hours and _time_of_day(zone) < _time_of_day(hours) else None
    return zone_of(zone)


@lru_cache(maxsize=64)
def zone_of(text: str) -> timezone | None:
    name = text.strip(" \xa0\u3000()（）")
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
    if base is None or not LOOSE_DAY_PATTERN().fullmatch(text := normalize("NFKC", text).lower()):
        return None
    if text in _RELATIVE:
        return base + timedelta(days=_RELATIVE[text])
    numbers = [int(digits) for digits in _NUMBER().findall(text)]
    month, day = numbers[:2] if text[0].isdigit() else (_MONTHS.index(text[:3]) + 1, numbers[0])
    # Plans look forward, but a day just gone is a missed one rather than one in next year.
    for year in range(base.year - 1, base.year + 2):
        with suppress(ValueError):
            if (candidate := date(year, month, day)) >= base - timedelta(days=60):
                return candidate
    return None


def parse_yearless(text: str, base: date | None, zone: timezone | None = None) -> When | None:
    """`11/12 15:00`."""
    written = re.match(_DAY_OF_A_YEAR, text)
    day = parse_loose_day(written[0], base) if written else None
    return parse_when(f"{day}{text[written.end() :]}", zone) if written and day else None


@lru_cache(maxsize=4096)
def _whole_day(text: str) -> bool:
    return bool(DAY_PATTERN().fullmatch(text))


def unreadable_days(text: str) -> list[str]:
    """What is written like a date in `text` but is not one certain day."""
    written = (day for stretch in stretches(text) for day in _DAY_IN_DIGITS().findall(text, *stretch))
    return [day for day in dict.fromkeys(written) if not parse_day(day)]


def stamp_like(model: str | None, moment: datetime) -> str:
    """`moment` written the way `model` is, or with date and time. A time always has its zone."""
    parts = _STAMP_PARTS().search(model) if model else None
    if not parts:
        return f"{moment:%Y-%m-%d %H:%M} {_zone_name(moment)}"
    day, hours, zone = parts.groups()
    if theirs := _zone_after(hours, zone):
        moment = moment.astimezone(theirs)
    if "年" in day:
        written = f"{moment.year}年{moment.month}月{moment.day}日"
    else:
        written = f"{moment:%Y/%m/%d}" if day[4:5] == "/" else f"{moment:%Y-%m-%d}"
    if hours:
        written += f"T{moment:%H:%M:%S}" if hours[0] == "T" else f" {moment:%H:%M}"
    if theirs:
        return written + (zone.rstrip(")）") if "(" not in zone and "（" not in zone else zone)
    if hours.startswith("T"):
        return moment.isoformat(timespec="seconds")
    return f"{written} {_zone_name(moment)}" if hours else written


def _zone_name(moment: datetime) -> str:
    name = moment.tzname() or ""
    return name if name in ZONES and moment.utcoffset() == timedelta(hours=ZONES[name]) else f"{moment:%z}"
