"""Dates in the notation of Moment.js, which Obsidian uses."""

import re
from datetime import datetime, timedelta

from tasuki.base.clock import weekday_name

_TOKEN = re.compile(r"\[([^\]]*)\]|YYYY|YY|gggg|GGGG|M{1,4}|Do|DD?|d{1,4}|ww?|WW?|HH?|hh?|mm|ss|[A-Za-z]")


class UnknownToken(ValueError):
    pass


def formatted(moment: datetime, pattern: str) -> str:
    iso, day = moment.isocalendar(), moment.day
    # Moment's own weeks start on Sunday, and belong to the year in which they end.
    saturday = moment + timedelta(days=(5 - moment.weekday()) % 7)
    week = (saturday.timetuple().tm_yday + 6) // 7
    ordinal = "th" if 10 < day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
    short = weekday_name(moment, short=True)
    values = {
        "YYYY": f"{moment:%Y}", "YY": f"{moment:%y}", "Q": (moment.month + 2) // 3,
        "MMMM": f"{moment:%B}", "MMM": f"{moment:%b}", "MM": f"{moment:%m}", "M": moment.month,
        "DD": f"{day:02}", "D": day, "Do": f"{day}{ordinal}",
        "dddd": weekday_name(moment), "ddd": short, "dd": short[:2], "d": f"{moment:%w}",
        "gggg": saturday.year, "ww": f"{week:02}", "w": week,
        "GGGG": iso.year, "WW": f"{iso.week:02}", "W": iso.week,
        "HH": f"{moment:%H}", "H": moment.hour, "hh": f"{moment:%I}", "h": int(f"{moment:%I}"),
        "mm": f"{moment:%M}", "ss": f"{moment:%S}", "A": f"{moment:%p}", "a": f"{moment:%p}".lower(),
        "T": "T",
    }  # fmt: skip

    def fill(token: re.Match[str]) -> str:
        if token[1] is None and token[0] not in values:
            raise UnknownToken(token[0])
        return str(values.get(token[0], token[1]))

    return _TOKEN.sub(fill, pattern)
