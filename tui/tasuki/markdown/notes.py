"""Claude Code's memory files: a note is one entry and then its tasks; `MEMORY.md` is text and links."""

import re
from collections.abc import Iterator, Sequence

from tasuki.base.patterns import lazy
from tasuki.markdown.dates import DAY_PATTERN, STAMP_PATTERN
from tasuki.markdown.entry import Entry, Page
from tasuki.markdown.front_matter import FrontMatter, read_front_matter, value_of
from tasuki.markdown.groups import group_of
from tasuki.markdown.headline import read_headline
from tasuki.markdown.items import read_items
from tasuki.markdown.records import CONTENT, add_heading_fields, reshape, stated_status
from tasuki.markdown.source import line_end
from tasuki.markdown.status import DONE, NONE, OPEN, Status, says_closed
from tasuki.markdown.superseded import is_note_superseded
from tasuki.markdown.tree import descendants
from tasuki.markdown.whole_file import spanning_file

NOTE_TYPES = ("project", "feedback", "user", "reference")

_SHORTEST_PROCEDURE = 3
_DATE_KEYS = ("modified", "updated", "last_updated", "date", "created")
_SLUG = lazy(r"[a-z0-9]+(?:[-_][a-z0-9]+)+")
_NOTE_LINK = r"\[[^\n]*?\]\(<?(?!\w+://)[^()\n]+?\.md[>#)]|\[\[[^\[\]\n]+\]\]|[\w.-]+\.md\b"
_INDEX_LINE = lazy(rf"^[ \t]*(?:[-*+|]|\d+[.)])?[ \t*`]*(?:{_NOTE_LINK})", re.MULTILINE)
_PARAGRAPH = lazy(r"^[^\S\n]*\S.*(?:\n[^\S\n]*\S.*)*\n?", re.MULTILINE)


def is_index(page: Page) -> bool:
    return page.role == "note" and page.path.name.lower() == "memory.md"


def is_note(entry: Entry) -> bool:
    """The entry that stands for a whole note."""
    return entry.page.role == "note" and entry.shape == "file"


def is_index_line(entry: Entry) -> bool:
    """It only leads to a note, which is an entry itself."""
    return is_index(entry.page) and entry.status == NONE and bool(_INDEX_LINE().search(_first_lines(entry)))


def can_retire(entry: Entry) -> bool:
    return is_note(entry) or (is_index(entry.page) and not is_index_line(entry))


def can_snooze(entry: Entry) -> bool:
    """A note is no task, but can be flagged like one."""
    return entry.status == OPEN or (is_note(entry) and entry.status == NONE)


def undated_tasks(entries: Sequence[Entry]) -> list[Entry]:
    """Of one file. None unless it is a note or their index."""
    is_in_note = entries and entries[0].page.role == "note"
    return [e for e in entries if e.status == OPEN and not (e.when or e.updated)] if is_in_note else []


def _first_lines(entry: Entry) -> str:
    is_table = entry.text.startswith("|")
    return entry.text if is_table else entry.text.partition("\n")[0]


def note_title(name: str, heading: str, summary: str) -> str:
    """Claude Code often names a note after its file, which says less than its heading or description."""
    return (heading or summary if _SLUG().fullmatch(name) else name) or name or heading or summary


def note_entries(root: Entry, title: Entry | None, entries: Sequence[Entry]) -> list[Entry]:
    """`entries` are those that the file would have anywhere else."""
    if is_index(root.page):
        return _index_entries(root, entries)
    page, front = root.page, read_front_matter(root.page)
    tasks = [entry for entry in entries if entry.status != NONE and entry is not title]
    kind = _type_of(page, front)
    if kind == "feedback":
        tasks = _without_procedure(tasks)
    note = spanning_file(root, title, front)
    add_heading_fields(note)
    if tasks:  # They are its next steps, and their deadlines are flagged once.
        note.fields.pop("next", None)
    if is_note_superseded(page, front) or says_closed(note.fields.get("status", "")):
        note.status, tasks = DONE, []
    else:
        note.status = _status_of(note, kind)
    if kind:
        note.fields.setdefault("kind", kind)
    name, heading = value_of(front, "name", "title"), title.title if title else ""
    if not title:
        reshape(note, "file", name or page.path.stem)
    words = note_title(name, heading, value_of(front, "description"))
    note.shape, note.head = "file", note.head._replace(title=words or page.path.stem)
    note.stamp = _stamp_of(note, front)
    for task in tasks:
        task.stamp = task.stamp or note.stamp
    return [note, *tasks]


def _without_procedure(tasks: list[Entry]) -> list[Entry]:
    """In a lesson, a checklist that no heading calls open work is what to do each time."""
    steps = {task for task in tasks if task.shape != "record" and OPEN not in map(group_of, task.headings)}
    return [task for task in tasks if task not in steps] if len(steps) >= _SHORTEST_PROCEDURE else tasks


def _type_of(page: Page, front: FrontMatter) -> str:
    names = (re.split("[-_]", page.path.stem)[0], page.path.parent.name)
    return value_of(front, "type") or next((name for name in names if name in NOTE_TYPES), "")


def _status_of(note: Entry, kind: str) -> Status:
    stated = stated_status(note)
    # Of a rule or a fact, "active" says that it holds, and not that there is work to do.
    is_standing = kind in NOTE_TYPES[1:] and note.fields.get("status", "").lower().startswith("active")
    return NONE if stated is None or (stated == OPEN and is_standing) else stated


def writing_stamp(note: Entry, front: FrontMatter) -> str | None:
    """Not a date in its title or file name, which may be that of what it is about."""
    written = (*(value_of(front, key) for key in _DATE_KEYS), note.fields.get("updated", ""))
    return next((found[0] for text in written if (found := STAMP_PATTERN().search(text))), None)


def _stamp_of(note: Entry, front: FrontMatter) -> str | None:
    stamp = writing_stamp(note, front) or note.stamp
    in_name = DAY_PATTERN().search(note.page.path.stem.replace("_", "-"))
    return stamp or (in_name[0] if in_name else None)


def _index_entries(root: Entry, entries: Sequence[Entry]) -> list[Entry]:
    """A section is one entry, unless it holds tasks or lists notes. Then each item and paragraph is one."""
    page = root.page
    found = [entry for entry in entries if entry.status != NONE or entry.shape in ("record", "run")]
    for node in (root, *descendants(root)):
        start, end = node.body, node.own_end
        inside = [entry for entry in found if entry.start < end and entry.end > node.start]
        if any(entry.level for entry in inside) or not CONTENT().search(page.text, start, end):
            continue
        if inside or node.level < 2 or _INDEX_LINE().search(page.prose, start, end):
            found += _loose_text(page, start, end, inside)
        else:
            node.end = end
            found.append(node)
    return sorted(found, key=lambda entry: entry.start)


def _loose_text(page: Page, start: int, end: int, known: list[Entry]) -> Iterator[Entry]:
    """The items and paragraphs that no entry covers yet."""
    for first, last in _gaps(start, end, known):
        items = list(read_items(page, first, last, NONE))
        yield from items
        for gap in _gaps(first, last, items):
            for paragraph in _PARAGRAPH().finditer(page.prose, *gap):
                at, until = paragraph.span()
                text = page.text[at:until].strip()
                if any(map(str.isalnum, text)) and not (text.startswith("<!--") and text.endswith("-->")):
                    body = line_end(page.text, at)
                    head = read_headline(page.text[at:body].strip("> "))
                    yield Entry(page, at, body, until, 0, head._replace(status=None), {})


def _gaps(start: int, end: int, entries: list[Entry]) -> Iterator[tuple[int, int]]:
    for entry in sorted(entries, key=lambda entry: entry.start):
        if entry.start > start:
            yield start, entry.start
        start = max(start, entry.end)
    if start < end:
        yield start, end
