"""An item's first line after it is finished or reopened, where its list has marks of its own kind."""

import re
from collections import Counter
from datetime import date

from tasuki.base.patterns import lazy
from tasuki.markdown import vocabulary as words
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.headline import Marker, without
from tasuki.markdown.status import DONE, NONE, OPEN, Status

_OBSIDIAN_DATE = lazy(r"\[.\] .{0,500}?[📅⏳🛫➕✅]\ufe0f? ?\d{4}-\d\d-\d\d")
_BLOCK_ID = lazy(r"(?: \^[\w-]+)?$")
_OWN_DONE_TAG = lazy(r"\[(?:done|完了) \d{4}-\d\d-\d\d\]")
_WORD_TAG = lazy(r"\[[A-Za-z_ -]{2,}\]")


def finished_line(document: Document, entry: Entry, day: date) -> str | None:
    """None if the item starts with no box, sign or word in brackets."""
    text, mark = entry.head.text, _leading_mark(entry)
    if mark is None:
        return None
    written, rest = text[: mark.end], text[mark.end :]
    if mark.form == "box":
        ticked = f"{written[0]}x{written[-1]}{rest}"
        return _with_done_stamp(ticked, day) if _uses_obsidian_dates(document, entry) else ticked
    if mark.form == "sign":
        return (_usual(document, DONE, "check") or words.TICK_OF_BOX.get(written[0], "✅")) + rest
    usual = _usual(document, DONE, "tag")
    return (usual or _in_case_of(written, "[completed]" if _is_todo_tool(written) else "[done]")) + rest


def reopened_line(document: Document, entry: Entry) -> str | None:
    """None if taking the done mark away, or putting a box in its place, is all there is to do."""
    head, mark = entry.head, _leading_mark(entry)
    finishing = [marker for marker in head.markers if marker.status == DONE]
    if entry.implied == NONE and all(_OWN_DONE_TAG().fullmatch(head.text, m.start, m.end) for m in finishing):
        # An item that nothing called a task is again as it was.
        return without(head.text, finishing) if finishing else None
    if mark is None or mark.form == "box" or finishing != [mark]:
        return None
    written, rest = head.text[: mark.end], head.text[mark.end :]
    if mark.form == "tag":
        usual = _usual(document, OPEN, "tag")
        return (usual or _in_case_of(written, "[pending]" if _is_todo_tool(written) else "[todo]")) + rest
    usual = _usual(document, OPEN, "sign")
    if usual or entry.implied != OPEN:
        return (usual or ("☐" if written[0] == "☑" else "⬜")) + rest
    return None


def mark_like(document: Document, model: Entry) -> str:
    """What a new item beside `model` starts with."""
    mark = _leading_mark(model)
    if mark is None or (mark.form == "check" and model.implied == OPEN):
        sign = _usual(document, OPEN, "sign") if mark else None
        return f"{sign} " if sign else "" if model.implied == OPEN else "[ ] "
    if mark.form == "tag":
        written = model.head.text[: mark.end]
        fallback = _in_case_of(written, "[pending]" if _is_todo_tool(written) else "[todo]")
        return f"{_usual(document, OPEN, 'tag') or fallback} "
    return "[ ] " if mark.form == "box" else f"{_usual(document, OPEN, 'sign') or '⬜'} "


def recurs(entry: Entry) -> bool:
    return entry.shape == "item" and "🔁 every" in entry.head.text


def _leading_mark(entry: Entry) -> Marker | None:
    head = entry.head
    if not head.markers or (mark := head.markers[0]).start:
        return None
    is_word = mark.form == "tag" and mark.removable and _WORD_TAG().fullmatch(head.text, 0, mark.end)
    return mark if is_word or mark.form in ("box", "sign", "check") else None


def _usual(document: Document, status: Status, form: str) -> str | None:
    """The file's commonest mark for "done", or for "not started"."""
    marks = ((entry, _leading_mark(entry)) for entry in document.entries if entry.shape == "item")
    counts = Counter(e.head.text[: m.end] for e, m in marks if m and m.status == status and m.form == form)
    for written, _ in counts.most_common():
        is_new = written[0] in words.EMPTY_BOXES or _word_in(written) in words.NOT_STARTED_STATES
        if status == DONE or is_new:
            return written
    return None


def _word_in(tag: str) -> str:
    return re.sub("[_-]", " ", tag.strip("[]").lower())


def _is_todo_tool(tag: str) -> bool:
    return _word_in(tag) in words.TODO_TOOL_STATES


def _in_case_of(model: str, text: str) -> str:
    return text.upper() if model.isupper() else text


def _uses_obsidian_dates(document: Document, entry: Entry) -> bool:
    return entry.shape == "item" and bool(_OBSIDIAN_DATE().search(document.page.prose))


def _with_done_stamp(text: str, day: date) -> str:
    """A block id has to stay last."""
    block_id = _BLOCK_ID().search(text)
    assert block_id
    return f"{text[: block_id.start()]} ✅ {day}{block_id[0]}"
