"""One day: an agent writes and crashes, the case is resumed and gated, and the person clears the desk."""

import subprocess

from samples import entry
from tasuki.ledger.holders import hold
from tasuki.ledger.plans import plan_pass
from tasuki.workflows.marking import plan_done
from tasuki.workflows.triage import Triage, triage_queue
from tasuki.workflows.workspaces import Workspaces
from workday import commit_all, open_rows, touch_everything, travel

CASE = "20261116_見積書"


def test_a_day(empty, monkeypatch):
    empty.write(empty.memory, "# メモ\n\n" + entry("旧証明書", action="2026-11-16 以降に消す"))
    commit_all(empty.root)

    travel(monkeypatch, "2026-11-16T09:00")
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "first")
    empty.ok("case", "start", "見積書", "--next", "out/見積.mdを作成する")
    assert empty.json("resume", CASE)["checks"][0]["finding"] == "planned"
    commit_all(empty.root, "2026-11-16T09:01:00+09:00")
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as agent:
        hold(empty.workspace(), CASE, "claude", "first", agent.pid)
        empty.write("out/見積.md", "合計 10万円\n")
        commit_all(empty.root, "2026-11-16T09:40:00+09:00", "Draft the quote")
        agent.kill()

    travel(monkeypatch, "2026-11-16T11:00")
    resumed = empty.json("resume", CASE)
    assert resumed["newer"] == "world" and "is gone: claude first" in resumed["prompt"]
    empty.ok("case", "next", CASE, "out/見積.mdを送る")
    assert empty.json("resume", CASE)["newer"] == "ledger"
    empty.ok("case", "gate", CASE, "approval", "金額の確認")
    assert empty.run("case", "pass", CASE, "--next", "送る").code == 1
    assert len(empty.json("resume", CASE)["steps"]) == 4

    travel(monkeypatch, "2026-11-16T18:00")
    monkeypatch.delenv("CLAUDE_CODE_SESSION_ID")
    assert open_rows(empty) == [("due", "旧証明書"), ("gate", "見積書")]
    triage = Triage(triage_queue(Workspaces(empty.workspace())))
    triage.decide(lambda draft: plan_done(draft, [triage.current.entry.ref]))
    triage.decide(lambda draft: plan_pass(draft, triage.current.entry.ref, "朝一番に送る"))
    assert triage.current is None
    assert empty.json("review", "--write")["clear"]

    assert empty.read(empty.memory) == "# メモ\n\n" + entry(
        "旧証明書", action="2026-11-16 以降に消す", tail=" [完了 2026-11-16]"
    )
    assert empty.read(empty.ledger).splitlines() == [
        "# タスク台帳", "", f"## {CASE}", "状態: 進行中", "次の一手: 朝一番に送る", "人間ゲート: （未到達）",
        "最終更新: 2026-11-16 18:00",
    ]  # fmt: skip
    note = empty.read("daily/2026-11-16.md").splitlines()
    assert note[1:-1] == ["## 2026-11-17 の最初の一手", "", "- 見積書: 朝一番に送る"]
    assert len(empty.files()) == 4


def test_touching_every_file_changes_no_result(vault, monkeypatch):
    vault.write("docs/a.md", "1")
    vault.write("tasuki.toml", '[jobs]\nbackup = "1d"')
    commit_all(vault.root)
    vault.write("docs/b.md", "1")
    vault.ok("case", "next", "料金", "docs/a.md と docs/b.md を直す")
    vault.ok("beat", "backup")
    travel(monkeypatch, "2026-11-19T10:00")

    def results():
        commands = (["review"], ["resume", "料金"], ["patrol"], ["case", "list"])
        queue = [card.entry.id for card in triage_queue(Workspaces(vault.workspace()))]
        return [queue, *(vault.json(*command) for command in commands)]

    before = results()
    assert all(before)
    for moment in (1e9, 4e9):
        touch_everything(vault.root, moment)
        assert results() == before
