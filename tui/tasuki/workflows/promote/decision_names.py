"""The file name of a new decision record: numbered, dated or plain, as those beside it are."""

import re
from typing import NamedTuple

from tasuki.base import clock
from tasuki.base.text import slug

NUMBERED = re.compile(
    r"(?P<prefix>ADR |[a-z]+[-_]?|)"
    r"(?!20\d\d(?!\d))(?P<number>(?P<padded>0)?\d{1,5}+)"  # A year is no number.
    # A title may run into a padded number, as in 007認証, but 2fa.md has no number.
    r"(?P<title>(?P<gap>[-_. \u3000：]+).*|(?(padded)\D.*))?\.md",
    re.IGNORECASE,
)
DAY = (
    r"(?P<day>20\d\d(?:(?P<year>[-_./]|年)(?P<m>\d\d?)(?P<month>[-_./]|月)(?P<d>\d\d?)(?P<end>日?)"
    r"|[01]\d[0-3]\d))(?P<time>[-_T]?[0-2]\d[0-5]\d(?:[0-5]\d)?(?![^\W_]))?(?!\d)"
)
_DATED = re.compile(rf"(?P<prefix>ADR |[a-z]+[-_]?|){DAY}(?P<gap>[-_. \u3000：]*).*\.md", re.IGNORECASE)


class DecisionName(NamedTuple):
    file: str
    label: str
    """Such as ADR-0007."""
    number: str
    """Empty where the records have none."""
    neighbours: list[str]
    """Those that are named in the same way, the latest first."""


def next_name(records: list[str], title: str) -> DecisionName:
    dated = sorted(filter(None, map(_DATED.fullmatch, records)), key=_time_of)
    undated = [name for name in records if not _DATED.fullmatch(name)]
    numbered = sorted(filter(None, map(NUMBERED.fullmatch, undated)), key=lambda name: int(name["number"]))
    if len(dated) > len(numbered):
        last = dated[-1]
        file = f"{last['prefix']}{today_like(last)}{last['gap'] or '-'}{slug(title)}.md"
        return DecisionName(file, f"ADR-{clock.today():%Y%m%d}", "", [name[0] for name in dated[::-1]])
    if len(records) > 1 and not numbered:  # One unnumbered file may be no record at all.
        return DecisionName(f"{slug(title)}.md", "ADR", "", records[::-1])
    prefix, digits, gap = "", "0000", "-"
    if numbered:
        last = numbered[-1]
        prefix, digits = last["prefix"], last["number"]
        gap = last["gap"] or ("-" if last["title"] else "")
    number = f"{int(digits) + 1:0{len(digits)}d}"
    file = f"{prefix}{number}{gap + slug(title) if gap else ''}.md"
    neighbours = [name[0] for name in numbered] or records
    return DecisionName(file, f"{prefix.upper() or 'ADR-'}{number}", number, neighbours[::-1])


def today_like(old: re.Match[str]) -> str:
    """In the form of a match of DAY."""
    now = clock.now()
    day = f"{now:%Y%m%d}"
    if old["year"]:
        width = min(len(old["m"]), len(old["d"]))
        day = f"{now.year}{old['year']}{now.month:0{width}}{old['month']}{now.day:0{width}}{old['end']}"
    return day + re.sub(r"\d+", lambda digits: f"{now:%H%M%S}"[: len(digits[0])], old["time"] or "")


def _time_of(name: re.Match[str]) -> tuple[str, str]:
    day = f"{name['day'][:4]}{name['m']:0>2}{name['d']:0>2}" if name["year"] else name["day"]
    return day, name["time"] or ""
