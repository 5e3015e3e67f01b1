"""Files that are one task each, and dates that stand below the heading."""

import pytest

PLAN = "# Rewrite the search\n\nReads move first.\n\n## Approach\n\n- dual writes\n- a flag\n"


def listed(folder, *options):
    return [(row["title"], row["status"]) for row in folder.json("list", *options)]


@pytest.mark.parametrize(
    "folder",
    [
        "docs/plans/active",
        "tasks/todo",
        "tasks/2-in-progress",
        "タスク/進行中",
        "tasks/sprint-3/doing",
        "tasks/doing/sprint-4",
        "tasks/todo/epic-1/story-2",
    ],
)
def test_a_file_in_a_stage_of_work_is_open_until_it_is_done(empty, folder):
    empty.write(name := f"{folder}/search.md", PLAN)
    assert listed(empty) == [("Rewrite the search", "open")]
    empty.ok("done", "Rewrite the search")
    assert listed(empty, "--all") == [("Rewrite the search", "done")]
    empty.ok("reopen", "Rewrite the search")
    assert empty.read(name) == PLAN


def test_a_staged_file_without_a_heading_goes_by_its_name(empty):
    empty.write("tasks/doing/renew-domain.md", "Ask who holds the account.\n")
    assert listed(empty) == [("renew-domain", "open")]
    empty.ok("done", "renew-domain")
    assert listed(empty, "--all") == [("renew-domain", "done")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("docs/plans/search.md", PLAN),
        ("docs/active/search.md", PLAN),
        ("handoffs/current/search.md", PLAN),
        ("plans/active/README.md", PLAN),
        ("plans/active/index.md", PLAN),
        ("plans/active/search.md", "\n"),
        ("plans/active/search.md", PLAN.replace("search", "search (abandoned)")),
        ("plans/active/search.md", PLAN.replace("Reads", "Status: Done\n\nReads")),
        ("plans/active/search.md", PLAN.replace("- ", "- [x] ")),
    ],
)
def test_the_folder_does_not_make_these_open(empty, name, text):
    empty.write(name, text)
    assert listed(empty, name) == []


@pytest.mark.parametrize(
    ("folder", "is_found"),
    [
        ("tasks/epic-2-checkout", True),
        ("docs/plans/Phase 1/story_12", True),
        ("タスク/フェーズ1", True),
        ("tasks/active/sprint-3", True),
        ("タスク/第1フェーズ", True),
        ("tasks/week-2", True),
        ("tasks/phase-1-done", False),
        ("タスク/フェーズ1_完了", False),
        ("docs/phase-1", False),
        ("tasks/phaser", False),
        ("tasks/archive/epic-1", False),
        ("tasks/epic-1/done", False),
    ],
)
def test_tasks_are_found_in_the_parts_of_a_folder_of_work(empty, folder, is_found):
    empty.write(f"{folder}/search.md", PLAN.replace("- dual", "- [ ] dual"))
    assert (("dual writes", "open") in listed(empty)) == is_found


@pytest.mark.parametrize("name", ["tasks/definition-of-done.md", "タスク/スプリント3/完了の定義.md"])
def test_a_definition_of_done_is_no_work(empty, name):
    empty.write(name, "# Checks\n\n- [ ] Code reviewed\n")
    assert listed(empty) == []


@pytest.mark.parametrize(
    "status", ["status: To Do", "status: 'To Do'", 'status: "To Do"', "状態: 未着手", "status: open"]
)
@pytest.mark.parametrize("body", ["", "# Oil the hinge\n\nIt squeaks.\n"])
def test_a_task_file_is_finished_and_reopened_in_the_words_of_its_board(empty, status, body):
    text = f"---\ntitle: Oil the hinge\n{status}\n---\n{body}"
    empty.write(name := "backlog/tasks/task-1 - a.md", text)
    empty.ok("done", "Oil the hinge")
    assert listed(empty) == [] and status not in empty.read(name) and empty.read(name).endswith(body)
    empty.ok("reopen", "Oil the hinge")
    assert empty.read(name) == text


def test_a_staged_file_with_boxes_is_listed_as_those(empty):
    empty.write("plans/active/search.md", PLAN.replace("- ", "- [ ] "))
    assert listed(empty) == [("dual writes", "open"), ("a flag", "open")]


def test_task_files_are_listed_by_their_numbers(empty):
    numbers = ["2", "4", "4.2", "4.10", "10", "100"]
    for number in numbers:
        empty.write(f"backlog/tasks/task-{number} - x.md", f"---\ntitle: T{number}\nstatus: To Do\n---\n")
    assert listed(empty) == [(f"T{number}", "open") for number in numbers]


def test_a_templates_comment_is_no_part_of_a_field(empty):
    empty.write("tasks/a.md", "# Oil the hinge\n\n## Status\n\n<!-- open,\nor done -->\nIn progress\n")
    assert listed(empty) == [("Oil the hinge", "open")]


@pytest.mark.parametrize(
    ("line", "is_stale"),
    [
        ("- Date: 2026-06-01", True),
        ("**Created**: 2026/6/1 10:00", True),
        ("- **日付：** 2026年6月1日", True),
        ("記録日: 2026-06-01", True),
        ("- Date: 2026-11-15", False),
        ("- Release date: 2026-06-01", False),
        ("- 日付: 2026-06-01 以降のログ", False),
        ("```\nDate: 2026-06-01\n```", False),
    ],
)
def test_a_date_field_gives_an_entry_its_age(empty, line, is_stale):
    empty.write(empty.memory, f"# Memory\n\n## Oil the hinge\n{line}\n- Next: buy oil\n")
    [row] = empty.json("list")
    assert ("stale" in row["flags"]) == is_stale
