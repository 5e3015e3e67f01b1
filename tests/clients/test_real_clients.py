"""What a person tidies reaches the real clients' model, and what the model does lands in the files."""

import pytest

from clients.scripted_model import Create, Mcp, Native, Shell
from samples import entry

CASE = "20261109_料金ページ改訂"
ENTRY = {"title": "請求書の丸め誤差", "background": "1円ずれる", "next": "端数処理を直す"}
BATON = {"goal": "比較表を公開する", "state": "3列のうち2列が済んだ", "next": "法人プランの列を書く"}


def flags(vault):
    return next(case["flags"] for case in vault.json("case", "list") if case["id"] == CASE)


def test_the_brief_is_in_the_first_request_and_again_on_resume(client, vault):
    client.connect()
    brief = vault.json("brief")["text"]
    run = client.run("hello")
    assert "旧証明書の削除予約" in brief
    assert brief in run.requests[0]
    assert "Only a person opens a gate" in run.requests[0]
    assert "compact-memory" in run.requests[0], "the skills are offered"

    vault.ok("add", "留守の間に届いた依頼", "--next", "読む")
    assert "留守の間に届いた依頼" in client.run("again", resume=run.session).requests[0]


def test_the_brief_comes_again_after_claude_compacts(clients, vault):
    claude = clients["claude"]
    claude.connect()
    session = claude.run("hello", Shell("ls")).session

    def add_meanwhile():
        vault.spawn("add", "圧縮の間に届いた依頼")

    claude.run("/compact", add_meanwhile, resume=session)
    (transcript,) = claude.home.glob(f".claude/projects/*/{session}.jsonl")
    assert "圧縮の間に届いた依頼" in transcript.read_text().partition("compact_boundary")[2]


def test_check_tells_when_codex_skips_hooks_that_were_never_trusted(clients, vault):
    codex = clients["codex"]
    codex.connect()
    codex.trusts_hooks = False
    run = codex.run("note this", Mcp("memory_add", ENTRY))
    assert "# tasuki brief" not in run.requests[0]
    assert "until you trust them in /hooks" in vault.ok("check").out
    assert vault.json("source", ENTRY["title"])["session_id"] == run.session


def test_the_tools_are_there_in_the_first_turn_on_a_slow_machine(client, vault, home):
    real = (home / "bin/tasuki").readlink()
    (home / "bin/tasuki").unlink()
    vault.write(home / "bin/tasuki", f'#!/bin/sh\n[ "$1" != mcp ] || sleep 1.5\nexec "{real}" "$@"\n').chmod(
        0o755
    )
    client.connect()
    client.run("note this", Mcp("memory_add", ENTRY))
    assert ENTRY["title"] in vault.read(vault.memory)


def test_the_largest_brief_arrives_whole(client, vault):
    vault.write(
        vault.memory,
        "".join(entry(f"{n}番目の長い題" * 9, action="2026-11-01 までに" * 20) for n in range(300)),
    )
    vault.ok("baton", "save", "--goal", "目" * 400, "--state", "状" * 400, "--next", "次" * 400)
    vault.ok("lessons", "add", "教訓", "--body", "訓" * 900, "--trigger", "開始時", "--wire", "session-start")
    client.connect()
    brief = vault.json("brief")
    assert brief["bytes"] > 8000
    assert brief["text"] in client.run("hello").requests[0]


def test_an_entry_added_over_mcp_has_that_session_as_its_source(client, vault):
    client.connect()
    run = client.run("note this", Mcp("memory_add", ENTRY), Shell("ls"), Mcp("wrapup", {}))
    source = vault.json("source", ENTRY["title"])
    assert (source["client"], source["session_id"], source["confidence"]) == (
        client.name,
        run.session,
        "verified",
    )
    assert f"entry {source['id']} {ENTRY['title']}" in run.requests[-1]

    check = vault.json("check")
    assert [hook["event"] for hook in check["hooks"] if not hook["last_run"]] == []
    assert (len(check["hooks"]), check["hook_faults"]) == (6, [])


@pytest.mark.parametrize(("first", "second"), [("claude", "codex"), ("codex", "claude")])
def test_a_baton_saved_in_one_client_arrives_in_the_other(clients, vault, first, second):
    for client in clients.values():
        client.connect()
    stash = Mcp("stash_put", {"entry_key": "prices", "text": "法人プランは月額4,800円"})
    saved = clients[first].run("hand over", stash, Mcp("baton_save", BATON | {"stash": ["prices"]}))
    assert vault.json("baton", "show")["session"] == f"{first} {saved.session}"

    run = clients[second].run("go on", Mcp("handoff_read", {"action": "stash", "name": "prices"}))
    assert all(text in run.requests[0] for text in BATON.values())
    assert "月額4,800円" not in run.requests[0]
    assert "月額4,800円" in run.requests[1]


def test_a_case_is_interrupted_when_the_client_that_holds_it_is_killed(client, vault):
    client.connect()
    while_running = []

    def look_and_kill():
        while_running.append(vault.spawn("brief").out)
        client.process.kill()

    steps = Shell(f"tasuki case next {CASE} 表を直す"), Shell("tasuki brief"), Shell("tasuki wrapup")
    run = client.run("work", *steps, look_and_kill)
    assert "held by this session" in run.requests[2], "a sandbox hides the client's process from its shell"
    assert f"case {CASE}" in run.requests[3]
    assert f"{client.name} is working on it" in while_running[0]
    assert flags(vault) == ["interrupted"]


def test_a_session_that_leaves_work_unsaved_is_in_the_review(client, vault):
    client.connect()
    vault.git("add", ".")
    vault.git("commit", "--quiet", "--message", "Start")
    run = client.run("work", Create(str(vault.root / "price.py"), "PRICE = 4800\n"))
    (row,) = (row for row in vault.json("review")["rows"] if row["kind"] == "unwrapped")
    assert run.session[:8] in row["title"]
    assert row["items"] == ["price.py"]
    assert len(run.requests) == 2, "Stop must not ask for another turn"


def test_mcp_writes_follow_claude_into_a_worktree(clients, vault):
    claude = clients["claude"]
    claude.connect()
    vault.git("add", ".")
    vault.git("commit", "--quiet", "--message", "Start")
    claude.run("work apart", Native("EnterWorktree", {"name": "side"}), Mcp("memory_add", ENTRY))
    assert ENTRY["title"] in vault.read(".claude/worktrees/side/memory/working-memory.md")
    assert ENTRY["title"] not in vault.read(vault.memory)


def test_broken_settings_do_not_stop_the_client(client, vault):
    client.connect()
    vault.write("tasuki.toml", "stale_days = [")
    client.run("work", Shell("touch made.txt"))
    assert (vault.root / "made.txt").exists()
    (vault.root / "tasuki.toml").unlink()
    assert "tasuki.toml" in vault.json("check")["hook_faults"][0]["message"]
