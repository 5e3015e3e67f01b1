"""git is not another writer, and undo stays on its branch."""

import pytest

from editing import COMMANDS, append
from samples import MEMORY, entry
from tasuki.base.errors import Refusal
from tasuki.store.journal.overwritten import find_overwritten, reapply_or_dismiss

THEIRS = "\n" + entry("別件", "2026-10-01")


def commit(repo):
    repo.git("add", "-A")
    repo.git("commit", "-qm", "x", "--allow-empty")


@pytest.fixture
def repo(vault, request, monkeypatch):
    vault.git("init", "-qb", "trunk")
    commit(vault)
    if getattr(request, "param", "") == "linked":
        linked = vault.root.parent / "linked"
        vault.git("worktree", "add", "-q", "--detach", str(linked))
        vault = type(vault)(linked, vault._capsys)
        monkeypatch.chdir(linked)
    vault.git("checkout", "-qb", "base")
    vault.git("checkout", "-qb", "feat")
    return vault


def lost(repo):
    return [found.summary.verb.value.name for found in find_overwritten(repo.workspace())]


UNCOMMITTED = ["stash", "stash -u", "reset --hard", "restore .", "checkout -- .", "checkout -f base"]
COMMITTED = [
    "checkout base",
    "checkout --detach HEAD~",
    "reset --hard HEAD~",
    "revert --no-edit HEAD",
    "rebase --onto base HEAD",
    "checkout base -- .",
]


@pytest.mark.parametrize(("repo", "name"), [("main", "compact"), ("linked", "done")], indirect=["repo"])
@pytest.mark.parametrize("move", UNCOMMITTED + COMMITTED)
def test_git_taking_a_change_away_is_no_overwrite_and_undo_brings_nothing_over(repo, move, name):
    repo.ok(*COMMANDS[name])
    if move in COMMITTED:
        commit(repo)
    repo.git(*move.split())
    files = repo.files()
    assert repo.ok("list").err == ""
    assert (repo.run("undo").code, repo.files()) == (1, files)
    append(repo.memory, THEIRS)
    assert lost(repo) == []
    commit(repo)
    assert lost(repo) == []


def test_a_pull_that_brings_a_revert_is_no_overwrite(repo):
    repo.ok(*COMMANDS["done"])
    commit(repo)
    repo.git("checkout", "-qb", "theirs")
    repo.write(repo.memory, MEMORY + THEIRS)
    commit(repo)
    repo.git("checkout", "-q", "feat")
    repo.git("pull", "-q", "--ff-only", ".", "theirs")
    assert (lost(repo), repo.run("wrapup", "--check").code) == ([], 0)


@pytest.mark.parametrize(
    "before",
    [[], ["commit -qam x"], ["checkout -b other"], ["merge ahead"], ["commit -qam x", "rebase ahead"]],
)
@pytest.mark.parametrize("after", [["status"], ["add -A"], ["commit -qam y"]])
def test_a_stale_copy_is_still_reported_in_a_repository(repo, before, after):
    repo.git("checkout", "-qb", "ahead")
    repo.write("code.py", "")
    commit(repo)
    repo.git("checkout", "-q", "feat")
    repo.ok(*COMMANDS["done"])
    for move in before:
        repo.git(*move.split())
    repo.write(repo.memory, MEMORY + THEIRS)
    for move in after:
        repo.git(*move.split())
    assert lost(repo) == ["done"]


@pytest.mark.parametrize("repo", ["main", "linked"], indirect=True)
def test_undo_and_redo_wait_for_their_branch(repo):
    repo.ok("case", "next", "料金ページ", "feat だけの手順")
    repo.ok("case", "next", "料金ページ", "比較表を直す")
    repo.ok("add", "feat だけ")
    repo.ok("undo")
    commit(repo)
    repo.git("checkout", "-q", "base")
    files = repo.files()
    for verb in ("undo", "redo"):
        assert ("done on feat" in repo.run(verb).err, repo.files()) == (True, files)
    repo.git("checkout", "-q", "feat")
    repo.ok("redo")
    assert "feat だけ" in repo.read(repo.memory)


@pytest.mark.parametrize(
    "moves",
    [
        ["checkout -b other"],
        ["checkout base"],
        ["branch -m renamed"],
        ["stash", "stash pop"],
        ["commit -am x"],
        ["commit -am x", "checkout base", "merge feat"],
        ["commit -am x", "branch -m renamed"],
        ["commit -am x", "checkout base", "merge feat", "branch -d feat"],
        ["commit -am x", "checkout base", "merge --squash feat", "commit -m y", "branch -D feat"],
        ["commit -am x", "commit --allow-empty -m y", "checkout base", "cherry-pick -x feat~"],
        ["commit -am x", "checkout base", "commit --allow-empty -m y", "checkout feat", "rebase base"],
    ],
)
def test_a_change_that_came_along_is_undone(repo, moves):
    repo.ok(*COMMANDS["done"])
    for move in moves:
        repo.git(*move.split())
    repo.ok("undo")
    assert repo.read(repo.memory) == MEMORY


def test_a_notice_from_before_a_checkout_reapplies_nothing(repo):
    repo.ok(*COMMANDS["done"])
    repo.write(repo.memory, MEMORY + THEIRS)
    [notice] = find_overwritten(repo.workspace())
    commit(repo)
    repo.git("checkout", "-q", "base")
    with pytest.raises(Refusal):
        reapply_or_dismiss(repo.workspace(), notice, reapply=True)
    assert repo.read(repo.memory) == MEMORY


def test_recovery_after_a_checkout_brings_nothing_over(repo):
    for command in ("add feat だけ", "done feat だけ", "compact"):
        repo.ok(*command.split(maxsplit=1))
    record = repo.root / ".tasuki/journal/00000003.do"
    record.rename(record.with_suffix(".pending"))
    commit(repo)
    repo.git("checkout", "-q", "base")
    files = repo.files()
    assert ("interrupted" in repo.ok("list").err, repo.files()) == (True, files)


@pytest.mark.parametrize("name", ["add", "done", "compact"])
def test_a_change_is_undone_after_its_branch_was_merged_and_deleted(repo, name):
    files = repo.files()
    repo.ok(*COMMANDS[name])
    commit(repo)
    for move in ("checkout base", "merge feat", "branch -d feat"):
        repo.git(*move.split())
    repo.ok("undo")
    assert repo.files() == files


def test_nobody_is_sent_back_to_a_branch_that_was_thrown_away(repo):
    repo.ok(*COMMANDS["add"])
    commit(repo)
    repo.git("checkout", "base")
    repo.git("branch", "-D", "feat")
    assert "feat, which is gone" in repo.run("undo").err
    assert repo.read(repo.memory) == MEMORY


def test_a_write_during_a_stash_costs_no_history(repo):
    for command in ("add rotate-keys", "done rotate-keys"):
        repo.ok(*command.split())
    repo.git("stash")
    repo.ok("stash", "put", "note", "text")
    repo.git("stash", "pop")
    for _ in range(3):
        repo.ok("undo")
    assert repo.read(repo.memory) == MEMORY
