"""One gate rule, and one meaning of `done`, in every front end."""

import pytest

from samples import case
from tasuki.agents.mcp.server import TOOLS
from tasuki.agents.mcp.tool import ToolCall
from tasuki.base.errors import Refusal
from tasuki.clients.actor import Actor, acting_as

ARCHIVE = "06-todo/archive/2026-11.md"
GATED = [
    case("見積", "人間ゲート待ち", "承認待ち（金額）"),
    case("見積", "人間ゲート待ち"),
    case("見積", "進行中", "承認待ち（金額）"),
    case("見積", "進行中", "部長に見せる"),
    case("見積", "blocked", "legal sign-off"),
    case("見積", "進行中", "未到達メールの再送"),
    case("見積", "進行中", "（未到達）\n人間ゲート: 法務"),
]
MOVES = [
    ("done", "見積"),
    ("case", "done", "見積"),
    ("case", "next", "見積", "送る"),
]
DECISIONS = [
    ("case", "pass", "見積", "--next", "送る"),
    ("case", "reject", "見積", "--next", "直す"),
    ("case", "gate", "見積", "reply", "返事"),
]


def mcp(folder, tool, **arguments):
    with acting_as(Actor("mcp")):
        return TOOLS[tool](**arguments).run(ToolCall(folder.workspace(), None))


@pytest.mark.parametrize("text", GATED)
def test_no_agent_moves_a_case_off_its_gate(empty, monkeypatch, text):
    empty.write(empty.ledger, text)
    before = empty.files()
    for tool, action in [
        *(("case_update", name) for name in ("next", "gate", "done")),
        ("memory_update", "done"),
    ]:
        with pytest.raises(Refusal, match="Only a person"):
            mcp(empty, tool, action=action, id="見積", text="x")
    monkeypatch.setenv("CLAUDECODE", "1")
    for command in (*MOVES, *DECISIONS, ("promote", "見積", "--to", "adr")):
        assert "Only a person" in empty.run(*command).err
    assert empty.files() == before


@pytest.mark.parametrize("text", GATED)
def test_a_person_decides_first(empty, text):
    empty.write(empty.ledger, text)
    for command in MOVES:
        assert "must be passed first" in empty.run(*command).err
    assert empty.json("brief")["waiting"] == 1
    for command in DECISIONS:
        empty.write(empty.ledger, text)
        empty.ok(*command)


@pytest.mark.parametrize(
    "gate",
    [
        "（未到達）",
        "未到達",
        "(not reached)",
        "Not yet reached.",
        "なし",
        "-",
        "不要",
        "公開前の承認（未到達）",
    ],
)
def test_a_gate_that_is_not_reached_stops_nobody(empty, monkeypatch, gate):
    monkeypatch.setenv("CLAUDECODE", "1")
    empty.write(empty.ledger, case("見積", gate=gate))
    empty.ok("case", "done", "見積")


@pytest.mark.parametrize(
    "gate",
    ["（未到達）→ 承認待ち", "~~未到達~~ 部長の確認", "なし ⇒ 送信待ち", "(not reached) -> legal approval"],
)
def test_a_gate_written_after_the_old_value_stops_an_agent(empty, monkeypatch, gate):
    monkeypatch.setenv("CLAUDECODE", "1")
    empty.write(empty.ledger, text := case("見積", gate=gate))
    assert "human gate" in empty.run("case", "done", "見積").err
    assert empty.read(empty.ledger) == text


def test_an_agent_cannot_undo_its_way_past_a_gate(empty, monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "one")
    empty.write(empty.ledger, case("見積") + case("別件"))
    empty.ok("case", "gate", "見積", "approval", "金額")
    empty.ok("case", "next", "別件", "続き")
    empty.ok("undo")
    assert "Only a person" in empty.run("undo").err
    assert empty.json("show", "見積")["gate"] == "承認待ち（金額）"


def test_an_agent_leaves_a_done_case_that_names_a_gate(empty):
    empty.write(empty.ledger, case("見積", "完了", "承認待ち（金額）") + case("別件", "完了"))
    assert "承認待ち（金額）" in mcp(empty, "memory_update", action="compact")
    assert "見積" in empty.read(empty.ledger) and "別件" in empty.read(ARCHIVE)
    empty.ok("compact")
    assert "見積" in empty.read(ARCHIVE)


def test_done_on_a_case_is_the_same_everywhere(empty):
    results = []
    for finish in (
        lambda: empty.ok("done", "見積"),
        lambda: empty.ok("case", "done", "見積"),
        lambda: mcp(empty, "memory_update", action="done", id="見積"),
        lambda: mcp(empty, "case_update", action="done", id="見積"),
    ):
        empty.write(empty.ledger, case("見積") + case("別件"))
        finish()
        results.append(empty.files())
        (empty.root / ARCHIVE).unlink()
    assert results == results[:1] * 4
    assert results[0]["06-todo/ledger.md"].decode() == case("別件")
    assert "状態: 完了" in results[0][ARCHIVE].decode()


@pytest.mark.parametrize("name", ["ledger.md", "見積.md"])
def test_reopen_brings_a_finished_case_back(empty, name):
    empty.write(f"06-todo/{name}", case("見積"))
    empty.ok("done", "見積", "--note", "送付した")
    empty.ok("reopen", "見積")
    [record] = empty.json("case", "list", "--all")
    assert (record["state"], record["file"]) == ("active", f"06-todo/{name}")
    assert "進行中（送付した）" in empty.read(record["file"])
