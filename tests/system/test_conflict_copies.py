"""A sync tool's copy is never a live file, and a case whose id stands twice never slips past a gate."""

from pathlib import Path
from unicodedata import normalize

import pytest

from tasuki.desk_state.snapshot import read_snapshot
from tasuki.store.watcher import signature
from tasuki.system.conflict_copies import copies_in

ID = "20261102_launch"
ACTIVE = (
    f"## {ID}\nStatus: In progress\nNext step: send the mail\n"
    "Human gate: (not reached)\nUpdated: 2026-11-02 10:00\n"
)
WAITING = ACTIVE.replace("In progress", "Waiting").replace("(not reached)", "send: the mail")
CERTAIN = [
    "ledger (conflicted copy).md",
    "ledger (MacBook's conflicted copy 2026-11-09).md",
    "ledger (MacBook (2)'s conflicted copy 2026-11-09 (1)).md",
    "ledger (Case Conflict 1).md",
    "ledger (MacBook の競合コピー 2026-11-09).md",
    normalize("NFD", "ledger（MacBook の競合コピー 2026-11-09）.md"),
    "ledger (Conflicted copy iPhone 202611091200).md",
    "ledger.sync-conflict-20261109-120000-ABCDEF7.md",
    "ledger.recovered-3f9a1c.md",
]
LIKELY = [
    "ledger 2.md",
    "ledger 1.md",
    "ledger (1).md",
    "ledger[Conflict].md",
    "ledger copy 2.md",
    "ledger のコピー.md",
    "ledger - コピー (2).md",
    "Copy of ledger.md",
    "ledger-DESKTOP-AB12CD3.md",
    "ledger-LAPTOP-AB12CD34-2.md",
    "ledger-会社のMacBook Air.md",
    "ledger-MacBook-Pro (2).md",
]


def originals(*names):
    return {copy.path.name: copy.original.name for copy in copies_in(Path("a"), names)}


def problems(folder, code):
    return [one for one in folder.run("check", "--json").json["problems"] if one["code"] == code]


@pytest.mark.parametrize("name", CERTAIN + LIKELY)
def test_a_copy_is_known_beside_its_original_and_only_a_certain_one_without_it(name):
    assert originals("ledger.md", name) == {name: "ledger.md"}
    assert originals(name) == ({name: "ledger.md"} if name in CERTAIN else {})


def test_a_hyphen_in_the_original_is_not_part_of_the_computers_name():
    copies = ["working-memory-MacBook Pro.md", "working-memory-Office’s iMac.md", "working-memory-HOME-PC.md"]
    copies.append("working-memory-Offices-MacBook-Air.md")
    assert originals("working-memory.md", *copies) == dict.fromkeys(copies, "working-memory.md")


@pytest.mark.parametrize(
    "name",
    ["ledger 2026.md", "ledger-2.md", "ledger (競合).md", "ledger (merge conflict).md", "ledger-web.md"],
)
def test_an_innocent_name_is_no_copy(name):
    assert originals("ledger.md", name) == {}


def test_numbered_files_without_an_original_stay_live(empty):
    empty.write("06-todo/phase 1.md", ACTIVE.replace(ID, "20261102_one"))
    empty.write("06-todo/phase 2.md", ACTIVE)
    assert [row["id"] for row in empty.json("case", "list")] == ["20261102_one", ID]
    empty.ok("check")


@pytest.mark.parametrize(
    "original",
    [
        "memory/working-memory.md",
        "memory/working-memory-archive-2026-10.md",
        "06-todo/ledger.md",
        "06-todo/archive/2026-10.md",
        "memory/feedback_tests.md",
        ".claude/memory/feedback_tests.md",
        "tasks/lessons.md",
        "memory/handoff/main.md",
        "HANDOFF.md",
        "memory/handoff/stash/log.md",
        "memory/concepts/naming.md",
    ],
)
@pytest.mark.parametrize("mark", [" 2", " (conflicted copy)"])
def test_a_copy_of_any_file_is_a_problem_and_is_shown_nowhere(vault, original, mark):
    if not (vault.root / original).exists():
        vault.write(original, "# Notes\n")
    copy = original.replace(".md", f"{mark}.md")
    front = "---\nname: ghost\ntype: feedback\ntrigger: session-start\n---\n\n"
    vault.write(copy, front + ACTIVE.replace(ID, "20261102_ghost") + "\n## Goal\nghost\n\n## Next\nghost\n")
    (problem,) = problems(vault, "conflict_copy")
    assert problem["file"] == copy and f"{copy} is a conflict copy of {original} " in problem["message"]
    assert copy in vault.ok("brief").out
    readers = [
        "list",
        "case list --all",
        "search ghost",
        "brief",
        "lessons audit",
        "baton list",
        "stash list",
    ]
    for command in [*readers, "concept list", "patrol"]:
        shown = vault.run(*command.split(), "--json")
        assert shown.code != 2 and "ghost" not in shown.out, command
    assert mark not in vault.ok("stash", "list").out + vault.ok("baton", "list").out


def test_a_copied_folder_is_left_out_too(empty):
    empty.write("06-todo/shop/ledger.md", WAITING)
    empty.write("06-todo/shop 2/ledger.md", ACTIVE)
    assert [row["state"] for row in empty.json("case", "list")] == ["waiting"]
    assert [one["file"] for one in problems(empty, "conflict_copy")] == ["06-todo/shop 2"]


def test_a_file_that_is_named_on_purpose_is_read(empty):
    empty.write("06-todo/plan.md", "# Plan\n")
    empty.write("06-todo/plan 2.md", ACTIVE)
    assert [row["id"] for row in empty.json("list", "06-todo/plan 2.md")] == [ID]
    empty.write("tasuki.toml", 'ledger = ["06-todo/plan.md", "06-todo/plan 2.md"]\n')
    assert [row["id"] for row in empty.json("case", "list")] == [ID]
    empty.ok("check")


def test_a_stash_is_never_saved_under_a_name_that_would_hide_it(empty):
    empty.ok("stash", "put", "log", "one")
    result = empty.run("stash", "put", "log-MacBook", "two")
    assert result.code == 1 and "conflict copy of log.md" in result.err
    assert list(empty.files()) == ["memory/handoff/stash/log.md"]


def test_the_desk_notices_a_copy_arrive(vault):
    before = signature(vault.workspace())
    vault.write("memory/working-memory 2.md", "# Memory\n")
    assert signature(vault.workspace()) != before


@pytest.mark.parametrize("other", ["06-todo/other.md", "06-todo/ledger 2.md", "06-todo/ledger.md"])
@pytest.mark.parametrize("gated_first", [True, False])
def test_a_gate_in_either_version_holds(empty, other, gated_first):
    texts = [WAITING, ACTIVE] if gated_first else [ACTIVE, WAITING]
    empty.write(empty.ledger, texts[0])
    empty.write(other, "\n".join(texts) if other == "06-todo/ledger.md" else texts[1])
    before = empty.files()
    assert "ready" not in [row["outcome"] for row in empty.json("patrol")]
    for file in ([], ["--file", other], ["--file", "06-todo/ledger.md"]):
        for command in (["case", "next", ID, "go"], ["case", "done", ID], ["done", ID]):
            assert empty.run(*command, *file).code == 1, (command, file)
        resumed = empty.run("resume", ID, "--json", *file)
        assert resumed.code == 1 or resumed.json["stopped_at_gate"]
    assert empty.files() == before


def test_a_duplicate_is_a_problem_and_the_version_at_the_gate_is_the_one_shown(empty):
    empty.write(empty.ledger, ACTIVE)
    empty.write("06-todo/other.md", "\n" + WAITING)
    (problem,) = problems(empty, "duplicate_case")
    assert (problem["file"], problem["line"]) == ("06-todo/ledger.md", 1)
    assert "06-todo/other.md:2" in problem["message"]
    assert [row["state"] for row in empty.json("case", "list")] == ["waiting"]
    assert "0 active, 1 waiting" in empty.ok("brief").out
    assert [case.page.name for case in read_snapshot(empty.workspace(), archives=False).live.entries] == [
        "06-todo/other.md"
    ]


def test_a_duplicate_without_a_gate_is_not_patrolled_and_needs_its_file_named(empty):
    empty.write(empty.ledger, ACTIVE)
    empty.write("06-todo/other.md", ACTIVE)
    assert [row["outcome"] for row in empty.json("patrol")] == ["duplicate"]
    assert empty.run("case", "done", ID).code == 1
    empty.ok("case", "done", ID, "--file", "06-todo/other.md")
    assert [row["outcome"] for row in empty.json("patrol")] == ["ready"]
    empty.ok("check")
