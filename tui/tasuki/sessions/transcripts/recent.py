"""A project's sessions, each read from start to end."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tasuki.base.json_values import parse_object
from tasuki.base.progress import ProgressWatch
from tasuki.clients.transcript import Transcript, TranscriptStep, time_of
from tasuki.sessions.project import Project
from tasuki.sessions.transcripts.files import READERS, UserFolders, described, transcript_files
from tasuki.sessions.transcripts.lines import lines_before, lines_from, open_seekable, open_stream, search
from tasuki.sessions.transcripts.steps import PlacedStep, StepPosition

_CONVERSATION = (b'"tool_result"', b'"call_id"', b'"user"', b'"user_message"')


class PastSession(NamedTuple):
    client: str
    id: str
    last: str
    """The time of its last record."""
    transcripts: list[Transcript]
    """Its own first, then its subagents'."""


def all_transcripts(folders: UserFolders, watch: ProgressWatch) -> list[Transcript]:
    found = []
    for client, path, *_ in transcript_files(folders):
        watch.check()
        if (transcript := described(client, path)) and "\0" not in transcript.cwd:
            found.append(transcript)
    return found


def recent_sessions(
    project: Project, folders: UserFolders, count: int, watch: ProgressWatch
) -> list[PastSession]:
    """Newest first."""
    grouped: dict[tuple[str, str], list[Transcript]] = {}
    inside = cache(project.contains)
    for transcript in sorted(all_transcripts(folders, watch), key=lambda one: one.agent_id):
        if transcript.cwd and inside(transcript.cwd):
            grouped.setdefault((transcript.client, transcript.session_id), []).append(transcript)
    sessions = [PastSession(*name, _last_time(parts[0]), parts) for name, parts in grouped.items()]
    return sorted(sessions, key=lambda session: session.last, reverse=True)[:count]


def _last_time(transcript: Transcript) -> str:
    with suppress(OSError), open_seekable(Path(transcript.path)) as file:
        for _, line in lines_before(file, file.seek(0, os.SEEK_END)):
            if time := time_of(parse_object(line)):
                return time
    return transcript.born


def mentions(transcript: Transcript, needles: list[bytes], watch: ProgressWatch) -> bool:
    """Whether a line names one of these and a Markdown file. Far quicker than reading the steps."""
    with suppress(OSError), open_stream(Path(transcript.path)) as stream:
        for _, lines in search(stream, 0, needles):
            watch.check()
            if any(b".md" in line for _, line in lines):
                return True
    return False


def steps_in(
    transcript: Transcript, watch: ProgressWatch, holding: bytes = b""
) -> Iterator[tuple[PlacedStep, TranscriptStep]]:
    """Prompts and calls: each as it was asked for, and with its result. A call comes once it has ended."""
    reader = READERS[transcript.client]
    needles = (*reader.call_needles(transcript), *_CONVERSATION)
    waiting: dict[bytes, PlacedStep] = {}
    with suppress(OSError), open_seekable(Path(transcript.path)) as file:
        for offset, line in lines_from(file, 0):
            if not (holding in line or any(call_id in line for call_id in waiting)):
                continue
            watch.check()
            steps = (
                reader.steps(parse_object(line), transcript) if any(one in line for one in needles) else ()
            )
            for part, step in enumerate(steps):
                if step.kind == "result":
                    if asked := waiting.pop(step.call_id.encode(), None):
                        yield asked, reader.joined(asked[1], step)
                elif step.kind == "call" and step.ok is None and step.call_id:
                    waiting[step.call_id.encode()] = StepPosition(offset, part), step
                elif step.kind in ("call", "prompt"):
                    yield (StepPosition(offset, part), step), step
    yield from ((asked, asked[1]) for asked in waiting.values())


def recent_steps(
    sessions: list[PastSession], watch: ProgressWatch
) -> Iterator[tuple[PastSession, Transcript, TranscriptStep]]:
    """What each session did itself: a fork's copy of its parent's turns is given once."""
    given: set[tuple[str, str, str]] = set()
    for number, session in enumerate(reversed(sessions)):
        watch.progress(number, len(sessions))
        for transcript in session.transcripts:
            for _, step in steps_in(transcript, watch):
                if (turn := (step.time, step.call_id, step.text[:200])) not in given:
                    given.add(turn)
                    yield session, transcript, step
