"""A session keeps its workspace when it changes directory."""

import pytest

from hooked import Session
from lesson_files import note
from repositories import Repo
from samples import entry
from worktrees import MEMORY, repository, worktree


@pytest.fixture
def session(empty):
    return Session(repository(empty)).start()


def step_into(session, folder, monkeypatch):
    session.cwd = Repo(folder).root
    monkeypatch.chdir(folder)


@pytest.mark.parametrize("place", ["vault/vendor/lib", "elsewhere"])
def test_add_starts_no_second_memory(empty, session, monkeypatch, place):
    step_into(session, empty.root.parent / place, monkeypatch)
    session.tasuki("add", "途中で気づいた")
    assert "途中で気づいた" in empty.read(MEMORY)
    assert not (session.cwd / "memory").exists()


def test_a_repository_nested_in_a_worktree_belongs_to_that_worktree(empty, session, monkeypatch):
    linked = worktree(empty)
    step_into(session, linked.root / "lib", monkeypatch)
    (session.cwd / "TODO.md").write_text("- [ ] theirs\n")
    session.tasuki("add", "枝で気づいた")
    assert "枝で気づいた" in linked.read(MEMORY)


def test_a_project_with_memory_of_its_own_is_entered(empty, session, monkeypatch):
    empty.write(f"lib/{MEMORY}", entry("内側"))
    step_into(session, empty.root / "lib", monkeypatch)
    assert "内側" in session.tasuki("list").out


def test_init_sets_up_the_folder_that_it_is_run_in(empty, session, monkeypatch):
    step_into(session, empty.root / "lib", monkeypatch)
    session.tasuki("init")
    assert (session.cwd / MEMORY).exists()


def test_lessons_go_on_firing(empty, session, monkeypatch):
    empty.write("memory/feedback_a.md", note("強制しない", "本文A", wire="before-command", match="git push"))
    step_into(session, empty.root / "vendor/lib", monkeypatch)
    answer = session.send("PreToolUse", tool_name="Bash", tool_input={"command": "git push"})
    assert "本文A" in answer.context + answer.denial
