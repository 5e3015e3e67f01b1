"""Dates for Claude Code's notes, which git does not hold."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.progress import ProgressWatch
from tasuki.evidence.deadline import Deadline, OutOfTime
from tasuki.evidence.model import Evidence
from tasuki.flags.edit_days import EditDays
from tasuki.markdown.document import Document
from tasuki.markdown.notes import is_note, undated_tasks
from tasuki.store.edit_days import note_edits, read_edit_days
from tasuki.store.reading import read_files
from tasuki.store.workspace import Workspace


def since_last_edits(workspace: Workspace, found: dict[Path, Evidence]) -> dict[Path, Evidence]:
    """Without the facts that whoever last edited each note could know."""
    if not (paths := [path for path, evidence in found.items() if evidence.facts]):
        return found
    from tasuki.flags.notes import is_written_after  # Late: most notes have nothing to say.

    edit_days, found = read_edit_days(workspace.root), dict(found)
    for note in filter(is_note, read_files(workspace, paths).entries):
        evidence = found[note.page.path]
        facts = (fact for fact in evidence.facts if not is_written_after(note, fact.commit.time, edit_days))
        found[note.page.path] = evidence._replace(facts=tuple(facts))
    return found


def date_by_sessions(workspace: Workspace, documents: Iterable[Document], deadline: Deadline) -> None:
    """Keep when a session wrote each undated task, for callers with no time to read transcripts."""
    if not (tasks := [task for document in documents for task in undated_tasks(document.entries)]):
        return
    from tasuki.sessions.attribution.sources import Sources  # Late: most notes have a date.

    sources, known, found = Sources(workspace), read_edit_days(workspace.root), []
    with suppress(Refusal):  # Without it, they stay undated and say so.
        if not sources.refresh(tasks, ProgressWatch(cancelled=lambda: deadline.is_over)):
            raise OutOfTime
        for task in tasks:
            origin, kept = sources.known(task), known.when(task)
            is_seen = origin and origin.confidence in ("verified", "likely")
            when = origin.author.when if is_seen and origin and origin.author else None
            if when and not (kept and kept.instant <= when):
                found.append((task, when))
        note_edits(workspace.root, found)


def known_times(document: Document, edit_days: EditDays) -> dict[int, float]:
    """By position: when each undated task had surely been written."""
    times = ((task, edit_days.when(task)) for task in undated_tasks(document.entries))
    return {task.start: when.span()[1].timestamp() for task, when in times if when}
