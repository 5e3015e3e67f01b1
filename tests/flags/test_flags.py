import time

import pytest

from samples import case, entry

# Today is Monday 2026-11-16.
MEMORY_FLAGS = [
    ({"action": "2026-11-17 以降に消す"}, ["later"]),
    ({"action": "2026-11-16 以降に消す"}, ["due"]),
    ({"action": "2026/11/20(金) 10:00以降"}, ["later"]),
    ({"action": "**11月20日**から試す"}, ["later"]),
    ({"action": "１１/１９までに送る"}, ["due"]),
    ({"action": "11/20 までに送る"}, []),
    ({"action": "11/15 までに送る"}, ["overdue"]),
    ({"action": "11/10 以降、11/15 までに"}, ["overdue"]),
    ({"action": "期限: 11/18"}, ["due"]),
    ({"action": "明日までに送る", "day": "2026-11-14"}, ["overdue"]),
    ({"action": "明日以降に送る", "day": "2026-11-16"}, ["later"]),
    ({"action": "1/5 以降に更新"}, ["later"]),
    ({"action": "delete after 2026-11-20"}, ["later"]),
    ({"action": "send by Nov 17"}, ["due"]),
    ({"action": "send by tomorrow"}, ["due"]),
    ({"action": "2026-11-01 の障害を調べる"}, []),
    ({"action": "2026-11-01 からのログを見る"}, []),
    ({"action": "11/1 までのログを集計する"}, []),
    ({"action": "11/1 以降のログを集計する"}, []),
    ({"action": "upgrade after 1.2.3, then fix by hand"}, []),
    ({"action": "group by 2026-11-01 column"}, []),
    ({"action": "order before 2026-11-17"}, ["due"]),
    ({"action": "hereafter 2026-11-20"}, []),
    ({"action": "11/18 が締め切り"}, ["due"]),
    ({"day": "2026-11-02"}, []),
    ({"day": "2026-11-01"}, ["stale"]),
    ({"day": "2026-10-01", "action": "2026-11-15 に調べた続き"}, ["stale"]),
    ({"day": "2026-10-01", "action": "12/1 以降", "kind": "未完了タスク（要対応）"}, ["later"]),
    ({"day": "2026-10-01", "action": "x\n- 最終更新: 2026-11-10"}, []),
    ({"day": "2026-10-01", "action": "x\n- 再確認: 2026-11-10"}, []),
    ({"day": "2026-10-01", "action": "x\n- 再確認: 2026-10-20"}, ["stale"]),
    ({"action": "11/10 以降\n- 再確認: 2026-11-18"}, ["later"]),
    ({"action": "11/15 まで\n- 再確認: 2026-11-18"}, ["overdue", "later"]),
    ({"kind": "未完了タスク（要対応）"}, ["attention"]),
    ({"kind": "未完了タスク（意図的・確認待ち）"}, ["attention"]),
    ({"action": ""}, ["incomplete"]),
    ({"action": "不明・次回判断"}, []),
    ({"action": "redis://:hunter22@cache を替える"}, ["secret"]),
    ({"day": "2026-01-01", "action": "1/2 まで AKIA" + "A1" * 8, "tail": " [完了 2026-01-02]"}, ["secret"]),
]


@pytest.mark.parametrize(("written", "flags"), MEMORY_FLAGS)
def test_memory_flags(empty, written, flags):
    empty.write(empty.memory, entry("題", **written))
    shown = empty.json("show", "題")
    assert shown["flags"] == list(shown["reasons"]) == flags


WAITING = "人間ゲート待ち"
CASE_FLAGS = [
    ({}, "active", []),
    ({"state": "🔴 進行中", "updated": "2026-11-13 09:00"}, "active", []),
    ({"updated": "2026-11-12 23:00"}, "active", ["stalled"]),
    ({"updated": "11/12 15:00"}, "active", ["stalled"]),
    ({"gate": "承認待ち（見積）"}, "active", ["gate"]),
    ({"gate": "公開の前に承認"}, "active", ["gate"]),
    ({"gate": "公開の前に承認（未到達）"}, "active", []),
    ({"state": WAITING, "gate": "承認待ち（見積）"}, "waiting", ["gate"]),
    ({"state": "🟡" + WAITING, "gate": "送信待ち: 案内"}, "waiting", ["gate"]),
    ({"state": WAITING, "gate": "先方回答待ち", "updated": "2026-11-12 09:00"}, "waiting", ["reply"]),
    ({"state": WAITING, "gate": "先方回答待ち", "updated": "2026-11-11 09:00"}, "waiting", ["due", "reply"]),
    ({"state": WAITING}, "waiting", ["gate-unnamed"]),
    ({"state": "blocked"}, "unknown", ["unknown-state"]),
    ({"state": "未完了"}, "unknown", ["unknown-state"]),
    ({"step": ""}, "active", ["incomplete"]),
    ({"state": "完了", "updated": "2026-01-01 09:00"}, "done", []),
]


@pytest.mark.parametrize(("written", "state", "flags"), CASE_FLAGS)
def test_case_flags(empty, written, state, flags):
    empty.write(empty.ledger, case("案件", **written))
    assert [(row["state"], row["flags"]) for row in empty.json("case", "list", "--all")] == [(state, flags)]


def test_a_checkbox_has_dates_but_no_fields_to_lack(empty):
    empty.write(empty.memory, "- [ ] 2026-11-15 までに払う\n- [ ] 明日までに電話\n- [ ] 送る（11/17まで）\n")
    assert [row["flags"] for row in empty.json("list")] == [["overdue"], [], ["due"]]


def test_an_entry_keeps_its_written_date_in_another_zone(empty, monkeypatch):
    empty.write(empty.memory, "## 2026-11-02 08:00 JST - 題\n")
    monkeypatch.setenv("TZ", "UTC0")
    time.tzset()
    [row] = empty.json("list")
    assert (row["date"], row["flags"]) == ("2026-11-02", ["incomplete"])
