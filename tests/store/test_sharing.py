"""Which copy of the memory a linked worktree uses."""

import pytest

from hooked import BATON, Session, committed, save_all
from lesson_files import note
from samples import entry
from tasuki.ledger.holders import hold, holders
from tasuki.store.settings import UserConfig
from tasuki.store.workspace import Workspace
from worktrees import CASE, LEDGER, MEMORY, at, repository, titles, worktree

PRIVATE = "memory/\n06-todo/"


@pytest.mark.parametrize("nested", [False, True])
def test_what_is_recorded_in_a_worktree_outlives_it_where_memory_is_ignored(empty, nested):
    linked = worktree(repository(empty, ignoring=PRIVATE), nested=nested)
    assert "税率を直す" in Session(linked).start().brief
    before = linked.files()
    at(linked, "add", "残る")
    at(linked, "baton", "save", *BATON)
    at(linked, "done", CASE)
    assert linked.files() == before
    assert "残る" in titles(empty)
    assert "比較表を公開する" in Session(empty).start().brief
    assert CASE not in empty.read(LEDGER)


def test_memory_that_was_never_committed_is_shared(empty):
    empty.write("README.md", "shop\n")
    linked = worktree(committed(empty))
    at(linked, "add", "最初の項目")
    assert "最初の項目" in empty.read(MEMORY)
    assert not linked.memory.exists()


@pytest.mark.parametrize("packed", [False, True])
def test_tracked_memory_stays_with_its_worktree(empty, packed):
    linked = worktree(repository(empty))
    if packed:
        empty.git("gc", "--quiet")
    at(linked, "add", "枝だけ")
    assert "枝だけ" in linked.read(MEMORY)
    assert "枝だけ" not in empty.read(MEMORY)


@pytest.mark.parametrize("ignored", ["memory/", "06-todo/"])
def test_the_ledger_and_the_memory_each_go_their_own_way(empty, ignored):
    linked = worktree(repository(empty, ignoring=ignored))
    memory_home, ledger_home = (empty, linked) if ignored == "memory/" else (linked, empty)
    assert linked.workspace().live_files() == [memory_home.memory, ledger_home.ledger]
    at(linked, "done", CASE)
    assert CASE in ledger_home.read("06-todo/archive/2026-11.md")


def test_a_worktree_uses_the_vault_of_its_repository(empty, tmp_path):
    empty.write("README.md", "shop\n")
    linked = worktree(committed(empty))
    (vault := tmp_path.resolve() / "notes").mkdir()
    assert Workspace(linked.root, UserConfig(vaults={str(empty.root): str(vault)})).root == vault


def test_a_package_with_ignored_memory_is_found_from_a_worktree(empty, monkeypatch):
    empty.write("api/main.py", "")
    empty.write(f"api/{MEMORY}", entry("API の続き"))
    linked = worktree(repository(empty, ignoring="memory/"))
    monkeypatch.chdir(linked.root / "api")
    assert [row["title"] for row in linked.json("list")] == ["API の続き"]


def test_a_worktree_of_a_bare_repository_keeps_its_own(empty):
    repository(empty, ignoring=PRIVATE).git("clone", "--quiet", "--bare", ".", "../bare/.git")
    empty.git("-C", "../bare", "worktree", "add", "--quiet", "one")
    folder = empty.root.with_name("bare") / "one"
    assert Workspace(folder, UserConfig()).root == folder


def test_a_lesson_that_both_worktrees_have_fires_once(empty):
    repository(empty, ignoring=MEMORY)
    empty.write("memory/feedback_a.md", note("両方にある", "本文A", wire="session-start"))
    save_all(empty)
    empty.write("memory/feedback_b.md", note("本体だけ", "本文B", wire="session-start"))
    brief = Session(worktree(empty)).start().brief
    assert (brief.count("本文A"), brief.count("本文B")) == (1, 1)


def test_case_holders_are_shared(empty):
    linked = worktree(repository(empty))
    session = Session(linked).start()
    hold(linked.workspace(), CASE, "claude", session.id)
    assert holders(empty.workspace())[CASE].session == session.id


@pytest.mark.parametrize("ignored", ["memory/", "06-todo/"])
def test_a_new_case_joins_the_ledger_that_is_in_use(empty, ignored):
    linked = worktree(repository(empty, ignoring=ignored))
    at(linked, "case", "start", "新しい案件", "--next", "始める")
    assert "新しい案件" in (linked if ignored == "memory/" else empty).read(LEDGER)


def test_ignored_batons_are_shared_beside_tracked_memory(empty):
    at(worktree(repository(empty, ignoring="memory/handoff/")), "baton", "save", *BATON)
    assert len(list((empty.root / "memory/handoff").glob("*.md"))) == 1
