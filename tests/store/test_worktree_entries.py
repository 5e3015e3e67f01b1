"""What exists or differs only in another worktree is shown and can be acted on, and nothing else is."""

import subprocess

import pytest

from editing import append, rewrite
from hooked import Session, save_all
from samples import entry
from tasuki.store.reading import read_worktrees
from tasuki.store.watcher import signature
from worktrees import CASE, LEDGER, MEMORY, at, repository, worktree


@pytest.fixture(params=[False, True], ids=["beside", "nested"])
def linked(empty, request):
    return worktree(repository(empty), nested=request.param)


def elsewhere(folder, *command):
    rows = at(folder, *(command or ("list", "--all")))
    return [(row["title"], row["worktree"]) for row in rows if row["worktree"]]


def test_a_new_entry_is_listed_found_and_finished_where_it_is(empty, linked):
    at(linked, "add", "枝の作業")
    assert elsewhere(empty, "list") == elsewhere(empty, "search", "枝の") == [("枝の作業", "feature")]
    assert "枝の作業  @feature" in empty.ok("list", "-C", empty.root).out
    ours, theirs = empty.read(MEMORY), linked.read(MEMORY)
    at(empty, "done", at(empty, "list")[-1]["id"])
    assert (elsewhere(empty, "list"), empty.read(MEMORY)) == ([], ours)
    at(empty, "undo")
    assert linked.read(MEMORY) == theirs


def test_an_edited_entry_has_an_id_of_its_own(empty, linked):
    ids = [row["id"] for row in at(empty, "list")]
    rewrite(linked.memory, "税率を直すの背景", "枝で分かったこと")
    assert [row["id"] for row in at(empty, "list")] == [*ids, f"{ids[0]}@feature"]
    at(empty, "done", f"{ids[0]}@feature")
    assert [row["id"] for row in at(empty, "list")] == ids
    at(empty, "done", "税率を直す")
    assert [row["id"] for row in at(empty, "list")] == ids[1:]


@pytest.mark.parametrize("state", ["uncommitted", "committed", "packed"])
def test_a_worktree_that_is_behind_adds_nothing(empty, linked, state, monkeypatch):
    at(linked, "add", "枝の作業")
    rewrite(empty.memory, "税率を直すの背景", "本体で直した")
    rewrite(empty.memory, entry("請求書を送る", "2026-11-14"), "")
    at(empty, "done", CASE)
    if state != "uncommitted":
        save_all(empty)
        save_all(linked)
    if state == "packed":
        empty.git("gc", "--quiet")
    assert elsewhere(empty) == [("枝の作業", "feature")]
    in_worktree = at(linked, "list")
    monkeypatch.setattr(subprocess, "Popen", None)
    assert at(linked, "list") == in_worktree
    assert elsewhere(empty) == [("枝の作業", "feature")]
    assert elsewhere(empty, "case", "list") == []


@pytest.mark.parametrize("how", ["--no-ff", "--squash"])
def test_what_was_merged_and_finished_does_not_come_back(empty, linked, how):
    at(linked, "add", "枝の作業")
    save_all(linked)
    empty.git("merge", "--quiet", "--no-commit", how, "feature")
    save_all(empty)
    assert elsewhere(empty) == []
    at(empty, "done", "枝の作業")
    at(empty, "compact")
    assert elsewhere(empty) == []


def test_git_is_not_asked_about_a_worktree_whose_files_are_the_same(empty, linked, monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", None)
    assert elsewhere(empty) == []


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_what_was_squashed_stays_away_when_it_is_edited_or_deleted(empty, line_end):
    linked = worktree(repository(empty))
    text = linked.read(MEMORY).replace("税率を直すの背景", "枝の背景") + entry("直す方") + entry("消す方")
    linked.write(MEMORY, text.replace("\n", line_end))
    save_all(linked)
    empty.git("merge", "--quiet", "--squash", "feature")
    save_all(empty)
    empty.write(MEMORY, text.replace(entry("消す方"), "").replace("の背景", "の新しい背景"))
    assert elsewhere(empty) == []
    save_all(empty)
    rewrite(linked.memory, "直す方の背景", "枝で続けた")
    assert elsewhere(empty) == [("直す方", "feature")]
    save_all(linked)
    assert elsewhere(empty) == [("直す方", "feature")]


def test_a_line_removed_on_the_branch_is_not_taken_for_merged(empty, linked):
    rewrite(linked.memory, entry("税率を直す"), entry("税率を直す").rstrip().rpartition("\n")[0] + "\n\n")
    at(empty, "add", "本体の作業")
    save_all(empty)
    save_all(linked)
    assert elsewhere(empty) == [("税率を直す", "feature")]


def test_the_brief_says_what_a_worktree_has_finished(empty, linked):
    at(linked, "done", "税率を直す")
    lines = [line for line in Session(empty).start().brief.splitlines() if "@feature" in line]
    assert ["税率を直す" in line and line.endswith("[done]") for line in lines] == [True]
    assert "Open entries: 2." in Session(empty).start().brief


def test_a_task_that_comes_round_again_is_new(empty):
    repository(empty).write(MEMORY, "- [x] 週次レポート\n")
    save_all(empty)
    append(worktree(empty).memory, "- [ ] 週次レポート\n")
    assert elsewhere(empty, "list") == [("週次レポート", "feature")]


def test_a_worktree_sees_the_main_one_and_each_entry_once(empty, linked):
    at(empty, "add", "本体の作業")
    save_all(empty)
    at(worktree(empty, "later"), "add", "後の作業")
    rewrite(empty.memory, "本体の作業", "本体の新しい作業")
    assert elsewhere(linked) == [("本体の新しい作業", "main"), ("後の作業", "later")]


def test_a_case_is_finished_into_the_archive_of_its_worktree(empty, linked):
    rewrite(linked.ledger, "続きをやる", "枝で進める")
    assert elsewhere(empty, "list") == []
    assert [row["id"] for row in at(empty, "case", "list")] == [CASE, f"{CASE}@feature"]
    at(empty, "done", f"{CASE}@feature")
    assert "枝で進める" in linked.read("06-todo/archive/2026-11.md")
    assert CASE in empty.read(LEDGER)
    assert not (empty.root / "06-todo/archive").exists()


def test_a_plan_that_only_a_worktree_has_is_shown(empty, linked):
    linked.write("TODO.md", "- [ ] 枝の計画\n")
    assert elsewhere(empty, "list") == [("枝の計画", "feature")]


def test_other_line_ends_and_a_deleted_worktree_add_nothing(empty, linked):
    linked.write(MEMORY, linked.read(MEMORY).replace("\n", "\r\n"))
    (worktree(empty, "gone").root / ".git").unlink()
    assert elsewhere(empty) == []


def test_a_link_out_of_a_worktree_is_not_followed(empty, linked, tmp_path):
    (tmp_path / "private.md").write_text(entry("外の秘密"))
    linked.memory.unlink()
    linked.memory.symlink_to(tmp_path / "private.md")
    assert elsewhere(empty) == []


def test_an_open_workspace_follows_new_worktrees(empty):
    workspace = repository(empty).workspace()
    before = signature(workspace)
    at(worktree(empty), "add", "枝の作業")
    assert signature(workspace) != before
    assert [one.title for one in read_worktrees(workspace).entries] == ["枝の作業"]


def test_another_version_of_an_entry_is_no_duplicate_of_it(empty, linked):
    rewrite(linked.memory, "税率を直すの背景", "税率を直すの背景と続き")
    assert [row["related"] for row in at(empty, "evidence") if row["related"]] == []


def test_undo_says_why_it_cannot_reach_a_removed_worktree(empty, linked):
    at(linked, "add", "枝の作業")
    at(empty, "done", "枝の作業")
    empty.git("worktree", "remove", "--force", str(linked.root))
    assert empty.ok("check").err == ""
    refused = empty.run("undo")
    assert (refused.code, "undo --skip" in refused.err) == (1, True)
    assert not linked.root.exists()


def test_a_decision_is_written_on_the_branch_of_its_entry(empty, linked):
    at(linked, "add", "枝の決定")
    at(empty, "promote", "枝の決定", "--to", "adr")
    assert [len(list(one.root.glob("docs/decisions/*"))) for one in (empty, linked)] == [0, 1]


@pytest.mark.parametrize(
    ("to", "link"),
    [
        ("adr", "[docs/decisions/0001-use-queues.md](../docs/decisions/0001-use-queues.md)"),
        ("daily", "[daily/2026-11-16.md](../daily/2026-11-16.md)"),
        ("case", "[20261116_Use_queues](../06-todo/ledger.md)"),
    ],
)
def test_the_link_on_a_promoted_entry_holds_in_any_clone(empty, linked, to, link):
    append(linked.memory, entry("Use queues"))
    empty.ok("promote", "Use queues", "--to", to)
    assert f"- 昇格済み: {link}\n" in linked.read(MEMORY)
