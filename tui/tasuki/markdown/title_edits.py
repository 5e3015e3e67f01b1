"""Splices that reword an entry's first line, and leave its date, label and markers where they are."""

from tasuki.base.patterns import lazy
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import head_start
from tasuki.markdown.headline import Headline, as_literal, read_headline
from tasuki.markdown.items import open_label_of
from tasuki.markdown.source import Splice, line_end
from tasuki.markdown.tables import as_cell
from tasuki.markdown.titles import is_wrapped

_AFTER_STAMP = lazy(r"[\]］】)）*]{0,2}[\s\-–—－ー―:：|｜_＿]*")
_BLOCK_ID = lazy(r" \^[\w-]+$")


def title_splice(entry: Entry, title: str) -> Splice:
    head, text = entry.head, entry.head.text
    start, end = _title_span(head)
    if entry.shape == "item" and not start and not open_label_of(title):
        start = len(open_label_of(text[:end]))  # It may be all that makes the line a task.
    lead = text[:start]
    if lead and head.leads and head.title == head.key:  # So far it was only a date.
        lead = f"{lead.rstrip()} - "
    is_half_bold = lead.count("**") % 2 and "**" not in text[end:]
    inner = (text[m.start : m.end] for m in head.markers if m.removable and start < m.start < m.end <= end)
    block_id = _BLOCK_ID().search(text, start, end)
    words = [as_literal(title, lead)[start:] + "**" * is_half_bold, *(m for m in inner if m[0] != "~")]
    new = " ".join(words) + (block_id[0] if block_id and not _BLOCK_ID().search(title) else "")
    at = head_start(entry)
    if entry.row:
        new = as_cell(new.replace("\\|", "|"))
    elif is_wrapped(entry):
        return Splice(at + start, _wrapped_end(entry), new + text[end:], head.key)
    return Splice(at + start, at + end, new, head.key)


def _title_span(head: Headline) -> tuple[int, int]:
    """Between the date and markers at the start, and the markers at the end."""
    text, start, end = head.text, 0, len(head.text)
    markers = [marker for marker in head.markers if marker.removable]
    stamp = head.stamp if head.leads else None
    for marker in [*markers, None]:
        if stamp and 0 <= (at := text.find(stamp, start)) < (marker.start if marker else end):
            after = _AFTER_STAMP().match(text, at + len(stamp))
            start, stamp = after.end() if after else at, None
        if marker and not text[start : marker.start].strip():
            rest = text[marker.start + 2 if marker.form == "strike" else marker.end :]
            start = len(text) - len(rest.lstrip())
    for marker in reversed(markers):
        if marker.end > start and not _BLOCK_ID().sub("", text[marker.end : end]).strip():
            end = len(text[: marker.end - 2 if marker.form == "strike" else marker.start].rstrip())
    return start, max(start, end)


def _wrapped_end(entry: Entry) -> int:
    """Where the last of the lines that the title was broken over ends."""
    text, end = entry.page.text, entry.body
    while end + 1 < entry.end:
        following = line_end(text, end + 1)
        words = read_headline(text[end:following].strip().lstrip("> ")).title
        if not words or words not in entry.title:
            break
        end = following
    return end
