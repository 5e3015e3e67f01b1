"""What is written straight into a worktree's copy of shared memory is noticed, and can be brought home."""

import pytest

from driver import desk
from editing import rewrite
from hooked import Session
from samples import case, entry
from worktrees import LEDGER, MEMORY, at, repository, titles, worktree


@pytest.fixture
def linked(empty):
    return worktree(repository(empty, ignoring="memory/\n06-todo/"), nested=True)


def stray_rows(folder):
    return [row["title"] for row in at(folder, "review")["rows"] if row["kind"] == "stray_copy"]


def test_entries_cases_and_notes_outlive_the_worktree(empty, linked):
    linked.write(MEMORY, "# メモ\r\n\r\n" + (entry("一つ目") + entry("二つ目")).replace("\n", "\r\n"))
    linked.write(LEDGER, case("枝の案件"))
    linked.write("memory/handoff/baton.md", "続きはここから\n")
    assert len(stray_rows(empty)) == 3
    assert empty.run("check", "-C", empty.root).code == 1
    assert "tasuki rescue" in at(linked, "wrapup")["text"]
    before = empty.files()
    at(empty, "rescue")
    at(empty, "undo")
    assert empty.files() == before
    at(linked, "rescue")
    assert stray_rows(empty) == []
    empty.git("-C", str(empty.root), "worktree", "remove", str(linked.root))
    assert titles(empty) == ["一つ目", "二つ目", "税率を直す", "請求書を送る"]
    assert "\r" not in empty.read(MEMORY)
    assert "枝の案件" in empty.read(LEDGER)
    assert empty.read("memory/handoff/baton.md") == "続きはここから\n"


def test_a_copy_that_was_only_brought_along_is_not_reported(empty, linked):
    linked.write(MEMORY, empty.read(MEMORY))
    at(empty, "done", "税率を直す")
    at(empty, "add", "後から")
    assert stray_rows(empty) == []


def test_a_different_version_replaces_the_shared_one_only_when_chosen(empty, linked):
    linked.write(MEMORY, empty.read(MEMORY))
    rewrite(linked.memory, "税率を直すの背景", "枝で分かった")
    before, chosen = empty.read(MEMORY), at(empty, "list")[-1]["id"]
    said = empty.ok("rescue", "-C", empty.root)
    assert f"tasuki rescue {chosen}" in said.out + said.err
    assert empty.read(MEMORY) == before
    at(empty, "rescue", chosen)
    assert empty.read(MEMORY) == before.replace("税率を直すの背景", "枝で分かった")


def test_an_agent_rescues_a_case_at_its_gate(empty, linked, monkeypatch):
    linked.write(LEDGER, case("待ち", state="人間ゲート待ち", gate="承認: 見積"))
    monkeypatch.chdir(linked.root)
    assert Session(linked).start().tasuki("rescue").code == 0
    assert "承認: 見積" in empty.read(LEDGER)
    assert stray_rows(empty) == []


def test_tracked_memory_is_left_to_git(empty):
    at(worktree(repository(empty)), "add", "枝の作業")
    assert "merge" in empty.run("rescue", "枝の作業", "-C", empty.root).err
    assert [row["title"] for row in at(empty, "review")["rows"] if row["kind"] == "worktree"] == ["枝の作業"]
    assert "枝の作業  @feature" in Session(empty).start().brief


@pytest.mark.parametrize(("name", "is_told"), [(MEMORY, True), ("docs/design.md", False)])
def test_the_hook_tells_the_agent(empty, linked, name, is_told):
    given = {"file_path": str(linked.write(name, entry("直接"))), "content": entry("直接")}
    answer = Session(linked).start().send("PostToolUse", tool_name="Write", tool_input=given)
    assert ("tasuki rescue" in answer.context) is is_told


@pytest.mark.parametrize(
    "text",
    [
        "# メモ\n\n- [ ] 直接\n- [ ] 次も\n",
        "## 今日\n" + (entry("直接") + entry("次も")).replace("## ", "### "),
    ],
)
def test_entries_of_another_shape_do_not_become_part_of_the_last_one(empty, linked, text):
    linked.write(MEMORY, text)
    at(empty, "rescue")
    assert sorted(titles(empty)) == sorted(["直接", "次も", "税率を直す", "請求書を送る"])
    assert stray_rows(empty) == []


def test_a_table_is_rescued_as_a_table(empty, linked):
    linked.write(MEMORY, "| タスク | 状態 |\n|---|---|\n| 表の作業 | 未着手 |\n| 表の続き | 未着手 |\n")
    at(empty, "rescue")
    assert [row["title"] for row in at(empty, "list") if not row["worktree"]][-2:] == ["表の作業", "表の続き"]
    assert stray_rows(empty) == []


async def test_the_desk_shows_it_and_rescues_it(empty, linked):
    linked.write(MEMORY, entry("直接書いた"))
    async with desk(empty.workspace()) as driver:
        await driver.until(lambda: driver.shows("stray") and driver.shows("直接書いた"))
        await driver.press("end", "R", "enter")
        await driver.until(lambda: not driver.shows("@feature"))
    assert "直接書いた" in empty.read(MEMORY)


def test_wrap_up_in_a_worktree_does_not_answer_for_the_main_one(empty, linked):
    empty.write("draft.txt", "someone else's\n")
    assert at(linked, "wrapup")["saved"]


async def test_the_review_rescues_it(empty, linked):
    linked.write(MEMORY, entry("直接書いた"))
    async with desk(empty.workspace()) as driver:
        await driver.press("w")
        await driver.until(lambda: driver.shows("stray"))
        for _ in range(10):
            if "stray" not in driver.cursor:
                await driver.press("down")
        await driver.press("r")
        await driver.until(lambda: driver.shows("Move into the shared memory"))
        await driver.press("enter")
        await driver.until(lambda: "直接書いた" in empty.read(MEMORY))
