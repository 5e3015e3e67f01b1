"""Status cells with an owner or only a sign, and signs that a legend defines. All text is invented."""

from pathlib import Path

import pytest

from tasuki.markdown.document import Document
from tasuki.markdown.row_edits import restate_cell
from tasuki.markdown.source import Source

LEGENDS = [
    "Legend: 🚀 in progress / 🟩 done / ❌ cancelled",
    "**凡例**: 🚀=進行中、🟩=完了、❌=中止",
    "Status key:\n- 🚀 In progress: someone is on it\n- 🟩 Done: afloat\n- ❌ Dropped: sunk",
    "## 2. 凡例\n\n| 記号 | 意味 |\n|---|---|\n| 🚀 | 作業中 |\n| 🟩 | 完了 |\n| ❌ | 対象外 |",
]


def entries(text):
    document = Document(Path("NOTES.md"), Source.decode("NOTES.md", f"# Boat\n\n{text}\n".encode()))
    return [entry for entry in document.entries if entry.status != "none"]


def states(text):
    return [(entry.title, entry.status) for entry in entries(text)]


def table(*cells):
    rows = zip(("Oars", "Sail", "Keel"), cells, strict=False)
    return "## Hull\n\n| Task | Status |\n|---|---|\n" + "".join(f"| {a} | {b} |\n" for a, b in rows)


@pytest.mark.parametrize(
    "cell", ["cc:WIP", "cc:TODO", "`cc:TODO`", "pm:依頼中", "⚠️", "🔶", "🟡", "todo:soon"]
)
def test_an_open_cell(cell):
    assert states(table(cell, "cc:完了")) == [("Oars", "open"), ("Sail", "done")]


@pytest.mark.parametrize("cell", ["🚀", "🟡 Medium", "see:above"])
def test_a_cell_that_states_nothing(cell):
    assert states(table(cell)) == []


@pytest.mark.parametrize("legend", LEGENDS)
def test_a_legend_defines_the_signs_of_rows_and_items(legend):
    expected = [("Oars", "open"), ("Sail", "done")]
    assert states(f"{legend}\n\n{table('🚀', '🟩', '❌')}") == expected
    assert states(f"{legend}\n\n## Hull\n\n- 🚀 Oars\n- 🟩 Sail\n- ❌ Keel") == expected


@pytest.mark.parametrize("text", ["Legend: 🚀 fast / 🟩 cheap", "The chart's legend: 🚀 pending, 🟩 done"])
def test_other_legends_define_no_state(text):
    assert states(f"{text}\n\n## Hull\n\n- 🚀 Oars\n- 🟩 Sail") == []


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (table("cc:WIP", "cc:完了"), "cc:完了"),
        (table("cc:WIP (ash)"), "cc:DONE (ash)"),
        (f"{LEGENDS[0]}\n\n{table('🚀', '🟩')}", "🟩"),
    ],
)
def test_a_finished_row_takes_the_mark_of_its_file(text, written):
    rows = entries(text)
    assert f" {written} " in restate_cell(rows[0], rows, "done")


def test_the_task_is_the_title_beside_a_column_of_areas():
    text = "| 区分 | タスク内容 | 進捗 |\n|---|---|---|\n| 船体 | 底を塗る | ⚠️ |\n| | 栓を替える | 🔶 |"
    assert states(text) == [("底を塗る", "open"), ("栓を替える", "open")]
