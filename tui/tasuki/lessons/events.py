"""What a hook's payload is about, in the terms of the wires."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Scene = tuple[str, str]
"""A wire, and the command, path, prompt or skill that it is tried on."""

_PATCHED = r"(?m)^\*\*\* (?:(?:Add|Update|Delete) File|Move to): *(.+?)\s*$"
_EDITORS = ("Edit", "Write", "MultiEdit", "NotebookEdit")


def scenes_of(project: Path, payload: dict[str, Any]) -> list[Scene]:
    event = payload.get("hook_event_name")
    if event == "SessionStart":
        return [("session-start", "")]
    if event == "UserPromptSubmit":
        return prompt_scenes(text_of(payload.get("prompt")))
    given = payload.get("tool_input")
    if event != "PreToolUse" or not isinstance(given, dict):
        return []
    folder = text_of(payload.get("cwd")) or str(project)
    return [
        (wire, path_in(project, os.path.join(folder, subject)) if wire == "before-edit" else subject)
        for wire, subject in _tool_scenes(text_of(payload.get("tool_name")), given)
        if subject and "\0" not in subject
    ]


def text_of(value: object) -> str:
    return value if isinstance(value, str) else ""


def prompt_scenes(prompt: str) -> list[Scene]:
    """A person calls a skill as `/name` in Claude Code, and as `$name` in Codex."""
    called = re.findall(r"(?:\A\s*/|(?<!\w)\$)([\w:-]+)", prompt) if "/" in prompt or "$" in prompt else []
    return [("prompt", prompt), *(("skill", name) for name in called)]


def shell_scenes(command: str) -> list[Scene]:
    """Codex takes up a skill by reading its file."""
    read = re.findall(r"/([^/\s]+)/SKILL\.md", command) if "SKILL.md" in command else []
    return [("before-command", command), *(("skill", name) for name in read)]


def _tool_scenes(tool: str, given: dict[str, Any]) -> Iterator[Scene]:
    command = text_of(given.get("command"))
    if tool in _EDITORS:
        yield "before-edit", text_of(given.get("file_path") or given.get("notebook_path"))
    elif tool == "Skill":
        yield "skill", (text_of(given.get("skill")) or command).lstrip("/")
    elif tool in ("Bash", "PowerShell"):
        yield from shell_scenes(command)
    if tool == "apply_patch" or "*** Begin Patch" in command:
        yield from (("before-edit", path) for path in re.findall(_PATCHED, command))


def path_in(project: Path, path: str) -> str:
    """From the project's root, or whole if it lies elsewhere."""
    for resolve in (os.path.abspath, os.path.realpath):
        if Path(resolve(path)).is_relative_to(resolve(project)):
            return Path(resolve(path)).relative_to(resolve(project)).as_posix()
    return Path(os.path.abspath(path)).as_posix()
