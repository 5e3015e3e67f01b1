"""Generated sessions that work on the test's workspace."""

from datetime import UTC, datetime, timedelta

import pytest

from tasuki.demo.transcripts import SESSIONS, ClaudeSession

TITLE = "検索索引の作り直し"
HEADING = f"## 2026-11-10 09:00 JST - {TITLE}"
ENTRY = f"{HEADING}\n\n- 種別: 未完了タスク\n- 背景: 表記ゆれで漏れる\n"
ENTRY += "- 次アクション: 辞書を足す\n- 昇格先候補: PJメモ\n"
OLDER = "## 2026-11-02 08:00 JST - 人が書いたメモ\n\n- 種別: 調査保留\n- 次アクション: 返事を待つ\n"
BEFORE = f"# メモ\n\n{OLDER}"
AFTER = f"# メモ\n\n{ENTRY}\n{OLDER}"

both_clients = pytest.mark.parametrize("client", ["claude", "codex"])


def call_tasuki_tool(session, tool, arguments, output):
    if isinstance(session, ClaudeSession):
        session.tool(f"mcp__tasuki__{tool}", arguments, output)
    else:
        result = {"content": [{"type": "text", "text": output}]}
        session.item("McpToolCall", server="tasuki", tool=tool, arguments=arguments, result=result)


class Agents:
    def __init__(self, folder, home):
        self.folder, self.home = folder, home
        self._time = datetime(2026, 11, 10, tzinfo=UTC)

    def start(self, client="claude", cwd=None, prompt="残りをメモして"):
        """Each session starts an hour after the one before."""
        self._time += timedelta(hours=1)
        session = SESSIONS[client](self.home / f".{client}", cwd or self.folder.root, self._time)
        session.prompt(prompt)
        return session

    def author(self, client="claude", **options):
        session = self.start(client, **options)
        session.reply("書いておきます")
        session.edit(self.folder.memory, BEFORE, AFTER)
        return session

    def source(self, query=TITLE, *options):
        return self.folder.json("source", query, *options)

    def verdict(self, query=TITLE, *options):
        found = self.source(query, *options)
        return found["confidence"], found["session_id"]


@pytest.fixture
def agents(empty, home):
    empty.write(empty.memory, AFTER)
    return Agents(empty, home)
