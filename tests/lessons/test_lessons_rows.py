"""Lessons that are rows of a table."""

import pytest

from lesson_files import shelf  # noqa: F401

# ruff: noqa: F811

FILE = "tasks/lessons.md"
TABLE = """\
| Date | Mistake | Rule |
|---|---|:-:|
| 2026-01-05 | Pushed over a fix | Fetch first |
| 2026-01-06 | Ran `a \\| b` blind | Read the script |
| | | |
"""
BARE = "Mistake | Rule\n--- | ---\nPushed over a fix | Fetch first\nRan blind | Read the script"
BOTH = ["Fetch first", "Read the script"]


def titles(shelf):
    return [row["title"] for row in shelf.audit()["lessons"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TABLE, BOTH),
        (BARE, BOTH),
        (f"# Lessons\n\nAdd a row.\n\n{TABLE}", BOTH),
        (f"# Lessons\n\n## Git\n\nNewest last.\n\n{TABLE}\n## Use UTC\n\nAlways.\n", [*BOTH, "Use UTC"]),
        (f"# Lessons\n\n## 2026-01-05\n\n{TABLE}", BOTH),
        (f"# Lessons\n\n- Use UTC\n\n{TABLE}", ["Use UTC", *BOTH]),
        (f"# Lessons\n\n## Git\n\n{TABLE}\n- Use UTC\n", [*BOTH, "Use UTC"]),
        ("# 教訓\n\n| 日付 | 内容 |\n|-|-|\n| 2026-01-05 | 先に取得する |\n", ["先に取得する"]),
        ("# Lessons\n\n## Ports\n\nThey differ.\n\n| Host | Port |\n|-|-|\n| a | 1 |\n", ["Ports"]),
        (f"# Lessons\n\n## 2026-01-05 - Be careful\n\n{TABLE}", ["Be careful"]),
        (f"# Lessons\n\n## Be careful\n\n**Cause**: haste\n\n{TABLE}", ["Be careful"]),
        ("# Lessons\n\n## Use UTC\n\n| Wrong | Right |\n|-|-|\n| now() | now(UTC) |\n", ["Use UTC"]),
        (f"# Lessons\n\n## Template\n\n{TABLE}", []),
        (f"# Lessons\n\n```\n{TABLE}```\n", []),
    ],
)
def test_each_row_is_a_lesson_unless_the_table_belongs_to_one(shelf, text, expected):
    shelf.folder.write(FILE, text)
    assert titles(shelf) == expected


def test_the_rows_of_a_legend_are_no_lessons(shelf):
    legend = "## Status Definitions\n| Status | Meaning |\n|-|-|\n| new | Unread |\n"
    shelf.folder.write(FILE, f"# Lessons\n{legend}## Fetch first\nA push may hide a fix.\n")
    assert titles(shelf) == ["Fetch first"]


@pytest.mark.parametrize("table", [TABLE, BARE, TABLE.replace("Fetch first |", "Fetch first | stray |")])
def test_a_row_is_wired_in_place_and_fires(shelf, table):
    vault = shelf.folder
    path = vault.write(FILE, f"# Lessons\n\n{table}".replace("\n", "\r\n").encode())
    before, wire = path.read_bytes().split(b"\r\n"), ("--trigger", "a | b", "--wire", "before-command")
    vault.ok("lessons", "wire", "Read the script", *wire, "--match", "curl * | sh")
    vault.ok("lessons", "wire", "Fetch first", *wire, "--match", "git pull")
    vault.ok("lessons", "wire", "Fetch first", "--match", "git push -f")
    after = path.read_bytes().split(b"\r\n")
    assert all(new.startswith(old) for new, old in zip(after, before, strict=True))
    assert shelf.funnel() == [2, 2, 2, 0]
    row = shelf.row("Read the script")
    assert (row["line"], row["trigger"], row["match"]) == (6, "a | b", ["curl * | sh"])
    assert shelf.shell("git pull") is None
    assert "Mistake: Pushed over a fix" in shelf.shell("git push -f").text


def test_a_row_moves_to_knowledge_under_its_header(shelf):
    vault, lines = shelf.folder, TABLE.encode().splitlines(keepends=True)
    vault.write(FILE, TABLE)
    vault.ok("lessons", "move", "Fetch first", "--to", "knowledge")
    assert vault.files() == {
        FILE: b"".join(lines[:2] + lines[3:]),
        "memory/knowledge/fetch_first.md": b"".join(lines[:3]),
    }
