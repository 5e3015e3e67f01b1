import pytest

from driver import desk
from tasuki.clients.claude.auto_memory import auto_memory_folder

TODO = "- [ ] oil the hinge\n- [ ] paint the door\n"
UNCLASSIFIED = "# Shop\n\n- [x] open the shop\n\n## Parrots\n\n- teach one to count\n- buy seed\n"


async def test_a_discovered_file_is_a_live_row_that_unfolds(vault):
    vault.write("TODO.md", TODO)
    async with desk(vault.workspace()) as ui:
        await ui.press("end")
        assert "+ TODO.md" in ui.cursor and "2 open" in ui.cursor
        vault.write("TODO.md", TODO + "- [ ] sweep\n")
        vault.write("docs/PLAN.md", "- [ ] move house\n")
        await ui.until(lambda: "3 open" in ui.cursor and "docs/PLAN.md" in ui.text)
        await ui.press("enter", "j", "d", "left")
        assert "+ TODO.md" in ui.cursor and "2 open" in ui.cursor
        await ui.pilot.click(offset=(6, ui.lines.index(ui.cursor)))
        await ui.until(lambda: "- TODO.md" in ui.cursor)
    assert vault.read("TODO.md").startswith("- [x] oil the hinge")


@pytest.mark.parametrize(("tasks", "is_unfolded"), [(12, True), (13, False)])
async def test_a_few_tasks_show_at_once_where_there_is_no_other_work(empty, tasks, is_unfolded):
    empty.write("TODO.md", TODO)
    empty.write("docs/PLAN.md", "".join(f"- [ ] step {number}\n" for number in range(tasks - 2)))
    async with desk(empty.workspace()) as ui:
        assert ui.shows("- TODO.md 2 open task oil the hinge" if is_unfolded else "+ TODO.md")


async def test_files_that_are_one_task_each_share_a_row(empty):
    for number, status in enumerate(("To Do", "In Progress", "Done")):
        text = f"---\nid: TASK-{number}\ntitle: Item {number}\nstatus: {status}\n---\n\n## Description\n\nx\n"
        empty.write(f"backlog/tasks/task-{number} - item.md", text)
    async with desk(empty.workspace()) as ui:
        assert "backlog/tasks/" in ui.cursor and "2 open" in ui.cursor


async def test_unclassified_lists_are_shown_and_their_items_can_be_finished(empty):
    empty.write("HANDOFF.md", UNCLASSIFIED)
    async with desk(empty.workspace()) as ui:
        assert "All clear" not in ui.text
        await ui.press("j", "j")
        assert "teach one to count" in ui.cursor
        await ui.press("d")
    assert [row["status"] for row in empty.json("list", "--all")][-2:] == ["done", "none"]


async def test_the_persons_word_is_kept_beside_their_comments_and_can_be_undone(empty):
    settings = "# Ours.\nstale_days = 30  # A month.\n"
    empty.write("tasuki.toml", settings)
    empty.write("HANDOFF.md", UNCLASSIFIED)
    async with desk(empty.workspace()) as ui:
        await ui.press("j", "+")
        assert empty.read("tasuki.toml").startswith(settings)
        assert "teach one to count" in ui.cursor and "2 open" in ui.text
        await ui.press("u")
        assert empty.read("tasuki.toml") == settings
        await ui.press("home", "j", "-")
        assert "unclassified" not in ui.text and "2 open" not in ui.text
    assert empty.workspace().settings.open_work == {"HANDOFF.md": {"Parrots": False}}


async def test_a_file_that_is_no_work_can_be_taken_back(empty):
    empty.write("TODO.md", TODO)
    async with desk(empty.workspace()) as ui:
        await ui.press("-")
        assert "2 open" not in ui.text
        await ui.press("h", "+")
        assert "2 open" in ui.text
    assert empty.workspace().settings.open_work == {}


async def test_triage_takes_only_what_is_flagged(empty):
    empty.write("TODO.md", "- [ ] 2020-01-05 old chore\n- [ ] renew the lease 📅 2020-02-01\n")
    async with desk(empty.workspace()) as ui:
        await ui.press("t")
        assert "1 of 1" in ui.text and "renew the lease" in ui.text


async def test_in_claude_codes_index_a_task_reads_as_one_and_a_problem_shows_its_cause(empty):
    text = "## TODO\n- Order cones\n\n## Console\n- password: Zq8vN2xLp0Rt7\n"
    empty.write(auto_memory_folder(empty.root) / "MEMORY.md", text)
    async with desk(empty.workspace()) as ui:
        await ui.until(lambda: " MEMORY.md:5: holds a secret" in ui.text and "Order cones" in ui.text)
        await ui.press("j")
        assert "Order cones" in ui.cursor and "index" not in ui.cursor


async def test_a_file_that_goes_from_under_the_cursor_no_longer_counts_its_work(vault):
    path = vault.write("TODO.md", TODO)
    async with desk(vault.workspace()) as ui:
        await ui.press("end")
        assert "TODO.md" in ui.cursor and ui.shows("oil the hinge")
        path.unlink()
        await ui.until(lambda: "TODO.md" in ui.cursor and "0 open" in ui.cursor)
        assert not ui.shows("oil the hinge")


async def test_the_sections_of_a_new_memory_file_do_not_stand_above_the_work(empty):
    empty.write("TODO.md", TODO)
    empty.ok("init")
    async with desk(empty.workspace()) as ui:
        assert "TODO.md" in ui.cursor and not ui.shows("How to write")
        await ui.press("h")
        assert ui.shows("How to write")


async def test_a_task_shows_its_words_without_the_marks_of_its_tool(empty):
    marked = "<!-- SECTION:DESCRIPTION:BEGIN -->\nIt squeaks.\n<!-- SECTION:DESCRIPTION:END -->"
    boxes = "<!-- AC:BEGIN -->\n- [ ] #1 quiet\n<!-- AC:END -->\n\n<!-- ask first -->"
    front = "---\ntitle: Oil [`hinge`](a/b.md)\nstatus: To Do\n---\n"
    empty.write("backlog/tasks/task-1 - a.md", f"{front}\n## Description\n\n{marked}\n\n## Checks\n{boxes}\n")
    async with desk(empty.workspace()) as ui:
        await ui.press("j")
        await ui.until("task Oil hinge › It squeaks.")
        assert ui.shows("Oil hinge (a/b.md)") and ui.shows("<!-- ask first -->")
        assert "BEGIN" not in ui.text and "END" not in ui.text


@pytest.mark.parametrize(
    ("dates", "age"),
    [
        ("created_date: '2026-10-17 08:00'", "~30d"),
        ("created_date: '2026-10-17'\nupdated_date: '2026-11-09 08:00'", "~7d"),
        ("created_at: 2026-11-13T20:00:00Z", "~2d"),
        ("created_date: '2026-10-17'\nupdated_date: 2026-02-30", "~30d"),
        ("created_date: '2026-10-17'\nupdated_date: 9999-12-31", "~30d"),
        ("created_date: soon", "hinge"),
    ],
)
async def test_a_task_file_has_the_age_that_its_tool_wrote(empty, dates, age):
    empty.write("backlog/tasks/task-1 - a.md", f"---\ntitle: Oil the hinge\nstatus: To Do\n{dates}\n---\n")
    async with desk(empty.workspace()) as ui:
        await ui.press("j")
        assert ui.cursor.split()[1:4] == ["task", "Oil", "the"] and ui.cursor.split()[-1] == age
