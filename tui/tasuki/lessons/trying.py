"""Trying lessons out. Nothing here is logged."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from tasuki.base.json_values import as_text, parse_object
from tasuki.base.progress import ProgressWatch
from tasuki.clients.payloads import SKILL_TOOLS
from tasuki.clients.transcript import TranscriptStep
from tasuki.lessons.events import Scene, path_in, prompt_scenes, shell_scenes
from tasuki.lessons.firing import matching
from tasuki.lessons.matching import lesson_matcher
from tasuki.lessons.records import Lesson
from tasuki.lessons.table import Rule, rules_of
from tasuki.lessons.wires import Wiring
from tasuki.sessions.project import project_of
from tasuki.sessions.transcripts.files import user_folders
from tasuki.sessions.transcripts.recent import recent_sessions, recent_steps
from tasuki.store.workspace import Workspace, absolute

RECENT_SESSIONS = 20

Past = dict[str, list[tuple[str, str]]]
"""By wire: each recent command, path, prompt or skill, with its session."""


class Trial(NamedTuple):
    total: int
    hits: list[str]
    """Newest first."""
    stops: int
    """A lesson stops only a session's first matching call."""


def would_fire(workspace: Workspace, lessons: list[Lesson], text: str, wire: str | None = None) -> list[Rule]:
    """Without a wire, `text` is tried as all that it could be."""
    path = ("before-edit", path_in(workspace.project, str(absolute(text))))
    scenes: list[Scene] = [("before-command", text), *prompt_scenes(text), ("skill", text)]
    if len(text.split()) == 1 or wire or os.path.lexists(text):
        scenes.append(path)
    if wire:
        scenes = [scene for scene in scenes if scene[0] == wire] or [(wire, "")]
    return matching(rules_of(workspace, lessons), scenes)


def recent_past(workspace: Workspace, watch: ProgressWatch) -> Past:
    past: Past = {}
    sessions = recent_sessions(project_of(workspace), user_folders(), RECENT_SESSIONS, watch)
    for session, transcript, step in recent_steps(sessions, watch):
        if step.kind == "call" or not transcript.agent_id:
            for wire, subject in _scenes(workspace, step):
                past.setdefault(wire, []).append((subject, session.id))
    return past


def _scenes(workspace: Workspace, step: TranscriptStep) -> Iterator[Scene]:
    if step.kind == "prompt":
        yield from prompt_scenes(step.text)
    elif step.tool == "shell":
        yield from shell_scenes(workspace.project, step.text, step.cwd)
    elif step.tool in SKILL_TOOLS:
        yield "skill", as_text(parse_object(step.text).get("skill"))
    paths = (edit.path for edit in step.edits if "\0" not in edit.path)
    yield from (("before-edit", path_in(workspace.project, path)) for path in paths)


def try_on(past: Past, wiring: Wiring) -> Trial:
    subjects, patterns = past.get(wiring.kind, []), wiring.patterns
    hits = [pair for pair in reversed(subjects) if lesson_matcher(wiring.kind, pair[0])(patterns)]
    return Trial(len(subjects), [subject for subject, _ in hits], len({session for _, session in hits}))
