"""Finding one existing lesson, and wiring it."""

from contextlib import suppress
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.secrets import mask
from tasuki.base.text import fold, slug
from tasuki.base.verbs import Verb
from tasuki.lessons.new import checked
from tasuki.lessons.places import PREFIX
from tasuki.lessons.records import Lesson, lessons_in, read_lessons
from tasuki.lessons.rows import set_cells
from tasuki.lessons.units import wiring_fields
from tasuki.lessons.wires import KEYS, Wiring
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import add_labelled, entry_language
from tasuki.markdown.front_matter import set_keys
from tasuki.markdown.source import Splice, line_end
from tasuki.store.plan import Draft, Summary
from tasuki.store.workspace import Workspace, absolute
from tasuki.system.folder_contents import names_in


def find_lesson(workspace: Workspace, query: str) -> Lesson:
    """The one lesson that an id, a file or a part of a title names."""
    lessons, wanted = read_lessons(workspace).lessons, fold(query).strip()

    def names(lesson: Lesson) -> set[str]:
        stem = fold(lesson.path.stem)
        return {lesson.id, fold(lesson.title), stem, f"{stem}.md", stem.removeprefix(PREFIX)}

    files = (absolute(query), workspace.root / query)
    found = [lesson for lesson in lessons if wanted in names(lesson) or lesson.path in files]
    if wanted and not found:
        if note := _moved_to_knowledge(workspace, query):
            raise Refusal("lessons.is_knowledge", query=query, file=workspace.name_of(note))
        found = [lesson for lesson in lessons if wanted in fold(lesson.title)]
        found = found or [lesson for lesson in lessons if wanted in fold(lesson.path.stem)]
    if not found:
        raise Refusal("lessons.unknown", query=query)
    if len(found) > 1:
        candidates = "".join(
            f"\n  {one.id}  {mask(one.title)[:70]}  {workspace.name_of(one.path)}:{one.line}"
            for one in found[:20]
        )
        raise Refusal("lessons.ambiguous", query=query, matches=len(found), candidates=candidates)
    return found[0]


def _moved_to_knowledge(workspace: Workspace, query: str) -> Path | None:
    """The note that a lesson of exactly this name has become, so that a retry finds no longer title."""
    folder, wanted = workspace.root / workspace.settings.knowledge, fold(query).strip()
    stems = {wanted.removesuffix(".md").removeprefix(PREFIX), fold(slug(query, "_"))}
    for path in (folder / name for name in names_in(folder) if name.endswith(".md")):
        if fold(path.stem).removeprefix(PREFIX) in stems:
            return path
        with suppress(Refusal):
            if any(fold(note.title) == wanted for note in lessons_in(workspace.read(path), many=False)):
                return path
    return None


def as_it_is(draft: Draft, seen: Lesson) -> tuple[Document, Lesson]:
    document = draft.read(seen.path)
    lessons = lessons_in(document, many=seen.entry is not None) if draft.exists(seen.path) else []
    same = [lesson for lesson in lessons if lesson.id == seen.id]
    # Identical twins share an id, and only the line tells which one was seen.
    lesson = next((lesson for lesson in same if len(same) == 1 or lesson.line == seen.line), None)
    if lesson is None:
        raise Refusal("entry.gone", title=seen.title, file=document.name)
    if lesson.seen != seen.seen:
        raise Refusal("entry.changed", title=seen.title)
    if lesson.damage:
        raise Refusal("entry.damaged", title=lesson.title, cause=lesson.damage)
    return document, lesson


def plan_wire(draft: Draft, seen: Lesson, wiring: Wiring) -> Summary:
    document, lesson = as_it_is(draft, seen)
    wiring, lacks = checked(wiring)
    if not (wiring.trigger and wiring.wire):
        raise Refusal("lessons.needs_both")
    changed = {key: new for key, new, old in zip(KEYS, wiring, lesson.wiring, strict=True) if new != old}
    if lesson.entry and changed.get("match"):
        # In running Markdown, a bare `*` would turn into emphasis.
        changed["match"] = ", ".join(f'"{one}"' if "," in one else f"`{one}`" for one in wiring.patterns)
    if lesson.row:
        splices = set_cells(lesson.row, changed)
    elif lesson.entry:
        splices = [_set_field(lesson.entry, key, value) for key, value in changed.items()]
    else:
        splices = set_keys(document.page, {KEYS[key]: value for key, value in changed.items()})
    draft.edit(document, splices)
    return Summary(
        Verb.WIRE_LESSON if changed else Verb.NOTHING, mask(lesson.title)[:80], (lesson.id,), tuple(lacks)
    )


def _set_field(entry: Entry, key: str, value: str) -> Splice:
    text = entry.page.text
    if field := wiring_fields(entry).get(key):
        if not value:
            return Splice(field.start, min(line_end(text, field.end) + 1, len(text)), "")
        gap = "" if text[field.value_start - 1] in " \u3000：" else " "
        return Splice(field.value_start, field.end, gap + value)
    added = add_labelled(entry, KEYS[key][-1] if entry_language(entry) == "ja" else key, value)
    # Only the first of the new fields is set off by a blank line.
    is_set_off = key == "trigger" or added.start == len(text)
    return Splice(added.start, added.end, added.text if is_set_off else added.text.removeprefix("\n"))
