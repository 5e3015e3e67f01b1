"""Dated additions to an entry, such as `追記 (7/27): …`, which show that someone is still at it."""

from collections.abc import Iterator
from datetime import date

from tasuki.base.patterns import lazy
from tasuki.markdown.dates import AFTER_DAY, DAY, LOOSE_DAY, parse_loose_day
from tasuki.markdown.entry import Entry

_WORD = (
    r"(?:追記|更新|進捗|経過|続報|補足|メモ|状況|再開"
    r"|(?i:updated?|edit(?:ed)?|follow-?up|addendum|progress|note|log))"
)
_GAP = r"[ \u3000*_:：(（\[【)）\]】]*+"
_LINE_MARKS = r"[-+*_#>・ \t\u3000(（\[【]*+"
_MAY_FOLLOW_UP = lazy(rf"追記|\n{_LINE_MARKS}(?:\d|{_WORD})")
_FOLLOW_UP = lazy(
    rf"(?:追記|\n{_LINE_MARKS}{_WORD})(?:\d(?=[ (（:：]))?(?: on)?{_GAP}({LOOSE_DAY})"
    rf"|(?<![\d/])({LOOSE_DAY}){AFTER_DAY}{_GAP}追記"
    rf"|\n{_LINE_MARKS}({LOOSE_DAY}){AFTER_DAY}{_GAP}{_WORD}(?!\w)"
    # A line of a log, or a dated sub-heading. An indented one may be a step of the plan.
    rf"|\n(?:[-*] )?\**({DAY}){AFTER_DAY}\**[:：]|\n#+ ({DAY})"
)
_PLANNED = lazy(r"\s*(?:まで|迄|以降|以後|から|予定|に|締切|期限)")


def last_follow_up(entry: Entry, today: date) -> date | None:
    """A day that is still ahead is a plan, and no addition."""
    prose = entry.page.prose
    if not _MAY_FOLLOW_UP().search(prose, entry.body, entry.end):
        return None
    return max((day for day in _days_in(entry, today) if day <= today), default=None)


def _days_in(entry: Entry, today: date) -> Iterator[date]:
    prose = entry.page.prose
    for found in _FOLLOW_UP().finditer(prose, entry.body, entry.end):
        written = found[found.lastindex or 0]
        is_a_date = any(map(str.isdigit, written)) and not _PLANNED().match(prose, found.end())
        if is_a_date and (day := parse_loose_day(written, entry.day or today)):
            yield day
