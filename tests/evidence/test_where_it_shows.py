import json

import pytest

from backlog import backlog  # noqa: F401
from hooked import Session
from lesson_files import note
from tasuki.agents.mcp.reading import MemoryRead
from tasuki.agents.mcp.tool import ToolCall
from tasuki.clients.claude.auto_memory import auto_memory_folder
from tasuki.workflows.brief import sections
from tasuki.workflows.triage import triage_queue
from tasuki.workflows.workspaces import Workspaces

pytestmark = pytest.mark.usefixtures("backlog")


def line_about(text, words):
    return next(line for line in text.split("\n") if words in line)


def test_triage_starts_with_what_looks_done_and_keeps_relatives_together(empty):
    titles = [card.entry.title for card in triage_queue(Workspaces(empty.workspace()))]
    assert titles == [
        "税計算の旧コードを消す",
        "Delete `src/cart.py`",
        "送料改定",
        "年額プランの追記",
        "夜間バッチが認証エラーで落ちる",
        "夜間バッチの認証失敗",
        "ドメインの更新",
    ]


def test_only_todays_work_and_a_merged_gate_hold_up_the_review(empty):
    rows = {(row["kind"], row["title"]): row["open"] for row in empty.json("review")["rows"]}
    assert rows["looks_done", "Delete `src/cart.py`"] and rows["gate_merged", "送料改定"]
    assert not (rows["looks_done", "税計算の旧コードを消す"] or rows["outdated", "年額プランの追記"])


def test_a_new_session_is_told_why_an_entry_is_in_doubt(empty):
    before, text = empty.files(), Session(empty).start().brief
    assert "[looks-done, stale] looks done: src/legacy_tax.py was deleted" in line_about(text, "旧コード")
    assert "docs/料金表.md was deleted" in line_about(text, "年額プラン")
    assert "PR #171 was merged" in line_about(text, "送料改定")
    assert line_about(text, "TODO.md").endswith("2 open, 1 looks done")
    assert empty.files() == before


def test_a_brief_that_ran_out_of_time_says_so(empty, monkeypatch):
    monkeypatch.setattr(sections, "_EVIDENCE_WAIT", 0)
    text = Session(empty).start().brief
    assert "not checked in time" in text and "旧コード" in text and "looks-done" not in text


def test_mcp_gives_the_rows_of_the_command(empty):
    rows = json.loads(MemoryRead(action="evidence").run(ToolCall(empty.workspace(), None)))
    assert rows == empty.json("evidence") and len(rows) == 8


def test_a_note_with_open_work_is_not_its_own_duplicate(empty):
    folder = auto_memory_folder(empty.root)
    title, body = "Move the kiln queue to Postgres", "Status: in progress\n\nThe old broker drops messages."
    empty.write(folder / "project_kiln.md", note(title, body, type="project"))
    empty.write(folder / "MEMORY.md", f"# Memory\n\n## TODO\n- [{title}](project_kiln.md)\n")
    rows = [row for row in empty.json("evidence") if "kiln" in row["file"]]
    assert [row["related"] for row in rows] == [[]]
