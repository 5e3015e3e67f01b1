"""What waits on the person, what they have parked, and the first steps."""

import pytest

from samples import case, entry
from workday import open_rows


def titles(folder, *options):
    return [step["title"] for step in folder.json("review", *options)["first_steps"]]


@pytest.mark.parametrize(
    ("title", "kind", "action", "waits"),
    [
        ("題", "未完了タスク（意図的・ユーザー確認待ち）", "送る", True),
        ("題", "未完了タスク(承認待ち)", "送る", True),
        ("題", "Unfinished task (awaiting confirmation)", "send", True),
        ("第 3 号 送信待ち", "未完了タスク", "送る", True),
        ("題", "未完了タスク", "ユーザーの判断待ち。決まれば送る", True),
        ("題", "未完了タスク（先方確認待ち）", "送る", False),
        ("題", "未完了タスク（回答待ち）", "送る", False),
        ("題", "Task (awaiting vendor approval)", "send", False),
        ("題", "未完了タスク（要対応）", "承認待ちの一覧を作る", False),
        ("承認待ち一覧の改修", "未完了タスク", "直す", False),
        ("題", "未完了タスク（確認待ち）", "12/1 以降に送る", False),
    ],
)
def test_an_entry_that_waits_on_me_is_a_row_until_it_is_snoozed(empty, title, kind, action, waits):
    empty.write(empty.memory, entry(title, action=action).replace("未完了タスク", kind))
    assert open_rows(empty) == [("gate", title)] * waits and titles(empty) == [title] * waits
    empty.ok("snooze", title, "--until", "1w")
    assert open_rows(empty) == titles(empty) == []


def test_a_parked_case_stays_away_until_its_day(empty, monkeypatch):
    old = "2026-11-10 09:00"
    text = case("改訂", updated=old) + case("見積", "人間ゲート待ち", "承認待ち（額）", updated=old)
    empty.write(empty.ledger, text + case("休み", "保留（来期）", updated=old))
    assert open_rows(empty) == [("gate", "見積"), ("no_update", "改訂")]
    for until in ("3d", "1w"):
        for name in ("改訂", "見積"):
            empty.ok("snooze", name, "--until", until)
    marks = "（再確認 2026-11-23）", "（再確認 2026-11-23、ゲートも保留）"
    assert empty.read(empty.ledger).replace(marks[0], "", 1).replace(marks[1], "", 1).startswith(text)
    assert open_rows(empty) == titles(empty) == []
    monkeypatch.setenv("TASUKI_NOW", "2026-11-20T18:00")
    assert open_rows(empty) == [] and titles(empty) == ["見積", "改訂"]
    monkeypatch.setenv("TASUKI_NOW", "2026-11-23T18:00")
    assert open_rows(empty) == [("gate", "見積"), ("no_update", "改訂")]


def test_parking_hides_no_deadline_and_no_later_gate(empty):
    empty.write(empty.ledger, case("甲") + case("乙"))
    empty.ok("case", "next", "乙", "11/17 までに出す")
    for name in "甲乙":
        empty.ok("snooze", name, "--until", "1w")
    empty.ok("case", "gate", "甲", "send", "メール")
    assert open_rows(empty) == [("due", "乙"), ("gate", "甲")]
    empty.ok("snooze", "甲", "--until", "1w")
    empty.ok("case", "pass", "甲", "--next", empty.json("case", "list")[0]["next"])
    assert "再確認" not in empty.json("case", "list")[0]["next"]


def test_first_steps_are_few_and_led_by_deadlines(empty):
    starts = "".join(entry(f"着手{day}", action=f"2026-10-0{day} 以降") for day in range(1, 6))
    deadlines = {"古い": "2026-09-01", "先週": "2026-11-12", "近い": "2026-11-19", "明日": "2026-11-17"}
    empty.write(empty.memory, starts + "".join(entry(t, action=f"{d} までに") for t, d in deadlines.items()))
    assert titles(empty) == ["明日", "先週", "古い", "近い", "着手5"]
    assert "4 more could come first" in empty.ok("review").out


def test_chosen_steps_hold_for_that_day(empty, monkeypatch):
    empty.write(empty.memory, entry("期限", action="11/17 までに") + entry("甲") + entry("乙"))
    before = empty.files()
    assert titles(empty, "--first", "甲", "--dry-run") == ["甲"] and titles(empty) == ["期限"]
    assert titles(empty, "--first", "乙", "--first", "甲") == titles(empty) == ["乙", "甲"]
    assert empty.run("review", "--first", "無い").code == 1 and empty.files() == before
    empty.ok("done", "乙")
    assert titles(empty) == ["甲"]
    monkeypatch.setenv("TASUKI_NOW", "2026-11-17T18:00")
    assert titles(empty) == ["期限"]


@pytest.mark.parametrize("state", ["保留", "保留（予算待ち）", "**保留中**", "On hold"])
def test_a_case_on_hold_is_quiet_until_it_gets_a_next_step(empty, state):
    fields = "次の一手: 探す\n人間ゲート: （未到達）\n最終更新: 2026-06-20 15:00 JST\n"
    empty.write(empty.ledger, f"## 20260601_英語版\n状態: {state}\n{fields}")
    [row] = empty.json("case", "list")
    assert (row["state"], row["flags"]) == ("parked", ["later"])
    assert open_rows(empty) == titles(empty) == []
    assert "## Cases on hold" in (told := empty.ok("brief").out) and "Active cases" not in told
    empty.ok("case", "next", "英語版", "依頼する")
    [row] = empty.json("case", "list")
    assert (row["state"], row["flags"]) == ("active", [])


def test_chosen_steps_lead_the_brief_until_their_day_is_over(empty, monkeypatch):
    def first_in_brief():
        section = empty.ok("brief").out.partition("## First steps")[2].partition("\n\n")[0]
        return [line.split()[2] for line in section.splitlines()[1:]]

    empty.write(empty.memory, entry("期限", action="11/17 までに") + entry("甲") + entry("乙"))
    assert first_in_brief() == []
    empty.ok("review", "--first", "乙", "--first", "期限")
    assert first_in_brief() == ["乙", "期限"] and empty.ok("brief").out.count("乙") == 1
    monkeypatch.setenv("TASUKI_NOW", "2026-11-17T09:00")
    empty.ok("done", "乙")
    assert first_in_brief() == ["期限"] and empty.json("brief")["due"] == 1
    monkeypatch.setenv("TASUKI_NOW", "2026-11-18T09:00")
    assert first_in_brief() == []


def test_a_choice_in_one_workspace_leaves_that_of_another(empty, tmp_path):
    other = tmp_path / "other"
    for root in (empty.root, other):
        empty.write(root / "memory/working-memory.md", entry("甲") + entry("乙"))
    empty.ok("review", "--first", "甲")
    assert titles(empty, "-C", other) == []
    empty.ok("review", "-C", other, "--first", "乙")
    assert (titles(empty, "-C", empty.root), titles(empty, "-C", other)) == (["甲"], ["乙"])


def test_a_near_deadline_in_a_discovered_file_is_a_first_step(empty):
    empty.write(
        "TODO.md", "# TODO\n\n- [ ] 2026-11-19 までに CSV を出す\n- [ ] 2026-12-25 までに棚卸し\n- [ ] 掃除\n"
    )
    steps = empty.json("review")["first_steps"]
    assert [step["title"] for step in steps] == ["2026-11-19 までに CSV を出す"]
