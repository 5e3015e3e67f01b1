"""The server in a real process, spoken to as the clients do."""

import json
import subprocess
import sys

import pytest

from hooked import CASE, KEY, Session, committed
from tasuki.agents.mcp.tool import ToolCall
from tasuki.agents.mcp.workspaces import CallWorkspaces
from tasuki.base.errors import Refusal
from tasuki.clients.actor import Actor, acting_as

ENTRY = {"title": "請求書の丸め誤差", "background": "1円ずれる", "next": "端数処理を直す"}


class Server:
    def __init__(self, process):
        self.process, self.roots = process, []

    def send(self, **message):
        self.process.stdin.write(json.dumps({"jsonrpc": "2.0"} | message) + "\n")
        self.process.stdin.flush()

    def ask(self, method, **params):
        self.send(id="asked", method=method, params=params)
        while (answer := json.loads(self.process.stdout.readline())).get("method") == "roots/list":
            self.send(id=answer["id"], result={"roots": [{"uri": root.as_uri()} for root in self.roots]})
        return answer["result"]

    def call(self, name, arguments, **meta):
        result = self.ask("tools/call", name=name, arguments=arguments, _meta=meta)
        return result.get("isError", False), result["content"][0]["text"]


@pytest.fixture
def server(vault, monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "stale-since-the-server-started")
    command = [sys.executable, "-m", "tasuki", "mcp"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        monkeypatch.delenv("CLAUDE_CODE_SESSION_ID")
        server, client = Server(process), {"name": "test", "version": "1"}
        server.ask("initialize", protocolVersion="2025-06-18", capabilities={"roots": {}}, clientInfo=client)
        server.send(method="notifications/initialized")
        yield server
        process.stdin.close()
        assert process.wait(20) == 0


def test_the_tools_are_few_and_annotated_and_faults_are_answers(server, vault):
    assert "concept" not in json.dumps(server.ask("tools/list"))
    assert not server.call("concept_propose", {"title": "A rule", "body": "Why"})[0]
    tools = server.ask("tools/list")["tools"]
    assert "concept_propose" in json.dumps(tools)
    assert len(json.dumps(tools).encode()) < 6000
    readers = {tool["name"] for tool in tools if tool["annotations"]["readOnlyHint"]}
    assert readers == {"brief", "memory_read", "handoff_read", "wrapup"}
    assert server.call("brief", {}) == (False, vault.json("brief")["text"])

    before = vault.files()
    for name, arguments, message in [
        ("memory_add", ENTRY | {"background": KEY}, "API key"),
        ("memory_add", ENTRY | {"title": [KEY]}, "title: Input should be"),
        ("memory_add", ENTRY | {"file": "../x.md"}, "file: Extra inputs"),
        ("case_update", {"action": "pass", "id": "見積書"}, "action: Input should be"),
        ("memory_read", {"action": "show"}, "needs: query"),
        ("approve", {}, "no tool"),
    ]:
        failed, text = server.call(name, arguments)
        assert failed
        assert message in text
        assert KEY not in text
    assert vault.files() == before


def test_a_write_goes_to_the_callers_worktree_under_its_name(server, vault):
    committed(vault)
    side, other = vault.root.parent / "作業 side", vault.root.parent / "other"
    vault.git("worktree", "add", "--quiet", "-b", "side", str(side))
    vault.git("init", "--quiet", str(other))
    baton = {"goal": "g", "state": "s", "next": "n"}

    session = Session(vault, cwd=side)
    session.send("PreToolUse", tool_name="mcp__tasuki__baton_save", tool_use_id="toolu_1")
    server.call("baton_save", baton, **{"claudecode/toolUseId": "toolu_1"})
    assert f"session: claude {session.id}" in next((side / "memory/handoff").iterdir()).read_text()

    server.roots = [side]
    server.call("memory_add", ENTRY)
    assert ENTRY["title"] in (side / "memory/working-memory.md").read_text()
    assert vault.git("status", "--porcelain") == ""

    vault.write("../memory/working-memory.md", "# The workspace above\n")
    server.roots = [vault.root.parent]
    assert CASE in server.call("brief", {})[1]

    server.roots = [other]
    server.call("baton_save", baton, threadId="0199-thread")
    assert vault.json("baton", "show")["session"] == "codex 0199-thread"
    server.call("memory_add", ENTRY, threadId="0199-thread")
    source = vault.json("source", ENTRY["title"])
    assert (source["session_id"], source["confidence"]) == ("0199-thread", "claimed")
    server.call("stash_put", {"entry_key": "k", "text": "t"})
    assert vault.json("stash", "get", "k")["session"] is None
    assert [path.name for path in other.iterdir()] == [".git"]


@pytest.fixture
def call(vault):
    from tasuki.agents.mcp.server import TOOLS

    return lambda tool, **arguments: TOOLS[tool](**arguments).run(ToolCall(vault.workspace(), None))


def test_tools_write_what_the_commands_write(call, vault):
    pairs = [
        (
            ("add", "題", "--background", "背", "--next", "次"),
            "memory_add",
            {"title": "題", "background": "背", "next": "次"},
        ),
        (
            ("done", "旧証明書", "--note", "済"),
            "memory_update",
            {"action": "done", "id": "旧証明書", "text": "済"},
        ),
        (
            ("snooze", "旧証明書", "--until", "3d"),
            "memory_update",
            {"action": "snooze", "id": "旧証明書", "text": "3d"},
        ),
        (
            ("set", "旧証明書", "due", "2w"),
            "memory_update",
            {"action": "set", "id": "旧証明書", "field": "due", "text": "2w"},
        ),
        (("reopen", "画像"), "memory_update", {"action": "reopen", "id": "画像"}),
        (("compact",), "memory_update", {"action": "compact"}),
        (
            ("case", "start", "新件", "--next", "次"),
            "case_update",
            {"action": "start", "id": "新件", "text": "次"},
        ),
        (("case", "next", CASE, "次"), "case_update", {"action": "next", "id": CASE, "text": "次"}),
        (
            ("case", "gate", CASE, "send", "便り"),
            "case_update",
            {"action": "gate", "id": CASE, "gate": "send", "text": "便り"},
        ),
        (("case", "done", CASE), "case_update", {"action": "done", "id": CASE}),
    ]
    for command, tool, arguments in pairs:
        expected, files = vault.json(*command), vault.files()
        vault.ok("undo")
        assert json.loads(call(tool, **arguments))["id"] == expected["id"]
        assert vault.files() == files
        vault.ok("undo")


@pytest.mark.parametrize("state", ["人間ゲート待ち", "進行中"])
def test_no_tool_gets_a_case_past_its_gate(call, vault, state):
    vault.write(vault.ledger, vault.read(vault.ledger).replace("人間ゲート待ち", state))
    before = vault.files()
    for tool, action in [("case_update", name) for name in ("next", "gate", "done")] + [
        ("memory_update", "done")
    ]:
        with acting_as(Actor("mcp")), pytest.raises(Refusal, match="金額の確認"):
            call(tool, action=action, id="見積書", text="進める")
    assert vault.files() == before


def test_reading_and_paging(call, vault):
    assert "旧証明書" in call("memory_read", action="list")
    assert "金額の確認" in call("memory_read", action="cases")
    assert "[done]" in call("memory_read", action="search", query="遅延")
    assert "切り替え後も" in call("memory_read", action="show", query="旧証明書")
    assert "比較表を直す" in call("memory_read", action="resume", query="料金")

    text = "".join(f"{n} 行目\n" for n in range(2500))
    call("stash_put", entry_key="log", text=text)
    first, _, notice = call("handoff_read", action="stash", name="log").rpartition("\n")
    assert notice.endswith(f"offset={len(first)}]")
    assert first + call("handoff_read", action="stash", name="log", offset=len(first)) == text


def test_a_kept_workspace_sees_edits_and_new_settings(server, vault):
    def listed():
        return server.call("memory_read", {"action": "list"})[1]

    vault.write("notes.md", "- [ ] Elsewhere\n")
    assert "First" not in listed()
    for title in ("First", "Again"):
        vault.write("memory/working-memory.md", f"- [ ] {title}\n")
        assert title in listed()
    vault.write("tasuki.toml", 'memory = ["notes.md"]\n')
    assert "Elsewhere" in listed()


def test_an_unchanged_file_is_parsed_once(vault):
    workspaces, path = CallWorkspaces(vault.root, pinned=False), vault.root / "memory/working-memory.md"
    assert workspaces.at([]).read(path) is workspaces.at([]).read(path)


def test_a_call_from_an_unknown_session_is_still_not_the_persons_change(server, vault):
    vault.ok("done", "旧証明書")
    assert not server.call("memory_add", ENTRY)[0]
    assert "旧証明書" in vault.ok("undo").out
    assert ENTRY["title"] in vault.read(vault.memory)
    assert ENTRY["title"] in vault.ok("undo", "--any").out


def test_changes_are_listed_and_a_removal_is_brought_back(server, vault):
    before = vault.read(vault.memory)
    assert server.call("memory_read", {"action": "changes"}) == (False, "[]")
    vault.write(vault.memory, before[: before.index("## 2026-10-05")])
    (row,) = json.loads(server.call("memory_read", {"action": "changes", "query": "2h"})[1])
    assert (row["change"], row["title"]) == ("removed", "ログの保存期間")
    server.call("memory_update", {"action": "restore", "id": row["id"]})
    assert vault.read(vault.memory) == before
