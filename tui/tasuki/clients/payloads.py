"""Reading a hook's input, in which the clients differ and nothing is sure to be there."""

import os
import re

from tasuki.base.errors import Refusal
from tasuki.base.json_values import JsonObject, text_at
from tasuki.clients import CLIENTS
from tasuki.clients.client import SCOPES, Client, ConnectScope

Payload = JsonObject

_PATCHED_FILE = r"(?m)^\*\*\* (?:(?:Add|Update|Delete) File|Move to): *(.+?)\s*$"
_TOOLS = [client.hooks.tools for client in CLIENTS.values()]
_SHELL_TOOLS = [name for tools in _TOOLS for name in tools.shell]
_EDIT_TOOLS = [name for tools in _TOOLS for name in tools.edit]
_PATCH_TOOLS = [name for tools in _TOOLS for name in tools.patch]
SKILL_TOOLS = [name for tools in _TOOLS for name in tools.skill]


def client_of(payload: Payload, arguments: list[str]) -> Client:
    """`connect` names the client. A hook that was set up by hand may not."""
    for word in arguments:
        if word in CLIENTS:
            return CLIENTS[word]
    if names := [word for word in arguments[:1] if not word.startswith("-")]:
        raise Refusal("hook.unknown_client", name=names[0][:40], clients=", ".join(CLIENTS))
    return next(client for client in reversed(CLIENTS.values()) if client.hooks.recognises(payload))


def scope_of(arguments: list[str]) -> ConnectScope:
    return next((scope for scope in SCOPES if f"--scope={scope}" in arguments), "project")


def command_of(payload: Payload) -> str:
    return text_at(payload, "tool_input", "command") if payload.get("tool_name") in _SHELL_TOOLS else ""


def output_of(payload: Payload) -> str:
    return text_at(payload, "tool_response") or text_at(payload, "tool_response", "stdout")


def patch_of(payload: Payload) -> str:
    return text_at(payload, "tool_input", "command") if payload.get("tool_name") in _PATCH_TOOLS else ""


def named_files(payload: Payload, patch: str) -> list[str]:
    """Those that an edit tool is given, or else those in `patch`, as they are written."""
    if payload.get("tool_name") in _EDIT_TOOLS:
        names = [text_at(payload, "tool_input", key) for key in ("file_path", "notebook_path")]
    else:
        names = re.findall(_PATCHED_FILE, patch) if patch else []
    return [name for name in names if name and "\0" not in name]


def edited_paths(payload: Payload) -> list[str]:
    cwd = text_at(payload, "cwd")
    return [os.path.abspath(os.path.join(cwd, name)) for name in named_files(payload, patch_of(payload))]


def added_lines(payload: Payload) -> set[str]:
    """The lines that an edit brought in, without those that it only carried along."""
    if patch := patch_of(payload):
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
