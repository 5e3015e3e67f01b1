"""The evidence for a workspace's entries and notes, as rows."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tasuki.base.errors import Refusal
from tasuki.evidence.basis import Basis
from tasuki.evidence.collect import SHORT_WAIT, Collected, among_notes, collect
from tasuki.evidence.deadline import Deadline, OutOfTime
from tasuki.evidence.flags import evidence_flags
from tasuki.evidence.model import Evidence, Related, Relative
from tasuki.evidence.notes import note_files
from tasuki.evidence.related.workspace import Relations, relations_in
from tasuki.evidence.work_files import files_with_work
from tasuki.flags.kinds import FlagKind
from tasuki.markdown.entry import Entry
from tasuki.markdown.notes import is_note
from tasuki.markdown.status import OPEN
from tasuki.store.naming import listed_id
from tasuki.store.paths import lesson_id
from tasuki.store.reading import LoadedFiles, read_files, read_with_others
from tasuki.store.workspace import Workspace
from tasuki.workflows.entries.json_rows import JsonRow


class EvidenceRow(NamedTuple):
    id: str
    file: str
    line: int
    title: str
    evidence: Evidence
    flags: tuple[str, ...] = ()

    @property
    def lines(self) -> list[str]:
        """All that was found, in words."""
        evidence = self.evidence
        commits = (f"{one.id[:7]} {one.time.date()} {one.subject}" for one, *_ in evidence.commits)
        others = [one.text for one in evidence.mentions] + [one.text for one in evidence.related]
        return [*(fact.text for fact in evidence.facts), *commits, *others]

    def record(self) -> JsonRow:
        evidence = self.evidence
        return {
            "id": self.id,
            "file": self.file,
            "line": self.line,
            "title": self.title,
            "looks_done": evidence.looks_done,
            "outdated": FlagKind.OUTDATED.row.name in self.flags,
            "facts": [
                {"kind": fact.kind, "text": fact.text, "effect": fact.effect, "hash": fact.commit.id}
                for fact in evidence.facts
            ]
            + [
                {"kind": "mentioned", "text": one.text, "effect": None, "hash": None}
                | {"session": one.transcript.session_id}
                for one in evidence.mentions
            ],
            "commits": [
                {
                    "hash": commit.id,
                    "date": commit.time.date().isoformat(),
                    "subject": commit.subject,
                    "repository": str(repository),
                }
                for commit, repository, _ in evidence.commits
            ],
            "related": [
                {"id": other.id, "relation": relation, "title": other.title, "file": other.file}
                | {"state": other.state, "date": other.day or None}
                for relation, other in evidence.related
            ],
            "unchecked": [gap.text for gap in evidence.unchecked],
        }


def read_work(workspace: Workspace) -> LoadedFiles:
    """The files whose entries get a row."""
    own = workspace.live_files()
    others = files_with_work(workspace, workspace.other_files(), read_files(workspace, own).documents)
    return read_with_others(workspace, own, others)


def related_notes(workspace: Workspace) -> dict[Relative, tuple[Related, ...]]:
    """Empty if they take too long to find."""
    found: Relations = {}
    if notes := note_files(workspace):
        with suppress(OutOfTime):
            found = relations_in(workspace, notes, Deadline(SHORT_WAIT))
    return among_notes(found)


def evidence_rows(
    workspace: Workspace, loaded: LoadedFiles, *, seconds: float | None = None
) -> tuple[list[EvidenceRow], Basis | None]:
    """A row for each open entry and case, then one for each note with something to say."""
    found = collect(workspace, loaded.documents, seconds=seconds, with_notes=True)
    rows = [_entry_row(entry, one) for entry, one in found.entries.items() if entry not in loaded.duplicates]
    listed = {entry.page.path for entry in found.entries}
    paths = [path for path, one in found.notes.items() if one.facts and path not in listed]
    notes = _note_rows(workspace, found, paths)
    return rows + list(notes.values()), found.basis


def row_named(workspace: Workspace, query: str, *, seconds: float | None = None) -> EvidenceRow:
    """Of the lesson with this id, else of the note or open entry that the query names."""
    from tasuki.store.search import resolve

    def of_note(id: str) -> EvidenceRow:
        found = collect(workspace, [], seconds=seconds, with_notes=True)
        if row := _note_rows(workspace, found, found.notes).get(id):
            return row
        raise Refusal("evidence.nothing")

    if note_with_id(workspace, query):
        return of_note(query)
    entry = resolve(workspace, query, fits=lambda entry: entry.status == OPEN)
    if entry.status != OPEN and is_note(entry):
        return of_note(lesson_id(entry.page.name))
    if entry.status != OPEN:
        raise Refusal("evidence.not_open", title=entry.title)
    return _entry_row(entry, evidence_of(workspace, entry, seconds=seconds, with_sessions=True) or Evidence())


def evidence_of(
    workspace: Workspace, entry: Entry, *, seconds: float | None = None, with_sessions: bool = False
) -> Evidence | None:
    """None unless the entry is open. Its whole file is judged, since its neighbours bear on it."""
    if entry.status != OPEN:
        return None
    documents = [workspace.document_of(entry.page)]
    found = collect(workspace, documents, seconds=seconds, with_sessions=with_sessions).entries
    return next((evidence for one, evidence in found.items() if one.start == entry.start), None)


def note_with_id(workspace: Workspace, id: str) -> tuple[str, Path] | None:
    """The title and file of the note or lesson with this id, if there is one."""
    if not re.fullmatch("[0-9a-f]{8}", id):
        return None
    from tasuki.evidence.related.reading import note_subjects

    for document in read_files(workspace, note_files(workspace)).documents:
        titles = {one.relative.id: one.relative.title for one in note_subjects(document)}
        if id in titles or id == lesson_id(document.name):
            return titles.get(id, document.path.stem), document.path
    return None


def _entry_row(entry: Entry, evidence: Evidence) -> EvidenceRow:
    flags = tuple(flag.name for flag in evidence_flags(entry, evidence))
    return EvidenceRow(listed_id(entry), entry.page.name, entry.line, entry.title, evidence, flags)


def _note_rows(workspace: Workspace, found: Collected, paths: Iterable[Path]) -> dict[str, EvidenceRow]:
    """By id: of these files, and of every note or lesson that has a relative."""
    rows = {}
    for path in paths:
        name, evidence = workspace.name_of(path), found.notes[path]
        flags = (FlagKind.OUTDATED.row.name,) * evidence.outdated
        title = next((one.title for one in read_files(workspace, [path]).entries if is_note(one)), path.stem)
        rows[lesson_id(name)] = EvidenceRow(lesson_id(name), name, 1, title, evidence, flags)
    for note, related in found.relations.items():
        if note.state == "note":
            row = rows.get(note.id) or EvidenceRow(note.id, note.file, note.line, note.title, Evidence())
            rows[note.id] = row._replace(title=note.title, evidence=row.evidence._replace(related=related))
    return rows
