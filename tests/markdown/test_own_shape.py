"""Edits are written in the file's own shape, and leave the rest of it read as before."""

from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tasuki.base.errors import Refusal
from tasuki.markdown.source import Source
from tasuki.memory.add import NewEntry, plan_add
from tasuki.store.plan import make_plan
from tasuki.workflows.entries.compact import plan_compact
from tasuki.workflows.entries.endings import Ending
from tasuki.workflows.entries.marking import plan_done, plan_reopen, plan_snooze

TABLE = """| ID | Task | Status | Notes |
|--|--|--|--|
| B-08 | sand | Done | |
| B-09 | caulk | Todo | hemp |
"""


def edit(folder, *command):
    folder.ok(*command, "--file", "a.md")
    return folder.read("a.md")


@pytest.mark.parametrize(
    ("around", "before", "after"),
    [
        ("{}", "- ⬜ caulk", "- ✅ caulk"),
        ("- ✔️ sand\n{}\n- ⬜ paint", "- ⬜ caulk", "- ✔️ caulk"),
        ("{}", "☐ caulk", "☑ caulk"),
        ("## a\n{}\n## b", "- caulk: pending", "- caulk: pending [done 2026-11-16]"),
        ("{}", "- [pending] caulk", "- [completed] caulk"),
        ("- [DONE] sand\n{}", "- [TODO] caulk", "- [DONE] caulk"),
        ("{}", "- caulk 【未着手】", "- caulk 【完了】"),
        ("> [!todo]\n{}", "> - [ ] caulk", "> - [x] caulk"),
        ("{}", "- [ ] caulk 📅 2026-11-20 ^b1", "- [x] caulk 📅 2026-11-20 ✅ 2026-11-16 ^b1"),
        ("- [x] sand ✅ 2026-11-01\n{}", "- [ ] caulk", "- [x] caulk ✅ 2026-11-16"),
        (
            "## TODO\n{}\n  the keel",
            "- caulk all of the seams along",
            "- [done 2026-11-16] caulk all of the seams along",
        ),
        (
            "| Task | Status |\n|-|-|\n| sand | ✅ 済 |\n{}\n| tar | ⬜ 未着手 |",
            "| caulk | ⬜ 未着手 |",
            "| caulk | ✅ 済 |",
        ),
        ("| Task | Status |\n|-|-|\n{}", "| caulk | TODO (by hand)   |", "| caulk | DONE (by hand)   |"),
        ("| Done | Task |\n|-|-|\n{}", "|[ ]|caulk|", "|[x]|caulk|"),
        (
            "| 項目 | 状態 |\n|-|-|\n{}",
            "| caulk | 未着手（部品待ち） |",
            "| caulk [完了 2026-11-16] | 未着手（部品待ち） |",
        ),
        (
            "## Backlog\n| Task | Where |\n|-|-|\n{}",
            "| caulk | caulk |",
            "| caulk [done 2026-11-16] | caulk |",
        ),
    ],
)
def test_done_and_reopen_use_the_files_own_mark(empty, around, before, after):
    empty.write("a.md", around.format(before) + "\n")
    [task] = [row["id"] for row in empty.json("list", "a.md") if "caulk" in row["title"]]
    assert edit(empty, "done", task) == around.format(after) + "\n"
    assert edit(empty, "reopen", task) == around.format(before) + "\n"


def test_done_says_that_a_recurring_task_does_not_come_back(empty):
    empty.write("a.md", "- [ ] bail 🔁 every week 📅 2026-11-20\n")
    result = empty.ok("done", "bail", "--file", "a.md")
    assert "next occurrence" in result.out + result.err


def test_a_row_takes_a_note_and_where_it_has_a_column_a_snooze(empty):
    empty.write("a.md", TABLE)
    assert "no column for Recheck" in empty.run("snooze", "caulk", "--until", "3d", "--file", "a.md").err
    assert "| B-09 | caulk | Done | hemp / Done: a \\| b |\n" in edit(
        empty, "done", "caulk", "--note", "a | b"
    )
    empty.write("a.md", "| Task | Status | Recheck |\n|-|-|-|\n| caulk | todo | |\n")
    assert edit(empty, "snooze", "caulk", "--until", "3d").endswith("| caulk | todo | 2026-11-19 |\n")
    assert empty.json("list", "a.md")[0]["flags"] == ["later"]
    assert "with hemp" in edit(empty, "done", "caulk", "--note", "with hemp")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("> - [ ] caulk\n", "> - [ ] caulk\n>   - Recheck: 2026-11-19\n"),
        ("---\ntitle: caulk\nstatus: To Do\n---\nAll.\n", "status: To Do\nrecheck: "),
        ("# a\n## Remaining work\ncaulk it\n", "caulk it\n\n- Recheck: 2026-11-19\n"),
    ],
)
def test_a_snooze_goes_where_the_entry_keeps_its_fields(empty, before, after):
    empty.write("a.md", before)
    [task] = empty.json("list", "a.md")
    assert after in edit(empty, "snooze", task["id"], "--until", "3d")
    assert [(row["id"], row["flags"]) for row in empty.json("list", "a.md")] == [(task["id"], ["later"])]


@pytest.mark.parametrize(
    ("text", "new"),
    [
        (TABLE + "{}\nNotes.\n", "| B-10 | paint | Todo |  |\n"),
        ("## Backlog\n| Task | Who |\n|-|-|\n{}## Done\n- sand\n", "| paint |  |\n"),
        ("## 1. Hull\n- [x] 1.1 sand\n## 2. Deck\n- [ ] 2.1 oil\n- [x] 2.2 plane\n{}", "- [ ] 2.3 paint\n"),
        ("## a\n- [ ] T009 oil\n{}\n## b\n- [x] T010 sand\n", "- [ ] T011 paint\n"),
        ("## a\n- ⬜ oil\n- ✅ sand\n{}\n## b\n", "- ⬜ paint\n"),
        ("- [in_progress] oil\n{}", "- [pending] paint\n"),
        ("> [!todo]\n> - [ ] oil\n{}", "> - [ ] paint\n"),
        ("## Next\n1. oil\n\n2. tar\n{}", "\n3. paint\n"),
        ("## TODO\n* oil\n{}\n## Blocked\n* tar\n", "* paint\n"),
        ("# Log\n## 2026-11-02\n- [ ] oil\n{}\n## 2026-11-01\n- [ ] tar\n", "- [ ] paint\n"),
        (
            "- [Oak](oak.md) — hard\n- [Tar](tar.md) — bought (DONE)\n- [Pine](pine.md) — soft\n{}",
            "- [ ] paint\n",
        ),
        (
            "# a\n### Phase 1: Oil\n- [ ] bow\n- **Status:** pending\n\n{}## Notes\n- oak\n",
            "### Phase 2: paint\n- **Status:** pending\n\n",
        ),
        ("# a\n## What works\n- ✅ it floats\n{}", "\n## Next steps\n\n- [ ] paint\n"),
    ],
)
def test_add_writes_one_like_its_neighbours_where_the_file_grows(empty, text, new):
    empty.write("a.md", text.format(""))
    assert edit(empty, "add", "paint") == text.format(new)
    assert sum("paint" in row["title"] for row in empty.json("list", "a.md")) == 1


@pytest.mark.parametrize("title", ["print: done", "表示 → 完了", "say - done"])
def test_a_new_title_that_ends_like_a_state_is_open(empty, title):
    empty.write("a.md", "## TODO\n- oil\n")
    edit(empty, "add", title)
    assert [row["title"] for row in empty.json("list", "a.md")] == ["oil", title]


def test_a_new_phase_is_pending_beside_one_in_progress(empty):
    empty.write("a.md", "# a\n### Phase 1: Oil\n- **Status:** in_progress\n")
    assert edit(empty, "add", "paint").endswith("### Phase 2: paint\n- **Status:** pending\n")


def test_add_to_a_folder_asks_for_a_file(empty):
    empty.write("docs/TODO.md", "- [ ] oil\n")
    assert "docs is a folder" in empty.run("add", "paint", "--file", "docs").err
    assert empty.files() == {"docs/TODO.md": b"- [ ] oil\n"}


def test_add_takes_the_place_of_none(empty):
    empty.write("a.md", "# a\n## Done\n- [x] sand\n## Pending\n- [ ] None\n## Notes\n")
    assert edit(empty, "add", "paint") == "# a\n## Done\n- [x] sand\n## Pending\n- [ ] paint\n## Notes\n"


@pytest.mark.parametrize(
    ("text", "options", "reason"),
    [
        ("---\ntitle: Caulk\nstatus: To Do\n---\n## Criteria\n- [ ] #1 dry\n", [], "is one entry, “Caulk”"),
        (TABLE, ["--next", "buy"], "no column for Next action"),
    ],
)
def test_add_refuses_with_the_reason(empty, text, options, reason):
    empty.write("a.md", text)
    assert reason in empty.run("add", "paint", *options, "--file", "a.md").err
    assert empty.read("a.md") == text


PLAN = "# Plan\n\n## 1. Hull\n\n### 1.1 Keel\n\n- [x] steam\n\n## 2. Deck\n\n- [x] plane\n- [ ] oil\n"


def test_compacting_a_plan_leaves_no_empty_heading_and_says_what_a_counter_will_see(empty):
    empty.write("a.md", PLAN)
    preview = empty.ok("compact", "a.md", "--dry-run")
    assert "will see 0/1 done, not 2/3" in preview.out + preview.err
    empty.ok("compact", "a.md")
    assert empty.read("a.md") == "# Plan\n\n## 2. Deck\n\n- [ ] oil\n"
    assert edit(empty, "restore", "steam") == PLAN.replace("- [x] plane\n", "")


@pytest.mark.parametrize(
    ("callout", "left"),
    [
        ("> [!todo]\n> - [x] sand\n", ""),
        ("> [!note]- 残タスク\n>\n> - [x] sand\n>\n> - [x] tar\n", ""),
        ("> [!todo]\n> - [x] sand\n> - [ ] tar\n", "> [!todo]\n> - [ ] tar\n\n"),
        ("> [!todo] Ask Mori first\n> - [x] sand\n", "> [!todo] Ask Mori first\n\n"),
    ],
)
def test_compaction_takes_the_callout_that_it_empties(empty, callout, left):
    empty.write("a.md", f"# a\n\n## Hull\n\n{callout}\n- [ ] oil\n")
    empty.ok("compact", "a.md")
    assert empty.read("a.md") == f"# a\n\n## Hull\n\n{left}- [ ] oil\n"
    edit(empty, "restore", "sand")
    assert "sand" in [row["title"] for row in empty.json("list", "--all", "a.md")]


def test_the_last_row_under_a_ticked_heading_can_be_reopened(empty):
    text = f"# a\n\n## Hull ✅\n\n{TABLE}"
    empty.write("a.md", text)
    [row] = empty.json("list", "a.md")
    edit(empty, "done", row["id"])
    edit(empty, "reopen", row["id"])
    assert [again["id"] for again in empty.json("list", "a.md")] == [row["id"]]


def test_an_item_that_was_done_by_its_place_comes_back_done(empty):
    empty.write("a.md", "# a\n\n## TODO\n\n- oil\n\n## Done\n\n- sand\n")
    empty.ok("compact", "a.md")
    empty.write("a.md", empty.read("a.md").replace("\n## Done\n\n", ""))
    assert edit(empty, "restore", "sand") == "# a\n\n## TODO\n\n- oil\n\n## Done\n\n- sand\n"


def test_compaction_keeps_the_box_that_the_rest_is_read_by(empty):
    empty.write("a.md", "# TODO\n## Hull\n- [x] sand\n- [x] tar\n## Shops\n- Mori\n")
    assert "Left in place" in "".join(empty.ok("compact", "a.md")[1:])
    assert empty.read("a.md") == "# TODO\n## Hull\n- [x] tar\n## Shops\n- Mori\n"


@pytest.mark.parametrize("text", [TABLE, "# a\n## What works\n- ✅ it floats\n## b\n"])
def test_compaction_leaves_rows_and_reports(empty, text):
    empty.write("a.md", text)
    empty.ok("compact", "a.md")
    assert empty.files() == {"a.md": text.encode()}


TITLES = ["", "# Boat\n", "# TODO\n", "# 作業ログ\n", "# Boat roadmap\n"]
HEADINGS = [
    "## Hull @",
    "## Next steps",
    "## Done",
    "## 残課題",
    "## Notes",
    "## 2026-11-0@ - day",
    "### Part @",
    "## Phase @: rig",
]
LABELS = ["", "Follow-ups:\n", "**Background:**\n", "Some words.\n\n"]
LISTS = [
    "- a@\n- b@\n",
    "1. a@\n   - detail\n2. b@\n",
    "- [ ] a@\n- [x] b@\n",
    "- ⬜ a@\n- ✅ b@\n",
    "☐ a@\n☑ b@\n",
    "- [pending] a@\n- [completed] b@\n",
    "> - [ ] a@\n> - [x] b@\n",
    "> [!todo]\n> - [x] a@\n",
    "- ~~a@~~\n- b@\n",
    "- a@ (todo)\n",
    "- a@: pending\n- b@ → done\n",
    "- a@\n- b@\n- Next: c@\n",
    "- [ ] a@ 📅 2026-12-01\n",
    "- a line that is long enough to be @\n  wrapped\n",
    "| Task | Status | Notes |\n|-|-|-|\n| a@ | Todo | |\n| b@ | Done | |\n",
    "| Task | Who |\n|-|-|\n| a@ | me |\n",
]
sections = st.tuples(*map(st.sampled_from, (HEADINGS, LABELS, LISTS)))


def reading(document, without):
    """Boxes inside a task are listed or not by its state, so they are no part of the rest."""
    tasks = (entry for entry in document.entries if entry.status != "none" and not entry.is_step)
    return [(task.id, task.status) for task in tasks if task.id not in without]


@settings(max_examples=60)
@given(title=st.sampled_from(TITLES), parts=st.lists(sections, min_size=1, max_size=3))
def test_no_edit_changes_how_the_rest_of_the_file_is_read(empty, title, parts):
    text = title + "".join("\n{}\n{}{}".format(*part).replace("@", str(n)) for n, part in enumerate(parts, 1))
    path = empty.write("a.md", text)
    workspace = empty.workspace("a.md")
    before = workspace.read(path)
    edits = [(lambda draft: plan_add(draft, NewEntry("new")), "open")]
    for entry in [*before.entries, *before.inner_items]:
        refs = [entry.ref]
        edits += [
            (lambda draft, refs=refs: plan_done(draft, refs, Ending(note="a note")), "done"),
            (lambda draft, refs=refs: plan_reopen(draft, refs), "open"),
            (lambda draft, refs=refs: plan_snooze(draft, refs, date(2027, 1, 1)), "open"),
        ]
        if entry.status == "done":
            edits.append((lambda draft, refs=refs: plan_compact(draft, refs), None))
    for planner, status in edits:
        with suppress(Refusal):
            plan = make_plan(workspace, planner)
            for change, base, _ in (step for step in plan.steps if step.change.path == path):
                after = type(before)(path, Source.decode("a.md", change.apply(base)))
                assert reading(after, plan.summary.ids) == reading(before, plan.summary.ids), after.text
                own = {e.status for e in [*after.entries, *after.inner_items] if e.id in plan.summary.ids}
                assert own == ({status} if status else set()), after.text
