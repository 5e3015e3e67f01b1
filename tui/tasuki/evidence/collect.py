"""All the evidence: what git says, what later sessions said, and which entries belong together."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tasuki.evidence.answers import tasks_in
from tasuki.evidence.basis import Basis
from tasuki.evidence.deadline import Deadline, OutOfTime
from tasuki.evidence.flags import EvidenceTable
from tasuki.evidence.gather import gather
from tasuki.evidence.model import Evidence, Gap, SessionMention
from tasuki.evidence.note_dates import date_by_sessions, since_last_edits
from tasuki.evidence.notes import note_files
from tasuki.evidence.related.workspace import Relations, relations_in
from tasuki.evidence.text_caches import forget_texts
from tasuki.markdown.document import Document
from tasuki.markdown.entry import Entry
from tasuki.markdown.notes import is_note, undated_tasks
from tasuki.markdown.status import NONE, OPEN
from tasuki.store.edit_days import read_edit_days
from tasuki.store.workspace import Workspace

SHORT_WAIT = 3.0
"""Seconds for each source while a person or an agent waits."""


class Collected(NamedTuple):
    entries: dict[Entry, Evidence]
    notes: dict[Path, Evidence]
    """What git says of each."""
    relations: Relations
    """Those of the notes too."""
    basis: Basis | None
    """None if another try may find more."""


def collect(
    workspace: Workspace,
    documents: Sequence[Document],
    *,
    seconds: float | None = None,
    with_notes: bool = False,
    with_sessions: bool = True,
    only_notes: Sequence[Path] = (),
) -> Collected:
    """Never refuses. Each source gets `seconds` on average, and leaves the rest to the next call."""
    for_related, for_git, for_sessions = (Deadline(seconds and seconds * turn) for turn in (1.5, 2, 3))
    notes = note_files(workspace)
    asked = notes if with_notes else only_notes
    gaps: tuple[Gap, ...] = ()
    relations: Relations = {}
    mentions: dict[Entry, tuple[SessionMention, ...]] = {}
    try:
        if asked or any(tasks_in(document, OPEN) for document in documents):
            relations = relations_in(workspace, notes, for_related)
    except OutOfTime:
        gaps += (Gap("related_late"),)
    try:
        date_by_sessions(workspace, documents if with_sessions else (), for_related)
    except OutOfTime:
        gaps += (Gap("sessions_late"),)
    edit_days, sessions = read_edit_days(workspace.root).digest, None
    entries, of_notes, on_disk = gather(workspace, documents, asked, for_git)
    of_notes = since_last_edits(workspace, of_notes)
    try:
        if entries and with_sessions:
            from tasuki.evidence.later_sessions import later_sessions, read_sessions  # The brief needs none.

            sessions = read_sessions(workspace, for_sessions)
            mentions = later_sessions(workspace, sessions, list(entries), for_sessions)
    except OutOfTime:
        gaps = tuple(dict.fromkeys((*gaps, Gap("sessions_late"))))
    if gaps:
        of_notes = {path: one._replace(unchecked=one.unchecked + gaps) for path, one in of_notes.items()}
    # Not by id, which depends on the files that an entry was read with.
    by_place = {(one.file, one.line): related for one, related in relations.items() if one.state != "note"}
    for entry, found in entries.items():
        related = by_place.get((entry.page.name, entry.line), ()) if by_place else ()
        if gaps or related or entry in mentions:
            said = mentions.get(entry, ())
            entries[entry] = found._replace(unchecked=found.unchecked + gaps, mentions=said, related=related)
        if found.facts or found.commits or entry in mentions:
            entries[entry] = entries[entry].in_zone(entry.page.zone)
    forget_texts()
    undated = [str(one.path) for one in documents if with_sessions and undated_tasks(one.entries)]
    causes = {gap.cause for one in (*entries.values(), *of_notes.values()) for gap in one.unchecked}
    is_final = not gaps and causes.isdisjoint(("failed", "out_of_time"))
    basis = Basis(on_disk, sessions.version if sessions else None, undated, edit_days) if is_final else None
    return Collected(entries, of_notes, relations, basis)


def evidence_table(
    workspace: Workspace, documents: Sequence[Document], seconds: float, *, with_sessions: bool = True
) -> EvidenceTable:
    """Also for those of Claude Code's notes that are no task: sessions go on reading them."""
    firsts = (entry for document in documents for entry in document.entries[:1])
    notes = {entry.page.path: entry for entry in firsts if is_note(entry) and entry.status == NONE}
    found = collect(
        workspace, documents, seconds=seconds, with_sessions=with_sessions, only_notes=list(notes)
    )
    related = {note.file: relatives for note, relatives in among_notes(found.relations).items()}
    for path, note in notes.items():
        found.entries[note] = found.notes[path]._replace(related=related.get(note.page.name, ()))
    return EvidenceTable(found.entries, found.basis)


def among_notes(relations: Relations) -> Relations:
    """Each lesson or note that repeats another, withdraws one or is withdrawn."""
    of_notes = {
        note: tuple(one for one in related if one.other.state == "note" or one.relation == "superseded_by")
        for note, related in relations.items()
        if note.state == "note"
    }
    return {note: related for note, related in of_notes.items() if related}
