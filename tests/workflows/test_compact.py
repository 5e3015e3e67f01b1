"""Compaction moves finished work only, and moves it once."""

import pytest

from samples import case, entry

DONE = " [完了 2026-11-10]"


@pytest.mark.parametrize(
    "text",
    [
        "- [x] move house\n  - [x] pack\n  - [ ] forward the mail\n",
        "- [x] move house\n\t- [x] pack\n\t\t- [/] forward the mail\n",
        "- ~~move house~~\n  1. [ ] forward the mail\n",
        "## move house [done 2026-11-10]\n- [x] pack\n- [ ] forward the mail\n",
        "## Done\n### move house\nIn May.\n- [ ] forward the mail\n",
        entry("move house", tail=DONE) + "### Left\n- [ ] forward the mail\n",
    ],
)
def test_an_unticked_box_is_open_and_keeps_what_holds_it(empty, text):
    empty.write("plan.md", "# Plan\n" + text)
    assert [row["title"] for row in empty.json("list", "plan.md")] == ["forward the mail"]
    result = empty.ok("compact", "plan.md")
    assert "not ticked" in result.out + result.err
    assert empty.files() == {"plan.md": f"# Plan\n{text}".encode()}
    empty.ok("done", "forward the mail", "--file", "plan.md")
    empty.ok("compact", "plan.md")
    assert "mail" not in empty.read("plan.md")
    assert empty.read("plan-archive-2026-11.md").count("mail") == 1


def test_a_box_in_code_is_not_work(empty):
    empty.write(empty.memory, entry("a", tail=DONE) + "```\n- [ ] sample\n```\n")
    assert len(empty.json("compact")["ids"]) == 1


@pytest.mark.parametrize(
    "title",
    [
        "請求書 [完了 2026-10-30] 控えは経理へ",
        "請求書【完了 2026/10/30】控え",
        "Bill [done 2026-10-30] by post",
    ],
)
def test_a_dated_done_tag_counts_anywhere_in_a_heading(empty, title):
    empty.write(empty.memory, entry(title))
    empty.ok("compact")
    assert title in empty.read("memory/working-memory-archive-2026-10.md")


@pytest.mark.parametrize("day", ["2026-11-17", "2026-12-03"])
@pytest.mark.parametrize("note", ["", "second try"])
def test_an_entry_that_is_finished_again_is_archived_once(empty, monkeypatch, day, note):
    for words in ("first try", note):
        empty.write(empty.memory, entry("棚卸し") + entry("other"))
        empty.ok("done", "棚卸し", "--note", words)
        empty.ok("compact")
        monkeypatch.setenv("TASUKI_NOW", f"{day}T10:00:00+09:00")
    everything = b"".join(empty.files().values()).decode()
    assert everything.count("JST - 棚卸し") == everything.count("first try") == 1
    assert note in everything


@pytest.mark.parametrize("name", ["06-todo/ledger.md", "06-todo/20261101_two.md"])
def test_a_case_that_is_finished_again_next_month_is_archived_once(empty, monkeypatch, name):
    for day in ("2026-11-17", "2026-12-03"):
        monkeypatch.setenv("TASUKI_NOW", f"{day}T10:00:00+09:00")
        empty.write(name, case("two"))
        empty.ok("case", "done", "two")
    assert len(empty.json("search", "20261101_two")) == 1


@pytest.mark.parametrize(
    "name",
    [
        "memory/archive/working-memory-archive-2026-11.md",
        "memory/_Archive/2026/working-memory-archive-2026-11.md",
        "99_アーカイブ/working-memory-archive-2026-11.md",
        "memory/archive/2026-11.md",
    ],
)
def test_an_archive_in_an_archive_folder_is_searched_and_restored_from(empty, name):
    empty.write(empty.memory, entry("other"))
    empty.write(name, entry("棚卸し", tail=DONE))
    assert [(row["file"], row["archived"]) for row in empty.json("search", "棚卸し")] == [(name, True)]
    empty.ok("restore", "棚卸し")
    assert "棚卸し" in empty.read(empty.memory)


def test_it_says_how_to_move_what_it_leaves(empty):
    empty.write(empty.memory, "# Boat\n\n- [ ] sand\n- [x] oil\n")
    result = empty.ok("compact")
    assert "`tasuki compact memory/working-memory.md`" in result.out + result.err
