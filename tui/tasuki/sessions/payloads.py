"""Reading a hook's input, in which the two clients differ and nothing is sure to be there."""

import os
import re
from typing import Any

Payload = dict[str, Any]

_PATCHED_FILE = r"(?m)^\*\*\* (?:(?:Add|Update|Delete) File|Move to): *(.+?)\s*$"
_EDITORS = ("Edit", "MultiEdit", "Write", "NotebookEdit")


def text_at(value: object, *keys: str) -> str:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else ""


def client_of(payload: Payload, arguments: list[str]) -> str:
    """`connect` names the client. A hook that was set up by hand may not."""
    if named := {"claude", "codex"} & set(arguments):
        return named.pop()
    transcript = os.path.basename(text_at(payload, "transcript_path"))
    return "codex" if "turn_id" in payload or transcript.startswith("rollout-") else "claude"


def command_of(payload: Payload) -> str:
    return text_at(payload, "tool_input", "command") if payload.get("tool_name") == "Bash" else ""


def output_of(payload: Payload) -> str:
    return text_at(payload, "tool_response") or text_at(payload, "tool_response", "stdout")


def _patch_of(payload: Payload) -> str:
    return text_at(payload, "tool_input", "command") if payload.get("tool_name") == "apply_patch" else ""


def named_files(payload: Payload, patch: str) -> list[str]:
    """Those that an edit tool is given, or else those in `patch`, as they are written."""
    if payload.get("tool_name") in _EDITORS:
        names = [text_at(payload, "tool_input", key) for key in ("file_path", "notebook_path")]
    else:
        names = re.findall(_PATCHED_FILE, patch) if patch else []
    return [name for name in names if name and "\0" not in name]


def edited_paths(payload: Payload) -> list[str]:
    cwd = text_at(payload, "cwd")
    return [os.path.abspath(os.path.join(cwd, name)) for name in named_files(payload, _patch_of(payload))]


def added_lines(payload: Payload) -> set[str]:
    """The lines that an edit brought in, without those that it only carried along."""
    if patch := _patch_of(payload):
        new, old = ({line[1:] for line in patch.splitlines() if line[:1] == sign} for sign in "+-")
        return new - old
    new_text = text_at(payload, "tool_input", "content")
    old_text = text_at(payload, "tool_response", "originalFile").replace("\r\n", "\n")
    if part := text_at(payload, "tool_input", "new_string"):
        # An edit may replace a few words, and only the file shows the whole line that they are in.
        before = text_at(payload, "tool_input", "old_string")
        old_text = old_text if before in old_text else before
        new_text = old_text.replace(before, part)
    return set(new_text.splitlines()) - set(old_text.splitlines())
