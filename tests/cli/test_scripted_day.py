"""One day: an agent writes and crashes, the case is resumed and gated, and the person clears the desk."""

import subprocess

from driver import desk
from samples import entry
from tasuki.ledger.holders import hold
from tasuki.workflows.triage import triage_queue
from tasuki.workflows.workspaces import Workspaces
from workday import commit_all, open_rows, touch_everything, travel

CASE = "20261116_見積書"


async def test_a_day(empty, monkeypatch):
    memory = "# メモ\n\n" + entry("旧証明書", action="2026-11-16 以降に消す")
    empty.write(empty.memory, memory)
    commit_all(empty.root)
    monkeypatch.setenv("TASUKI_LANG", "ja")
    travel(monkeypatch, "2026-11-16T09:00")

    def as_agent(*words):
        with monkeypatch.context() as shell:
            shell.setenv("CLAUDE_CODE_SESSION_ID", "first")
            return empty.run(*words).code

    async with desk(empty.workspace()) as ui:
        assert as_agent("case", "start", "見積書", "--next", "out/見積.mdを作成する") == 0
        await ui.until("進行中 1")
        await ui.press("tab", "r")
        await ui.until("次の一手で作成する予定です")
        await ui.press("escape")
        commit_all(empty.root, "2026-11-16T09:01:00+09:00")
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as agent:
            hold(empty.workspace(), CASE, "claude", "first", agent.pid)
            empty.write("out/見積.md", "合計 10万円\n")
            commit_all(empty.root, "2026-11-16T09:40:00+09:00", "Draft the quote")
            agent.kill()

        travel(monkeypatch, "2026-11-16T11:00")
        await ui.press("r")
        await ui.until("実物のほうが新しい状態です")
        assert ui.shows("セッションが終了しています: claude first")
        await ui.press("n", *"out/見積.mdを送る", "enter", "r")
        await ui.until("台帳のほうが新しい状態です")
        await ui.press("y", "escape")
        assert "5. 次の一手\n   out/見積.mdを送る" in ui.app.clipboard

        assert as_agent("case", "gate", CASE, "approval", "金額の確認") == 0
        assert as_agent("case", "pass", CASE, "--next", "送る") == 1
        await ui.until("承認待ち")
        await ui.press("r")
        await ui.until("ここで止まります")
        assert not ui.shows("5 次の一手")
        await ui.press("escape")
        commit_all(empty.root, "2026-11-16T11:01:00+09:00")

        travel(monkeypatch, "2026-11-16T18:00")
        await ui.press("w")
        await ui.until("残り 2 件")
        await ui.press("escape", "t", "d", "g", "1", *"朝一番に送る", "enter")
        assert ui.shows("2 件を処理し")
        await ui.press("w")
        await ui.until("すべて片づきました")
        await ui.press("enter", "enter")
        await ui.until("すべて片づきました")

    assert open_rows(empty) == []
    assert empty.read(empty.memory) == memory.replace("旧証明書\n", "旧証明書 [完了 2026-11-16]\n")
    assert empty.read(empty.ledger).splitlines() == [
        "# タスク台帳", "", f"## {CASE}", "状態: 進行中", "次の一手: 朝一番に送る",
        "人間ゲート: （未到達）（2026-11-16 承認済み: 金額の確認）", "最終更新: 2026-11-16 18:00 JST",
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
