import os

import pytest

from tasuki.store.discovery import scan

TODO = "# Notes\n\n- [ ] oil the hinge\n- [x] buy oil\n"

FOUND = [
    "TODO.md", "HANDOFF_PHASE2.md", "docs/AgentHandoff_2026-04-18.md", "引き継ぎ.md", "引継書_連携.md",
    "docs/実装進捗.md", "作業ログ.md", "docs/残タスクリスト.md", "memory-bank/activeContext.md",
    "memory-bank/progress.md", ".kiro/specs/login/tasks.md", "openspec/changes/fix-login/tasks.md",
    ".planning/STATE.md", "task_plan.md", "web/docs/api-status.md", "packages/api/TODO.md", "NEXT_STEPS.md",
    "docs/plans/2026-01-05-login.md", "backlog/tasks/task-3 - Update README.md", "memory/2026-03-14.md",
    "\u30cf\u30f3\u30c8\u3099オフ.md", "ＴＯＤＯ.md", "docs/開発計画_v2.md", ".plan/TODO.md",
    ".handoffs/monday.md", "docs/NEXT_PHASE_SUMMARY.md", "次のステップ.md", "NOTES.md", "WHATS_NEXT.md",
    "PROGRESS_BACKEND.md", "docs/tasks-full.md", "docs/deferred-items.md", "boattodo.md", "現状まとめ.md",
    "backlog/tasks/shop-51 - Prompt template.md", "tasks/003-rewrite-the-readme.md",
    "docs/plans/active/login.md", "tasks/2-in-progress/login.md", "タスク/進行中/請求書.md",
]  # fmt: skip
LEFT_OUT = [
    "README.md", "CLAUDE.md", "docs/status-codes.md", "docs/state-machine.md", "docs/TEST_PLAN.md",
    "docs/archive/TODO.md", "docs/TODO-archive-2026-07.md", "specs/tasks-template.md", "templates/TODO.md",
    "node_modules/left-pad/TODO.md", "vendor/TODO.md", "third_party/TODO.md", ".venv/TODO.md",
    ".claude/commands/handoff.md", ".claude/worktrees/a/TODO.md", "backlog/completed/task-1 - Old.md",
    "tasks/lessons.md", "tasks/README.md", "memory/handoff/main.md", "src/deep/inside/TODO.md",
    "TODO (conflicted copy 2026-07-01).md", "TODO 2.md", "docs 2/TODO.md", "clone/TODO.md",
    "docs/progress-bar.md", "RELEASE_NOTES.md", "tasks/000-task-template.md", "tasks/example-1-of-two.md",
    "tasks/chess/instruction.md", "docs/active/login.md", "docs/plans/active/README.md",
    "tasks/003-login-old.md",
]  # fmt: skip


def files_of(rows):
    return {row["file"] for row in rows}


def test_work_files_are_found_and_others_left_out(empty):
    for name in [*FOUND, *LEFT_OUT, "clone/.git"]:
        empty.write(name, TODO)
    outside = empty.root.parent / "private.md"
    outside.write_text(TODO)
    (empty.root / "PLAN.md").symlink_to(outside)
    workspace = empty.workspace()
    assert {workspace.name_of(path) for path in workspace.other_files()} == set(FOUND)


def test_every_listed_id_names_one_entry(empty):
    empty.write("TODO.md", TODO)
    empty.write("docs/PLAN.md", TODO)
    rows = empty.json("list")
    assert [empty.json("show", row["id"])["file"] for row in rows] == ["TODO.md", "docs/PLAN.md"]
    empty.ok("done", rows[1]["id"])
    assert files_of(empty.json("list")) == {"TODO.md"}
    assert files_of(empty.json("search", "hinge")) == {"TODO.md", "docs/PLAN.md"}
    assert empty.json("check")["files"] == ["TODO.md", "docs/PLAN.md"]


def test_add_and_compact_leave_a_discovered_file_alone(empty):
    text = "### 2026-07-01 [done 2026-07-02] Old\n- Kind: todo\n\n" + TODO
    empty.write("TODO.md", text)
    empty.write("tasuki.toml", "compact_above = 0\n")
    for command in (["add", "new"], ["compact"], ["compact", "--auto"]):
        empty.ok(*command)
    assert empty.read("TODO.md") == text
    assert len(files_of(empty.json("list"))) == 2


@pytest.mark.parametrize("setting", ["memory", "ledger"])
def test_explicit_settings_are_exact(empty, setting):
    empty.write("TODO.md", TODO)
    empty.write("mine.md", TODO)
    empty.write("tasuki.toml", f'{setting} = "mine.md"\n')
    assert files_of(empty.json("search", "hinge")) == {"mine.md"}


def test_a_folder_is_named_like_a_file(empty):
    for name in ("TODO.md", "wiki/any.md", "wiki/a/b/more.md", "wiki/archive/gone.md"):
        empty.write(name, TODO)
    assert files_of(empty.json("list", "wiki/")) == {"wiki/any.md", "wiki/a/b/more.md"}
    empty.write("tasuki.toml", 'memory = "wiki"\n')
    assert files_of(empty.json("list")) == {"wiki/any.md", "wiki/a/b/more.md"}
    assert empty.json("add", "new")["files"] == ["wiki/working-memory.md"]


def test_a_large_repository_is_not_walked(empty, monkeypatch):
    for number in range(300):
        (empty.root / f"part{number}/src/deep").mkdir(parents=True)
    listed, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: listed.append(path) or scandir(path))
    assert list(scan.FolderScan(empty.root).files()) == []
    assert len(listed) == scan.MOST_CODE_FOLDERS


def test_the_brief_and_the_review_take_one_line_and_what_is_flagged(empty):
    old = "".join(f"- [ ] 2020-01-{day:02} chore {day}\n" for day in range(1, 21))
    empty.write("TODO.md", f"{old}- [ ] renew the lease 📅 2020-02-01\n")
    brief = empty.json("brief")
    assert (brief["open"], brief["due"]) == (21, 1)
    assert "- TODO.md: 21 open, 1 due" in brief["text"] and "chore" not in brief["text"]
    assert [row["line"] for row in empty.json("review")["rows"] if row["id"]] == [21]


def test_nothing_is_all_clear_while_a_list_is_unclassified(empty):
    empty.write("HANDOFF.md", "# Shop\n\n## Parrots\n\n- teach one to count\n")
    assert "1 list may be work" in empty.run("list").err
    assert "HANDOFF.md: 1 list unclassified" in empty.json("brief")["text"]
    assert "unclassified" in [row["kind"] for row in empty.json("review")["rows"] if row["open"]]


def test_a_new_workspace_has_no_unclassified_list(empty):
    empty.ok("init")
    assert empty.run("list").err == ""


def test_no_command_writes_markdown_into_the_settings(empty):
    empty.write("tasuki.toml", "stale_days = 30\n")
    assert "tasuki.toml" in empty.run("add", "--file", "tasuki.toml", "new").err
    assert empty.read("tasuki.toml") == "stale_days = 30\n"


def test_a_file_called_open_work_is_found_whatever_its_name(empty):
    empty.write("ideas.md", "- a kite\n")
    empty.write("tasuki.toml", '[open_work."ideas.md"]\n"*" = true\n')
    assert [row["title"] for row in empty.json("list")] == ["a kite"]


def test_what_was_compacted_from_a_discovered_file_is_searched_and_restored(empty):
    empty.write("docs/TODO.md", TODO)
    empty.write("docs/logs-archive-2026-07.md", TODO)
    assert empty.run("compact", "docs/TODO.md").code == 0
    assert files_of(empty.json("search", "buy oil")) == {"docs/TODO-archive-2026-11.md"}
    assert empty.json("case", "list", "--all") == []
    assert empty.run("restore", "buy oil").code == 0
    assert "buy oil" in (empty.root / "docs/TODO.md").read_text()
