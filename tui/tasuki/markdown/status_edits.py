"""Splices that mark an entry done or open again, in the way that its file does."""

import re
from collections import Counter
from datetime import date

from tasuki.base.messages import t_in
from tasuki.base.patterns import lazy
from tasuki.base.text import language_of, shared_ends
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import (
    add_field,
    entry_language,
    fields_of,
    head_start,
    set_field,
    style_of,
    value_span,
)
from tasuki.markdown.groups import group_of
from tasuki.markdown.headline import Marker, without
from tasuki.markdown.item_marks import finished_line, reopened_line
from tasuki.markdown.records import DONE_KINDS, lists_work_of_its_own, stated_below
from tasuki.markdown.row_edits import cell_splice, restate_cell, status_cell
from tasuki.markdown.source import Splice
from tasuki.markdown.status import DONE, NONE, OPEN, STATUS_WORD, Status, status_of_value
from tasuki.markdown.titles import is_wrapped

_STATUS_VALUE = lazy(
    rf"(?P<quote>[\"']?)(?P<emoji>[^\w\[*`\"']*)(?P<box>\[.\] ?)?(?P<bold>[*`]*)(?P<word>{STATUS_WORD})?",
    re.IGNORECASE,
)


def mark_done(document: Document, entry: Entry, day: date) -> list[Splice]:
    if entry.row and entry.head.status is None and (cell := restate_cell(entry, document.entries, DONE)):
        return [cell]
    if entry.shape in ("item", "row") and (line := finished_line(document, entry, day)):
        return [_rewrite_head(entry, line)]
    if box := _box(entry):
        return [_tick(entry, box)]
    splices = [] if entry.is_standard_format else _restate(document, entry, DONE)
    if splices and entry.head.status is None and not _is_over_tasks(entry):
        return splices
    if not entry.head.text:
        return [_done_field(document, entry)]
    bare = without(entry.head.text, [marker for marker in entry.head.markers if marker.removable])
    return [*splices, _rewrite_head(entry, _with_done_marker(document, entry, bare, day))]


def _is_over_tasks(entry: Entry) -> bool:
    """An undated heading whose sub-headings have a status. Only a dated tag keeps it an entry once done."""
    return entry.shape == "record" and not entry.head.leads and bool(stated_below(entry))


def _done_field(document: Document, entry: Entry) -> Splice:
    """For a file with no heading to mark. A status in unknown words stays, behind the new one."""
    word = _status_word(document, entry, "", DONE)
    if not entry.fields.get("status"):
        return set_field(entry, "status", word)
    for old in fields_of(entry):
        if old.key == "status":
            line = style_of(entry, old).line(old.label, word)
            return Splice(old.start, old.start, f"{line}\n", entry.head.key)
    return add_field(entry, "status", word)


def mark_open(document: Document, entry: Entry) -> list[Splice]:
    head, language = entry.head, entry_language(entry)
    splices = []
    if entry.kind in DONE_KINDS:
        splices.append(set_field(entry, "kind", t_in(language, "written.kind_task")))
    if status_of_value(entry.fields.get("status", "")) == DONE:
        splices += _restate(document, entry, OPEN)
    if (cell := status_cell(entry)) and (state := entry.page.legend.status_of_cell(cell.text)) == DONE:
        splices.append(restate_cell(entry, document.entries, OPEN) or cell_splice(entry, cell, "⬜"))
    if entry.shape == "item" and (line := reopened_line(document, entry)):
        return [_rewrite_head(entry, line), *splices]
    box = _box(entry)
    text = without(head.text, [m for m in head.markers if m.status == DONE and m is not box])
    stays_open = entry.implied == OPEN and (
        entry.shape in ("item", "row", "file")
        or head.leads
        or "next" in entry.fields
        or group_of(head.key) == OPEN
    )
    stays_open = stays_open or (cell is not None and state == OPEN)
    if box:
        text = "[ ]" + text[box.end :]
    elif not (splices or stays_open or any(marker.status == OPEN for marker in head.markers)):
        # Without its marker it would be a mere note, or still done by the section that it is in.
        takes_box = entry.shape == "item" and not _is_read_by_its_title(document)
        text = f"[ ] {text}" if takes_box else f"{text} {open_tag(document, language)}"
    return splices if text == head.text else [_rewrite_head(entry, text), *splices]


def _is_read_by_its_title(document: Document) -> bool:
    """In a file called TODO, the first box would turn every plain item into a note."""
    _, top = document.passages[0]
    return top.group in (OPEN, DONE)


def open_tag(document: Document, language: str) -> str:
    heads = (entry.head for entry in document.entries if entry.status == OPEN and entry.shape == "record")
    tags = Counter(
        h.text[m.start : m.end]
        for h in heads
        for m in h.markers
        if m.removable and m.form in ("tag", "label")
    )
    return tags.most_common(1)[0][0] if tags else t_in(language, "written.open_tag")


def _box(entry: Entry) -> Marker | None:
    return next((marker for marker in entry.head.markers if marker.form == "box"), None)


def _tick(entry: Entry, box: Marker) -> Splice:
    text = entry.head.text
    return _rewrite_head(entry, text[0] + "x" + text[box.end - 1 :])


def _rewrite_head(entry: Entry, new: str) -> Splice:
    """Replace only the stretch of the first line that differs."""
    old = entry.head.text
    start = head_start(entry)
    same_start, same_end = shared_ends(old, new)
    changed = new[same_start : len(new) - same_end]
    return Splice(start + same_start, start + len(old) - same_end, changed, entry.head.key)


def _with_done_marker(document: Document, entry: Entry, text: str, day: date) -> str:
    """In the manner of the file's first finished entry of that shape."""
    tag, is_first = t_in(entry_language(entry), "written.done_tag", day=day), is_wrapped(entry)
    # An item that nothing calls a task gets the dated tag, by which reopen knows to leave it plain.
    # So does a heading with work of its own below, which a tick would not cover.
    is_parent = _is_over_tasks(entry) or (entry.shape == "record" and lists_work_of_its_own(entry))
    peers = () if entry.is_standard_format or entry.status == NONE or is_parent else document.entries
    marks = ((p, m) for p in peers if p.shape == entry.shape for m in p.head.markers if m.status == DONE)
    peer, marker = next(marks, (entry, None))
    if marker:
        written = peer.head.text[marker.start : marker.end]
        if marker.form == "strike":
            return f"~~{text}~~"
        if marker.form == "box":
            return f"[x] {text}"
        if marker.form == "check":
            tag = written[0]
        elif marker.form == "label":
            tag = written
        elif written.startswith("`"):
            tag = f"`{tag}`"
        # Outside a list of work, a tick is read as a mark only before an item.
        is_first |= marker.start == 0 or (
            marker.form == "check" and entry.implied == NONE and not entry.level
        )
    return f"{tag} {text}" if is_first else f"{text} {tag}"


def _restate(document: Document, entry: Entry, status: Status) -> list[Splice]:
    """Change the word in a status field and keep any remark after it. Prose is left alone."""
    span = value_span(entry, "status")
    if span is None:
        return []
    value = entry.page.text[span[0] : span[1]]
    old = _STATUS_VALUE().match(value)
    assert old
    if not (entry.is_case or status_of_value(entry.fields["status"])):
        return []
    box = "" if not old["box"] else "[x] " if status == DONE else "[ ] "
    word = _status_word(document, entry, old["word"] or "", status)
    lead = old["quote"] + box + old["bold"] + word
    if old["word"] and status_of_value(lead + value[old.end() :]) == status:
        return [Splice(span[0], span[0] + old.end(), lead, entry.head.key)]
    if entry.is_case or status == OPEN or not entry.head.text:
        return [set_field(entry, "status", box + word)]
    return []


def _status_word(document: Document, entry: Entry, old: str, status: Status) -> str:
    language = language_of(old) if old else entry_language(entry)
    if entry.is_case:
        return t_in(language, "written.state_done" if status == DONE else "written.state_active").capitalize()
    for peer in document.entries:
        value = peer.fields.get("status", "")
        if status_of_value(value) == status and (match := _STATUS_VALUE().match(value)) and match["word"]:
            return match["word"]
    if re.match(r"\[(?:LRN|ERR|FEAT)-", entry.head.key):
        return "resolved" if status == DONE else "pending"
    if status == OPEN and entry.shape == "file" and old in ("Done", "完了"):
        return t_in(language, "written.state_to_do")  # A board, such as Backlog.md's, has no column "Open".
    word = t_in(language, "written.state_done" if status == DONE else "written.state_open")
    return word.upper() if old.isupper() else word.capitalize() if old[:1].isupper() else word
