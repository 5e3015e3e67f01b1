"""What a hook's payload is about, in the terms of the wires."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from tasuki.base.json_values import text_at
from tasuki.clients.payloads import SKILL_TOOLS, Payload, command_of, named_files, patch_of
from tasuki.system.spelling import real_path

Scene = tuple[str, str]
"""A wire, and the command, path, prompt or skill that it is tried on."""

_SIGNS_OF_WRITING = (">", "tee ", "mv ", "cp ", "sed ", "perl ")


def scenes_of(project: Path, payload: Payload) -> list[Scene]:
    event = payload.get("hook_event_name")
    if event == "SessionStart":
        return [("session-start", "")]
    if event == "UserPromptSubmit":
        return prompt_scenes(text_at(payload, "prompt"))
    scenes = _tool_scenes(project, payload) if event == "PreToolUse" else ()
    return [(wire, subject) for wire, subject in scenes if subject and "\0" not in subject]


def prompt_scenes(prompt: str) -> list[Scene]:
    """A person calls a skill as `/name` in Claude Code, and as `$name` in Codex."""
    called = re.findall(r"(?:\A\s*/|(?<!\w)\$)([\w:-]+)", prompt) if "/" in prompt or "$" in prompt else []
    return [("prompt", prompt), *(("skill", name) for name in called)]


def shell_scenes(project: Path, command: str, folder: str) -> Iterator[Scene]:
    yield "before-command", command
    if "SKILL.md" in command:  # Codex takes up a skill by reading its file.
        yield from (("skill", name) for name in re.findall(r"/([^/\s]+)/SKILL\.md", command))
    if any(sign in command for sign in _SIGNS_OF_WRITING):
        from tasuki.base.shell_writes import written_paths

        paths = (write.path for write in written_paths(command, folder) if "\0" not in write.path)
        yield from (("before-edit", path_in(project, path)) for path in paths)


def _tool_scenes(project: Path, payload: Payload) -> Iterator[Scene]:
    command, folder = command_of(payload), text_at(payload, "cwd") or str(project)
    if payload.get("tool_name") in SKILL_TOOLS:
        skill = text_at(payload, "tool_input", "skill") or text_at(payload, "tool_input", "command")
        yield "skill", skill.lstrip("/")
    yield from shell_scenes(project, command, folder)
    for name in named_files(payload, command if "*** Begin Patch" in command else patch_of(payload)):
        yield "before-edit", path_in(project, os.path.join(folder, name))


def path_in(project: Path, path: str) -> str:
    """From the project's root, or whole if it lies elsewhere."""
    for resolve in (os.path.abspath, real_path):
        if Path(resolve(path)).is_relative_to(resolve(project)):
            return Path(resolve(path)).relative_to(resolve(project)).as_posix()
    return Path(os.path.abspath(path)).as_posix()
