"""Titles for entries whose first line does not say enough. Keys, and so ids, stay as they are."""

import re

from tasuki.base.patterns import lazy
from tasuki.markdown.entry import Entry
from tasuki.markdown.fields import PROSE_LINE
from tasuki.markdown.headline import Headline, read_headline, read_item_line

_WRAPPED_LINE = lazy(rf"\n[ \t\u3000\xa0>]*+(?!```|~~~|\*\*|https?://)({PROSE_LINE})")
_FINISHED_LINE = (".", "。", "!", "！", "?", "？", ":", "：", "**", "  ", "\\")
_SHORTEST_WRAPPED = 24
"""In bytes of UTF-8, which is near enough to a line's width."""
_LONGEST_TITLE = 240
_ONLY_AN_ID = lazy(r"(\[?(?:[A-Za-z]{1,8}[-_ ]?|#)\d[\w.-]*\]?)[:：]?(?: [a-z_-]+)?")


def with_wrapped_lines(item: Entry) -> Headline:
    """An item's headline, with the rest of a sentence that was broken over several lines."""
    head, prose, end = item.head, item.page.prose, item.body
    if item.end <= end + 1:
        return head
    title = head.title
    is_id = bool(_ONLY_AN_ID().fullmatch(title))
    if len(title.encode()) < _SHORTEST_WRAPPED and not is_id:
        return head
    while len(title) < _LONGEST_TITLE and (is_id or not prose.endswith(_FINISHED_LINE, 0, end)):
        if not (line := _WRAPPED_LINE().match(prose, end, item.end)):
            break
        more = read_headline(line[1].rstrip()).title
        title += (" " if title[-1:].isascii() or more[:1].isascii() else "") + more
        end, is_id = line.end(), False
    return with_summary(item) if is_id else head._replace(title=title)


def is_wrapped(entry: Entry) -> bool:
    return entry.shape == "item" and len(entry.title) > len(read_item_line(entry.head.text).title)


def with_summary(entry: Entry) -> Headline:
    """In place of a title that is only an id, the entry's own summary, followed by that id."""
    head, fields = entry.head, entry.fields
    summary = fields.get("name") or fields.get("summary")
    if not summary or not (only_id := _ONLY_AN_ID().fullmatch(head.title[:80])):
        return head
    first = re.sub(r"^[-*] ", "", summary.partition("\n")[0])
    return head._replace(title=f"{read_headline(first).title} {only_id[1]}")
