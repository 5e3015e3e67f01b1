"""Lessons, read from one-note files and from files that hold many."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from tasuki.base.errors import Refusal
from tasuki.base.text import fold, one_line
from tasuki.lessons.places import Places, is_lesson_name, places_of
from tasuki.lessons.wires import KEYS, Wiring, as_match
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import content_end, fields_of
from tasuki.markdown.fields import BULLET, Field, clean_value
from tasuki.markdown.front_matter import first_key, typed_keys, value_of
from tasuki.markdown.items import ITEM, read_items
from tasuki.markdown.outline import Problem
from tasuki.markdown.status import NONE
from tasuki.store.workspace import Workspace
from tasuki.system.client_folders import auto_memory_folder

_OTHER_NOTES = re.compile(
    r"(?:project|user|reference|knowledge|concept)(?:[_-]|$)|working[-_]memory|handoff|readme|index$"
)
_PART = re.compile(
    r"\W*(?:mistake|problem|issue|what (?:happened|went wrong)|(?:root )?cause|context|why|fix|solution|rule"
    r"|lesson|pattern|prevention|summary|details|how to apply|date"
    r"|失敗|問題|事象|状況|原因|対策|教訓|学び|ルール|再発防止|理由|日付)\W*(?:[:：]|$)",
    re.IGNORECASE,
)
_GUIDE = re.compile(
    r"template|format|how to (?:write|use)|yyyy|書き方|使い方|テンプレート|書式", re.IGNORECASE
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


class Shelf(NamedTuple):
    lessons: list[Lesson]
    unreadable: list[Problem]


def places(workspace: Workspace) -> Places:
    folder = workspace.root / workspace.settings.lessons
    return places_of([workspace.root, workspace.project], folder, auto_memory_folder(workspace.project))


def lesson_files(found: Places) -> list[str]:
    """One name for each file: people link Claude's auto-memory into their repository."""
    first: dict[str, str] = {}
    for name in found.files():
        first.setdefault(os.path.realpath(name), name)
    return list(first.values())


def read_lessons(workspace: Workspace) -> Shelf:
    shelf, found = Shelf([], []), places(workspace)
    for name in lesson_files(found):
        try:
            shelf.lessons.extend(lessons_in(workspace.read(Path(name)), many=name in found.collections))
        except Refusal as refusal:
            shelf.unreadable.append(Problem(workspace.name_of(Path(name)), None, "unreadable", str(refusal)))
    return shelf


def id_of(name: str, part: str = "") -> str:
    return f"{crc32(os.fsencode(f'{name}#{part}')):08x}"


def lessons_in(document: Document, *, many: bool) -> list[Lesson]:
    if not many:
        return list(_whole(document))
    lessons, twins = [], dict[str, int]()
    # A file's only first-level heading is its title, and no lesson.
    top_level = int(sum(level == 1 for _, _, level, _ in document.page.outline.headings) == 1)
    units = {unit.start: unit for entry in document.entries for unit in _units(entry, top_level)}
    line, position = 1, 0
    for start, entry in sorted(units.items()):
        line, position = line + document.text.count("\n", position, start), start
        twins[entry.head.key] = twins.get(entry.head.key, 0) + 1
        lessons.append(_part(document, entry, line, f"{entry.head.key} {twins[entry.head.key]}"))
    return lessons


def _whole(document: Document) -> Iterator[Lesson]:
    page, path = document.page, document.path
    keys = typed_keys(page)
    match = first_key(keys, KEYS["match"])
    wiring = Wiring(
        value_of(keys, *KEYS["trigger"]),
        value_of(keys, *KEYS["wire"]),
        as_match(match.values if match.is_list else match.values[0].splitlines())
        if match and (match.is_list or "\n" in match.values[0])
        else value_of(keys, *KEYS["match"]),
    )
    is_other = _OTHER_NOTES.match(fold(value_of(keys, "type") or path.stem))
    if is_other and not (is_lesson_name(path.name) or wiring.wire):
        return
    body = page.text[page.outline.body :].strip("\n")
    heading = next((text for *_, level, text in page.outline.headings[:1] if level == 1), "")
    summary = value_of(keys, "description")
    name = value_of(keys, "name", "title")
    # Claude Code often names a note after its file, which says less than its description.
    is_slug = bool(re.fullmatch(r"[a-z0-9]+(?:[-_][a-z0-9]+)+", name)) and summary != wiring.trigger
    title = (heading or summary if is_slug else name) or name or heading or summary or path.stem
    damage = next((damage.message for damage in page.outline.damage), "")
    yield Lesson(id_of(document.name), path, 1, title, body, wiring, summary, None, damage, page.text)


def _units(entry: Entry, top_level: int) -> Iterator[Entry]:
    """A heading is a lesson, unless it only gathers lessons: as sub-headings, or as a plain list."""
    page = entry.page
    if entry.level and _GUIDE.match(entry.head.key):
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
    if any(_PART.match(child.head.key) for child in children) or (not is_top and wiring_fields(entry)):
        yield entry
        return
    items = list(read_items(page, entry.body, entry.own_end, NONE))
    own = page.prose[entry.body : entry.own_end].strip("-\n ")
    if items and (is_top or ITEM.match(own) or own.startswith(items[0].head.text)):
        yield from [entry] if any(_PART.match(item.head.key) for item in items) and not is_top else items
    elif own and not (children or is_top):
        yield entry
    for child in children:
        yield from _units(child, top_level)


def wiring_fields(entry: Entry) -> dict[str, Field]:
    named = {name: key for key, names in KEYS.items() for name in names}
    return {named[label]: field for field in fields_of(entry) if (label := fold(field.label)) in named}


def _part(document: Document, entry: Entry, line: int, key: str) -> Lesson:
    text, fields = document.text, wiring_fields(entry)
    values = {name: clean_value(text[field.value_start : field.end]) for name, field in fields.items()}
    if "\n" in values.get("match", ""):
        values["match"] = as_match([re.sub(rf"^\s*{BULLET}", "", one) for one in values["match"].split("\n")])
    position, pieces = entry.body, []
    for field in sorted(fields.values(), key=lambda field: field.start):
        pieces.append(text[position : field.start])
        position = field.end + 1
    body = "".join([*pieces, text[position : content_end(entry)]]).strip("\n")
    return Lesson(
        id_of(document.name, key),
        document.path,
        line,
        one_line(entry.fields.get("summary", "").partition("\n\n")[0] or entry.title),
        body,
        Wiring(**{name: one_line(value) for name, value in values.items()}),
        entry=entry,
        damage=entry.damage.message if entry.damage else "",
        seen=entry.text.rstrip(),
    )
