"""Claude Code's own notes: listed, searched, checked and retired, and kept out of the repository."""

import json

import pytest

from lesson_files import FORCE, Shelf, note
from tasuki.clients.actor import Caller
from tasuki.clients.claude.auto_memory import auto_memory_folder
from tasuki.store.paths import lesson_id
from tasuki.workflows.brief.sections import brief

KILN = note(
    "Kiln migration",
    "Status: in progress\n\n## Next steps\n- Drain the old queue by 2020-01-15\n- Tell the night shift",
    type="project",
    modified="2026-06-01T03:00:00.000Z",
)
INDEX = (
    "# Memory\n\n- [Kiln](project_kiln.md) — moving the queue,\n  in two steps\n"
    "- [Glaze](team/glaze.md) — see [[project_kiln]]\n- Never fire on Fridays\n\n"
    "Clay comes from the north pit.\n\n## Tools\n- The wheel squeaks\n\n## TODO\n- Order cones\n"
)


@pytest.fixture
def auto(empty):
    folder = auto_memory_folder(empty.root)
    (folder / "team").mkdir(parents=True)
    (folder / "MEMORY.md").write_text(INDEX)
    (folder / "project_kiln.md").write_text(KILN)
    (folder / "team/glaze.md").write_text(note("Glaze rule", "Never reorder the celadon table.", **FORCE))
    return folder


@pytest.fixture
def shelf(empty):
    return Shelf(empty)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def titles(rows):
    return [row["title"] for row in rows]


def test_open_work_is_listed_with_its_notes_date(empty, auto):
    rows = {row["title"]: row for row in empty.json("list")}
    assert set(rows) == {
        "Kiln migration", "Drain the old queue by 2020-01-15", "Tell the night shift", "Order cones",
    }  # fmt: skip
    assert rows["Kiln migration"]["kind"] == "project"
    assert rows["Tell the night shift"]["date"] == "2026-06-01"
    assert "overdue" in rows["Drain the old queue by 2020-01-15"]["flags"]


@pytest.mark.parametrize(
    ("word", "title"),
    [
        ("celadon", "Glaze rule"),
        ("Fridays", "Never fire on Fridays"),
        ("north", "Clay comes from the north pit."),
        ("squeaks", "Tools"),
    ],
)
def test_all_text_is_searched(empty, auto, word, title):
    assert titles(empty.json("search", word)) == [title]


def test_check_finds_a_secret_in_a_subfolder(empty, auto):
    (auto / "team/keys.md").write_text("console password: Zq8vN2xLp0Rt7\n")
    result = empty.run("check")
    assert result.code == 1 and "keys.md:1" in result.out


def test_the_brief_leaves_out_what_claude_code_loads(empty, auto):
    text = empty.run("brief").out
    assert "Drain the old queue" in text and "Order cones" not in text
    assert "Order cones" in brief(empty.workspace(), Caller("codex", "one")).text
    (auto / "MEMORY.md").write_text("Fact.\n" * 200 + INDEX)
    assert "Order cones" in empty.run("brief").out


def test_retiring_several_is_one_change_that_leaves_nothing_in_the_workspace(empty, auto):
    before = contents(auto.parent)
    assert empty.run("retire", "project_kiln", "Glaze", "Fridays").code == 0
    assert list(contents(auto)) == [auto / "MEMORY.md"]
    assert (auto / "MEMORY.md").read_text().startswith("# Memory\n\n\nClay comes")
    assert (auto.parent / "memory-retired/project_kiln.md").read_text() == KILN
    assert titles(empty.json("list")) == ["Order cones"]
    assert [row["archived"] for row in empty.json("search", "celadon")] == [True]
    for data in contents(empty.root).values():
        assert not any(word in data.lower() for word in (b"kiln", b"glaze", b"fridays"))
    assert empty.run("undo").code == 0
    assert contents(auto.parent) == before


def test_finishing_a_step_leaves_nothing_in_the_workspace(empty, auto):
    assert empty.run("done", "Drain").code == 0
    assert "Drain the old queue by 2020-01-15" not in titles(empty.json("list"))
    assert not any(b"Drain" in data or b"kiln" in data for data in contents(empty.root).values())


def test_first_steps_and_compaction_leave_private_notes_alone(empty, auto):
    empty.run("done", "night shift")
    before = contents(auto.parent)
    assert empty.run("review", "--write").code == 0
    empty.run("compact")
    assert contents(auto.parent) == before
    assert not any(b"Drain" in data for data in contents(empty.root).values())


def test_the_daily_note_counts_the_private_steps_that_it_leaves_out(empty, auto):
    empty.ok("review", "--write")
    steps = [line for line in empty.read("daily/2026-11-16.md").splitlines() if line.startswith("- ")]
    assert steps == ["- 1 step in Claude Code's notes, which stay private"]


def test_the_review_lists_what_was_finished_today_in_a_note_or_a_todo_file(empty, auto):
    empty.write("TODO.md", "# TODO\n\n- Oil the hinge\n- Sweep [done 2026-11-15]\n")
    empty.ok("done", "Drain")
    empty.ok("done", "hinge")
    for _ in range(2):  # The second review leaves unread what gave the first no row.
        changed = {row["title"] for row in empty.json("review")["rows"] if row["kind"] == "changed"}
        assert changed == {"Drain the old queue by 2020-01-15", "Oil the hinge"}


@pytest.mark.parametrize("by", ["night shift", "Kiln migration", "the note's own id"])
def test_closing_in_favour_of_a_private_note_keeps_its_words_out_of_the_workspace(empty, auto, by):
    empty.write("TODO.md", "- [ ] Warn everyone\n")
    by = lesson_id(str(auto / "project_kiln.md")) if by == "the note's own id" else by
    empty.ok("done", "Warn everyone", "--as", "duplicate", "--by", by)
    assert "duplicate of “a private note” (" in empty.read("TODO.md")
    assert not any(b"night shift" in data or b"Kiln" in data for data in contents(empty.root).values())


def test_one_private_note_may_name_another(empty, auto):
    empty.ok("done", "Order cones", "--as", "duplicate", "--by", "night shift")
    assert "duplicate of “Tell the night shift”" in (auto / "MEMORY.md").read_text()


def test_restore_brings_back_a_note_and_its_line(empty, auto):
    empty.run("retire", "Kiln migration")
    assert "moving the queue" not in (auto / "MEMORY.md").read_text()
    assert empty.run("restore", "Kiln migration").code == 0
    assert (auto / "project_kiln.md").read_text() == KILN
    assert (
        "- [Kiln](project_kiln.md) — moving the queue,\n  in two steps\n" in (auto / "MEMORY.md").read_text()
    )


def test_a_name_retired_twice_keeps_both_notes(empty, auto):
    empty.run("retire", "project_kiln")
    (auto / "project_kiln.md").write_text(note("Second kiln"))
    (auto / "MEMORY.md").write_text("- [Second](project_kiln.md)\n")
    empty.run("retire", "project_kiln")
    retired = auto.parent / "memory-retired"
    assert (retired / "project_kiln.md").read_text() == KILN
    assert (retired / "MEMORY.md").read_text().endswith("- [Second](project_kiln-2.md)\n")


@pytest.mark.parametrize(("names", "left"), [("a", "BC"), ("c", "AB"), ("bc", "A"), ("ac", "B")])
def test_a_line_of_several_links_loses_only_those_retired(empty, auto, names, left):
    def line(labels):
        return "- Kilns: " + " · ".join(f"[{one}](kiln_{one.lower()}.md)" for one in labels) + "\n"

    (auto / "MEMORY.md").write_text(line("ABC"))
    for name in "abc":
        (auto / f"kiln_{name}.md").write_text(note(f"Note {name}"))
    assert empty.run("retire", *(f"kiln_{name}" for name in names)).code == 0
    assert (auto / "MEMORY.md").read_text() == line(left)


def test_a_step_is_not_retired_without_its_note(empty, auto):
    result = empty.run("retire", "Drain")
    assert result.code == 1 and "project_kiln.md" in result.err


def test_a_private_lesson_moved_to_knowledge_stays_private_and_stops_firing(shelf, auto):
    assert shelf.folder.json("lessons", "test", "git push --force")
    assert shelf.folder.run("lessons", "move", "Glaze", "--to", "knowledge").code == 0
    assert not any(b"celadon" in data for data in contents(shelf.folder.root).values())
    assert not shelf.shell("git push --force")


@pytest.mark.parametrize(
    ("more", "fires"),
    [
        ({"status": "superseded"}, False),
        ({"status": "Retired 2026-07-01"}, False),
        ({"状態": "廃止"}, False),
        ({"superseded_by": "feedback_new.md"}, False),
        ({"retired": "true"}, False),
        ({"description": "SUPERSEDED 2026-07-01 by the new rule"}, False),
        ({"name": "Fetch first [SUPERSEDED]"}, False),
        ({"name": "【廃止】先に fetch する"}, False),
        ({"body": "> **Superseded 2026-07-22:** see the new rule."}, False),
        ({"body": "Fetch first.\n\n**Status:** deprecated"}, False),
        ({"status": "active"}, True),
        ({"retired": "false", "superseded_by": "none"}, True),
        ({"name": "Deprecated: never use --force"}, True),
        ({"name": "Retired branches need a fetch"}, True),
        ({"body": "廃止された API は使わない。"}, True),
    ],
)
def test_a_superseded_lesson_does_not_fire(shelf, more, fires):
    shelf.add("force", **FORCE, **more)
    assert bool(shelf.shell("git push --force")) == fires


@pytest.mark.parametrize(
    ("title", "field", "fires"),
    [("Fetch", "", True), ("Fetch", "- Status: superseded\n", False), ("~~Fetch~~", "", False)],
)
def test_nor_does_one_among_many(shelf, title, field, fires):
    wiring = "".join(f"- {key}: {value}\n" for key, value in FORCE.items())
    shelf.folder.write("tasks/lessons.md", f"# Lessons\n\n## {title}\n{wiring}{field}\n## Other\nText.\n")
    assert bool(shelf.shell("git push --force")) == fires


def test_an_index_past_what_is_loaded_is_a_row_of_the_review(empty, auto):
    def rows():
        return [row for row in empty.json("review")["rows"] if row["kind"] == "index_too_long"]

    assert rows() == []
    (auto / "MEMORY.md").write_text("".join(f"- Fact {number}\n" for number in range(210)))
    assert [row["line"] for row in rows()] == [201]


def test_check_names_a_setting_that_is_ignored(empty, auto):
    empty.write(".claude/settings.local.json", json.dumps({"autoMemoryDirectory": "~/elsewhere"}))
    result = empty.run("check")
    assert result.code == 0 and ".claude/settings.local.json" in result.out and "~/elsewhere" in result.out
    empty.write(".claude/settings.local.json", json.dumps({"autoMemoryDirectory": str(auto)}))
    assert empty.json("check")["ignored_settings"] == []


@pytest.mark.parametrize("name", ["Kiln migration", "Tools", "Never fire on Fridays"])
def test_what_is_restored_reads_as_it_did(empty, auto, name):
    def everything():
        return sorted((row["title"], row["status"]) for row in empty.json("list", "--all"))

    before = everything()
    empty.ok("retire", name, "Glaze")
    empty.ok("restore", name)
    empty.ok("restore", "Glaze rule")
    assert everything() == before


def test_a_lessons_checklist_is_no_open_work(empty, auto):
    body = "Before each firing:\n- [ ] Vent\n- [ ] Cones\n- [ ] Door\n\n## TODO\n- Print this list"
    (auto / "feedback_firing.md").write_text(note("Firing", body, status="active"))
    assert titles(row for row in empty.json("list") if "firing" in row["file"]) == ["Print this list"]


def test_unquoted_front_matter_is_no_problem(empty, auto):
    (auto / "user_role.md").write_text(note("Role", description="Potter: ten years", type="user"))
    assert empty.json("check")["ok"]


def test_a_folder_linked_into_the_repository_is_read_once(empty, auto):
    inside = empty.root / ".claude/memory"
    inside.parent.mkdir()
    auto.rename(inside)
    auto.symlink_to(inside)
    assert [row["file"] for row in empty.json("search", "celadon")] == [".claude/memory/team/glaze.md"]
    empty.ok("retire", "Glaze")
    assert (empty.root / ".claude/memory-retired/team/glaze.md").exists()


def test_the_brief_names_the_note_of_a_task(empty, auto):
    assert "Tell the night shift [stale] (project_kiln.md)" in empty.run("brief").out


def test_add_joins_a_notes_list(empty, auto):
    assert empty.run("add", "--file", str(auto / "project_kiln.md"), "Sweep up").code == 0
    assert (auto / "project_kiln.md").read_text().endswith("- Tell the night shift\n- Sweep up\n")
    assert empty.run("add", "--file", str(auto / "team/glaze.md"), "Sweep up").code == 1


@pytest.mark.parametrize("line", ["- See `team/glaze.md` for more", "- 詳細は team/glaze.md を参照"])
def test_a_line_that_only_points_to_a_note_is_retired_with_it(empty, auto, line):
    kept = "# Memory\n\n- Wedge twice (see `team/glaze.md`)\n"
    (auto / "MEMORY.md").write_text(f"{kept}{line}\n")
    empty.run("retire", "Glaze rule")
    assert (auto / "MEMORY.md").read_text() == kept


def test_an_index_line_whose_note_is_gone_is_retired_by_itself(empty, auto):
    assert empty.run("retire", "moving the queue").code == 1
    (auto / "project_kiln.md").unlink()
    assert empty.run("retire", "moving the queue").code == 0
    assert "Kiln" not in (auto / "MEMORY.md").read_text()
    assert empty.run("restore", "moving the queue").code == 0
    assert "[Kiln](project_kiln.md)" in (auto / "MEMORY.md").read_text()


def test_tasks_in_a_section_that_reports_are_entries_of_their_own(empty, auto):
    (auto / "MEMORY.md").write_text("## Current state\n- Kiln is hot\n- Next: load it\n- TODO: order cones\n")
    assert titles(empty.json("list"))[:2] == ["Next: load it", "TODO: order cones"]


def test_a_name_that_a_note_shares_with_its_index_line_restores_the_note(empty, auto):
    empty.ok("retire", "project_kiln")
    empty.ok("restore", "Kiln")
    assert (auto / "project_kiln.md").read_text() == KILN
