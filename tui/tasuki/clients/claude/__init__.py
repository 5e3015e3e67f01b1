"""Claude Code."""

from typing import TYPE_CHECKING

from tasuki.base.json_values import text_at
from tasuki.base.messages import Wording
from tasuki.clients.client import HOOK_EVENTS, Client, HookSetup, McpCall, McpSetup, ToolNames, Variables

if TYPE_CHECKING:
    from tasuki.clients.transcript import TranscriptReader


def _load_reader() -> "TranscriptReader":
    from tasuki.clients.claude import transcripts

    return transcripts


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
    headless_words=(("-p",), ()),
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
    mcp=McpSetup(".mcp.json", "json", lambda meta: McpCall(text_at(meta, "claudecode/toolUseId"))),
    # A new CLAUDE.md would hide an AGENTS.md.
    rules_files=("CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md"),
    new_rules_file="CLAUDE.md",
    skills_folder=".claude/skills",
    load_reader=_load_reader,
)
