"""The evidence for a workspace's entries and notes, as rows."""

import os
from pathlib import Path
from typing import NamedTuple

from tasuki.evidence.gather import gather
from tasuki.evidence.model import Evidence
from tasuki.lessons.places import places_of
from tasuki.markdown.entry import Entry
from tasuki.store.layout import walk
from tasuki.store.reading import LoadedFiles
from tasuki.store.workspace import Workspace
from tasuki.workflows.entries.json_rows import JsonRow


class EvidenceRow(NamedTuple):
    id: str
    file: str
    line: int
    title: str
    evidence: Evidence

    def record(self) -> JsonRow:
        evidence = self.evidence
        return {
            "id": self.id,
            "file": self.file,
            "line": self.line,
            "title": self.title,
            "looks_done": evidence.looks_done,
            "outdated": evidence.outdated,
            "facts": [
                {"kind": fact.kind, "text": fact.text, "effect": fact.effect, "hash": fact.commit.id}
                for fact in evidence.facts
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
            "related": [],
            "unchecked": [gap.text for gap in evidence.unchecked],
        }


def note_files(workspace: Workspace) -> list[Path]:
    """Lessons, knowledge notes and Claude Code's own notes. None beside files that a command names."""
    if workspace.named:
        return []
    settings = workspace.settings
    names = list(places_of(workspace.root, workspace.project, settings.lessons).files())
    for folder, found in walk(workspace.root / settings.knowledge):
        names += [f"{folder}/{name}" for name in found if name.lower().endswith(".md")]
    live = set(map(str, workspace.live_files()))
    # People link Claude's folder into their repository.
    folders = {folder: os.path.realpath(folder) for folder in set(map(os.path.dirname, names))}
    first: dict[tuple[str, str], str] = {}
    for name in names:
        first.setdefault((folders[os.path.dirname(name)], os.path.basename(name)), name)
    return [Path(name) for name in first.values() if name not in live]


def evidence_rows(
    workspace: Workspace, loaded: LoadedFiles, *, seconds: float | None = None
) -> list[EvidenceRow]:
    """One for each open entry and case, then one for each note with a fact."""
    gathered = gather(workspace, loaded.documents, note_files(workspace), seconds=seconds)
    rows = [
        _entry_row(entry, found)
        for entry, found in gathered.entries.items()
        if entry not in loaded.duplicates
    ]
    return rows + [_note_row(workspace, path, found) for path, found in gathered.notes.items() if found.facts]


def row_of_entry(workspace: Workspace, entry: Entry) -> EvidenceRow:
    """The entry must be open. Its whole file is judged, since its neighbours bear on it."""
    document = workspace.document_of(entry.page)
    found = {one.start: evidence for one, evidence in gather(workspace, [document]).entries.items()}
    return _entry_row(entry, found.get(entry.start, Evidence()))


def row_of_note(workspace: Workspace, id: str) -> EvidenceRow | None:
    from tasuki.lessons.records import id_of

    for path in note_files(workspace):
        if id_of(workspace.name_of(path)) == id:
            return _note_row(workspace, path, gather(workspace, [], [path]).notes[path])
    return None


def _entry_row(entry: Entry, evidence: Evidence) -> EvidenceRow:
    return EvidenceRow(entry.id, entry.page.name, entry.line, entry.title, evidence)


def _note_row(workspace: Workspace, path: Path, evidence: Evidence) -> EvidenceRow:
    from tasuki.lessons.records import id_of  # Late: most notes have nothing to say.

    name = workspace.name_of(path)
    return EvidenceRow(id_of(name), name, 1, path.stem, evidence)
