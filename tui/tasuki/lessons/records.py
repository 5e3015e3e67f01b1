"""Lessons, read from one-note files and from files that hold many."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.base.patterns import lazy
from tasuki.base.problems import Problem
from tasuki.base.text import fold, one_line
from tasuki.lessons.places import LessonPlaces, is_lesson_name, places_of
from tasuki.lessons.rows import LessonRow
from tasuki.lessons.units import units_of, wiring_fields
from tasuki.lessons.wires import KEYS, Wiring, as_match
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import content_end
from tasuki.markdown.fields import BULLET, clean_value, key_of
from tasuki.markdown.front_matter import FrontMatter, read_front_matter, value_of, written_value
from tasuki.markdown.notes import note_title
from tasuki.markdown.source import text_without
from tasuki.markdown.superseded import is_entry_superseded, is_note_superseded, is_superseded_status
from tasuki.store.paths import lesson_id
from tasuki.store.workspace import Workspace

_OTHER_NOTES = lazy(
    r"(?:project|user|reference|knowledge|concept)(?:[_-]|$)|working[-_]memory|handoff|readme|index$"
)


class Lesson(NamedTuple):
    id: str
    path: Path
    line: int
    title: str
    body: str
    wiring: Wiring
    summary: str = ""
    entry: Entry | None = None
    """Set for a lesson that shares its file with others."""
    damage: str = ""
    """Why its file may not have been read as it was meant."""
    seen: str = ""
    """Its text as it was read. A plan refuses if that has changed."""
    row: LessonRow | None = None
    """Set for one that is a row of a table."""


class LessonSet(NamedTuple):
    lessons: list[Lesson]
    unreadable: list[Problem]


def places(workspace: Workspace) -> LessonPlaces:
    return places_of(workspace.root, workspace.project, workspace.settings.lessons)


def lesson_files(found: LessonPlaces) -> list[str]:
    """One name for each file: people link Claude's auto-memory into their repository."""
    first: dict[str, str] = {}
    for name in found.files():
        first.setdefault(os.path.realpath(name), name)
    return list(first.values())


def read_lessons(workspace: Workspace) -> LessonSet:
    loaded, found = LessonSet([], []), places(workspace)
    for name in lesson_files(found):
        try:
            loaded.lessons.extend(lessons_in(workspace.read(Path(name)), many=name in found.collections))
        except Refusal as refusal:
            loaded.unreadable.append(Problem(workspace.name_of(Path(name)), None, "unreadable", str(refusal)))
    return loaded


def lessons_in(document: Document, *, many: bool) -> list[Lesson]:
    if not many:
        return list(_lesson_of_file(document))
    lessons = []
    units, rows = units_of(document)
    keys = _distinct_keys(list(units.values()))
    line, position = 1, 0
    for start, entry in sorted(units.items()):
        line, position = line + document.text.count("\n", position, start), start
        if not _is_superseded(entry, rows.get(start)):
            lessons.append(_lesson_of_entry(document, entry, line, keys[entry], rows.get(start)))
    return lessons


def _is_superseded(entry: Entry, row: LessonRow | None) -> bool:
    statuses = (text for label, text in row.words if key_of(label) == "status") if row else ()
    return is_entry_superseded(entry) or any(map(is_superseded_status, statuses))


def _distinct_keys(entries: list[Entry]) -> dict[Entry, str]:
    """What each id is made from. Twins go by their headings, else by their text, and never by position."""
    titles = Counter(entry.head.key for entry in entries)
    places = {e: "\n".join([e.head.key, *e.headings]) for e in entries if titles[e.head.key] > 1}
    in_place = Counter(places.values())
    return {entry: f"{entry.head.key} 1" for entry in entries} | {
        entry: place if in_place[place] == 1 else f"{place}\n{entry.text.rstrip()}"
        for entry, place in places.items()
    }


def _lesson_of_file(document: Document) -> Iterator[Lesson]:
    page, path = document.page, document.path
    keys = read_front_matter(page)
    wiring = Wiring(value_of(keys, *KEYS["trigger"]), value_of(keys, *KEYS["wire"]), _match_in(keys))
    is_other = _OTHER_NOTES().match(fold(value_of(keys, "type") or path.stem))
    if (is_other and not (is_lesson_name(path.name) or wiring.wire)) or is_note_superseded(page, keys):
        return
    body = page.text[page.outline.body :].strip("\n")
    heading = next((text for *_, level, text in page.outline.headings[:1] if level == 1), "")
    summary = value_of(keys, "description")
    name = value_of(keys, "name", "title")
    # A lesson that tasuki wrote has its trigger for a description, and was named by a person.
    title = (
        (name if summary == wiring.trigger != "" else "") or note_title(name, heading, summary) or path.stem
    )
    damage = next((damage.message for damage in page.outline.damage), "")
    yield Lesson(lesson_id(document.name), path, 1, title, body, wiring, summary, None, damage, page.text)


def _match_in(keys: FrontMatter) -> str:
    """A list, or a block with a pattern on each line, is put on one line."""
    match = written_value(keys, KEYS["match"])
    if isinstance(match, list):
        return as_match(match)
    if "\n" in match.strip():
        return as_match(match.strip().splitlines())
    return value_of(keys, *KEYS["match"])


def _wiring_and_body(entry: Entry, row: LessonRow | None) -> tuple[dict[str, str], str]:
    if row:
        values = {key: "" if text in ("-", "—") else text for key, text in row.wiring.items()}
        return values, "\n".join(f"- {label}: {text}" if label else f"- {text}" for label, text in row.words)
    text, fields = entry.page.text, wiring_fields(entry)
    values = {name: clean_value(text[field.value_start : field.end]) for name, field in fields.items()}
    if "\n" in values.get("match", ""):
        values["match"] = as_match([re.sub(rf"^\s*{BULLET}", "", one) for one in values["match"].split("\n")])
    spans = sorted((field.start, field.end + 1) for field in fields.values())
    return values, text_without(text, entry.body, content_end(entry), spans).strip("\n")


def _lesson_of_entry(document: Document, entry: Entry, line: int, key: str, row: LessonRow | None) -> Lesson:
    values, body = _wiring_and_body(entry, row)
    return Lesson(
        lesson_id(document.name, key),
        document.path,
        line,
        one_line(entry.fields.get("summary", "").partition("\n\n")[0] or entry.title),
        body,
        Wiring(**{name: one_line(value) for name, value in values.items()}),
        entry=entry,
        damage=entry.damage.message if entry.damage else "",
        seen=entry.text.rstrip(),
        row=row,
    )
