"""An item's first line after it is finished or reopened, where its list has marks of its own kind."""

import re
from collections import Counter
from datetime import date

from tasuki.base.messages import t_in
from tasuki.base.patterns import lazy
from tasuki.base.text import language_of
from tasuki.markdown import vocabulary as words
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.fields import defused
from tasuki.markdown.headline import Marker, as_literal, without
from tasuki.markdown.status import DONE, NONE, OPEN, Status

_OBSIDIAN_DATE = lazy(r"\[.\] .{0,500}?[📅⏳🛫➕✅]\ufe0f? ?\d{4}-\d\d-\d\d")
_BLOCK_ID = lazy(r"(?: \^[\w-]+)?$")
_OWN_DONE_TAG = lazy(r"\[(?:done|完了) \d{4}-\d\d-\d\d\]")
_WORD_TAG = lazy(r"([\[［【]|`\w+:)((?:[^\W\d]|[ -]){1,20})([\]］】`])")


def finished_line(document: Document, entry: Entry, day: date) -> str | None:
    """None if the item has no box, sign or word in brackets that stands for its state."""
    if (mark := _state_mark(entry)) is None:
        return None
    written = _written(entry, mark)
    if mark.form == "box":
        ticked = _replaced(entry, mark, f"{written[0]}x{written[-1]}")
        return _with_done_stamp(ticked, day) if _uses_obsidian_dates(document, entry) else ticked
    if mark.form == "sign":
        return _replaced(
            entry, mark, _usual(document, DONE, "check") or words.TICK_OF_BOX.get(written[0], "✅")
        )
    return _replaced(entry, mark, _tag_like(document, written, mark, DONE))


def reopened_line(document: Document, entry: Entry) -> str | None:
    """None if taking the done mark away, or putting a box in its place, is all there is to do."""
    head, mark = entry.head, _state_mark(entry)
    finishing = [marker for marker in head.markers if marker.status == DONE]
    if entry.implied == NONE and all(_OWN_DONE_TAG().fullmatch(head.text, m.start, m.end) for m in finishing):
        # An item that nothing called a task is again as it was.
        return without(head.text, finishing) if finishing else None
    if mark is None or mark.form == "box" or finishing != [mark]:
        return None
    if mark.form != "check":
        is_usual = entry.implied != OPEN or _usual(document, OPEN, mark.form)
        return (
            _replaced(entry, mark, _tag_like(document, _written(entry, mark), mark, OPEN))
            if is_usual
            else None
        )
    usual = _usual(document, OPEN, "sign")
    if usual or entry.implied != OPEN:
        return _replaced(entry, mark, usual or ("☐" if head.text[0] == "☑" else "⬜"))
    return None


def with_mark_like(document: Document, model: Entry, title: str, number: str = "") -> str:
    """The first line of a new item beside `model`."""
    mark, line = _state_mark(model), as_literal(title, number)
    form = mark.form if mark else ""
    if mark and form in ("tag", "label"):
        tag = _tag_like(document, _written(model, mark), mark, OPEN)
        return f"{line} {tag}" if mark.start else f"{tag} {line}"
    sign = _usual(document, OPEN, "sign") if form in ("sign", "check") else None
    if sign or form == "sign" or (form == "check" and model.implied != OPEN):
        return f"{sign or '⬜'} {line}"
    return defused(line) if form != "box" and model.implied == OPEN else as_literal(title, f"[ ] {number}")


def recurs(entry: Entry) -> bool:
    return entry.shape == "item" and "🔁 every" in entry.head.text


def _state_mark(entry: Entry) -> Marker | None:
    """A box or sign before the item, or a single word in brackets."""
    for mark in entry.head.markers:
        is_word = mark.form in ("tag", "label") and _WORD_TAG().fullmatch(_written(entry, mark))
        if mark.removable and (is_word or (mark.form in ("box", "sign", "check") and mark.start == 0)):
            return mark
    return None


def _written(entry: Entry, mark: Marker) -> str:
    return entry.head.text[mark.start : mark.end]


def _replaced(entry: Entry, mark: Marker, new: str) -> str:
    return entry.head.text[: mark.start] + new + entry.head.text[mark.end :]


def _usual(document: Document, status: Status, form: str) -> str | None:
    """The file's commonest mark for "done", or for "not started"."""
    marks = ((entry, _state_mark(entry)) for entry in document.entries if entry.shape in ("item", "row"))
    counts = Counter(
        _written(e, mark) for e, mark in marks if mark and (mark.status, mark.form) == (status, form)
    )
    for written, _ in counts.most_common():
        if status == DONE or written[0] in words.EMPTY_BOXES or _word_in(written) in words.NOT_STARTED_STATES:
            return written
    return None


def _word_in(written: str) -> str:
    tag = _WORD_TAG().fullmatch(written)
    return re.sub("[_-]", " ", tag[2].lower()) if tag else ""


def _tag_like(document: Document, written: str, mark: Marker, status: Status) -> str:
    """The file's usual tag for `status`, else one in the language, case and brackets of `written`."""
    if usual := _usual(document, status, mark.form):
        return usual
    tag = _WORD_TAG().fullmatch(written)
    assert tag
    if _word_in(written) in words.TODO_TOOL_STATES:
        word = "completed" if status == DONE else "pending"
    else:
        word = t_in(language_of(tag[2]), "written.state_done" if status == DONE else "written.state_new")
    return tag[1] + (word.upper() if tag[2].isupper() else word) + tag[3]


def _uses_obsidian_dates(document: Document, entry: Entry) -> bool:
    return entry.shape == "item" and bool(_OBSIDIAN_DATE().search(document.page.prose))


def _with_done_stamp(text: str, day: date) -> str:
    """A block id has to stay last."""
    block_id = _BLOCK_ID().search(text)
    assert block_id
    return f"{text[: block_id.start()]} ✅ {day}{block_id[0]}"
