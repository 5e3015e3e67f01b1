"""What is written straight into a worktree's copy of shared memory is noticed, and can be brought home."""

import os

import pytest

from driver import desk
from editing import rewrite
from hooked import Session
from samples import case, entry
from tasuki.store import spare_copies
from tasuki.system.folders import cache_folder, state_folder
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
    assert "merg" in empty.run("rescue", "枝の作業", "-C", empty.root).err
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


SECRET = "ghp_" + "a1B2" * 9


def remove(main, linked):
    main.git("worktree", "remove", str(linked.root))


def write_as_agent(linked, name, text):
    given = {"file_path": str(linked.write(name, text)), "content": text}
    Session(linked).start().send("PostToolUse", tool_name="Write", tool_input=given)


def test_what_the_hook_noticed_is_rescued_after_the_worktree_is_gone(empty, linked):
    write_as_agent(linked, MEMORY, empty.read(MEMORY) + entry("直接", action=f"{SECRET} で試す"))
    write_as_agent(linked, "memory/handoff/baton.md", "続きはここから\n")
    remove(empty, linked)
    worktree(empty, "again", nested=True)
    kept = [path for top in (state_folder(), cache_folder()) for path in top.rglob("*") if path.is_file()]
    assert not any(SECRET.encode() in path.read_bytes() for path in kept)
    rewrite(empty.memory, "税率を直すの背景", "後で直した")
    assert [(row["title"], row["worktree"]) for row in at(empty, "list")][2:] == [("直接", "feature")]
    assert "is gone" in "".join(empty.run("check", "-C", empty.root)[1:])
    before = empty.files()
    at(empty, "rescue")
    at(empty, "undo")
    assert (empty.files(), len(stray_rows(empty))) == (before, 2)
    at(empty, "rescue")
    assert "[masked] で試す" in empty.read(MEMORY)
    assert empty.read("memory/handoff/baton.md") == "続きはここから\n"
    assert at(empty, "rescue")["notes"] == ["There is nothing to rescue."]


def test_a_later_worktree_of_the_same_name_does_not_replace_what_was_kept(empty, linked):
    linked.write(MEMORY, entry("一度目"))
    at(empty, "list")
    remove(empty, linked)
    empty.git("branch", "-D", "feature")
    worktree(empty, nested=True).write(MEMORY, entry("二度目"))
    at(empty, "rescue")
    assert sorted(titles(empty)) == sorted(["一度目", "二度目", "税率を直す", "請求書を送る"])


def test_what_was_rescued_in_time_does_not_come_back(empty, linked):
    empty.write("memory/handoff/baton.md", "古い\n")
    write_as_agent(linked, MEMORY, entry("直接"))
    write_as_agent(linked, "memory/handoff/baton.md", "新しい\n")
    at(linked, "rescue")
    remove(empty, linked)
    rewrite(empty.memory, "直接の背景", "後で直した")
    assert stray_rows(empty) == []


def test_spare_copies_are_bounded(empty, linked, monkeypatch):
    monkeypatch.setattr(spare_copies, "MOST_WORKTREES", 1)
    monkeypatch.setattr(spare_copies, "MOST_BYTES", 1000)
    for tree in (linked, worktree(empty, "later")):
        tree.write(MEMORY, entry(tree.root.name))
        tree.write("memory/large.md", "x" * 1000)
        stray_rows(empty)
        remove(empty, tree)
        for label in state_folder().rglob("branch"):
            os.utime(label, (0, label.stat().st_mtime - 60))
    assert stray_rows(empty) == [f"{MEMORY} @later"]
    os.utime(next(state_folder().rglob("branch")), (0, 0))
    assert (stray_rows(empty), list(state_folder().rglob("working-memory.md"))) == ([], [])


def test_a_secret_does_not_stop_the_rescue(empty, linked):
    linked.write(MEMORY, entry("鍵あり", action=f"{SECRET} で試す") + entry("鍵なし"))
    assert "masked" in at(empty, "rescue")["notes"][0]
    assert SECRET not in empty.read(MEMORY)
    assert (len(titles(empty)), stray_rows(empty)) == (4, [])


def test_a_worktree_inside_the_main_one_is_no_uncommitted_work(empty):
    repository(empty).git("worktree", "add", "--quiet", "作業ツリー/が")
    assert at(empty, "wrapup")["saved"]


@pytest.mark.parametrize("bare", ["shop.git", "shop/.bare", "shop/.git"])
def test_the_worktrees_of_a_bare_repository_share_that_of_the_default_branch(empty, tmp_path, bare):
    branch = repository(empty, ignoring="memory/").git("branch", "--show-current").strip()
    empty.git("clone", "--quiet", "--bare", ".", str(tmp_path / bare))
    other, main = (type(empty)(tmp_path / "shop" / name, empty._capsys) for name in ("a-fix", "trunk"))
    empty.git("-C", str(tmp_path / bare), "worktree", "add", "--quiet", str(other.root))
    empty.git("-C", str(tmp_path / bare), "worktree", "add", "--quiet", str(main.root), branch)
    main.write(MEMORY, entry("共有"))
    assert "共有" in Session(other).start().brief
    at(other, "add", "枝から")
    assert "枝から" in main.read(MEMORY)
    other.write(MEMORY, entry("直接"))
    assert stray_rows(main) == [f"{MEMORY} @a-fix"]


@pytest.mark.parametrize("is_brought_along", [False, True])
def test_its_own_worktree_lists_each_entry_once(empty, linked, is_brought_along):
    linked.write(MEMORY, empty.read(MEMORY) * is_brought_along + entry("直接"))
    linked.write("TODO.md", "- [ ] 枝の一覧\n")
    listed = sorted(row["title"] for row in at(linked, "list"))
    assert listed == sorted(["税率を直す", "請求書を送る", "直接", "枝の一覧"])
    assert at(linked, "brief")["open"] == 4


@pytest.mark.parametrize("nested", [False, True])
def test_a_rescued_password_is_erased_after_its_worktree_has_gone(empty, nested):
    linked = worktree(repository(empty, ignoring="memory/\n06-todo/"), nested=nested)
    linked.write(MEMORY, entry("直接", action="log in with the password Wd5gJk2nVb"))
    at(linked, "rescue")
    empty.git("-C", str(empty.root), "worktree", "remove", str(linked.root))
    rewrite(empty.memory, "Wd5gJk2nVb", "xxx")
    at(empty, "add", "後から")
    kept = (empty.root / ".tasuki/journal").iterdir()
    assert [path.name for path in kept if b"Wd5gJk2nVb" in path.read_bytes()] == []
