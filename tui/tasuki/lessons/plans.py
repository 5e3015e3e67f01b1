"""Changing one existing lesson: wiring it, or moving it to where it belongs."""

from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.secrets import mask, refuse_secrets
from tasuki.base.text import fold, slug
from tasuki.lessons.index import add_line, take_line
from tasuki.lessons.new import checked, knowledge_path
from tasuki.lessons.places import INDEX, PREFIX, is_lesson_name
from tasuki.lessons.records import Lesson, id_of, lessons_in, places, read_lessons, wiring_fields
from tasuki.lessons.wires import KEYS, Wiring
from tasuki.markdown.block_edits import remove
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.field_edits import add_field, content_end
from tasuki.markdown.front_matter import set_keys
from tasuki.markdown.links import relinked
from tasuki.markdown.source import Raw, Splice, line_end
from tasuki.store.plan import Draft, Summary
from tasuki.store.workspace import Workspace, absolute


def find_lesson(workspace: Workspace, query: str) -> Lesson:
    """The one lesson that an id, a file or a part of a title names."""
    lessons, wanted = read_lessons(workspace).lessons, fold(query).strip()

    def names(lesson: Lesson) -> set[str]:
        stem = fold(lesson.path.stem)
        return {lesson.id, fold(lesson.title), stem, f"{stem}.md", stem.removeprefix(PREFIX)}

    files = (absolute(query), workspace.root / query)
    found = (
        [lesson for lesson in lessons if wanted in names(lesson) or lesson.path in files]
        or [lesson for lesson in lessons if wanted and wanted in fold(lesson.title)]
        or [lesson for lesson in lessons if wanted and wanted in fold(lesson.path.stem)]
    )
    if not found:
        raise Refusal("lessons.unknown", query=query)
    if len(found) > 1:
        candidates = "".join(f"\n  {lesson.id}  {lesson.title[:70]}" for lesson in found[:20])
        raise Refusal("lessons.ambiguous", query=query, matches=len(found), candidates=candidates)
    return found[0]


def _present(draft: Draft, seen: Lesson) -> tuple[Document, Lesson]:
    document = draft.read(seen.path)
    lessons = lessons_in(document, many=seen.entry is not None) if draft.exists(seen.path) else []
    lesson = next((lesson for lesson in lessons if lesson.id == seen.id), None)
    if lesson is None:
        raise Refusal("entry.gone", title=seen.title, file=document.name)
    if lesson.seen != seen.seen:
        raise Refusal("entry.changed", title=seen.title)
    if lesson.damage:
        raise Refusal("entry.damaged", title=lesson.title, cause=lesson.damage)
    return document, lesson


def plan_wire(draft: Draft, seen: Lesson, wiring: Wiring) -> Summary:
    document, lesson = _present(draft, seen)
    wiring, lacks = checked(wiring)
    if not (wiring.trigger and wiring.wire):
        raise Refusal("lessons.needs_both")
    changed = {key: new for key, new, old in zip(KEYS, wiring, lesson.wiring, strict=True) if new != old}
    if lesson.entry:
        splices = [_set_field(lesson.entry, key, value) for key, value in changed.items()]
    else:
        splices = set_keys(document.page, {KEYS[key]: value for key, value in changed.items()})
    draft.edit(document, splices)
    return Summary(
        "lessons.did_wire" if changed else "nothing", mask(lesson.title)[:80], (lesson.id,), tuple(lacks)
    )


def _set_field(entry: Entry, key: str, value: str) -> Splice:
    text = entry.page.text
    if key == "match" and value:
        # In running Markdown, a bare `*` would turn into emphasis.
        value = ", ".join(f'"{one}"' if "," in one else f"`{one}`" for one in Wiring(match=value).patterns)
    if field := wiring_fields(entry).get(key):
        if not value:
            return Splice(field.start, min(line_end(text, field.end) + 1, len(text)), "")
        gap = "" if text[field.value_start - 1] in " \u3000：" else " "
        return Splice(field.value_start, field.end, gap + value)
    # The reader's labels do not include these, so the line is planned under one of them and relabelled.
    model = add_field(entry, "summary", "\1")
    line = model.text.replace("Summary", key).replace("要約", KEYS[key][-1]).replace("\1", value)
    if line.startswith("\n") and key != "trigger" and model.start < len(text):
        line = line[1:]
    return Splice(model.start, model.end, line)


def plan_to_knowledge(draft: Draft, seen: Lesson) -> Summary:
    """It stays as a note to look things up in, and no longer fires or counts."""
    document, lesson = _present(draft, seen)
    if entry := lesson.entry:
        note = knowledge_path(draft, slug(lesson.title, "_"))
        _copy(draft, document, entry.start, min(content_end(entry) + 1, entry.end), note)
        draft.edit(document, [remove(entry)])
    else:
        note = knowledge_path(draft, lesson.path.stem)  # Under the same name, wikilinks still find it.
        _copy(draft, document, 0, len(document.text), note)
        take_line(draft, lesson.path)
        draft.remove(document)
    subject = f"{mask(lesson.title)[:80]} › {draft.workspace.name_of(note)}"
    return Summary("lessons.did_knowledge", subject, (lesson.id,))


def plan_to_repository(draft: Draft, seen: Lesson) -> Summary:
    workspace = draft.workspace
    if str(seen.path.parent) != places(workspace).own[-1]:
        raise Refusal("lessons.already_shared")
    document, lesson = _present(draft, seen)
    name = lesson.path.name if is_lesson_name(lesson.path.name) else PREFIX + lesson.path.name
    home = draft.unused(workspace.root / workspace.settings.lessons / name)
    _copy(draft, document, 0, len(document.text), home)
    # The new index is written before the old one loses its line.
    draft.edit(draft.read(home.with_name(INDEX)), [])
    hook = take_line(draft, lesson.path)
    add_line(draft, home, lesson.title, hook or lesson.summary or lesson.wiring.trigger)
    draft.remove(document)
    notes = () if lesson.wiring.can_fire else (t("lessons.wire_it"),)
    subject = f"{mask(lesson.title)[:80]} › {workspace.name_of(home)}"
    return Summary("lessons.did_share", subject, (id_of(workspace.name_of(home)),), notes)


def _copy(draft: Draft, document: Document, start: int, end: int, path: Path) -> None:
    """Byte for byte, but for relative links, which must still lead where they did."""
    source, text = document.source, document.text[start:end]
    if document.path.is_symlink() and (start, end) == (0, len(document.text)):
        raise Refusal("lessons.is_link", file=document.name)
    is_shared = document.path.is_relative_to(draft.workspace.root)
    if not is_shared:
        refuse_secrets(text, "secret.in_promoted")
    splices = relinked(document.page, start, end, path) if is_shared else []
    raw = Raw(source.codec, source.apply(splices, start, end))
    if not raw.data:
        raise Refusal("lessons.is_empty", file=document.name)
    draft.edit(draft.read(path, like=document), [Splice(0, 0, text, raw=raw)])
