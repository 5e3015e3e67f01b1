"""Claude Code."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from tasuki.base.json_values import as_dict, as_list, parse_object, text_at
from tasuki.base.messages import Wording
from tasuki.clients.claude import setup_files
from tasuki.clients.client import (
    HOOK_EVENTS,
    Client,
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


def _load_reader() -> "TranscriptReader":
    from tasuki.clients.claude import transcripts

    return transcripts


def _load_session_reader() -> "SessionReader":
    from tasuki.clients.claude import sessions

    return sessions


def _headless_words(arguments: Sequence[str], commands: Sequence[str]) -> tuple[str, ...]:
    """It exits 0 after a denial, and only its JSON result lists them."""
    rules = ["mcp__tasuki", *(f"Bash(tasuki {command}:*)" for command in commands)]
    is_json = any(word.endswith("stream-json") for word in arguments)
    return f"--allowedTools={','.join(rules)}", *([] if is_json else ["--output-format=json"])


def _denials(line: bytes) -> Iterator[str]:
    if b'"permission_denials"' not in line:
        return
    # With --verbose, the result is the last of an array.
    for message in as_list(parse_object(b'{"all": [%b]}' % line.strip().strip(b"[]")).get("all")):
        for denial in as_list(as_dict(message).get("permission_denials")):
            subject = text_at(denial, "tool_input", "command") or text_at(denial, "tool_input", "file_path")
            yield f"{text_at(denial, 'tool_name')} {subject}".strip()


CLAUDE = Client(
    name="claude",
    title="Claude Code",
    variables=Variables(
        home="CLAUDE_CONFIG_DIR",
        session=("CLAUDE_CODE_SESSION_ID",),
        agent=("CLAUDECODE",),
        inherited=(
            "CLAUDE_CODE_CHILD_SESSION",
            "CLAUDE_CODE_ENTRYPOINT",
            "CLAUDE_CODE_SKIP_PROMPT_HISTORY",
            "CLAUDE_ENV_FILE",
            "CLAUDE_PROJECT_DIR",
        ),
    ),
    resume_words=("--resume",),
    headless=Headless(("-p",), _headless_words, _denials),
    hooks=HookSetup(
        files=(".claude/settings.json", ".claude/settings.local.json"),
        events={event: event for event in HOOK_EVENTS},
        tools=ToolNames(
            shell=("Bash", "PowerShell"),
            edit=("Edit", "Write", "MultiEdit", "NotebookEdit"),
            skill=("Skill",),
        ),
        # Other clients copy its payloads, and add marks of their own.
        recognises=lambda payload: True,
        after_connect=Wording(
            "Start a new Claude Code session, and approve the folder and the tasuki server when it asks. "
            "`tasuki check` shows when each hook last ran.",
            "Claude Code のセッションを新しく始め、確認されたらフォルダと tasuki サーバーを承認してください。"
            "フックの最終実行は tasuki check で確認できます。",
        ),
        if_never_run=Wording(
            "None has run. Start a new session here, and trust the folder when asked.",
            "まだ一度も実行されていません。"
            "ここで新しいセッションを始め、確認されたらフォルダを信頼してください。",
        ),
    ),
    mcp=McpSetup(
        ".mcp.json",
        "json",
        lambda meta: McpCall(text_at(meta, "claudecode/toolUseId")),
        ("permissions", "allow"),
    ),
    # A new CLAUDE.md would hide an AGENTS.md.
    rules=RulesSetup((*setup_files.RULES_FILES, "AGENTS.md"), "CLAUDE.md", setup_files.loaded_rules),
    skills_folder=".claude/skills",
    user_files=setup_files.user_files,
    local_files=setup_files.local_files,
    load_reader=_load_reader,
    load_session_reader=_load_session_reader,
)
