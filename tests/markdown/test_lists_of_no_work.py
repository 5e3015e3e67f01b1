"""Lists that stand under words of work and are something else. All text is invented."""

from pathlib import Path

import pytest

from tasuki.markdown.document import Document
from tasuki.markdown.source import Source


def open_titles(text, name="HANDOFF.md"):
    document = Document(Path(name), Source.decode(name, text.encode()))
    return [entry.title for entry in document.entries if entry.status == "open"]


def under(heading, item="Oil the oars"):
    return open_titles(f"# Boat\n\n## Hull\n\nOak.\n\n## {heading}\n\n- {item}\n")


@pytest.mark.parametrize(
    "heading",
    [
        "CRITICAL: Varnish Needs a Dry Day",
        "Important files to check",
        "Documentation to review",
        "Important reminders",
        "Bugs and fixes",
        "既知の問題とバグ",
        "🚧 Known challenges",
        "承認待ち・触ってはいけないもの",
    ],
)
def test_a_warning_or_a_report_is_no_work(heading):
    assert under(heading) == []


@pytest.mark.parametrize(
    "heading",
    [
        "Critical",
        "Critical (this week)",
        "Critical: fix before launch",
        "Seams to check",
        "Files to fix",
        "Bugs and TODOs",
        "Recommendation for next session",
        "Fix order (smallest first)",
        "要相談",
        "バグ",
    ],
)
def test_similar_headings_are_work(heading):
    assert under(heading) == ["Oil the oars"]


@pytest.mark.parametrize(
    "heading",
    ["Before every commit", "Session end checklist", "Handoff template", "毎回やること", "Priority legend"],
)
def test_boxes_to_reuse_are_no_work(heading):
    assert under(heading, "[ ] Oil the oars") == []


@pytest.mark.parametrize("heading", ["Before the release", "Email template", "Chart legend"])
def test_other_boxes_are(heading):
    assert under(heading, "[ ] Oil the oars") == ["Oil the oars"]


@pytest.mark.parametrize(
    "item",
    [
        "~~Patch the sail~~ FIXED",
        "~~**Patch the sail**~~ **DONE** in May",
        "~~Patch the sail~~ — the maker did it",
        "~~帆を直す~~ 対応済み",
        "(Done) Patch the sail",
        "Patch the sail (done ✅)",
        "**✅ DONE: Patched the sail**",
    ],
)
def test_a_finished_item_among_open_work(item):
    assert under("Next steps", f"{item}\n- Oil the oars") == ["Oil the oars"]


@pytest.mark.parametrize("item", ["~~Friday~~ Monday launch", "~~Tar~~ fixedness test", "Complete: the form"])
def test_a_corrected_item_stays_open(item):
    assert under("Next steps", item) == [item]


def test_a_brief_that_only_describes_holds_no_work():
    text = "# Next session\n\n## Prompt\n\nCarry on with the boat.\n\n## Key files\n\n- hull.txt\n"
    assert open_titles(text, "NEXT_SESSION.md") == []
    assert open_titles("# Next session\n\n## Hull\n\n- Sand\n- Tar\n", "NEXT_SESSION.md") == ["Sand", "Tar"]


def test_a_list_that_explains_a_backlog_is_not_part_of_it():
    work = [f"Replace plank {number} on the port side" for number in range(6)]
    sections = "\n## Hull\n\n" + "".join(f"- {title}\n" for title in work)
    opening = "# Backlog\n\nThe yard keeps this file. See also:\n\n- the tide table\n"
    assert open_titles(opening + sections, "BACKLOG.md") == work
    assert open_titles("# Backlog\n\n- Buy tar\n" + sections, "BACKLOG.md") == ["Buy tar", *work]


def test_a_section_beside_numbered_steps_is_no_step():
    steps = [f"Step {number}: Sand" for number in (1, 2, 3)]
    text = "# Next steps\n" + "".join(f"\n## {title}\n\nSlowly.\n" for title in [*steps, "Grain"])
    assert open_titles(text, "NEXT_STEPS.md") == steps


def test_the_status_of_the_whole_file_makes_no_task():
    assert open_titles("# Boat\n\n## Conclusion\n\nIt floats.\n\nNext: the launch\n") == []
    signed = "# Boat\n\n## Tools\n\nIn the shed.\n\n---\n\n**Status:** In progress\n"
    assert open_titles(signed) == []
    assert open_titles(signed.replace("---\n\n", "")) == ["Tools"]


@pytest.mark.parametrize(
    "item",
    [
        "現時点での具体的な残作業はなし。",
        "今のところ、未対応の課題はありません",
        "やるべきことはもう残っていません",
        "特に緊急なし",
        "タスクはすべて完了済みです。",
        "No remaining tasks at this time",
        "There are currently no open issues or blockers.",
        "Nothing else remains for this phase",
        "All planned tasks are complete! 🎉",
        "Acceptance: the boat floats",
        "**高**: タスク2, 4（船体）",
        "Suggested order: 1 → 3a → 2",
        "帆の寸法を更新しました。",
    ],
)
def test_an_item_that_names_no_work(item):
    assert under("Next steps", item) == []


@pytest.mark.parametrize(
    "item",
    [
        "No tests for the rudder",
        "There is no bilge pump",
        "All tasks need an owner",
        "予定がない日の表示を直す",
        "タスクをすべて完了にするボタン",
        "High: Oil 2 oars",
        "High: #12, #15",
        "Phase 2 (sails)",
        "帆を更新しました。次は縫い目を見る",
        "浸水が発生しました。",
    ],
)
def test_work_in_like_words_stays_open(item):
    assert under("Next steps", item) == [item]


@pytest.mark.parametrize(
    "label", ["Acceptance:", "**Done when:**", "DoD:", "受け入れ条件:", "### 完了の定義"]
)
def test_criteria_are_no_tasks(label):
    assert under("Next", f"Oil the oars\n\n{label}\n- They shine") == ["Oil the oars"]


def test_a_label_of_work_may_have_a_remark():
    assert under("Hull", "**未実施（要確認）**: 浸水試験\n- Blocked (resolved): varnish") == [
        "未実施（要確認）: 浸水試験"
    ]
