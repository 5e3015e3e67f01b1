"""Handoffs, progress notes and task lists in the ways that people write them. All text is invented."""

from pathlib import Path

import pytest

from tasuki.markdown.document import Document
from tasuki.markdown.source import Source


def read(text, name="notes.md"):
    return Document(Path(name), Source.decode(name, text.encode()))


def tasks(text, name="notes.md"):
    """Titles, with `x ` before those that are done."""
    entries = [entry for entry in read(text, name).entries if entry.status != "none"]
    return [("x " if entry.status == "done" else "") + entry.title for entry in entries]


OPEN_HEADINGS = """
    What's left|What’s Next?|Things to do|Still to do|Remaining (optional)|Open items / questions|On deck
    Future work|Nice to have|Tasks for tomorrow|Plan for next session|Bugs to fix|TO DO|To-Do List
    Not yet implemented|Follow-up work|Deferred to v2|Pre-launch TODO|Phase 3: Next Steps|Work remaining
    **4. Suggested next steps**|🚀 Upcoming releases|High priority|Open design questions|⬜ Lighting
    次にやること|次回作業予定|今後の展望|やり残したこと|残課題と今後の方針|未実装機能|未解決の問題
    確認が必要なこと|継続タスク|次回への申し送り|【残課題】|■ 今後の課題|5. ＴＯＤＯ（優先度順）
    まだできていないこと|今後実装予定の画面|未対応の端末|レビュー待ち|通知まわり（未着手）
    Next session should|Quick wins for next session|Remaining screens|Not tested|Phase 4 - PLANNED
    Tier 3 (Future)|Rigging ⏳ PLANNED|次スプリント候補|後続タスク|今後の方向性|未修正のバグ|追加したい機能
    Areas for future improvement|Recommended next pass|Still genuinely open|What we need from you
    未実装サービス|未対応API|今後の開発方針|短期的改善
    Next experiment|The very next thing|Where to look next|Not wired up yet|What's blocked|Work in flight
    What seems in progress|TBD / Needs confirmation|Manual testing needed|Looking ahead|Before going live
    Phase 3への引き継ぎ事項|未実施テスト|優先度の高いタスク|長期的な改善点|次の打ち手|できてないこと|今週
    修正計画|待完成功能|Próximos pasos|다음 단계|Planks to steam next
"""
OTHER_HEADINGS = """
    Next.js setup|Open source licenses|Pending orders table|TODO app architecture|Fix the backlog page
    Completed next steps|How to add a task|Left sidebar|Open in browser|Blocked domains|Steps to reproduce
    Known limitations|Open Graph improvements|Priority queue|Follow button fixes|Out of scope|Not planned
    What not to do|Status and next steps|Completed high-priority fixes|High-priority risks|Remaining balance
    未対応エラーの表示|□ 概要|今後の運用|後続タスクへの影響
    目次|日次タスク|残高の計算|予定表の機能|今日やったこと|前回の残課題|やらないこと|今後の注意点
    保留ボタンの実装|残り時間の表示機能|TODOアプリの概要|進行中の決定事項|知っておくべきこと
    Next auth setup|Next 15 upgrade|Next review date|Next release notes|What happens next|What's new
    Better yet|今週やったこと|次のステップの依存関係|引き継ぎ事項|長期的な影響|今後に活かすこと
    Monday (paint, Next warnings)
"""


def each(headings):
    return [heading for line in headings.strip().splitlines() for heading in line.strip().split("|")]


@pytest.mark.parametrize("heading", each(OPEN_HEADINGS))
def test_a_list_under_a_heading_for_what_is_left_is_open(heading):
    assert tasks(f"# Boat\n## Hull\n- oak\n## {heading}\n- caulk\n- paint\n") == ["caulk", "paint"]


@pytest.mark.parametrize("heading", each(OTHER_HEADINGS))
def test_a_heading_that_only_shares_a_word_opens_nothing(heading):
    assert tasks(f"# Boat\n## Hull\n- oak\n## {heading}\n- caulk\n- paint\n") == []


@pytest.mark.parametrize(
    "label",
    [
        "Follow-ups:", "**Next steps:**", "**Next session — start here**:", "**Still open**", "TODO\n----",
        "残りの作業は以下の通り：", "■ 次にやること", "【残タスク】\n", "次アクション:", "⬜ 未着手",
    ],
)  # fmt: skip
@pytest.mark.parametrize("heading", ["Rigging", "2026-10-05 - Rigging"])
def test_a_label_holds_for_the_list_below_it(heading, label):
    text = f"# Boat\n## {heading}\nDone:\n- mast\n\n{label}\n- caulk\n- paint\n\nThe shop sells:\n- rope\n"
    assert tasks(text) == ["caulk", "paint"]


LISTS = {
    "a state at the end": (
        "## a\n- 帆: 未着手\n- **Mast:** not started\n- keel — pending\n- Oak: done\n- Shop: open\n## b\n",
        ["帆: 未着手", "Mast: not started", "keel — pending"],
    ),
    "done at the end": (
        "## TODO\n- 帆 → 完了\n- sand: DONE\n- print `state: done`\n- oil - done by Friday\n",
        ["x 帆", "x sand", "print `state: done`", "oil - done by Friday"],
    ),
    "not implemented": (
        "## a\n- keel (not implemented)\n- [Solved] leak\n## b\n",
        ["keel (not implemented)", "x leak"],
    ),
    "a heading that is the step": ("# a\n## b\nc\n## Next: the mast\n## Next: TBD\n", ["Next: the mast"]),
    "a step that is a command": ("# a\n## Next step\n```\nmix\n```\n## TODO\n<!-- a -->\n", ["Next step"]),
    "an empty column": ("# Backlog\n## Ready\nFor anyone.\n\n(none)\n## In progress\nOurs.\n\n(none)\n", []),
    "a label that says none": ("# a\n## Next steps\n- Blocked: none\n- caulk\n", ["caulk"]),
    "the stages of a plan": (
        "# 船の実装計画\n## 方針\n- 樫\n## フェーズ 1: 船体 ✅\n- 板\n"
        "## フェーズ 2: 帆\n- 布\n## M3: 舵\n付ける。\n",
        ["x フェーズ 1: 船体", "フェーズ 2: 帆", "M3: 舵"],
    ),
    "stages with marks of their own": ("# Boat roadmap\n## Phase 1\n- ✅ sand\n- oak\n## b\n", ["x sand"]),
    "stages beside boxes": ("# Boat roadmap\n## a\n- [x] sand\n## Phase 1 tips\n- oak\n", ["x sand"]),
    "stages in a report": (
        "# Report\n## Phase 1: a\n- b\n## Phase 2 (100%)\n- c\n## Phase 3 (40%)\n- d\n",
        ["Phase 3 (40%)"],
    ),
    "remarks among open work": (
        "## TODO\n- Note: a\n- 設計メモ: 樫\n- Completed phase 1:\n  - sand\n- Complete the form:\n  - a\n",
        ["Complete the form:"],
    ),
    "a plan that is put away": ("# Boat TODO (archived)\n## Hull\n- caulk\n", []),
    "a program's own states": (
        "| State | Colour |\n|-|-|\n| `PENDING` | a |\n| `DONE` | b |\n| `LOST` | c |\n",
        [],
    ),
    "a brief with its own list": (
        "# Next session\n- read me\n## 1. Wood\n- oak\n## TODO\n- caulk\n",
        ["caulk"],
    ),
    "a brief with numbered tasks": (
        "# Next session\n- read me\n## 1. Context\n- a\n## Task 1 — Caulk\n- bow\n## Our keys\n- b\n",
        ["Task 1 — Caulk"],
    ),
    "a brief that is only a list": ("# Next session\n## Hull\n- caulk\n", ["caulk"]),
    "a count is no task": ("## a\n- Pending: 3\n- Remaining: 16 planks\n## b\n", []),
    "a report's next step": ("# a\n## Day 3\n- sanded\n- oiled\n- Next: caulk\n## b\n", ["Next: caulk"]),
    "a task named like a reference": ("# a\n## TODO\n### 1. Update the docs\nAll.\n", ["1. Update the docs"]),
    "an area of work": ("# a\n## Next steps\n### Docs\n- index\n### Related docs\n- manual\n", ["index"]),
    "a Japanese label": ("## a\n- 次の候補：帆\n- 進行中タスク: 0\n## b\n", ["次の候補：帆"]),
    "a legend and a tally": ("## a\n- 🚧 = In progress\n- ⏳ 未着手: 45個\n- ✅ Done: 3\n## b\n", []),
    "a table about one task": (
        "## TODO\n- oil\n\n| 項目 | 内容 |\n|-|-|\n| 場所 | 東 |\n| 色 | 赤 |\n",
        ["oil"],
    ),
    "an id of several parts": ("# a\n## TODO\n### WEB-UI-3: Sails\n- jib\n- main\n", ["WEB-UI-3: Sails"]),
    "a phase over its lists": (
        "# a\n## b\n### Phase 1: a ✅\n### Phase 2: b ✅\n### Phase 3: c\n#### 未着手\n- caulk\n",
        ["x Phase 1: a", "x Phase 2: b", "caulk"],
    ),
    "other boxes": ("## a\n- □ caulk\n- [✅] sand\n- [✔️] oil\n## b\n", ["caulk", "x sand", "x oil"]),
    "a label that is an item": (
        "## Day\n- sanded\n- **Next steps:**\n  - caulk\n  - paint\n",
        ["caulk", "paint"],
    ),
    "a label in an item": ("## a\n- sanded\n- TODO: caulk\n- 残り: なし\n## b\n", ["TODO: caulk"]),
    "a label that ends the work": ("## Next steps\n- caulk\n\n**Out of scope:**\n- engine\n", ["caulk"]),
    "stages gather their items": ("## Backlog\n- **Phase 2:**\n  - caulk\n  - paint\n", ["caulk", "paint"]),
    "details belong to their item": ("## Backlog\n1. **Caulk**:\n   - bow\n   - stern\n", ["Caulk"]),
    "signs": ("## a\n- ⬜ caulk\n- 🔄 paint\n- ✅ sand\n- oak\n## b\n", ["caulk", "paint", "x sand"]),
    "signs without bullets": ("## Backlog\n☐ caulk\n☑ sand\n[ ] paint\n", ["caulk", "x sand", "paint"]),
    "a sign among pictures": ("## Features\n- ✨ bright\n- 🔄 refreshes itself\n## b\n", []),
    "words": (
        "## a\n- [pending] caulk\n- [in_progress] paint\n- [completed] sand\n- 帆 【未着手】\n## b\n",
        ["caulk", "paint", "x sand", "帆"],
    ),
    "a word in round brackets": ("## a\n- caulk (todo)\n- account (active)\n## b\n", ["caulk (todo)"]),
    "further boxes": ("- [?] ask\n- [!] caulk\n- [ ]* paint\n- [1] a source\n", ["ask", "caulk", "paint"]),
    "a callout": ("> [!note] Boat\n> - [ ] caulk\n>   - bow\n> - [x] sand\n> - oak\n", ["caulk", "x sand"]),
    "a to-do callout": ("# a\n## b\n> [!todo]\n> - caulk\n\n> - a quotation\n", ["caulk"]),
    "no-break spaces": (
        "## Next\xa0steps\n-\xa0caulk\n\xa0\xa0- bow\n## a\n-\xa0[\xa0]\xa0paint\n",
        ["caulk", "paint"],
    ),
    "a box under notes": ("## Notes\n- oak\n- [ ] caulk\n## Legend\n- [ ] not started\n", ["caulk"]),
    "nothing": (
        "## Pending\n- [ ] None\n- None yet.\n- （必要に応じて追記）\n## Blockers\nNo known blockers.\n",
        [],
    ),
    "a next action that is none": (
        "## a\n- 次アクション: 現時点では特になし。\n## b\nNext: none required\n",
        [],
    ),
    "a next action that starts like none": ("## a\nNext: none of the tests run\n## b\n", ["a"]),
    "a wrapped title": (
        "## TODO\n- Ask whether the slipway is free before\n  the spring tide\n"
        "- 進水の前に船底の塗料が乾いたかを\n  確かめる\n- Caulk the seams along the keel.\n  Use hemp.\n",
        [
            "Ask whether the slipway is free before the spring tide",
            "進水の前に船底の塗料が乾いたかを確かめる",
            "Caulk the seams along the keel.",
        ],
    ),
    "a title that is only an id": (
        "## [ERR-20261005-004] tooling\n**Status**: pending\n### Summary\nThe plane is blunt.\n"
        "## BUG-7\n- Title: The hatch leaks\n- Status: open\n",
        ["The plane is blunt. [ERR-20261005-004]", "The hatch leaks BUG-7"],
    ),
    "numbered headings among open work": (
        "## Next steps\n### 1) Caulk\n- bow\n### ② Paint\n```\nmix\n```\n### Useful commands\n- ls\n",
        ["1) Caulk", "② Paint"],
    ),
    "a finished chapter keeps its next steps": (
        "## Launch day ✅\nwet\n### Next steps\n- caulk\n",
        ["caulk"],
    ),
    "a finished list": ("## 残タスク（完了）\n- caulk\n## ✅ Next steps\n- paint\n", ["x caulk", "paint"]),
    "tasks in a log are history": ("# Log\n## 2026-10-05 - a\n### Tasks\n- sanded\n## b\n", []),
    "boxes in a day's report": ("# Log\n## 2026-10-05 - a\n- [x] sand\n- [ ] caulk\n", ["x sand", "caulk"]),
    "the project's state is no task": ("# a\n## Current position\nStatus: In progress\n## b\n", []),
    "a title that says TODO": ("# TODO\n## Hull\n- caulk\n## Background\n- it is oak\n", ["caulk"]),
    "a title that mentions TODO": (
        "# Boat TODO list for May\n## Shops\n- Mori\n## Urgent\n- caulk\n",
        ["caulk"],
    ),
    "a closed plan": (
        "# TODO: a new mast\nStatus: abandoned\n## Next steps\n- [ ] fell\n",
        ["x TODO: a new mast"],
    ),
    "a note's ticks do not split it": ("---\nname: Oak\n---\n- ✅ bends\n- ✅ lasts\n", []),
    "rows with a status": (
        "| # | Task | Owner | State |\n|-|-|-|-|\n| 1 | caulk | me | 🟡 In progress |\n"
        "| 2 | sand | me | ✅ |\n"
        "| 3 | a \\| b | me | **未着手**（来週） |\n| 4 | tar | me | Dropped |\n",
        ["caulk", "x sand", "a | b"],
    ),
    "rows under a heading": ("## 残課題\n優先度 | 項目\n--|--\n高 | 塗装\n- | -\n", ["塗装"]),
    "a status column by its words": (
        "| Part | May |\n|-|-|\n| keel | todo |\n| mast | done |\n",
        ["keel", "x mast"],
    ),
    "tables that are no work": (
        "| Status | Meaning |\n|-|-|\n| pending | unseen |\n\n| Wood | Floats |\n|-|-|\n| oak | ❌ |\n\n"
        "| Service | Status |\n|-|-|\n| pump | Active |\n",
        [],
    ),
}


@pytest.mark.parametrize("kind", LISTS)
def test_kinds_of_list(kind):
    text, expected = LISTS[kind]
    assert tasks(text) == expected


def test_a_files_name_can_say_that_it_is_open_work():
    text = "Hull\n====\n* caulk\n* paint\n"
    assert (tasks(text, "docs/NEXT_STEPS.md"), tasks(text, "docs/hull.md")) == (["caulk", "paint"], [])


def test_a_longer_title_does_not_change_the_id():
    line = "- [ ] Ask whether the slipway is free before"
    assert read(f"{line}\n  the tide\n").entries[0].id == read(f"{line}\n").entries[0].id


def test_obsidians_dates_give_flags(empty):
    empty.write(
        "a.md",
        "- [ ] a 📅 2026-11-01\n- [ ] b ⏳ 2026-12-01\n- [ ] c 🛫 2026-11-10 🔼\n- [ ] d ➕ 2026-11-10\n",
    )
    assert [row["flags"] for row in empty.json("list", "a.md")] == [["overdue"], ["later"], ["due"], []]


def test_a_rows_columns_are_its_fields(empty):
    empty.write(
        "a.md", "| Task | Status | Due | Next action |\n|-|-|-|-|\n| caulk | todo | 2026-11-01 | buy hemp |\n"
    )
    [row] = empty.json("list", "a.md")
    assert (row["line"], row["next"], row["flags"]) == (3, "buy hemp", ["overdue"])


def test_fields_below_a_sub_heading_are_the_entrys(empty):
    text = (
        "## 2026-11-14 - 船台の予約\n- 種別: 調査保留\n- 背景: 混む\n\n### 経過\n- 状態: 完了\n\n"
        "- 次アクション: 11/15 までに電話する\n- 昇格先候補: なし\n"
    )
    empty.write(empty.memory, text)
    [row] = empty.json("list")
    assert (row["next"], row["flags"]) == ("11/15 までに電話する", ["overdue"])
    empty.write(empty.memory, f"{text}- 再確認: 2026-11-17\n")
    empty.ok("snooze", "船台", "--until", "2026-11-20")
    assert empty.read(empty.memory) == f"{text}- 再確認: 2026-11-20（期限 2026-11-15 超過）\n"


# Long-lived files, where the rules meet.
LEDGER_OF_HEADINGS = """\
# Boatyard
## Legend
- `[未着手]` not begun
## ✅ Stage 1 `cc:完了`
### Task 1.1: Keel `[feature:hull]` `cc:完了`
- [x] steam it
### Task 1.2: Ribs `[完了 2026-05-29, commits ab12]`
## Stage 2 `pm:確認済`
### Scope
- planks only
### Task 2.1: Planks `[feature:hull]`
- [ ] port
- [x] starboard
### Task 2.2: Deck `[Stage 1 完了 / Stage 2 調査中]`
```md
### Task 9.9: a sample `[未着手]`
```
### Task 2.3: Mast
- **状態**: [x] 完了 (2026-01-17)
"""
SNAPSHOT = """\
# Working notes
## Checkpoint
- Branch: `main`
  - Next actions at handoff:
    - launch on the high tide
## 🏆 **Hull summary** ✅
**Status**: ✅ **COMPLETE**
### What works
- ✅ floats
## M4 — Sails (Planned)
- jib
- mainsail
## 次の一手
艤装の見積もりを取る。
- 条件: 予算内
## Change log
### 2026-10-01 - sanded
- all day
"""


def test_a_ledger_with_a_heading_for_each_task():
    found = [title.split(":")[0] for title in tasks(LEDGER_OF_HEADINGS)]
    assert found == ["x Task 1.1", "x Task 1.2", "Task 2.1", "Task 2.2", "x Task 2.3"]


def test_a_snapshot_of_many_sessions():
    assert tasks(SNAPSHOT) == [
        "launch on the high tide",
        "x 🏆 Hull summary",
        "M4 — Sails (Planned)",
        "次の一手",
    ]


@pytest.mark.parametrize("text", [LEDGER_OF_HEADINGS, SNAPSHOT])
def test_all_of_such_a_file_can_be_finished_and_undone(empty, text):
    empty.write("a.md", text.replace("\n", "\r\n"))
    ids = [row["id"] for row in empty.json("list", "a.md")]
    empty.ok("done", *ids, "--file", "a.md")
    assert [row["title"] for row in empty.json("list", "a.md")] in ([], ["port"])
    empty.ok("undo", "--file", "a.md")
    assert empty.read("a.md") == text.replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("# 8. Use oak\n\n* Status: accepted\n\n## Context\n- a\n## Decision Outcome\n- b\n", ["8. Use oak"]),
        ("---\nname: Oak: why\ntype: feedback\n---\n**Why:** it lasts\n- a\n- b\n", ["Oak: why"]),
        (
            "# Log\n## [2026-04-08] save | Oak\n- a\n## [2026-04-07] ingest | Pine\n- b\n",
            ["save | Oak", "ingest | Pine"],
        ),
    ],
)
def test_notes_and_logs_are_whole_entries_without_a_status(text, titles):
    assert [(entry.title, entry.status) for entry in read(text).entries] == [(t, "none") for t in titles]
