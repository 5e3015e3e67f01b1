"""Where Markdown needs a blank line, or it would read one block as the rest of the one above."""

import re

from tasuki.base.patterns import lazy
from tasuki.markdown.labels import ITEM_START, TASK_LINE

_REACH = 4000
_QUOTE = lazy(r"(?:> ?)*")
_HEADING = lazy(r"#{1,6}(?:\s|$)")
_LIST_ITEM = lazy(r"(?:[-*+]|(\d{1,9})[.)])[ \t]")
_ANY_ITEM = lazy(ITEM_START)
_TASK_LINE = lazy(TASK_LINE)
_CAPTION = lazy(r"\*\*.*\*\*\s*$|.*[:：][*\s]*$|[■□◆●▼【]|\[!")


def gap_between(before: str, after: str) -> str:
    """The blank line, if any, to put between two texts. `before` is taken to end its line."""
    lines = before[-_REACH:].removesuffix("\n").rpartition("\n\n")[2].split("\n")
    (outer, above), (inner, below) = map(_unquoted, (lines[-1], after.partition("\n")[0]))
    if not (above.strip() and below.strip()) or _HEADING().match(above) or _HEADING().match(below):
        return ""
    if outer.count(">") != inner.count(">"):
        return "\n" if outer else ""
    items = [text for _, text in map(_unquoted, lines) if _ANY_ITEM().match(text)]
    return "" if _may_follow(above, items, below) else f"{inner.rstrip()}\n"


def _unquoted(line: str) -> tuple[str, str]:
    text = _QUOTE().sub("", line, count=1)
    return line[: len(line) - len(text)], text


def _may_follow(above: str, items: list[str], below: str) -> bool:
    """`items` are the lines that start one in the block above."""
    is_in_list = bool(items and _LIST_ITEM().match(items[-1]))
    if below[0].isspace():
        return True
    if bullet := _LIST_ITEM().match(below):
        return is_in_list or (bullet[1] in (None, "1") and not re.match(r"<(?!!--)", above))
    if not _ANY_ITEM().match(below):
        return "|" in above and "|" in below and not items
    if not items:
        return bool(_CAPTION().match(above))
    # `・` and `☐` lines are a list to their writer. So are `TODO:` lines, where they stand together already.
    return not is_in_list and (len(items) > 1 or not any(map(_TASK_LINE().match, (items[0], below))))
