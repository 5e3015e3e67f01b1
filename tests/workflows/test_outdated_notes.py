"""Claude Code's notes that may no longer be true: who is told, and what ends the flag."""

import pytest
import yaml

from driver import desk
from repositories import Repo
from tasuki.clients.claude.auto_memory import auto_memory_folder
from tasuki.system import file_version
from tasuki.workflows.brief.sections import brief
from tasuki.workflows.changes.recording import record_changes
from tasuki.workflows.triage import triage_queue
from tasuki.workflows.workspaces import Workspaces
from transcripts import Agents

FRONT = "---\nname: Login\nmetadata:\n  type: project\n  modified: 2026-09-10T11:00:00+09:00\n---\n\n"
GONE = "Login lives in `src/firebase.ts`.\n"
FREEZE = "Merge freeze until 10-05.\n"
TASK = "---\nname: Export\n---\n\n## TODO\n- [ ] Add retry with backoff to the invoice exporter\n"


@pytest.fixture
def repo(empty):
    repo = Repo(empty.root)
    repo.commit("Start", {"src/firebase.ts": "1"})
    repo.on("10-20").commit("Move on", {"src/firebase.ts": None})
    return repo


@pytest.fixture
def path(empty, repo):
    return auto_memory_folder(empty.root) / "project_login.md"


def told(folder):
    """How many notes triage, the review and the brief each have."""
    rows = [row for row in folder.run("review", "--json").json["rows"] if row["kind"] == "outdated"]
    lines = brief(folder.workspace()).text.count("- project_login")
    return len(triage_queue(Workspaces(folder.workspace()))), len(rows), lines


@pytest.mark.parametrize("text", [FRONT + GONE, FRONT + FREEZE, FRONT + FREEZE + GONE, GONE])
def test_a_flagged_note_is_told_once_and_a_snooze_keeps_it_quiet(empty, path, text, monkeypatch):
    empty.write(path, text)
    record_changes(empty.workspace())
    assert told(empty) == (1, 1, 1)
    for until in ("11/20", "12/1"):
        empty.ok("snooze", "login", "--until", until)
    _, front, body = path.read_text().split("---\n")
    assert str(yaml.safe_load(front)["recheck"]) == "2026-12-01"
    assert body.strip() == text.removeprefix(FRONT).strip()
    record_changes(empty.workspace())
    assert told(empty) == (0, 0, 0)
    monkeypatch.setenv("TASUKI_NOW", "2026-12-01T09:00:00+09:00")
    assert told(empty) == (1, 1, 1)
    empty.ok("undo")
    empty.ok("undo")
    assert path.read_text() == text


@pytest.mark.parametrize("body", [GONE, FREEZE])
def test_a_note_that_was_edited_afterwards_is_not_flagged(empty, path, body):
    empty.write(path, FRONT.replace("09-10", "10-21") + body)
    assert told(empty) == (0, 0, 0)
    empty.write(path, FRONT + body)
    record_changes(empty.workspace())
    assert told(empty) == (1, 1, 1)
    empty.write(path, FRONT + body + "\nThis still matters for the old app.\n")
    record_changes(empty.workspace())
    assert told(empty) == (0, 0, 0)


def test_what_happens_after_the_edit_flags_it_even_on_that_day(empty, repo, path):
    repo.commit("Add", {"src/token.ts": "1"})
    for body in ("Login is simple.\n", "Login uses `src/token.ts`.\n"):
        empty.write(path, FRONT + body)
        record_changes(empty.workspace())
    repo.on("11-16", "23:00").commit("Drop", {"src/token.ts": None})
    assert told(empty) == (1, 1, 1)


def test_the_brief_warns_of_a_few_and_counts_the_rest(empty, path):
    for number in range(40):
        empty.write(path.with_stem(f"project_login{number}"), FRONT.replace("Login", f"N{number}") + FREEZE)
    found = brief(empty.workspace())
    assert "- project_login0.md: by its own words, it held until 2026-10-05" in found.text
    assert found.text.count("- project_login") + found.left_out["notes"] == 40
    assert len(found.text) < 1800


def looks_done(folder):
    [row] = folder.json("evidence")
    return row["looks_done"]


def finish(repo, day):
    repo.on(day).commit("Add retry with backoff to the invoice exporter", {"src/invoice_exporter.ts": day})


def test_the_session_that_wrote_a_task_dates_it(empty, home, repo, path):
    finish(repo, "11-01")
    empty.write(path, TASK)
    Agents(empty, home).start().edit(path, "", TASK)  # On 11-10.
    assert not looks_done(empty)
    finish(repo, "11-12")
    assert looks_done(empty)
    assert "looks-done" in brief(empty.workspace()).text


def test_a_task_is_undated_until_a_session_is_found(empty, home, repo, path, monkeypatch):
    monkeypatch.setattr(file_version, "is_settled", lambda _: True)  # So that the first answer is kept.
    empty.write(path, TASK)
    finish(repo, "11-12")
    assert not looks_done(empty)
    Agents(empty, home).start().edit(path, "", TASK)
    assert looks_done(empty)


def test_a_task_that_the_change_list_saw_arrive_is_dated_by_that(empty, repo, path):
    record_changes(empty.workspace())
    empty.write(path, TASK)
    record_changes(empty.workspace())
    finish(repo, "11-15")
    assert not looks_done(empty)
    finish(repo, "11-17")
    assert looks_done(empty)


async def test_a_note_that_repeats_another_is_retired_by_the_key_for_duplicates(empty, path):
    body = "Integration tests never mock the database, since a broken migration once slipped through.\n"
    twin = path.with_name("project_tests.md")
    for one in (path, twin):
        empty.write(one, f"---\nname: Never mock the database\n---\n\n{body}")
    assert "tasuki retire" in empty.run("done", empty.json("search", "mock")[0]["id"]).err
    async with desk(empty.workspace()) as ui:
        await ui.until("repeat")
        await ui.press("t", "=")
    assert sorted(one.exists() for one in (path, twin)) == [False, True]


def test_evidence_names_a_note_as_the_other_commands_do(empty, path):
    empty.write(path, FRONT + GONE)
    (row,) = empty.json("evidence")
    assert row["title"] == empty.json("show", row["id"])["title"] == "Login"
    assert empty.json("evidence", "Login") == [row]
    empty.ok("snooze", row["id"], "--until", "2w")
    assert "recheck" in path.read_text()


@pytest.mark.parametrize("label", ["Next", "次にやること"])
def test_a_note_that_names_a_next_step_is_open_work(empty, path, label):
    empty.write(path, f"{FRONT}{label}: 列順を確認する\n")
    assert [row["title"] for row in empty.json("list")] == ["Login"]
