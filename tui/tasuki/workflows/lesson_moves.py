"""Moving a lesson to where it belongs, with its index line and the links that lead to it."""

from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.secrets import mask, refuse_secrets
from tasuki.base.text import slug
from tasuki.base.verbs import Verb
from tasuki.clients.claude.note_files import INDEX
from tasuki.handoff.notes import is_earlier_version
from tasuki.lessons.index import add_line, indexes_of, own_lines, take_line
from tasuki.lessons.new import knowledge_path
from tasuki.lessons.places import PREFIX, is_lesson_name
from tasuki.lessons.plans import as_it_is
from tasuki.lessons.records import Lesson, places
from tasuki.library.relinking import mentioning, redirected
from tasuki.markdown.block_edits import remove
from tasuki.markdown.document import Document
from tasuki.markdown.field_edits import content_end
from tasuki.markdown.links import relinked
from tasuki.markdown.source import Raw, Splice
from tasuki.store.paths import lesson_id
from tasuki.store.plan import Draft, Summary
from tasuki.store.workspace import Workspace
from tasuki.store.write_guard import writable
from tasuki.workflows.notes.retire import plan_retire


def plan_to_knowledge(draft: Draft, seen: Lesson) -> Summary:
    """It stays as a note to look things up in, and no longer fires or counts."""
    document, lesson = as_it_is(draft, seen)
    notes: tuple[str, ...] = ()
    if draft.workspace.is_private(lesson.path):  # The knowledge folder is in the repository.
        retired = plan_retire(draft, [document.entries[0].ref])
        return retired._replace(ids=(lesson.id,), notes=(*retired.notes, t("notes.stays_private")))
    if entry := lesson.entry:
        note = knowledge_path(draft, slug(lesson.title, "_"))
        if row := lesson.row:
            _copy(draft, document, row.table.start, row.table.rule_end + 1, note)
        _copy(draft, document, entry.start, min(content_end(entry) + 1, entry.end), note)
        draft.edit(document, [remove(entry)])
    else:
        note = knowledge_path(draft, lesson.path.stem)  # Under the same name, wikilinks still find it.
        _copy(draft, document, 0, len(document.text), note)
        notes = _relink(draft, lesson.path, note)
        take_line(draft, lesson.path)
        draft.remove(document)
    return Summary(Verb.MOVE_TO_KNOWLEDGE, _subject(draft.workspace, lesson, note), (lesson.id,), notes)


def plan_to_repository(draft: Draft, seen: Lesson) -> Summary:
    workspace = draft.workspace
    if not seen.path.is_relative_to(places(workspace).auto_memory):
        raise Refusal("lessons.already_shared")
    document, lesson = as_it_is(draft, seen)
    name = lesson.path.name if is_lesson_name(lesson.path.name) else PREFIX + lesson.path.name
    home = draft.unused(workspace.root / workspace.settings.lessons / name)
    _copy(draft, document, 0, len(document.text), home)
    # The new index is written before the old one loses its line.
    draft.edit(draft.read(home.with_name(INDEX)), [])
    notes = _relink(draft, lesson.path, home)
    hook = take_line(draft, lesson.path)
    add_line(draft, home, lesson.title, hook or lesson.summary or lesson.wiring.trigger)
    draft.remove(document)
    notes += () if lesson.wiring.can_fire else (t("lessons.wire_it"),)
    return Summary(
        Verb.SHARE_LESSON, _subject(workspace, lesson, home), (lesson_id(workspace.name_of(home)),), notes
    )


def _subject(workspace: Workspace, lesson: Lesson, destination: Path) -> str:
    return f"{mask(lesson.title)[:80]} › {workspace.name_of(destination)}"


def _relink(draft: Draft, old: Path, new: Path) -> tuple[str, ...]:
    """Lead the links to `old` to `new`, and name the files in which they have to stay as they are."""
    workspace, left = draft.workspace, []
    for path in mentioning(workspace.root, old):
        if is_earlier_version(path):
            continue
        try:
            document = draft.read(path)
        except Refusal:
            left.append(workspace.name_of(path))
            continue
        dropped = own_lines(document, [old]) if path in indexes_of(workspace, old) else []
        splices = redirected(document.page, workspace.root, old, new)
        splices = [one for one in splices if not any(start <= one.start < end for start, end in dropped)]
        if splices and _may_change(workspace, path):
            draft.edit(document, splices)
        elif splices:
            left.append(document.name)
    return (t("lessons.links_left", files=", ".join(left[:10])),) if left else ()


def _may_change(workspace: Workspace, path: Path) -> bool:
    if path.is_relative_to(workspace.root / workspace.settings.concepts):
        return False  # A concept whose words change loses its approval.
    try:
        real = writable(workspace, path)
    except Refusal:
        return False
    return bool(real.stat().st_mode & 0o222)


def _copy(draft: Draft, document: Document, start: int, end: int, path: Path) -> None:
    """Byte for byte, but for relative links, which must still lead where they did."""
    source, text = document.source, document.text[start:end]
    if document.path.is_symlink() and (start, end) == (0, len(document.text)):
        raise Refusal("lessons.is_link", file=document.name)
    is_shared = document.path.is_relative_to(draft.workspace.root)
    if not is_shared:
        refuse_secrets(text, promoting=True)
    splices = relinked(document.page, start, end, path) if is_shared else []
    raw = Raw(source.codec, source.apply(splices, start, end))
    if not raw.data:
        raise Refusal("lessons.is_empty", file=document.name)
    draft.edit(draft.read(path, like=document), [Splice(0, 0, text, raw=raw)])
