"""A command hits the entry that was meant, or nothing."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samples import case, entry
from tasuki.base.errors import Refusal
from tasuki.lessons.records import lessons_in
from tasuki.markdown.document import Document
from tasuki.markdown.source import Source

TEAMS = ("api", "web", "billing")
LAYOUTS = {
    "headings": "### {}\n- [ ] write tests\n",
    "outer headings": "## {}\n### TODO\n- [ ] write tests\n",
    "top headings": "# {}\n- [ ] write tests\n",
    "bullets": "- {}\n  - [ ] write tests\n",
    "captions": "**{}**\n- [ ] write tests\n\n",
}


def ids(folder, *options):
    return {(row["headings"] or [""])[0]: row["id"] for row in folder.json("list", *options)}


def refused(folder, *command):
    before = folder.files()
    result = folder.run(*command)
    assert (result.code, folder.files()) == (1, before)
    return result.err


def document_of(folder, text):
    return Document(folder.memory, Source.decode("m.md", text.encode()), "memory")


@pytest.mark.parametrize("name", ["Deploy staging", "deploy  ＳＴＡＧＩＮＧ"])
def test_a_retry_never_finishes_a_longer_title(empty, name):
    empty.write(empty.memory, entry("Deploy staging") + entry("Deploy staging DB migration"))
    empty.ok("done", name)
    assert "already done" in refused(empty, "done", name)
    empty.ok("compact")
    for command in (["done"], ["snooze", "--until", "3d"], ["reopen"]):
        assert "archived" in refused(empty, *command, name)


def test_a_retry_of_restore_brings_back_nothing_else(empty):
    empty.write(
        empty.memory, "".join(entry(t, tail=" [完了 2026-11-10]") for t in ("棚卸し", "棚卸しの報告"))
    )
    empty.ok("compact")
    empty.ok("restore", "棚卸し")
    assert "not in an archive" in refused(empty, "restore", "棚卸し")


@pytest.mark.parametrize("name", ["deploy", "20261101_deploy"])
def test_a_retry_never_finishes_a_longer_case(empty, name):
    empty.write(empty.ledger, "# L\n\n" + case("deploy") + case("deploy_db"))
    empty.ok("case", "done", name)
    refused(empty, "case", "done", name)
    refused(empty, "case", "next", name, "go on")


def test_a_ticked_step_does_not_give_way_to_a_longer_title(empty):
    empty.write(empty.memory, "- [x] kiln\n  - [ ] door\n- [ ] door handle\n")
    empty.ok("done", "door")
    assert "“door” is already done" in refused(empty, "done", "door")


def test_the_id_of_a_removed_entry_does_not_find_one_that_mentions_it(empty):
    empty.write(empty.memory, entry("follow up on 3f9a1c"))
    refused(empty, "done", "3f9a1c")


def test_an_entry_without_a_twin_has_the_id_that_0_1_0_gave_it(empty):
    empty.write(empty.memory, "## api\n- [ ] write tests\n")
    assert ids(empty) == {"": "98669b"}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_twins_keep_their_ids_through_compaction_and_restore(empty, layout):
    text = "".join(map(layout.format, TEAMS))
    empty.write(empty.memory, text)
    known = ids(empty)
    assert all(team in refused(empty, "done", "write tests") for team in TEAMS)
    assert all(team in empty.ok("list").out and team in empty.ok("show", known[team]).out for team in TEAMS)
    for number, team in enumerate(TEAMS):
        assert ids(empty) == {one: known[one] for one in TEAMS[number:]}
        empty.ok("done", known[team])
        empty.ok("compact", empty.memory)
        assert "archived" in refused(empty, "done", known[team])
    for team in TEAMS:
        empty.ok("restore", known[team])
        empty.ok("reopen", known[team])
    assert ids(empty) == known


def test_a_twin_whose_heading_is_gone_is_restored_with_it(empty):
    empty.write(empty.memory, "## api\n- [x] t\n## web\n- [ ] t\n")
    known = ids(empty, "--all")
    empty.ok("compact", empty.memory)
    empty.write(empty.memory, "## web\n- [ ] t\n")
    empty.ok("restore", known["api"])
    assert ids(empty, "--all") == known


def test_a_plain_id_is_refused_once_a_twin_has_come(empty):
    empty.write(empty.memory, "## api\n- [ ] t\n")
    [plain] = ids(empty).values()
    empty.write(empty.memory, "## new\n- [ ] t\n## api\n- [ ] t\n")
    refused(empty, "done", plain)
    assert "api" in refused(empty, "done", f"{plain}-2")
    empty.ok("done", ids(empty)["api"])
    empty.ok("compact", empty.memory)
    refused(empty, "done", plain)
    assert "new" in refused(empty, "done", "t")
    empty.ok("done", ids(empty)["new"])


def test_a_twins_id_holds_when_the_other_is_deleted(empty):
    empty.write(empty.memory, "## api\n- [ ] t\n## web\n- [ ] t\n")
    known = ids(empty)
    empty.write(empty.memory, "## web\n- [ ] t\n")
    refused(empty, "done", known["api"])
    empty.ok("done", known["web"])


def test_an_id_does_not_pass_to_another_file(empty):
    for name in (empty.memory, "tasks/todo.md"):
        empty.write(name, "- [ ] t\n")
    [plain] = ids(empty).values()
    empty.ok("done", plain, "--file", empty.memory)
    refused(empty, "done", plain)
    empty.ok("compact", empty.memory)
    [offered] = [line.split()[0] for line in refused(empty, "done", plain).split("\n") if "todo.md" in line]
    assert empty.json("done", offered)["files"] == ["tasks/todo.md"]


def test_identical_twins_are_refused(empty):
    empty.write(empty.memory, "- [ ] t\n- [ ] t\n")
    for name in ("t", *ids(empty).values()):
        assert "nothing tells apart" in refused(empty, "done", name)


def test_work_that_comes_round_again_gets_a_new_id(empty):
    used = []
    for turn in range(3):
        empty.write(empty.memory, f"- [ ] back up\n- [ ] other {turn}\n")
        for old in used:
            refused(empty, "done", old)
        used.append(empty.json("list")[0]["id"])
        empty.ok("done", used[-1])
        empty.ok("compact", empty.memory)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("## a\n- [ ] t\n## b\n- [ ] t\n", "## a\n- [x] t\n## b\n- [ ] t\n"),
        ("## a\n- [ ] t\n## b\n- [ ] t\n", "## b\n- [ ] t\n"),
        ("## a\n- [ ] t\n", "## b\n- [ ] t\n"),
        ("- [ ] t\n- [ ] t\n", "- [x] t\n- [ ] t\n"),
        ("- [ ] t\n- [ ] t\n", "- [ ] t\n"),
    ],
)
def test_a_ref_never_finds_a_twin(empty, before, after):
    with pytest.raises(Refusal):
        document_of(empty, after).find(document_of(empty, before).entries[0].ref)


@settings(max_examples=60)
@given(*[st.lists(st.sampled_from("abcde"), min_size=2, unique=True)] * 2)
def test_twins_ids_and_refs_ignore_order_and_company(empty, first, second):
    old, new = (document_of(empty, "".join(f"## {h}\n- [ ] t\n" for h in hs)) for hs in (first, second))
    for one in old.entries:
        assert [e.headings for e in new.entries if e.id == one.id] == [one.headings] * (
            one.headings[0] in second
        )
        if one.headings[0] in second:
            assert new.find(one.ref).headings == one.headings


def test_a_retry_never_moves_a_lesson_with_a_longer_title(empty):
    for name, title in (("a", "Check keys"), ("b", "Check keys twice")):
        empty.write(f"memory/feedback_{name}.md", f"---\nname: {title}\ntype: feedback\n---\nWhy.\n")
    empty.ok("lessons", "move", "Check keys", "--to", "knowledge")
    assert "knowledge note" in refused(empty, "lessons", "move", "Check keys", "--to", "knowledge")


def test_twin_lessons_keep_their_ids_when_a_third_comes_first(empty):
    def lesson_ids(teams):
        text = "# Lessons\n" + "".join(f"## {team}\n- Pin the version\n- Ask {team}\n" for team in teams)
        lessons = lessons_in(document_of(empty, text), many=True)
        return [lesson.id for lesson in lessons if lesson.title == "Pin the version"]

    assert len(set(lesson_ids(TEAMS))) == 3
    assert lesson_ids(TEAMS)[1:] == lesson_ids(TEAMS[1:])


def test_a_title_means_the_open_round_of_work_that_recurs(empty):
    empty.write(empty.memory, entry("週報") + entry("週報", day="2026-11-08", tail=" [完了 2026-11-09]"))
    empty.ok("done", "週報")
    assert empty.json("list") == []


def test_namesakes_in_two_files_are_listed_with_ids_that_work(empty):
    empty.write("tasuki.toml", 'memory = ["a.md", "b.md"]\n')
    for name in "ab":
        empty.write(f"{name}.md", f"- [ ] write tests\n- [ ] only in {name}\n")
    first, alone, second, _ = (row["id"] for row in empty.json("list"))
    assert first != second and len(alone) == 6
    empty.ok("done", second)
    empty.ok("compact", "b.md")
    assert empty.run("done", second).code == 1
    assert "[x]" not in empty.read("a.md")
    empty.ok("done", first)
