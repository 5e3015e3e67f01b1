import pytest

from samples import LEDGER, MEMORY, case, entry
from tasuki.base.errors import Refusal
from tasuki.workflows.entries.marking import day_named


def test_done_appends_the_tag_and_nothing_else(vault):
    before = vault.json("list")[1]
    result = vault.json("done", "旧証明書")
    assert vault.read(vault.memory) == MEMORY.replace("削除予約\n", "削除予約 [完了 2026-11-16]\n")
    assert (result["id"], result["files"]) == (before["id"], ["memory/working-memory.md"])
    assert vault.json("show", before["id"])["status"] == "done"


def test_done_note_becomes_a_field_and_reopen_keeps_it(vault):
    vault.ok("done", "旧証明書", "--note", "2本とも消した")
    vault.ok("reopen", "旧証明書")
    assert vault.read(vault.memory) == MEMORY.replace(
        "候補: PJメモ\n", "候補: PJメモ\n- 完了: 2本とも消した\n"
    )


def test_several_ids_are_one_change(vault):
    vault.ok("done", "旧証明書", "キャッシュ", "料金ページ")
    assert [row["title"] for row in vault.json("list")] == ["夜間バッチの認証エラー"]
    vault.ok("undo")
    assert (vault.read(vault.memory), vault.read(vault.ledger)) == (MEMORY, LEDGER)


def test_one_unknown_id_stops_them_all(vault):
    result = vault.run("done", "旧証明書", "ffffff")
    assert (result.code, result.out, result.err) == (
        1,
        "",
        "tasuki: No entry has the id or title 'ffffff'.\n",
    )
    assert vault.read(vault.memory) == MEMORY
    assert not (vault.root / ".tasuki").exists()


STYLES = [
    ("- [ ] pay\n- [x] call\n", "- [x] pay\n- [x] call\n"),
    ("1. [ ] pay\n   more\n", "1. [x] pay\n   more\n"),
    ("## Next steps\n- pay\n- call\n", "## Next steps\n- pay [done 2026-11-16]\n- call\n"),
    ("## 未完了\n- pay\n- ~~call~~\n", "## 未完了\n- ~~pay~~\n- ~~call~~\n"),
    ("## TODO\n- pay\n- ✅ call\n", "## TODO\n- ✅ pay\n- ✅ call\n"),
    (
        "## pay\nStatus: Open\n\n## b\nStatus: Resolved\n",
        "## pay\nStatus: Resolved\n\n## b\nStatus: Resolved\n",
    ),
    (
        "## [LRN-20260101-001] pay\n\n**Status**: pending\n",
        "## [LRN-20260101-001] pay\n\n**Status**: resolved\n",
    ),
    ("### pay\n- **状態**: [ ] 保留（来期）\n", "### pay\n- **状態**: [x] 完了（来期）\n"),
    ("---\nname: pay\nstatus: open # c\n---\nbody\n", "---\nname: pay\nstatus: done # c\n---\nbody\n"),
    (
        "### pay `[未着手]`\n\n### b `[完了 2026-01-01]`\n",
        "### pay `[完了 2026-11-16]`\n\n### b `[完了 2026-01-01]`\n",
    ),
    ("### pay `cc:TODO`\n\n### b `cc:完了`\n", "### pay `cc:完了`\n\n### b `cc:完了`\n"),
    (
        "## 2026-11-01 - pay ##\n- Next action: x\n",
        "## 2026-11-01 - pay [done 2026-11-16] ##\n- Next action: x\n",
    ),
]


def test_a_case_kept_in_front_matter_is_edited_there(empty):
    text = "---\n状態: 進行中\n次の一手: 書く\n最終更新: 2026-11-15 09:00\n---\n# 20261101_記事\n\n本文\n"
    empty.write("06-todo/記事.md", text)
    empty.ok("done", "20261101_記事")
    assert empty.read("06-todo/記事.md") == text.replace("進行中", "完了").replace("15 09:00", "16 10:00 JST")


@pytest.mark.parametrize(("before", "after"), STYLES)
def test_done_uses_the_files_own_marker(empty, before, after):
    empty.write("notes.md", before)
    identity = empty.json("done", "pay", "--file", "notes.md")["id"]
    assert empty.read("notes.md") == after
    assert empty.json("show", identity, "--file", "notes.md")["status"] == "done"
    empty.ok("reopen", identity, "--file", "notes.md")
    assert empty.json("show", identity, "--file", "notes.md")["status"] == "open"


@pytest.mark.parametrize(
    "text",
    [
        "## 完了\n- pay\n",
        "## 完了済み\n\n### P1-1: pay ✓\n本文\n",
        "## pay ✅\ntext\n",
        "## TODO\n### pay ✅\n- detail\n",
        entry("pay", kind="完了記録"),
    ],
)
def test_reopen_works_whatever_made_it_done(empty, text):
    empty.write(empty.memory, text)
    identity = empty.json("reopen", "pay")["id"]
    assert [row["id"] for row in empty.json("list")] == [identity]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["done", "見積書"], "waits at a human gate"),
        (["done", "画像の遅延"], "already done"),
        (["done", "役割"], "not a task"),
        (["reopen", "旧証明書"], "is not done"),
    ],
)
def test_what_cannot_be_done_says_why(vault, command, cause):
    before = vault.files()
    result = vault.run(*command)
    assert (result.code, vault.files()) == (1, before)
    assert cause in result.err


@pytest.mark.parametrize(
    ("until", "day"),
    [
        ("2026-11-20", "11-20"),
        ("１１/２０", "11-20"),
        ("明日", "11-17"),
        ("3d", "11-19"),
        ("2週間後", "11-30"),
    ],
)
def test_snooze_writes_one_recheck_field(vault, until, day):
    vault.ok("snooze", "旧証明書", "--until", "12/24")
    vault.ok("snooze", "旧証明書", "--until", until)
    assert vault.read(vault.memory) == MEMORY.replace(
        "候補: PJメモ\n", f"候補: PJメモ\n- 再確認: 2026-{day}\n"
    )
    assert vault.json("show", "旧証明書")["flags"] == ["later"]


@pytest.mark.parametrize("until", ["someday", "2026-02-30", "2026-11-01", ""])
def test_snooze_needs_a_day_ahead(vault, until):
    assert vault.run("snooze", "旧証明書", "--until", until).code == 2
    assert vault.read(vault.memory) == MEMORY


def test_snooze_nests_under_a_list_item(empty):
    empty.write(empty.memory, "- [ ] pay\n- [ ] call")
    empty.ok("snooze", "pay", "call", "--until", "3d")
    assert (
        empty.read(empty.memory) == "- [ ] pay\n  - Recheck: 2026-11-19\n- [ ] call\n  - Recheck: 2026-11-19"
    )
    assert [row["flags"] for row in empty.json("list")] == [["later"], ["later"]]


def test_an_ambiguous_name_lists_the_candidates(empty):
    empty.write(empty.memory, entry("deploy web") + entry("deploy api"))
    result = empty.run("done", "deploy")
    assert result.code == 1
    assert all(row["id"] in result.err and row["title"] in result.err for row in empty.json("list"))


def test_a_new_twin_takes_nobodys_id(empty):
    empty.write(empty.memory, entry("same", action="old"))
    [old] = empty.json("list")
    empty.write(empty.memory, entry("same", action="new") + entry("same", action="old"))
    assert empty.run("done", old["id"]).code == 1
    empty.ok("done", empty.json("list")[1]["id"])
    assert [row["next"] for row in empty.json("list")] == ["new"]


def test_file_tells_apart_the_same_case_in_two_ledgers(empty):
    empty.write("06-todo/a.md", case("x"))
    empty.write("06-todo/b.md", case("x"))
    assert empty.run("done", "20261101_x").code == 1
    assert empty.json("done", "20261101_x", "--file", "06-todo/b.md")["files"][-1] == "06-todo/b.md"


@pytest.mark.parametrize(
    "text",
    ["### pay `[未着手]`\n### b `[未着手]`\n### c `[完了]`\n", "## Next step - pay\nIt is one thing.\n"],
)
def test_done_then_reopen_gives_the_same_text(empty, text):
    empty.write("notes.md", text)
    empty.ok("done", "pay", "--file", "notes.md")
    empty.ok("reopen", "pay", "--file", "notes.md")
    assert empty.read("notes.md") == text


def test_a_twins_id_still_reaches_it_in_the_archive(empty):
    empty.write(empty.memory, entry("same", action="new") + entry("same", action="old"))
    identity = empty.json("list")[0]["id"]
    empty.ok("done", identity)
    empty.ok("compact")
    assert empty.json("show", identity)["next"] == "new"


def test_a_restored_item_does_not_touch_the_next_heading(empty):
    empty.write("notes.md", "## Completed\n\n- old thing\n\n## Notes\nx\n")
    empty.ok("compact", "notes.md")
    empty.ok("restore", "old thing", "--file", "notes.md")
    assert "\n- old thing\n\n## Notes\n" in empty.read("notes.md")


@pytest.mark.parametrize(
    "text",
    [
        "次アクション: 直す\n背景: 遅い\n",
        "次アクション: 直す\n状態: 半分は見た\n",
        "次アクション: 直す\n状態:\n",
        "---\nname: Fix it\nnext: profile it\n---\n\nIt is slow.\n",
        "---\nname: Fix it\nnext: profile it\nstatus: draft\n---\nIt is slow.\n",
    ],
)
def test_a_task_with_no_heading_is_done_by_a_status_field(empty, text):
    empty.write("task.md", text)
    [task] = empty.json("list", "task.md")
    empty.ok("done", task["id"], "--file", "task.md")
    assert empty.json("show", task["id"], "--file", "task.md")["status"] == "done"
    assert all(line in empty.read("task.md") for line in text.splitlines())
    empty.ok("reopen", task["id"], "--file", "task.md")
    assert empty.json("list", "task.md") == [task]


@pytest.mark.parametrize("note", ["先方は来週まで不在", "  - 先方は来週まで不在", "\n  先方は来週まで不在"])
@pytest.mark.parametrize("under", ["状態: 進行中\n", "最終更新: 2026-11-16 09:00\n"])
def test_a_note_under_a_one_line_field_outlives_its_value(empty, under, note):
    empty.write(empty.ledger, case("案件").replace(under, f"{under}{note}\n"))
    empty.ok("case", "gate", "案件", "reply", "見積")
    [waiting] = empty.json("case", "list")
    assert (waiting["state"], waiting["updated"]) == ("waiting", "2026-11-16T10:00:00+09:00")
    assert f"\n{note}\n" in empty.read(empty.ledger)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("最終更新:\n- 電話した\n", "最終更新: 2026-11-16 10:00 JST\n- 電話した\n"),
        ("最終更新:\n  2026-11-09 09:00\n", "最終更新: 2026-11-16 10:00 JST\n"),
        ("### 最終更新\n2026-11-09 09:00\n\n電話した\n", "### 最終更新\n2026-11-16 10:00 JST\n\n電話した\n"),
    ],
)
def test_an_update_time_below_its_label_is_told_from_a_note(empty, before, after):
    fields = case("案件").partition("最終更新")[0]
    empty.write(empty.ledger, fields + before)
    empty.ok("case", "next", "案件", "続きをやる")
    assert empty.read(empty.ledger) == fields + after


@pytest.mark.parametrize("words", ["本番のログを見る", "2026-11-01 返事を見てから", "\n  - 本番のログを見る"])
def test_a_snooze_replaces_a_date_and_never_words(empty, words):
    text = f"{entry('題').rstrip()}\n- 再確認: {words}\n"
    empty.write(empty.memory, text)
    for day in ("2026-11-20", "2026-11-30"):
        empty.ok("snooze", "題", "--until", day)
        assert empty.read(empty.memory) == f"{text}- 再確認: {day}\n"
        assert empty.json("list")[0]["flags"] == ["later"]


def test_an_item_keeps_its_unindented_lines_but_not_the_next_caption(empty):
    text = "- [ ] a\n- [x] b is long\nand goes on\n**Later**\n- [ ] c\nwraps too\nNotes on what follows:\n"
    empty.write("todo.md", text)
    empty.ok("compact", "todo.md")
    empty.ok("snooze", "c", "--until", "2026-12-01", "--file", "todo.md")
    assert empty.read("todo.md") == (
        "- [ ] a\n**Later**\n- [ ] c\nwraps too\n  - Recheck: 2026-12-01\nNotes on what follows:\n"
    )
    assert empty.read("todo-archive-2026-11.md").endswith("- [x] b is long\nand goes on\n")


def test_a_kind_is_its_first_line(empty):
    empty.write(empty.memory, entry("題", kind="完了記録\n本番に反映した"))
    assert [(row["kind"], row["status"]) for row in empty.json("list", "--all")] == [("完了記録", "done")]


@pytest.mark.parametrize(
    ("written", "meant"), [('"a: b"', "a: b"), ("'it''s'", "it's"), ('"a" or "b"', '"a" or "b"')]
)
def test_a_task_files_values_lose_their_yaml_quotes(empty, written, meant):
    empty.write("task.md", f"---\ntitle: {written}\nstatus: open\nnext: {written}\n---\n")
    assert [(row["title"], row["next"]) for row in empty.json("list", "task.md")] == [(meant, meant)]


def test_candidates_are_masked_before_they_are_cut(empty):
    title = "同じ" + "あ" * 75 + " ghp_" + "a1B2" * 9
    empty.write(empty.memory, entry(title) + entry(title + " 2"))
    result = empty.run("done", "同じ")
    assert result.code == 1 and "[masked]" in result.err and "a1B2" not in result.err


def test_task_headings_stay_entries_once_the_done_ones_are_archived(empty):
    tasks = [("1: a [done]", "x"), ("2: b [done]", "x"), ("3: c", " "), ("4: d", " ")]
    empty.write("plan.md", "## Phase\n" + "".join(f"\n### Task {name}\n- [{x}] one\n" for name, x in tasks))
    before = [row["title"] for row in empty.json("list", "plan.md")]
    empty.ok("compact", "plan.md")
    assert [row["title"] for row in empty.json("list", "plan.md")] == before == ["Task 3: c", "Task 4: d"]


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("金曜", "11-20"), ("金", "11-20"), ("Fri", "11-20"), ("ｆｒｉｄａｙ", "11-20"), ("水曜日", "11-25"),
        ("月曜", "11-23"), ("来週", "11-25"), ("next week", "11-25"), ("来週の金曜", "11-27"),
        ("来週月曜", "11-23"), ("next friday", None), ("t", None), ("", None),
    ],
)  # fmt: skip
def test_a_day_may_be_named_by_its_weekday(monkeypatch, typed, day):
    monkeypatch.setenv("TASUKI_NOW", "2026-11-18T10:00")  # A Wednesday.
    if day:
        assert str(day_named(typed)) == f"2026-{day}"
    else:
        with pytest.raises(Refusal, match="not a date"):
            day_named(typed)
