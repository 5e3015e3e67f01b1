"""A promotion takes the form of what is already there."""

import json
import re
from random import Random

import pytest

from samples import entry
from tasuki.markdown.links import linked_paths
from tasuki.workflows.promote.destinations import suggest

NAME = "memory/working-memory.md"
QUEUE = """\
## 2026-11-09 19:00 JST - Queue

- Kind: ADR candidate
- Background: One store less.
- Conclusion: Poll a table.
- Why: One transaction.
- Next action: Write the ADR.
- Promote to: ADR
"""
WIRING = ["--trigger", "at noon", "--wire", "session-start"]


def promoted(folder, query, to, *options):
    """The text of the destination, with its back-link cut short."""
    name = folder.json("promote", query, "--to", to, *options)["files"][0]
    return re.sub(r"(?m)^(From|出典): .*", "<from>", folder.read(name).replace("\r\n", "\n"))


def nygard(number, title):
    sections = "## Status\n\nAccepted\n\n## Context\n\nx\n\n## Decision\n\nx\n\n## Consequences\n\nx\n"
    return f"# {number}. {title}\n\nDate: 2025-01-0{number}\n\n{sections}"


def madr(number, more=""):
    return (
        f"---\nparent: Decisions\nnav_order: {number}\nstatus: accepted\ndate: 2025-03-01\n"
        f"decision-makers: [ops]\n{more}---\n# Use {number} spaces\n\n"
        f"## Context and Problem Statement\n\nx\n\n"
        "## Considered Options\n\n* x\n\n## Decision Outcome\n\nx\n\n### Consequences\n\nx\n"
    )


@pytest.mark.parametrize(
    ("neighbours", "expected"),
    [
        (
            {
                "0001-a.md": nygard(1, "A"),
                "0002-b.md": nygard(2, "B") + "\n## Sizing\n\nx\n",
                "README.md": "# x",
            },
            "# 3. Queue\n\nDate: 2026-11-16\n\n## Status\n\nProposed\n\n## Context\n\nOne store less.\n\n"
            "## Decision\n\nPoll a table.\n\nWhy: One transaction.\n\n## Consequences\n\n<from>\n",
        ),
        (
            {"0001-a.md": madr(1), "0002-b.md": madr(2, "superseded_by: 9\n")},
            "---\nparent: Decisions\nnav_order: 3\nstatus: proposed\ndate: 2026-11-16\n"
            "decision-makers: []\n---\n\n"
            "# Queue\n\n## Context and Problem Statement\n\nOne store less.\n\n## Considered Options\n\n"
            "## Decision Outcome\n\nPoll a table.\n\nWhy: One transaction.\n\n"
            "### Consequences\n\n<from>\n",
        ),
        (
            {
                "ADR-007-a.md": "---\r\nid: ADR-007\r\ntype: adr\r\nstatus: 採用\r\ntags:\r\n"
                "  - adr\r\n  - db\r\n---\r\n"
                "# ADR-007：あ\r\n\r\n## 1. 背景と課題\r\nx\r\n## 決定内容\r\nx\r\n"
                "## 根拠 / Rationale\r\nx\r\n## DB の設定\r\n"
            },
            "---\nid: ADR-008\ntype: adr\nstatus: 提案中\ntags:\n  - adr\n---\n\n# ADR-008：Queue\n\n"
            "## 1. 背景と課題\nOne store less.\n\n## 決定内容\nPoll a table.\n\n"
            "## 根拠 / Rationale\nOne transaction.\n\n<from>\n",
        ),
        (
            {
                "001-a.md": "# ADR 001 - あ\n\n| 項目 | 内容 |\n|---|---|\n"
                "| ステータス | 承認済み |\n| 日付 | 2025/04/01 |\n"
                "| 決定者 | 運用 |\n\n## コンテキスト\n\nx\n\n## 結論\n\nx\n\n## 理由\n\nx\n"
            },
            "# ADR 002 - Queue\n\n| 項目 | 内容 |\n|---|---|\n| ステータス | 提案中 |\n"
            "| 日付 | 2026/11/16 |\n\n"
            "## コンテキスト\n\nOne store less.\n\n## 結論\n\nPoll a table.\n\n## 理由\n\n"
            "One transaction.\n\n<from>\n",
        ),
        (
            {
                "template.md": "# ADR-NNNN: {title}\n\n**Status**: {proposed | accepted}  \n"
                "**Date**: YYYY-MM-DD\n\n"
                "## Context\n\n{why now}\n\n## Rationale\n\n## Decision\n\n## Rollout\n\n{steps}\n"
            },
            "# ADR-0001: Queue\n\n**Status**: proposed  \n**Date**: 2026-11-16\n\n## Context\n\n"
            "One store less.\n\n"
            "## Rationale\n\nOne transaction.\n\n## Decision\n\nPoll a table.\n\n## Rollout\n\n<from>\n",
        ),
    ],
)
def test_an_adr_is_laid_out_like_its_neighbours(empty, neighbours, expected):
    empty.write(NAME, QUEUE)
    for name, text in neighbours.items():
        empty.write(f"docs/adr/{name}", text)
    assert promoted(empty, "Queue", "adr") == expected


@pytest.mark.parametrize(
    ("lines", "decision", "step"),
    [
        ("- 次アクション: ADR を書く", "題", None),
        ("- 次アクション: 来週 ADR化する。移行は別に進める", "題", "移行は別に進める"),
        ("- 次アクション: ベンチを取る", "題", "ベンチを取る"),
        ("- 決定: ADR にまとめる", "題", None),
        ("- 経緯: A は重い。結論：B にする", "B にする", None),
        ("- **結論**：B にする\n- 次アクション:\n  1. ADR に起こす\n  2. 周知する", "B にする", "周知する"),
        ("- 次アクション: ADRとして残す\n\n### 決定（11/10）\n\nB にする", "B にする", None),
        ("\n### 追記\n\n- 決定事項: B にする", "B にする", None),
    ],
)
def test_the_decision_is_never_the_next_action(empty, lines, decision, step):
    empty.write(NAME, f"## 2026-11-09 - [shop] 題\n\n- 種別: ADR候補\n- 背景: x\n{lines}\n")
    sections = dict(re.findall(r"## (.+)\n\n(.+)", promoted(empty, "題", "adr")))
    assert sections["決定"] == decision
    assert sections.get("次アクション", "").endswith(step) if step else "次アクション" not in sections


@pytest.mark.parametrize(
    ("neighbour", "expected"),
    [
        (
            "---\nname: a\ndescription: b\nmetadata:\n  type: feedback\n  originSessionId: 1234\n---\n\n"
            "Rule.\n\n**Why:** x\n\n**How to apply:** y\n",
            "---\nname: 題\ndescription: at noon\nmetadata:\n  type: feedback\ntrigger: at noon\n"
            "wire: session-start\n"
            "---\n\n**Why:** 切れた\n\n**How to apply:** 監視する\n\n<from>\n",
        ),
        (
            "---\ntitle: a\n場面: b\n接続先: prompt\nmatch: c\ncreated: 2026-01-05\n"
            "tags: [lesson, db]\n---\n# a\n\n"
            "## 事象\n\nx\n\n## 再発防止\n\ny\n",
            "---\ntitle: 題\n場面: at noon\n接続先: session-start\ncreated: 2026-11-16\ntags: [lesson]\n"
            "description: at noon\ntype: feedback\n---\n\n# 題\n\n## 事象\n\n切れた\n\n"
            "## 再発防止\n\n監視する\n\n<from>\n",
        ),
    ],
)
def test_a_lesson_is_laid_out_like_its_neighbours(empty, neighbour, expected):
    empty.write("memory/feedback_a.md", neighbour)
    empty.write(NAME, "## 2026-11-09 - 題\n\n- 種別: 失敗学習\n- 背景: 切れた\n- 次アクション: 監視する\n")
    assert promoted(empty, "題", "lesson", *WIRING) == expected
    assert "題" in [row["title"] for row in empty.json("lessons", "test", "x", "--wire", "session-start")]


TEMPLATE = (
    "---\ncreated: {{date}}T{{time}}\nweek: <% tp.date.now('ww') %>\n---\n"
    "# {{title}} {{date:gggg-[W]ww Do}}\n"
    "[[{{yesterday}}]] {{date+1w:M/D}} {{date:X}}\n\n## メモ\n\n<%*\n## Log\n%>\n\n## 振り返り\n"
)
STARTED = (
    "---\ncreated: 2026-11-16T{}\nweek: <% tp.date.now('ww') %>\n---\n# 261116 2026-W47 16th\n"
    "[[261115]] 11/23 {{{{date:X}}}}\n\n## メモ\n\n<%*\n## Log\n%>\n\n"
)


@pytest.mark.parametrize("periodic", [False, True])
def test_a_new_daily_note_starts_from_obsidians_template(empty, periodic):
    settings = {"folder": "d", "format": "YYMMDD", "template": "t/day"}
    if periodic:
        empty.write(".obsidian/community-plugins.json", '["periodic-notes"]')
        daily = {"daily": settings | {"enabled": True}}
        empty.write(".obsidian/plugins/periodic-notes/data.json", json.dumps(daily))
    else:
        empty.write(".obsidian/daily-notes.json", json.dumps(settings))
    empty.write("t/day.md", TEMPLATE)
    empty.write(NAME, entry("題"))
    before = empty.files()
    text = promoted(empty, "題", "daily")
    started = STARTED.format(re.search(r"T(\d\d:\d\d)\n", text)[1])
    assert text.startswith(f"{started}### 題\n") and text.endswith("<from>\n\n## 振り返り\n")
    empty.ok("undo")
    assert empty.files() == before
    empty.ok("review", "--write")
    assert empty.read("d/261116.md").startswith(f"{started}## 振り返り\n\n<!-- tasuki:review")


def test_a_template_outside_the_workspace_is_not_read(empty):
    empty.write("../private.md", "private\n")
    empty.write(".obsidian/daily-notes.json", '{"template": "../private"}')
    empty.write(NAME, entry("題"))
    assert promoted(empty, "題", "daily").startswith("## 題\n")


def test_without_a_template_a_daily_note_follows_the_last_ones(empty):
    for day, weekday, more in ((12, "木", "## 障害\n"), (13, "金", "## 会議\n")):
        front = f"---\ndate: 2026-11-{day}\ntags: [daily]\nmood: {day}\n---\n"
        empty.write(
            f"daily/2026-11-{day}.md", f"{front}# 2026年11月{day}日（{weekday}）\n## 食事\nx\n## メモ\n{more}"
        )
    empty.write(NAME, entry("題"))
    assert promoted(empty, "題", "daily").startswith(
        "---\ndate: 2026-11-16\ntags: [daily]\nmood:\n---\n\n# 2026年11月16日（月）\n\n## 食事\n\n"
        "## メモ\n\n### 題\n"
    )


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("調査保留", "# p\n\n## 概要\n\nx\n\n## 調査メモ\n\nx\n\n{### 題}## メモ\n"),
        ("失敗学習", "# p\n\n## Notes\n\nx\n\n## ⚠️ Gotchas\n\n### a\n\n{### 題}---\n\n## Setup\n"),
        ("調査保留", "# p\n\n## ログ\n\n{### 2026/11/16 - 題}### 2026/10/02 - b\n\n### 2026/09/01 - a\n"),
        ("調査保留", "# p\n\n## 2026-09-01 a\n\n### メモ\n\n## 2026-10-02 b\n\n{## 2026-11-16 題}## 参考\n"),
        ("調査保留", "# p\n\n## a\n\nx\n\n{## 題}## See also\n\nx\n\n## License\n"),
        ("調査保留", "# p\n\n## a\n\n出典: memory/working-memory.md 2026-01-05\n\n{## 題}## b\n"),
        ("調査保留", "## メモ\n\n{### 題}<!-- tasuki:review -->\n## 次\n<!-- /tasuki:review -->\n"),
        ("調査保留", "# p\n\n```\n## メモ\n```\n\n{## 題}[a]: https://example.com\n"),
        ("調査保留", "---\ntags: [p]\n\n---\n\n{## 題}"),
    ],
)
def test_a_section_goes_where_the_file_keeps_such_sections(empty, kind, text):
    before, heading, after = re.split("[{}]", text)
    empty.write("p.md", before + after)
    empty.write(NAME, f"## 2026-11-09 - 題\n\n- 種別: {kind}\n\n本文\n\n### 経過\n\ny\n")
    empty.ok("promote", "題", "--to", "p.md")
    inner = "#" * (heading.count("#") + 1)
    added = re.escape(f"{heading}\n\n本文\n\n{inner} 経過\n\ny\n\n") + r"出典: .*\n\n?"
    assert re.fullmatch(re.escape(before) + added + re.escape(after), empty.read("p.md"))


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("次アクション: 2026-11-23 までに直す", "open"),
        ("期限: 2026-11-12", "open"),
        ("次アクション: 12/1 以降に消す", "open"),
        ("次アクション: 11/10 以降に消す", "done"),
    ],
)
def test_a_live_date_keeps_the_entry_open(empty, line, status):
    empty.write(NAME, f"## 2026-11-09 - 題\n\n- 種別: 失敗学習\n- {line}\n")
    identity = empty.json("promote", "題", "--to", "lesson")["id"]
    assert empty.json("show", identity)["status"] == status
    empty.ok("promote", identity, "--to", "adr", "--done")
    assert empty.json("show", identity)["status"] == "done"


@pytest.mark.parametrize(
    ("action", "field", "step"),
    [
        ("直す", "- 期限: 2026-11-17\n", "直す (期限: 2026-11-17)"),
        ("11/20 の資料を作る", "- 期限: 2026-11-02\n", "11/20 の資料を作る (期限: 2026-11-02)"),
        ("11/17 の資料を作る", "- 期限: 2026-11-17\n", "11/17 の資料を作る (期限: 2026-11-17)"),
        ("明日までに直す", "", "明日までに直す (期限: 2026-11-16)"),
        ("11月17日までに直す", "", "11月17日までに直す"),
    ],
)
def test_a_case_takes_the_deadline_along(empty, action, field, step):
    empty.write(NAME, entry("題", action=action) + field)
    empty.ok("promote", "題", "--to", "case")
    assert empty.json("case", "list")[0]["next"] == step


def test_a_snooze_does_not_hide_a_missed_deadline_from_a_promotion(empty):
    empty.write(NAME, entry("題", kind="調査保留") + "- 期限: 2026-11-12\n")
    empty.ok("snooze", "題", "--until", "3d")
    empty.ok("promote", "題", "--to", "daily")
    assert empty.json("show", "題")["status"] == "open"
    empty.ok("promote", "題", "--to", "case")
    assert "2026-11-12" in empty.json("case", "list")[0]["next"]


@pytest.mark.parametrize("is_vault", [False, True])
def test_the_back_link_follows_the_entry_to_its_archive_and_back(empty, is_vault):
    if is_vault:
        empty.write(".obsidian/app.json", "{}")
    empty.write(NAME, entry("一") + entry("二"))
    ids = [empty.json("promote", title, "--to", "notes/p.md")["id"] for title in "一二"]
    promoted_text = empty.read("notes/p.md")
    assert re.findall(r"tasuki show (\w+)", promoted_text) == ids

    def targets():
        return [
            path.name
            for path in linked_paths(empty.read("notes/p.md"), empty.root / "notes/p.md", empty.root)
        ]

    empty.ok("done", ids[1])
    empty.ok("compact")
    assert targets() == ["working-memory.md", "working-memory-archive-2026-11.md"]
    assert empty.json("show", ids[1])["title"] == "二"
    empty.ok("restore", ids[1])
    assert empty.read("notes/p.md") == promoted_text


def test_a_back_link_without_an_id_is_followed_and_a_read_only_file_is_left(empty):
    links = "- 昇格済み: [a](../a.md) [b](../b.md) [gone](../gone.md)\n"
    empty.write(NAME, f"## 2026-11-09 - 一 [完了 2026-11-10]\n\n- 種別: ADR候補\n{links}")
    text = "".join(f"## {title}\n\n出典: {NAME} 2026-11-09\n\n" for title in "一二")
    empty.write("a.md", text)
    empty.write("b.md", text)
    (empty.root / "b.md").chmod(0o444)
    empty.ok("compact")
    assert [("archive" in line) for line in empty.read("a.md").split("\n") if "出典" in line] == [True, False]
    assert empty.read("b.md") == text and not (empty.root / "gone.md").exists()


def test_a_label_is_remembered_for_each_project(empty):
    titles = ["[crawler] 一", "[crawler] 二", "[shop] 三", "[blog] 四", "五"]
    text = "".join(map(entry, titles))
    empty.write(NAME, text + entry("[crawler] 六").replace("PJメモ", "playbook"))
    for name in ("p/巡回.md", "p/shop/README.md"):
        empty.write(name, "# x\n")
    empty.ok("promote", "一", "--to", "p/巡回.md")
    empty.ok("promote", "四", "--to", "p/shop/README.md")
    workspace = empty.workspace()
    document = workspace.read(empty.memory)
    firsts = [suggest(workspace, document, one)[0].destination.path for one in document.entries[1:]]
    assert [path and workspace.name_of(path) for path in firsts] == [
        "p/巡回.md",
        "p/shop/README.md",
        None,
        None,
        None,
    ]


def test_the_back_link_follows_a_retitled_entry(empty):
    empty.write(NAME, entry("一") + entry("二"))
    for title in "一二":
        empty.ok("promote", title, "--to", "p.md")
    empty.ok("set", "一", "title", "改題")
    identity = empty.json("done", "改題")["id"]
    empty.ok("compact")
    first, second = re.findall("出典.*", empty.read("p.md"))
    assert "archive" in first and identity in first and "archive" not in second


def test_the_folder_of_adr_tools_is_found(empty):
    empty.write(NAME, QUEUE)
    empty.write("doc/adr/0001-a.md", nygard(1, "A"))
    assert empty.json("promote", "Queue", "--to", "adr")["files"][0] == "doc/adr/0002-queue.md"


@pytest.mark.parametrize("seed", range(6))
def test_no_words_of_the_entry_are_lost(empty, seed):
    forms = [
        "- 背景: {}", "- 決定: {}", "**理由**：{}", "- 日時: {}", "- 担当: {}", "\n{}\n",
        "\n### 影響\n\n{}\n", "\n### 追記\n\n- 結論: {}", "\n```\n## {}\n```\n",
        "- 代替案:\n  - {}\n  - b", "\n### 参考\n\n#### a\n\n{}\n",
    ]  # fmt: skip
    lines = [form.format(f"word{at}") for at, form in enumerate(Random(seed).choices(forms, k=9))]
    empty.write(NAME, "## 2026-11-09 - 題\n\n- 種別: ADR候補\n" + "\n".join(lines) + "\n")
    empty.write("docs/adr/0001-a.md", (nygard(1, "A"), madr(1), "x")[seed % 3])
    empty.write("memory/feedback_a.md", ("**Why:** x\n", "# a\n\n## 原因\n\nx\n")[seed % 2])
    for to in (["adr"], ["lesson", *WIRING], ["daily"]):
        assert sorted(re.findall(r"word(\d)", promoted(empty, "題", *to))) == list("012345678")
