import pytest

from samples import case
from worktrees import CASE, LEDGER, at, repository, worktree


@pytest.fixture
def gated(empty, monkeypatch):
    """The case looks stalled here, since its session went on in a worktree and stopped at a gate."""
    repository(empty).write(LEDGER, "# 台帳\n\n" + case("料金改訂", updated="2026-11-01 09:00"))
    empty.git("commit", "-qam", "old")
    at(worktree(empty), "case", "gate", CASE, "send", "the mail")
    monkeypatch.chdir(empty.root)
    return empty


def test_it_is_neither_patrolled_nor_resumed(gated):
    assert "ready" not in gated.run("patrol", "--json").out
    assert f"{CASE}@feature" in gated.run("resume", CASE).err


@pytest.mark.parametrize("command", [["case", "done", CASE], ["set", CASE, "next", "send it"]])
def test_only_a_person_goes_on_with_the_version_here(gated, monkeypatch, command):
    gated.ok(*command, "--dry-run")
    monkeypatch.setenv("CLAUDECODE", "1")
    assert "another worktree" in gated.run(*command).err


def test_passing_it_there_frees_the_case(gated):
    gated.ok("case", "pass", f"{CASE}@feature", "--next", "go on")
    gated.ok("resume", CASE)
    assert "ready" in gated.run("patrol", "--json").out
