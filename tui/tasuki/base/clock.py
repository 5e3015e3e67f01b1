"""The time, which TASUKI_NOW can fix, and working days."""

import os
from collections.abc import Container
from datetime import date, datetime, timedelta

from tasuki.base.errors import Refusal
from tasuki.base.messages import t


def now() -> datetime:
    """The present moment in the local zone."""
    fixed = os.environ.get("TASUKI_NOW")
    try:
        return (datetime.fromisoformat(fixed) if fixed else datetime.now()).astimezone()
    except (ValueError, OverflowError):
        raise Refusal("file.bad_now", value=fixed) from None


def today() -> date:
    return now().date()


def add_working_days(day: date, count: int, holidays: Container[date] = ()) -> date:
    """Step `count` weekdays forward or, if negative, back."""
    step = timedelta(days=1 if count > 0 else -1)
    for _ in range(abs(count)):
        day += step
        while day.weekday() >= 5 or day in holidays:
            day += step
    return day


def weekday_name(day: date, *, short: bool = False) -> str:
    """In the UI's language: Monday or Mon, 月曜日 or 月."""
    name = t("written.weekdays").split()[day.weekday()]
    return name[: 3 if name.isascii() else 1] if short else name


def short_day(day: date) -> str:
    return f"{day.month}/{day.day}"
