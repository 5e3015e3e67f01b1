"""Where one lesson ends and the next begins, in a file that holds many."""

import re
from collections.abc import Iterator

from tasuki.base.patterns import lazy
from tasuki.lessons.rows import LessonRow, lesson_tables_in
from tasuki.lessons.wires import key_named
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import fields_of
from tasuki.markdown.fields import Field
from tasuki.markdown.headline import read_headline
from tasuki.markdown.items import ITEM, read_items
from tasuki.markdown.status import NONE

_PART = lazy(
    r"\W*(?:mistake|problem|issue|what (?:happened|went wrong)|(?:root )?cause|context|why|fix|solution|rule"
    r"|lesson|pattern|prevention|summary|details|how to apply|date"
    r"|失敗|問題|事象|状況|原因|対策|教訓|学び|ルール|再発防止|理由|日付)\W*(?:[:：]|$)",
    re.IGNORECASE,
)
_GUIDE = lazy(r"template|format|how to (?:write|use)|yyyy|書き方|使い方|テンプレート|書式", re.IGNORECASE)
_LEGEND = lazy(
    r"^\W*(?:legend|(?:status|priority) (?:definitions|legend|labels|key))\W*$|凡例$", re.IGNORECASE
)


def units_of(document: Document) -> tuple[dict[int, Entry], dict[int, LessonRow]]:
    """By where they start: every lesson, and those of them that are rows of a table."""
    # A file's only first-level heading is its title, and no lesson.
    levels = [level for _, _, level, _ in document.page.outline.headings]
    top_level = 1 if levels.count(1) == 1 else 0
    entries = [*_lone_heading(document), *(entry for entry in document.entries if not entry.row)]
    units = _outermost({unit.start: unit for entry in entries for unit in _units(entry, top_level)})
    rows = _rows(document, units)
    return units | {start: row.entry for start, row in rows.items()}, rows


def _lone_heading(document: Document) -> Iterator[Entry]:
    """The reader takes a file's only heading for the top of a plain list. It may be the first lesson."""
    headings, entries = document.page.outline.headings, document.entries
    if len(headings) == 1 and entries and all(entry.shape == "item" for entry in entries):
        start, body, level, line = headings[0]
        if level > 1 and entries[-1].start > start:
            yield Entry(document.page, start, body, entries[-1].end, level, read_headline(line), {})


def _outermost(units: dict[int, Entry]) -> dict[int, Entry]:
    """A bullet or a checkbox within a lesson is part of it, unless it is wired itself."""
    kept, reach = {}, 0
    for start, unit in sorted(units.items()):
        if unit.shape != "item" or start >= reach or wiring_fields(unit):
            kept[start], reach = unit, max(reach, unit.end)
    return kept


def _units(entry: Entry, top_level: int) -> Iterator[Entry]:
    """A heading is a lesson, unless it only gathers lessons: as sub-headings, or as a plain list."""
    page = entry.page
    if entry.level and _explains_file(entry.head.key):
        return
    children = [child for child in entry.children if child.end <= entry.end]
    is_bare_date = entry.head.leads and entry.head.title == entry.head.key
    if (
        not (entry.shape == "section" or is_bare_date or entry.start == 0 == entry.level)
        or entry.shape == "item"
    ):
        yield entry
        return
    is_top = entry.level <= top_level and not entry.head.leads
    if any(_PART().match(child.head.key) for child in children) or (not is_top and wiring_fields(entry)):
        yield entry
        return
    items = list(read_items(page, entry.body, entry.own_end, NONE))
    own = page.prose[entry.body : entry.own_end].strip("-\n ")
    if items and (is_top or ITEM().match(own) or own.startswith(items[0].head.text)):
        yield from [entry] if any(_PART().match(item.head.key) for item in items) and not is_top else items
    elif own and not (children or is_top):
        yield entry
    for child in children:
        yield from _units(child, top_level)


def _explains_file(heading: str) -> bool:
    return bool(_GUIDE().match(heading) or _LEGEND().search(heading))


def wiring_fields(entry: Entry) -> dict[str, Field]:
    return {key: field for field in fields_of(entry) if (key := key_named(field.label))}


def _rows(document: Document, units: dict[int, Entry]) -> dict[int, LessonRow]:
    """The rows that are lessons, by where they start. A heading that only gathers them leaves `units`."""
    rows: dict[int, LessonRow] = {}
    for table in lesson_tables_in(document.page):
        above = [text for start, *_, text in document.page.outline.headings if start < table.start]
        around = next((unit for unit in units.values() if unit.start <= table.start < unit.end), None)
        if around and table.names_lessons and around.level and not _stands_alone(around):
            del units[around.start]
            units |= {item.start: item for item in read_items(document.page, around.body, around.end, NONE)}
        elif around or (above and _explains_file(above[-1])):
            continue
        rows |= {row.start: row for row in table.rows()}
    return rows


def _stands_alone(entry: Entry) -> bool:
    """Whether a heading is plainly one lesson: it is wired, has parts, or has a date and a title."""
    is_titled = entry.head.leads and entry.head.title != entry.head.key
    lines = entry.page.prose[entry.body : entry.own_end].split("\n")
    has_parts = entry.children or any(_PART().match(line) for line in lines if "|" not in line)
    return bool(is_titled or has_parts or wiring_fields(entry))
