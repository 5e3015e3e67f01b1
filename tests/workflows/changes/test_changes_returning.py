"""What merely comes back is no news."""

import pytest

from editing import rewrite
from hooked import committed, save_all
from samples import MEMORY, entry
from tasuki.workflows.changes import log


def listed(folder):
    return [(row["change"], row["title"]) for row in folder.json("changes")]


@pytest.fixture
def branched(vault):
    """The person has added and edited an entry on `work`, and is back on `trunk`, which has moved on."""
    committed(vault).git("checkout", "-qb", "trunk")
    vault.git("checkout", "-qb", "work")
    vault.ok("add", "Mine")
    vault.ok("set", "旧証明書", "next", "my words")
    save_all(vault)
    vault.git("checkout", "-q", "trunk")
    vault.write("other.txt", "x")
    save_all(vault)
    assert listed(vault) == []
    return vault


@pytest.mark.parametrize("command", ["merge work", "cherry-pick work", "rebase trunk work"])
def test_my_own_branch_comes_back(branched, command):
    branched.git(*command.split())
    assert "Mine" in branched.read(branched.memory)
    assert listed(branched) == []


def test_a_branch_that_is_made_anew_removes_nothing(branched):
    branched.git("checkout", "-q", "work")
    listed(branched)
    branched.git("checkout", "-q", "trunk")
    branched.git("checkout", "-qB", "work")
    assert listed(branched) == []


def test_an_edit_back_to_another_branch_s_words_is_news(branched):
    branched.git("checkout", "-q", "work")
    listed(branched)
    branched.write(branched.memory, MEMORY)
    assert sorted(listed(branched)) == [("edited", "旧証明書の削除予約"), ("removed", "Mine")]


def test_more_removals_than_the_log_holds_come_back(empty, monkeypatch):
    monkeypatch.setattr(log, "KEPT_CHANGES", 3)
    empty.write(empty.memory, whole := "".join(entry(f"task {n}") for n in range(8)))
    listed(empty)
    empty.write(empty.memory, "")
    assert len(listed(empty)) == 3
    empty.write(empty.memory, whole + entry("new"))
    assert listed(empty) == [("added", "new")]
    rewrite(empty.memory, "task 0\n", "task 0 now\n")
    assert ("edited", "task 0 now") in listed(empty)
