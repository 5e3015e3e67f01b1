"""Trying lessons out. Nothing here is logged."""

import os

from tasuki.lessons.events import Scene, path_in, prompt_scenes
from tasuki.lessons.firing import matching
from tasuki.lessons.records import read_lessons
from tasuki.lessons.table import Rule, rules_of
from tasuki.store.workspace import Workspace, absolute


def would_fire(workspace: Workspace, text: str, wire: str | None = None) -> list[Rule]:
    """Without a wire, `text` is tried as all that it could be."""
    path = ("before-edit", path_in(workspace.project, str(absolute(text))))
    scenes: list[Scene] = [("before-command", text), *prompt_scenes(text), ("skill", text)]
    if len(text.split()) == 1 or wire or os.path.lexists(text):
        scenes.append(path)
    if wire:
        scenes = [scene for scene in scenes if scene[0] == wire] or [(wire, "")]
    return matching(rules_of(workspace, read_lessons(workspace).lessons), scenes)
