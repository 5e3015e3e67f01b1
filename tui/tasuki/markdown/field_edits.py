"""Splices that set an entry's fields, written like the fields around them."""

import re
from typing import NamedTuple

from tasuki.base.patterns import lazy
from tasuki.base.text import language_of, one_line
from tasuki.markdown.dates import AFTER_DAY, LOOSE_DAY, STAMP_PATTERN
from tasuki.markdown.entry import Entry
from tasuki.markdown.fields import (
    BULLET,
    LABELS,
    TYPED_NUMBER,
    Field,
    as_value,
    find_fields,
    gives_way,
    key_of,
)
from tasuki.markdown.front_matter import set_keys
from tasuki.markdown.items import MARGIN
from tasuki.markdown.records import SHARED_FIELDS
from tasuki.markdown.row_edits import set_cell
from tasuki.markdown.source import Splice, line_end, line_start
from tasuki.markdown.status import says_nothing
from tasuki.markdown.tree import descendants

_TRAILING_RULE = lazy(r"\n[ \t]*\n(?:-{3,}|\*{3,}|_{3,})$")
MISSED_DEADLINE = r" ?[(（](?:deadline|期限) (\d{4}-\d\d-\d\d) (?:missed|超過)[)）]"
"""After a snooze's day: the deadline had passed when the entry was put off."""
_SNOOZE = f"{LOOSE_DAY}{AFTER_DAY}(?:{MISSED_DEADLINE}|)"
_ONE_LINE_FIELDS = ("kind", "status", "updated")


class FieldStyle(NamedTuple):
    before: str = "- "
    after: str = ": "

    def line(self, label: str, value: str) -> str:
        written = as_value(value, _indent_of(self.before))
        return self.before + label + (self.after if written[:1].strip() else self.after.rstrip()) + written


def _indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def fields_of(entry: Entry) -> list[Field]:
    return list(find_fields(entry.page.prose, entry.body, entry.own_end))


def style_of(entry: Entry, field: Field) -> FieldStyle:
    text = entry.page.text
    before = re.sub(rf"(?:\d+[.)]|{TYPED_NUMBER}) ?", "- ", text[field.start : field.label_start])
    after = text[field.label_start + len(field.label) : field.value_start]
    return FieldStyle(before, after if after.endswith((" ", "\u3000", "：", "：**")) else after + " ")


def entry_language(entry: Entry) -> str:
    """The language of an entry's labels or, if it has none, of its file."""
    labels = "".join(field.label for field in fields_of(entry) if field.key)
    return language_of(labels or entry.head.text + entry.page.text[:4000])


def label_of(key: str, language: str, *, case: bool = False) -> str:
    # The second pair of spellings, "Next step", is a case's.
    english, japanese = LABELS[key][2:4] if case and key == "next" else LABELS[key][:2]
    return japanese if language == "ja" else english


def content_end(entry: Entry, end: int | None = None) -> int:
    """Where an entry's last words end, before any blank lines and dividing rule."""
    content = entry.page.text[entry.start : entry.end if end is None else end].rstrip()
    rule = _TRAILING_RULE().search(content, max(0, len(content) - 200))
    return entry.start + len(content[: rule.start()].rstrip() if rule else content)


def head_start(entry: Entry) -> int:
    """Where the words of its first line start."""
    end = entry.row.cells[entry.row.title_column].end if entry.row else entry.body
    return entry.page.text.rindex(entry.head.text, entry.start, end)


def value_span(entry: Entry, key: str) -> tuple[int, int] | None:
    """Where the value that the reader took for `key` stands."""
    page = entry.page
    found = [field for field in fields_of(entry) if field.key == key]
    if entry.shape == "file" and not found:
        found = [field for field in find_fields(page.prose, 0, page.outline.body) if field.key == key]
    if found:
        counting = (f for f in found if not gives_way(key, page.text[f.value_start : f.end].strip()))
        field = next(counting, found[-1])
        return field.value_start, field.value_start + len(page.text[field.value_start : field.end].rstrip())
    for child in entry.children:
        if key_of(child.head.key[:30]) == key and (value := page.text[child.body : child.own_end].lstrip()):
            return child.own_end - len(value), content_end(child, child.own_end)
    below = (child for child in descendants(entry) if key in child.fields)
    holder = next(below, None) if key in SHARED_FIELDS and key in entry.fields else None
    return value_span(holder, key) if holder else None


def set_field(entry: Entry, key: str, value: str) -> Splice:
    span = value_span(entry, key)
    # A person may have used the snooze's label for a note. Of two, the later counts.
    if span is None or (key == "snooze" and _says_more_than_a_day(entry.fields.get(key, ""))):
        return add_field(entry, key, value)
    text, (start, end) = entry.page.text, span
    if key in _ONE_LINE_FIELDS:
        end = _end_before_notes(text, start, end)
    line = text[line_start(text, start) : start]
    # Among joined fields, a second line could cut off those that follow.
    is_joined = bool(text[end : line_end(text, end)].strip())
    written = as_value(one_line(value) if is_joined else value, _indent_of(line))
    gap = " " if line.endswith((":", "*")) and written[:1].strip() else ""
    return Splice(start, end, gap + written, entry.head.key)


def remove_field(entry: Entry, key: str) -> list[Splice]:
    """Its line goes. Where it shares one, as in a table, only its value does."""
    if entry.row:
        return [set_cell(entry, label_of(key, "en"), "")] if entry.fields.get(key) else []
    if (span := value_span(entry, key)) is None:
        return []
    text, start = entry.page.text, line_start(entry.page.text, span[0])
    label = text[start : span[0]].replace("：", ":")
    is_alone = label.count(":") == 1 and not text[span[1] : line_end(text, span[1])].strip()
    return [line_removal(entry, *span) if is_alone else Splice(*span, "", entry.head.key)]


def line_removal(entry: Entry, start: int, end: int) -> Splice:
    """With the line end before it, and the blank line that set a lone field apart."""
    text = entry.page.text
    start = line_start(text, start) - 1
    is_alone = entry.shape != "item" and sum(bool(field.key) for field in fields_of(entry)) == 1
    return Splice(start - (is_alone and text[start - 1] == "\n"), line_end(text, end), "", entry.head.key)


def _says_more_than_a_day(value: str) -> bool:
    return not (says_nothing(value) or re.fullmatch(_SNOOZE, value.strip("\"'`")))


def _end_before_notes(text: str, start: int, end: int) -> int:
    """Lines below a state or a time are read as part of its value, but are notes that must stay."""
    value = text[start:end]
    is_wrapped = re.fullmatch(r"\n[ \t\u3000].*", value) or (
        "\n" in value and STAMP_PATTERN().fullmatch(" ".join(value.split()))
    )
    return end if is_wrapped else start + len(value.partition("\n")[0].rstrip())


def add_field(entry: Entry, key: str, value: str) -> Splice:
    return add_labelled(entry, label_of(key, entry_language(entry), case=entry.is_case), value)


def _is_all_in_front_matter(entry: Entry) -> bool:
    return bool(entry.page.outline.body and entry.fields) and not any(field.key for field in fields_of(entry))


def add_to_front_matter(entry: Entry, label: str, value: str) -> Splice:
    """A file that keeps its fields in front matter gets the new one there."""
    [splice] = set_keys(entry.page, {(label.lower(),): one_line(value)})
    return splice._replace(owner=entry.head.key)


def add_labelled(entry: Entry, label: str, value: str) -> Splice:
    if entry.row:
        return set_cell(entry, label, value)
    is_plain_key = key_of(label) != "status" and " " not in label
    if entry.shape == "file" and is_plain_key and _is_all_in_front_matter(entry):
        return add_to_front_matter(entry, label, value)
    text = entry.page.text
    known = [field for field in fields_of(entry) if field.key]
    gap = ""
    if entry.shape == "item":
        bullet = re.compile(rf"({MARGIN})({BULLET}|)").match(text, entry.start)
        assert bullet
        nested = re.compile(rf"\n+(?=[ \t\u3000\xa0>])({MARGIN})").match(text, entry.body, entry.end)
        style = FieldStyle((nested[1] if nested else bullet[1] + " " * max(len(bullet[2]), 2)) + "- ")
        end = content_end(entry)
    elif known:
        style, end = style_of(entry, known[-1]), known[-1].end
    else:
        style, end, gap = FieldStyle(), content_end(entry, entry.own_end), "\n"
    line = gap + style.line(label, one_line(value) if style.before.startswith(">  ") else value)
    end = line_end(text, end)
    if end == len(text):
        return Splice(end, end, "\n" + line, entry.head.key)
    return Splice(end + 1, end + 1, line + "\n", entry.head.key)
