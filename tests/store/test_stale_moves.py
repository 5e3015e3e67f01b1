"""Moves between a live file and its archive neither lose nor double, whatever was written back."""

import pytest

from samples import LEDGER, MEMORY, case, entry
from tasuki.workflows.entries.compact import plan_restore

DONE = " [完了 2026-11-10]"
ARCHIVE = "memory/working-memory-archive-2026-11.md"
TWIN = entry("同じ", tail=DONE)
OWN = "06-todo/20261101_two.md"
FRONT = "---\ntags: [case]\n---\n"


@pytest.mark.parametrize("keep_journal", [True, False])
def test_compacting_a_stale_copy_only_removes_it(vault, keep_journal):
    vault.ok("compact")
    once = vault.files()
    vault.write(vault.memory, MEMORY)
    vault.write(vault.ledger, LEDGER)
    for record in () if keep_journal else (vault.root / ".tasuki/journal").glob("*.do"):
        record.unlink()
    vault.ok("compact")
    assert vault.files() == once
    assert vault.json("check")["overwritten"] == []
    vault.ok("undo")
    vault.ok("compact")
    assert vault.files() == once


def test_identical_twins_stay_two(empty):
    empty.write(empty.memory, "# M\n\n" + TWIN * 2)
    empty.ok("compact")
    empty.write(empty.memory, "# M\n\n" + TWIN * 2)
    empty.ok("compact")
    for restored in (1, 2):
        assert empty.read(ARCHIVE).count(TWIN.rstrip()) == 2
        for _ in range(restored):
            empty.choose(plan_restore, ARCHIVE, 0)
        assert empty.read(empty.memory).count(TWIN.rstrip()) == restored
        empty.ok("compact")


def test_an_entry_made_twice_is_archived_twice(vault):
    for _ in range(2):
        vault.ok("done", vault.json("add", "日課", "--next", "見る")["id"])
        vault.ok("compact")
    assert vault.read(ARCHIVE).count("日課") == 2


@pytest.mark.parametrize(("again", "count"), [("- [ ] a\n- [x] b\n", 1), ("- [ ] c\n- [x] b\n", 2)])
def test_an_undated_item_is_a_copy_only_in_a_stale_file(empty, again, count):
    for text in ("- [ ] a\n- [x] b\n", again):
        empty.write("plan.md", text)
        empty.ok("compact", "plan.md")
    assert empty.read("plan-archive-2026-11.md").count("- [x] b") == count


def test_restoring_from_a_stale_archive_adds_no_second_copy(vault):
    vault.ok("compact")
    stale = vault.read(ARCHIVE)
    vault.ok("restore", "画像の遅延")
    once = vault.files()
    vault.write(ARCHIVE, stale)
    vault.ok("restore", "画像の遅延")
    assert vault.files() == once


@pytest.mark.parametrize(
    ("name", "text"), [("06-todo/ledger.md", "# L\n\n" + case("two")), (OWN, case("two"))]
)
def test_finishing_a_stale_case_later_adds_no_second_copy(empty, monkeypatch, name, text):
    empty.write(name, text)
    empty.ok("case", "done", "two")
    once = empty.files()
    empty.write(name, text)
    monkeypatch.setenv("TASUKI_NOW", "2026-11-16T11:30:00+09:00")
    empty.ok("case", "done", "two")
    assert empty.files() == once


@pytest.mark.parametrize("front", ["", FRONT])
@pytest.mark.parametrize(("state", "command"), [("進行中", ("case", "done", "two")), ("完了", ("compact",))])
def test_a_case_with_its_own_file_is_archived_and_restored_as_that_file(empty, front, state, command):
    text = front + case("two", state, updated="2026-11-16 10:00 JST")[1:] + "## 経緯\n初回の相談\n"
    finished = text.replace("進行中", "完了").encode()
    empty.write(OWN, text)
    empty.ok(*command)
    assert empty.files() == {"06-todo/archive/2026-11/20261101_two.md": finished}
    empty.ok("restore", "two")
    assert empty.files() == {OWN: finished}
    empty.ok("undo")
    empty.ok("undo")
    assert empty.files() == {OWN: text.encode()}


def test_a_new_case_copies_the_heading_level(empty):
    empty.write(empty.ledger, case("one")[1:] + case("two")[1:])
    empty.ok("case", "start", "three", "--next", "始める")
    assert "\n\n# 20261116_three\n" in empty.read(empty.ledger)


@pytest.mark.parametrize(("count", "moved"), [(20, 0), (21, 23)])
def test_finished_cases_do_not_count_towards_auto(empty, count, moved):
    empty.write(empty.memory, "# M\n\n" + "".join(entry(f"件{n}", tail=DONE) for n in range(count)))
    empty.write(empty.ledger, "# L\n\n" + case("a", "完了") + case("b", "完了"))
    assert (f"{count} done" in empty.run("review").out, "22 done" in empty.run("review").out) == (
        bool(moved),
        False,
    )
    assert len(empty.json("compact", "--auto")["ids"]) == moved
