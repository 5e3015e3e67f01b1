"""Taking notes, and text written into `MEMORY.md`, out of Claude Code's memory, and putting them back.

Both are one move between a memory folder and the retired folder beside it, which has the same layout.
"""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.secrets import mask
from tasuki.base.text import fold
from tasuki.base.verbs import Verb
from tasuki.lessons.index import (
    add_line,
    indexes_of,
    leads_nowhere,
    listed,
    own_lines,
    place_for_lines,
    shared_links,
)
from tasuki.markdown.block_edits import padding
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry, Ref
from tasuki.markdown.notes import can_retire, is_index, is_note
from tasuki.markdown.source import Raw, Splice
from tasuki.store.naming import EntryNames
from tasuki.store.note_folders import NoteFolder
from tasuki.store.plan import Draft, Summary, summary_of
from tasuki.store.workspace import Workspace, absolute

TextRange = tuple[int, int]


def find_notes(workspace: Workspace, queries: Iterable[str]) -> list[Ref]:
    """By id or title like any entry, and also by file."""
    names, files, refs = EntryNames(workspace), workspace.note_files(), []
    for query in queries:
        named = [path for path in files if _names_file(query, path)]
        notes = [entry for path in named for entry in workspace.read(path).entries if is_note(entry)]
        refs.append((notes[0] if len(notes) == 1 else names.find(query, can_retire)).ref)
    return refs


def _names_file(query: str, path: Path) -> bool:
    ending = f"/{fold(query).removesuffix('.md')}.md"
    return fold(path.as_posix()).endswith(ending) or path == absolute(query)


def plan_retire(draft: Draft, refs: Sequence[Ref]) -> Summary:
    entries = [draft.find(ref)[1] for ref in dict.fromkeys(refs)]
    by_folder: dict[NoteFolder, list[Entry]] = {}
    for entry in entries:
        home = _home_of(draft.workspace, entry)
        if home.is_retired(entry.page.path):
            raise Refusal("notes.already_retired", title=entry.title, id=entry.id)
        if _can_move(draft, entry):
            by_folder.setdefault(home, []).append(entry)
        elif not any(is_note(other) and other.page is entry.page for other in entries):
            if is_index(entry.page):
                raise Refusal("notes.is_index_line", title=entry.title)
            raise Refusal("notes.is_part", title=entry.title, file=entry.page.path.name)
    for home, leaving in by_folder.items():
        _move(draft, leaving, home.path, home.retired)
    where = (t("notes.kept_in", folder=home.retired.name) for home in by_folder)
    return summary_of(Verb.RETIRE, [entry for leaving in by_folder.values() for entry in leaving], where)


def plan_bring_note_back(draft: Draft, entry: Entry) -> Summary:
    home = _home_of(draft.workspace, entry)
    if not home.is_retired(entry.page.path):
        raise Refusal("notes.put_away_by_hand", title=entry.title, file=entry.page.name)
    if not _can_move(draft, entry):
        raise Refusal("notes.is_part", title=entry.title, file=entry.page.path.name)
    for note, path in _move(draft, [entry], home.retired, home.path).items():
        if not any(own_lines(draft.read(index), [note]) for index in indexes_of(draft.workspace, note)):
            add_line(draft, path, mask(entry.title), "")
    return summary_of(Verb.RESTORE, [entry])


def _can_move(draft: Draft, entry: Entry) -> bool:
    """An index line goes with its note, or by itself once that is gone."""
    return can_retire(entry) or (is_index(entry.page) and leads_nowhere(draft.read(entry.page.path), entry))


def _home_of(workspace: Workspace, entry: Entry) -> NoteFolder:
    home = workspace.note_folder_of(entry.page.path)
    if not home or entry.page.role != "note":
        raise Refusal("notes.not_a_note", title=entry.title)
    return home


def _move(draft: Draft, entries: list[Entry], source: Path, target: Path) -> dict[Path, Path]:
    """Returns where each note went. Every copy is planned, and so written, before anything is removed."""
    moved, texts = {}, dict[Path, list[TextRange]]()
    for entry in entries:
        path = entry.page.path
        if is_note(entry):
            moved[path] = _copy_note(draft, draft.read(path), target / path.relative_to(source))
            for listing in indexes_of(draft.workspace, path):
                texts.setdefault(listing, [])
        elif entry.damage:
            raise Refusal("entry.damaged", title=entry.title, cause=entry.damage.message)
        else:
            texts.setdefault(path, []).append((entry.start, entry.end))
    cuts = {}
    for index in map(draft.read, texts):
        spans = _outermost([*texts[index.path], *own_lines(index, moved)])
        _copy_text(draft, index, spans, target / index.path.relative_to(source), moved)
        cuts[index] = _outermost([*spans, *shared_links(index, moved)])
    for index, spans in cuts.items():
        draft.edit(index, [Splice(start, end, "") for start, end in spans])
    for path in moved:
        draft.remove(draft.read(path))
    return moved


def _copy_note(draft: Draft, note: Document, path: Path) -> Path:
    if os.path.islink(note.path):
        raise Refusal("lessons.is_link", file=note.name)
    path = draft.unused(path)
    draft.edit(draft.read(path, like=note), [note.source.as_copy()])
    return path


def _copy_text(
    draft: Draft, index: Document, spans: list[TextRange], path: Path, moved: dict[Path, Path]
) -> None:
    """To the other index, byte for byte, but for the name of a note that had to be numbered."""
    other, source = draft.read(path, like=index), index.source
    renames = [
        Splice(at, at + len(one.path.stem), moved[one.path].stem)
        for one in sorted(listed(index))
        if one.path in moved and (at := index.text.find(f"{one.path.stem}.md", one.start)) >= 0
    ]
    pieces: dict[int, list[Splice]] = {}
    for start, stop in sorted(spans, key=lambda span: index.text.startswith("#", span[0])):
        text = index.text[start:stop]
        at = len(other.text) if text.startswith("#") else place_for_lines(other)
        data = source.apply([one for one in renames if start <= one.start < stop], start, stop)
        pieces.setdefault(at, []).append(Splice(at, at, text, raw=Raw(source.codec, data)))
    for at, splices in pieces.items():
        draft.edit(other, _set_apart(other.text, at, splices))


def _set_apart(text: str, at: int, pieces: list[Splice]) -> list[Splice]:
    """With a blank line between any two that are not lines of one list."""
    before, splices = text[:at], []
    for piece in (*pieces, Splice(at, at, text[at:])):
        is_list = all(part.startswith(("- ", "* ", "|")) for part in (piece.text, _last_line(before)))
        needs_blank = piece.text[:1].strip() != "" and not is_list
        splices += [Splice(at, at, padding(before, blank_line=needs_blank)), piece]
        before = piece.text
    return [splice for splice in splices[:-1] if splice.text]


def _last_line(text: str) -> str:
    return text.removesuffix("\n").rpartition("\n")[2]


def _outermost(spans: list[TextRange]) -> list[TextRange]:
    kept: list[TextRange] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not kept or start >= kept[-1][1]:
            kept.append((start, end))
    return kept
