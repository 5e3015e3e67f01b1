"""What a hook's payload is about, in the terms of the wires."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from tasuki.sessions.payloads import Payload, named_files, text_at
from tasuki.system.spelling import real_path

Scene = tuple[str, str]
"""A wire, and the command, path, prompt or skill that it is tried on."""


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


def shell_scenes(command: str) -> list[Scene]:
    """Codex takes up a skill by reading its file."""
    read = re.findall(r"/([^/\s]+)/SKILL\.md", command) if "SKILL.md" in command else []
    return [("before-command", command), *(("skill", name) for name in read)]


def _tool_scenes(project: Path, payload: Payload) -> Iterator[Scene]:
    tool, command = payload.get("tool_name"), text_at(payload, "tool_input", "command")
    if tool == "Skill":
        yield "skill", (text_at(payload, "tool_input", "skill") or command).lstrip("/")
    elif tool in ("Bash", "PowerShell"):
        yield from shell_scenes(command)
    folder = text_at(payload, "cwd") or str(project)
    patch = command if tool == "apply_patch" or "*** Begin Patch" in command else ""
    for name in named_files(payload, patch):
        yield "before-edit", path_in(project, os.path.join(folder, name))


def path_in(project: Path, path: str) -> str:
    """From the project's root, or whole if it lies elsewhere."""
    for resolve in (os.path.abspath, real_path):
        if Path(resolve(path)).is_relative_to(resolve(project)):
            return Path(resolve(path)).relative_to(resolve(project)).as_posix()
    return Path(os.path.abspath(path)).as_posix()
