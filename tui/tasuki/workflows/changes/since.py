"""Reading `--since`."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta

from tasuki.base import clock
from tasuki.base.errors import Refusal
from tasuki.base.patterns import lazy
from tasuki.base.text import fold
from tasuki.markdown.dates import parse_when

_DAYS_AGO = {"": 0, "today": 0, "今日": 0, "yesterday": 1, "昨日": 1}
_SECONDS = {
    **dict.fromkeys(("m", "min", "minute", "分"), 60),
    **dict.fromkeys(("h", "hour", "時間"), 3600),
    **dict.fromkeys(("d", "day", "日"), 86400),
    **dict.fromkeys(("w", "week", "週", "週間"), 7 * 86400),
}
_SPAN = lazy(rf"(\d{{1,4}}) ?({'|'.join(_SECONDS)})s?(?: ago|前)?")


def moment_of(written: str) -> datetime:
    """Empty is the start of today."""
    text, now = fold(written).strip(), clock.now()
    if text in _DAYS_AGO:
        return datetime.combine(now.date() - timedelta(days=_DAYS_AGO[text]), time()).astimezone()
    if span := _SPAN().fullmatch(text):
        return now - timedelta(seconds=int(span[1]) * _SECONDS[span[2]])
    with suppress(ValueError, OverflowError):
        if re.fullmatch(r"\d\d?:\d\d", text):
            return datetime.combine(now.date(), time.fromisoformat(text.zfill(5))).astimezone()
        return datetime.fromisoformat(text.upper()).astimezone()
    if when := parse_when(text.upper()):
        return when.instant
    raise Refusal("changes.bad_since", value=written)
