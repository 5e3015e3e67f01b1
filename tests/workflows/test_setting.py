import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samples import case

NAME = "memory/working-memory.md"
ENTRY = (
    "# WM\n\n## 2026-11-02 10:00 JST - 見積 [保留]\n\n- 種別: 未完了タスク（先方回答待ち）\n"
    "- 背景: 送付済み\n- 次アクション: 11/9（月） までに催促\n- 昇格先候補: なし\n"
)


def flags(folder):
    return folder.json("list")[0]["flags"]


@pytest.mark.parametrize(
    ("part", "value", "old", "new"),
    [
        ("title", "見積の再送", "見積", "見積の再送"),
        ("title", "済み [完了 2026-11-03]", "見積", "済み \\[完了 2026-11-03]"),
        ("kind", "ADR候補", "未完了タスク（先方回答待ち）", "ADR候補"),
        ("background", "一行目\n## 二行目", "送付済み", "一行目\r\n  \\## 二行目"),
        ("next", "電話する", "11/9（月） までに催促", "電話する"),
        ("due", "2w", "11/9（月）", "2026-11-30"),
        ("promote-to", "PJメモ", "なし", "PJメモ"),
    ],
)
def test_only_that_value_changes_and_undo_takes_it_back(empty, part, value, old, new):
    before = ENTRY.replace("\n", "\r\n")
    empty.write(NAME, before.encode("cp932"))
    answer = empty.json("set", "見積", part, value)
    assert empty.memory.read_bytes() == before.replace(old, new).encode("cp932")
    assert [answer["id"]] == [row["id"] for row in empty.json("list")]
    empty.ok("undo")
    assert empty.memory.read_bytes() == before.encode("cp932")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("## Next steps\n\n- [ ] old ^a1\n", "## Next steps\n\n- [ ] new | x ^a1\n"),
        (
            "## Next steps\n\n- [WIP] **old** one\n  - detail\n",
            "## Next steps\n\n- [WIP] new | x\n  - detail\n",
        ),
        (
            "## Next steps\n\n- [ ] old words that go on and on, and\n  further\n- [ ] b\n",
            "## Next steps\n\n- [ ] new | x\n- [ ] b\n",
        ),
        ("# Boat\n\nTODO: old\n", "# Boat\n\nTODO: new | x\n"),
        ("# Boat\n\n> **FIXME:** old\n", "# Boat\n\n> **FIXME:** new | x\n"),
        ("# Boat\n\n**TODO: old**\n", "# Boat\n\n**TODO: new | x**\n"),
        ("# 舟\n\n- 要確認：old\n", "# 舟\n\n- 要確認：new | x\n"),
        ("## [2026-11-02] old\n- Kind: Lesson\n", "## [2026-11-02] new | x\n- Kind: Lesson\n"),
        ("## [WIP] 2026-11-02: old\n- Kind: Lesson\n", "## [WIP] 2026-11-02: new | x\n- Kind: Lesson\n"),
        ("## **2026-11-02 old**\n- Kind: Lesson\n", "## **2026-11-02 new | x**\n- Kind: Lesson\n"),
        (
            "## [LRN-20261102-001] correction\n**Status**: pending\n### Summary\nold\n",
            "## [LRN-20261102-001] correction\n**Status**: pending\n### Summary\nnew | x\n",
        ),
        ("## 2026-11-02\n- Kind: Lesson\n", "## 2026-11-02 - new | x\n- Kind: Lesson\n"),
        (
            "| Task | Status |\n|---|---|\n| old \\| a | todo |\n",
            "| Task | Status |\n|---|---|\n| new \\| x | todo |\n",
        ),
        ("---\ntitle: old\nstatus: open\n---\nText\n", "---\ntitle: new | x\nstatus: open\n---\nText\n"),
    ],
)
def test_a_new_title_keeps_the_date_and_the_markers(empty, before, after):
    empty.write("a.md", before)
    empty.ok("set", empty.json("list", "a.md")[0]["id"], "title", "new | x", "--file", "a.md")
    assert empty.read("a.md") == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("## 2026-11-02 a\n- Kind: Lesson\n", "## 2026-11-02 a\n- Kind: Lesson\n- Due: 2026-12-01\n"),
        (
            "## 2026-11-02 a\n- Next: send by tomorrow, sign by 12/9\n- Due: 11/10 (firm)\n",
            "## 2026-11-02 a\n- Next: send by 2026-12-01, sign by 12/9\n- Due: 2026-12-01 (firm)\n",
        ),
        ("- [ ] a 📅 2026-11-10\n", "- [ ] a 📅 2026-12-01\n"),
        ("- [ ] a\n- [ ] b 📅 2026-11-10\n", "- [ ] a 📅 2026-12-01\n- [ ] b 📅 2026-11-10\n"),
        (
            "| Task | Status | Due |\n|-|-|-|\n| a | todo | 2026-11-10 |\n",
            "| Task | Status | Due |\n|-|-|-|\n| a | todo | 2026-12-01 |\n",
        ),
        (
            "| Task | Status |\n|-|-|\n| a | todo |\n",
            "| Task | Status |\n|-|-|\n| a (by 2026-12-01) | todo |\n",
        ),
    ],
)
def test_a_deadline_moves_where_it_is_written(empty, before, after):
    empty.write("a.md", before)
    empty.ok("set", empty.json("list", "a.md")[0]["id"], "due", "12/1", "--file", "a.md")
    assert empty.read("a.md") == after


def test_a_deadline_field_can_be_taken_away(empty):
    before = ENTRY.replace("11/9（月） までに", "")
    empty.write(NAME, before)
    empty.ok("set", "見積", "due", "明日")
    assert flags(empty) == ["due"]
    empty.ok("set", "見積", "due", "なし")
    assert empty.read(NAME) == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("見積", "due", ""), "cannot be empty"),
        (("見積", "due", "someday"), "not a date"),
        (("見積", "next", " "), "cannot be empty"),
        (("見積", "next", "ghp_" + "a1B2" * 9), "secret"),
        (("商談", "kind", "Lesson"), "is a case"),
        (("商談", "title", "別名"), "is a case"),
    ],
)
def test_what_cannot_be_set_is_refused(empty, arguments, cause):
    empty.write(NAME, ENTRY)
    empty.write(empty.ledger, case("商談"))
    before, result = empty.files(), empty.run("set", *arguments)
    assert (result.code, empty.files()) == (1, before)
    assert cause in result.err


def test_a_new_title_may_bring_its_own_label(empty):
    empty.write("a.md", "# Boat\n\nTODO: old\n")
    assert empty.ok("set", "old", "title", "old", "--file", "a.md", "--dry-run").out == ""
    empty.ok("set", "old", "title", "FIXME: new", "--file", "a.md")
    assert empty.read("a.md") == "# Boat\n\nFIXME: new\n"


def test_a_case_keeps_its_deadline_in_its_next_step(empty):
    empty.write(empty.ledger, case("商談", step="提案書"))
    empty.ok("set", "商談", "due", "11/17")
    [row] = empty.json("case", "list")
    assert (row["next"], row["flags"]) == ("提案書（2026-11-17 まで）", ["due"])


def test_a_retitling_is_undone_and_redone_after_other_edits(empty):
    empty.write(NAME, ENTRY)
    empty.ok("set", "見積", "title", "再送")
    empty.write(NAME, empty.read(NAME) + "- メモ: a\n")
    assert "overwritten" not in empty.ok("list").err
    empty.ok("undo")
    empty.write(NAME, empty.read(NAME) + "- メモ: b\n")
    assert empty.read(NAME) == ENTRY + "- メモ: a\n- メモ: b\n"
    empty.ok("redo")
    assert empty.json("list")[0]["title"] == "再送"


def test_a_snooze_takes_a_missed_deadline_along(empty, monkeypatch):
    empty.write(NAME, ENTRY)
    assert "due 2026-11-23" in empty.ok("snooze", "見積", "--until", "1w").err
    empty.ok("snooze", "見積", "--until", "2w")
    assert empty.read(NAME) == ENTRY + "- 再確認: 2026-11-30（期限 2026-11-09 超過）\n"
    assert flags(empty) == ["later"]
    assert "due" not in [row["kind"] for row in empty.json("review")["rows"]]
    monkeypatch.setenv("TASUKI_NOW", "2026-11-30T09:00")
    assert flags(empty) == ["overdue"]


def test_a_snooze_hides_no_deadline_that_is_still_ahead(empty, monkeypatch):
    empty.write(NAME, ENTRY.replace("催促", "催促、11/25 までに契約"))
    empty.ok("snooze", "見積", "--until", "2w")
    monkeypatch.setenv("TASUKI_NOW", "2026-11-26T09:00")
    assert flags(empty) == ["overdue", "later"]


@pytest.mark.parametrize(
    ("addition", "is_stale"),
    [
        ("- 追記 (2026-11-15): 再開した", False),
        ("\n**追記 2026-11-15**: 半分", False),
        ("  （１１/１５ 追記）半分", False),
        ("- 追記2（11月15日）: 半分", False),
        ("\n### 2026-11-15 進捗", False),
        ("- Update (Nov 15): half done", False),
        ("- 2026-11-15: half done", False),
        ("- 追記 (2026-10-02): 古い", True),
        ("- 追記 (2026-12-01): まだ先", True),
        ("- 追記: 11/10 以降にやる", True),
        ("- 追記: 今日やる", True),
        ("  - 2026-11-10: リリース", True),
        ("```\n追記 2026-11-15\n```", True),
    ],
)
def test_a_dated_addition_is_activity(empty, addition, is_stale):
    empty.write(NAME, f"## 2026-09-01 seed\n\n- 種別: 未完了タスク\n- 次アクション: 直す\n{addition}\n")
    assert ("stale" in flags(empty)) == is_stale


def test_the_archived_case_tells_what_became_of_each_gate(empty):
    empty.write(empty.ledger, case("公開", "人間ゲート待ち", "承認待ち：原稿 v2（案 A → B）"))
    empty.ok("case", "reject", "公開", "--next", "直す")
    assert empty.json("case", "list")[0]["gate"] is None
    empty.ok("case", "gate", "公開", "approval", "原稿 v3")
    assert empty.json("case", "list")[0]["gate"] == "承認待ち（原稿 v3）"
    empty.ok("case", "pass", "公開", "--next", "公開する")
    empty.ok("case", "done", "公開")
    history = "（2026-11-16 差し戻し: 原稿 v2 案 A B）（2026-11-16 承認済み: 原稿 v3）"
    assert f"\n人間ゲート: （未到達）{history}\n最終更新" in empty.read("06-todo/archive/2026-11.md")


def test_a_file_with_front_matter_takes_a_next_action(empty):
    empty.write("a.md", "---\ntitle: a\nstatus: open\n---\nText\n")
    empty.ok("set", "a", "next", "go: #1", "--file", "a.md")
    assert empty.json("list", "a.md")[0]["next"] == "go: #1"


def test_losing_the_project_is_pointed_out(empty):
    empty.write(NAME, ENTRY.replace("見積", "[shop] 見積"))
    assert "[shop]" in empty.ok("set", "見積", "title", "再送").err


PIECES = [
    "語",
    "a",
    " ",
    "\n",
    "[完了 2026-11-03]",
    "[x]",
    "✅",
    "## ",
    "- ",
    "```",
    "<!--",
    "~~",
    "種別: ",
    "|",
]


@settings(max_examples=80)
@given(
    st.sampled_from(["title", "kind", "background", "next"]), st.lists(st.sampled_from(PIECES), max_size=5)
)
def test_no_value_closes_an_entry_or_reaches_another(empty, part, pieces):
    other = ENTRY.replace("# WM\n", "").replace("見積", "隣")
    empty.write(NAME, ENTRY + other)
    before = empty.json("list")
    result = empty.run("set", "--", "見積", part, "".join(pieces))
    first, second = empty.json("list")
    assert second | {"line": 0} == before[1] | {"line": 0}
    assert all(first[key] == before[0][key] for key in {"date", "kind", "background", "next"} - {part})
    assert empty.read(NAME).endswith(other if result.code == 0 else ENTRY + other)


@pytest.mark.parametrize(
    ("action", "left"),
    [
        ("11/9（月） までに催促", "催促"),
        ("返事がなければ **11/20** までに、催促する", "返事がなければ 催促する"),
        ("明日中に送る", "送る"),
        ("比較表を直す（2026-11-20 まで）", "比較表を直す"),
        ("直す（期限: 11/20）", "直す"),
        ("11/18 以降に着手、11/20 までに出す", "11/18 以降に着手、出す"),
        ("Chase them by 11/20 and log it", "Chase them and log it"),
        ("By 2026-11-20, chase them", "chase them"),
        ("Chase them (by 2026-11-20)", "Chase them"),
        ("Chase them 📅 2026-11-20", "Chase them"),
        ("11/20 が締切の書類を出す", None),
        ("11/20 までに", None),
    ],
)
def test_a_deadline_leaves_its_sentence_if_the_rest_can_stand(empty, action, left):
    old = "11/9（月） までに催促"
    empty.write(NAME, ENTRY.replace(old, action))
    result = empty.run("set", "見積", "due", "none")
    assert empty.read(NAME) == ENTRY.replace(old, left or action)
    assert ("part of a sentence" in result.err) == (left is None)
