"""What merely comes back is no news."""

import pytest

from editing import rewrite
from hooked import committed, save_all
from samples import MEMORY, entry
from tasuki.store.transactions import commit
from tasuki.workflows.changes import log
from tasuki.workflows.changes.listing import standing_changes
from tasuki.workflows.changes.revert import plan_revert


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


@pytest.mark.parametrize("kind", ["project", "feedback"])
@pytest.mark.parametrize("way_back", ["undo", "restore", "revert"])
def test_a_note_that_an_agent_retires_is_listed_until_it_is_back(vault, monkeypatch, kind, way_back):
    folder = vault.workspace().auto_memory
    note = vault.write(folder / f"{kind}_tax.md", f"---\nname: Tax\ntype: {kind}\n---\n\nTen percent.\n")
    index = vault.write(folder / "MEMORY.md", line := f"- [Tax]({note.name})\n")
    listed(vault)
    monkeypatch.setenv("CLAUDECODE", "1")
    vault.ok("retire", "Tax")
    assert listed(vault) == [("done", "Tax")]
    if way_back == "revert":
        monkeypatch.delenv("CLAUDECODE")
        [change] = standing_changes(vault.workspace())
        commit(vault.workspace(), lambda draft: plan_revert(draft, change))
    else:
        vault.ok(*(["undo"] if way_back == "undo" else ["restore", "Tax"]))
    assert (note.exists(), index.read_text(), listed(vault)) == (True, line, [])
