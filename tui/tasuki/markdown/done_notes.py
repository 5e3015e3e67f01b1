"""How an entry ended: the words for it, and where each shape of entry keeps them."""

import re
from datetime import date
from typing import Final, Literal, get_args

from tasuki.base.errors import Refusal
from tasuki.base.messages import t_in
from tasuki.base.patterns import lazy
from tasuki.base.text import one_line
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import add_field, entry_language, fields_of, line_removal, value_span
from tasuki.markdown.source import Splice
from tasuki.markdown.status import DATED_ENDING
from tasuki.markdown.tables import as_cell

CloseReason = Literal["dropped", "duplicate", "superseded"]
CLOSE_REASONS: tuple[CloseReason, ...] = get_args(CloseReason)
IN_FAVOUR_OF_ANOTHER: Final = ("duplicate", "superseded")

_LONGEST_IN_A_TAG = 130
_ROUND_BRACKETS = str.maketrans("[]［］【】", "()（）（）")
_IN_A_TAG = lazy(r"\[(?:done|完了) \d{4}-\d\d-\d\d: (.*)\]")
_DONE_LABEL = "(?:Done|完了): "
_REASON = lazy(
    r"(?:(?P<dropped>dropped|取り下げ)|(?P<duplicate>duplicate|重複)|(?P<superseded>superseded|置き換え))"
    r"(?=$| [—―] | of “| by “| → 「)|(?P<commit>commit|コミット) [0-9a-f]{7} [—―] "
)


def reason_text(entry: Entry, reason: CloseReason, other: tuple[str, str] | None) -> str:
    """In the entry's language. `other` is the title and id of the entry that stays."""
    language = entry_language(entry)
    if other is None or reason == "dropped":
        return t_in(language, f"closing.written_{reason}")
    return t_in(language, f"closing.written_{reason}_by", title=other[0], id=other[1])


def reason_of(entry: Entry) -> str | None:
    """One of CLOSE_REASONS, or `commit`, if the entry was closed with it."""
    in_state = DATED_ENDING().match(entry.fields.get("status", ""))
    in_tag = _IN_A_TAG().search(entry.head.text)
    notes = [in_state and in_state["note"], in_tag and in_tag[1], entry.fields.get("done")]
    if entry.row and (in_cell := re.search(f"{_DONE_LABEL}([^|]*)", entry.text)):
        notes.append(in_cell[1].strip())
    return next((found.lastgroup for note in notes if note and (found := _REASON().match(note))), None)


def with_note(entry: Entry, finishing: list[Splice], note: str, day: date) -> list[Splice]:
    """The splices that finish an entry that is no case, with its done note."""
    try:
        return [*finishing, add_field(entry, "done", note)]
    except Refusal:
        if not entry.row:
            raise
    # The table has no column for notes, so the title's cell takes it.
    tag = t_in(entry_language(entry), "written.done_tag", day=day)
    words = as_cell(one_line(note).translate(_ROUND_BRACKETS))
    if len(words) > _LONGEST_IN_A_TAG:
        raise Refusal("closing.long_note", title=entry.title, count=_LONGEST_IN_A_TAG)
    noted = f"{tag[:-1]}: {words}]"
    if any(tag in splice.text for splice in finishing):
        return [splice._replace(text=splice.text.replace(tag, noted)) for splice in finishing]
    cell = entry.row.cells[entry.row.title_column]
    end = cell.start + len(entry.page.text[cell.start : cell.end].rstrip())
    return [*finishing, Splice(end, end, f" {noted}", entry.head.key)]


def without_reason(entry: Entry) -> list[Splice]:
    """For reopening. A note in the person's own words stays, since it may still be of use."""
    text, key = entry.page.text, entry.head.key
    if entry.row:
        found = re.compile(rf"(?: / )?{_DONE_LABEL}((?:\\\||[^|\n])*?)(?= *(?:(?<!\\)\||$))", re.MULTILINE)
        notes = found.finditer(text, entry.start, entry.end)
        return [Splice(*note.span(), "", key) for note in notes if _REASON().match(note[1])]
    spans = [(field.value_start, field.end) for field in fields_of(entry) if field.key == "done"]
    if not spans and (in_front_matter := value_span(entry, "done")):
        spans = [in_front_matter]
    written = (span for span in spans if _REASON().match(text[span[0] : span[1]].strip().strip("\"'")))
    return [line_removal(entry, *span) for span in written]
