"""What a session has recorded, and whether the next session's brief leads there."""

import re
from collections.abc import Iterator
from contextlib import suppress
from os.path import isabs
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import unquote

from tasuki.clients import CLIENTS
from tasuki.clients.actor import Caller
from tasuki.clients.claude.note_files import INDEX
from tasuki.clients.transcript import Transcript
from tasuki.handoff.batons import Baton
from tasuki.handoff.notes import handoff_folder
from tasuki.lessons.places import is_lesson_name
from tasuki.markdown.entry import Entry
from tasuki.markdown.status import NONE, OPEN
from tasuki.sessions.attribution.effects import places_of
from tasuki.sessions.attribution.sources import Sources
from tasuki.sessions.live.tracked import activities_of, session_record
from tasuki.sessions.transcripts.files import READERS, described
from tasuki.sessions.transcripts.steps import StepPosition, TranscriptSteps
from tasuki.store.reading import LoadedFiles
from tasuki.store.workspace import Workspace
from tasuki.workflows.brief.sections import brief
from tasuki.workflows.handoff import selection

_ALWAYS_READ = ("claude.md", "agents.md", "agents.override.md", INDEX.lower())


class RecordedResult(NamedTuple):
    kind: Literal["entry", "case", "baton", "stash", "document"]
    name: str
    path: Path
    title: str = ""
    needs_way_in: bool = True
    """False for what is finished, and for what reaches a session by other means than the brief."""


def transcripts_of(who: Caller) -> list[Transcript]:
    """The session's own file, and those of its subagents where they are kept under its id."""
    paths = READERS[who.client].files(CLIENTS[who.client].home) if who.client in READERS else ()
    return list(filter(None, (described(who.client, path) for path in paths if who.session in str(path))))


def results_of(workspace: Workspace, loaded: LoadedFiles, who: Caller) -> list[RecordedResult] | None:
    """None if neither a hook nor a transcript knows the session, and nothing bears its name."""
    transcripts, activities = transcripts_of(who), activities_of(who.session)
    paths = [activity.name for activity in activities if activity.kind != "entry"] + [
        path for one in transcripts for path in _written_in(one)
    ]
    results = [
        *_entries(workspace, loaded, who, traced=bool(transcripts and paths)),
        *_handoffs(workspace, who),
    ]
    told = {result.path for result in results}
    for path in dict.fromkeys(map(workspace.own_spelling, filter(isabs, dict.fromkeys(paths)))):
        if path not in told and _is_document(workspace, path):
            needs_way_in = not _has_own_way_in(workspace, path)
            results.append(
                RecordedResult("document", workspace.name_of(path), path, needs_way_in=needs_way_in)
            )
    return results if results or transcripts or session_record(who.session) else None


def _has_own_way_in(workspace: Workspace, path: Path) -> bool:
    return (
        path.name.lower() in _ALWAYS_READ
        or is_lesson_name(path.name)
        or workspace.role_of(path) != "other"
        or path.is_relative_to(workspace.root / workspace.settings.concepts)
        or any(baton.note.document.path == path for baton in selection.read_batons(workspace).batons)
    )


def _written_in(transcript: Transcript) -> Iterator[str]:
    with suppress(OSError), TranscriptSteps(transcript) as log:
        for spot, step in log.after(StepPosition(0)):
            if step.kind == "call" and (places := places_of(step)) and log.completed(spot, step).ok:
                yield from (place.path for place in places)


def _is_document(workspace: Workspace, path: Path) -> bool:
    inside = path.is_relative_to(workspace.root) or path.is_relative_to(workspace.project)
    # The folders within the handoff folder hold stashes and earlier versions.
    is_put_away = path.parent.parent.is_relative_to(handoff_folder(workspace))
    return inside and path.suffix.lower() == ".md" and not is_put_away


def _entries(
    workspace: Workspace, loaded: LoadedFiles, who: Caller, *, traced: bool
) -> Iterator[RecordedResult]:
    entries = [entry for entry in loaded.entries if entry.status != NONE]
    sources, noted = (
        Sources(workspace),
        {activity.name for activity in activities_of(who.session) if activity.kind == "entry"},
    )
    if traced:
        sources.refresh(entries)
    for entry in entries:
        origin = sources.known(entry)
        locations = filter(None, (origin.author, *origin.later) if origin else ())
        if entry.id in noted or any(v.transcript.session_id == who.session for v in locations):
            is_open = entry.status == OPEN
            if entry.is_case:
                yield RecordedResult("case", entry.id, entry.page.path, needs_way_in=is_open)
            else:
                yield RecordedResult("entry", entry.id, entry.page.path, entry.title, needs_way_in=is_open)


def _handoffs(workspace: Workspace, who: Caller) -> Iterator[RecordedResult]:
    for baton in selection.read_batons(workspace).batons:
        if baton.note.author == str(who):
            yield RecordedResult("baton", baton.note.name, baton.note.document.path, baton.headline)
    for stash in selection.read_stashes(workspace):
        if stash.author == str(who):
            yield RecordedResult("stash", stash.name, stash.document.path)


def unreached(workspace: Workspace, results: list[RecordedResult]) -> list[RecordedResult]:
    """What neither the brief names, nor an entry, baton or stash that it names."""
    if not (wanted := [result for result in results if result.needs_way_in]):
        return []
    start = brief(workspace)
    entries = [item for item in start.shown if isinstance(item, Entry)]
    batons = [item for item in start.shown if isinstance(item, Baton)]
    keys = {key for baton in batons for key in baton.stash_keys}
    texts = [start.text, *(entry.text for entry in entries), *(baton.note.body for baton in batons)]
    stashes = [
        stash
        for stash in selection.read_stashes(workspace)
        if stash.name in keys or any(f"entry_key={stash.name}" in text for text in texts)
    ]
    text = unquote("\n".join(texts + [stash.body for stash in stashes]))
    named = {entry.id for entry in entries}
    notes = {note.document.path for note in (*stashes, *(baton.note for baton in batons))}

    def is_reached(result: RecordedResult) -> bool:
        if result.kind == "document":
            name, stem = re.escape(result.path.name), re.escape(result.path.stem)
            return bool(re.search(rf"(?<![A-Za-z0-9_-]){name}|\[\[(?:[^\]\n]*/)?{stem}[\]|#]", text))
        return result.name in named if result.kind in ("entry", "case") else result.path in notes

    return [result for result in wanted if not is_reached(result)]
