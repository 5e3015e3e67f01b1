"""Codex."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING

from tasuki.base.json_values import JsonObject, as_dict, text_at
from tasuki.base.messages import LANGUAGES, MessageKey, Wording, t_in
from tasuki.clients.client import (
    HOOK_EVENTS,
    Client,
    ClientFiles,
    Headless,
    HookSetup,
    McpCall,
    McpSetup,
    RulesSetup,
    ToolNames,
    Variables,
)

if TYPE_CHECKING:
    from tasuki.clients.running import SessionReader
    from tasuki.clients.transcript import TranscriptReader


ARCHIVE = "archived_sessions"
_DENIED = r"(?:.* ERROR .*error=)?(patch rejected.*)|(MCP tool call requires approval.*)"
_CANNOT_WRITE = (MessageKey("file.denied"), MessageKey("file.read_only"), MessageKey("file.read_only_folder"))


def _load_reader() -> "TranscriptReader":
    from tasuki.clients.codex import transcripts

    return transcripts


def _load_session_reader() -> "SessionReader":
    from tasuki.clients.codex import sessions

    return sessions


def _is_own_payload(payload: JsonObject) -> bool:
    return "turn_id" in payload or os.path.basename(text_at(payload, "transcript_path")).startswith(
        "rollout-"
    )


def _read_mcp_call(meta: JsonObject) -> McpCall:
    turn = as_dict(meta.get("x-codex-turn-metadata"))
    session = text_at(turn, "session_id") or text_at(meta, "threadId")
    return McpCall(text_at(meta, "callId"), session, tuple(as_dict(turn.get("workspaces"))))


def _denials(line: bytes) -> list[str]:
    """It keeps no list of them. These are the lines that its sandbox and its approvals lead to."""
    text = line.decode(errors="replace").rstrip()
    if text.startswith("tasuki: "):
        causes = tuple(t_in(code, key, file="") for key in _CANNOT_WRITE for code in LANGUAGES)
        return [text] if text.endswith(causes) else []
    return list(filter(None, found.groups())) if (found := re.match(_DENIED, text)) else []


CODEX = Client(
    name="codex",
    title="Codex",
    variables=Variables(
        home="CODEX_HOME",
        session=("CODEX_SESSION_ID", "CODEX_THREAD_ID"),
        inherited=("CODEX_CI", "CODEX_TOOL_CALL_ID"),
        sandbox=("CODEX_SANDBOX",),
    ),
    resume_words=("resume",),
    # Its sandbox judges a command by what it touches, and tasuki's MCP tools need no approval.
    headless=Headless(("exec",), lambda arguments, commands: ("-",), _denials),
    hooks=HookSetup(
        files=(".codex/hooks.json", ".codex/config.toml"),
        events={event: event for event in HOOK_EVENTS},
        tools=ToolNames(shell=("Bash",), patch=("apply_patch",)),
        recognises=_is_own_payload,
        after_connect=Wording(
            "Codex silently skips hooks that you have not trusted. "
            "Start it, and trust tasuki's when it asks or in /hooks; "
            "a changed hook needs that again. "
            "`tasuki check` shows when each hook last ran.",
            "Codex は、信頼していないフックを黙って飛ばします。"
            "起動時の確認か /hooks で、tasuki のフックを信頼してください"
            "（定義が変わると再度必要です）。"
            "フックの最終実行は tasuki check で確認できます。",
        ),
        if_never_run=Wording(
            "None has run. Codex skips hooks silently until you trust them in /hooks.",
            "まだ一度も実行されていません。Codex は、/hooks で信頼するまでフックを黙って飛ばします。",
        ),
    ),
    mcp=McpSetup(".codex/config.toml", "codex-toml", _read_mcp_call),
    rules=RulesSetup(("AGENTS.override.md", "AGENTS.md"), "AGENTS.md"),
    skills_folder=".agents/skills",
    user_files=lambda home: ClientFiles(
        home / "hooks.json", home / "config.toml", Path.home() / ".agents/skills"
    ),
    load_reader=_load_reader,
    load_session_reader=_load_session_reader,
    archive_folder=ARCHIVE,
)
