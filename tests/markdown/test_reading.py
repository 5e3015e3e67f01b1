import codecs
import unicodedata

import pytest

from samples import LEDGER, MEMORY, entry
from tasuki.markdown import memo


def listed(folder, text, name="memory/working-memory.md", *keys):
    folder.write(name, text)
    return [
        tuple(row[key] for key in keys or ("title", "status")) for row in folder.json("list", "--all", name)
    ]


def test_list_gives_open_entries_field_by_field(vault):
    rows = vault.json("list")
    assert [row["title"] for row in rows] == [
        "キャッシュ方針の候補",
        "旧証明書の削除予約",
        "夜間バッチの認証エラー",
    ]
    assert rows[1] == {
        "worktree": None,
        "id": rows[1]["id"],
        "file": "memory/working-memory.md",
        "line": 31,
        "title": "旧証明書の削除予約",
        "headings": None,
        "date": "2026-11-09",
        "kind": "未完了タスク",
        "status": "open",
        "background": "切り替え後も予備として残している",
        "next": "2026-11-16 以降に2本とも消す",
        "promote_to": "PJメモ",
        "project": None,
        "flags": ["due"],
    }
    assert MEMORY.split("\n")[30].endswith("旧証明書の削除予約")
    assert [row["status"] for row in vault.json("list", "--all")] == ["none"] * 2 + ["open"] * 3 + [
        "done"
    ] * 2


def test_case_list_gives_unfinished_cases(vault):
    active, waiting = vault.json("case", "list")
    assert active == {
        "worktree": None,
        "id": "20261109_料金ページ改訂",
        "file": "06-todo/ledger.md",
        "line": 9,
        "title": "料金ページ改訂",
        "state": "active",
        "next": "比較表を直す",
        "gate": None,
        "updated": "2026-11-16T07:00:00+09:00",
        "flags": [],
    }
    assert (waiting["state"], waiting["gate"]) == ("waiting", "承認待ち（金額の確認）")
    assert [case["state"] for case in vault.json("case", "list", "--all")] == ["done", "active", "waiting"]


def test_nothing_is_an_empty_array(empty):
    assert empty.json("list") == empty.json("case", "list") == empty.json("search", "x") == []


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mixed": lambda text: text.replace("\n", "\r\n", 20).encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "shift-jis": lambda text: text.encode("cp932"),
    "no final newline": lambda text: text.rstrip().encode(),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "decomposed kana": lambda text: unicodedata.normalize("NFD", text).encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_however_a_file_is_saved_it_reads_and_edits_the_same(vault, way):
    save = SAVED_AS[way]
    clean = vault.json("list", "--all"), vault.json("case", "list", "--all")
    vault.write(vault.memory, save(MEMORY))
    vault.write(vault.ledger, save(LEDGER))
    saved = vault.json("list", "--all"), vault.json("case", "list", "--all")
    assert unicodedata.normalize("NFC", repr(saved)) == repr(clean)
    assert vault.run("check").code == 0
    vault.ok("done", "旧証明書")
    assert vault.memory.read_bytes() == save(MEMORY.replace("削除予約\n", "削除予約 [完了 2026-11-16]\n"))


@pytest.mark.parametrize(
    "line",
    [
        "- {}: {}", "{}: {}", "**{}**: {}", "- **{}**: {}",
        "**{}:** {}", "> **{}**: {}", "{}：{}", "* {} : {}",
        "・{}：\u3000{}", "  - {}: {}", "- {}:\n  - {}",
        "- {}:\n  {}", "{}:\n- {}", "**{}:**\n\n- {}", "{}:\n{}",
        "- {}: **{}**", "-\t{}:\t{}", "### {}\n\n{}\n", "-{}: {}", "1. {}: {}", "- __{}__: {}",
    ],
)  # fmt: skip
def test_every_style_of_field_gives_the_same_record(empty, line):
    pairs = [("種別", "調査保留"), ("背景", "遅い"), ("次アクション", "測る"), ("昇格先候補", "ADR")]
    text = "## 2026-11-15 - 題\n\n" + "".join(line.format(*pair) + "\n" for pair in pairs)
    keys = ("kind", "background", "next", "promote_to", "flags")
    assert listed(empty, text, "memory/working-memory.md", *keys) == [("調査保留", "遅い", "測る", "ADR", [])]


@pytest.mark.parametrize(
    "heading",
    [
        "## 2026-11-09 08:00 JST - 題", "## 2026/11/9 題",
        "## 2026年11月9日（月） 題", "## ２０２６－１１－０９ － 題",
        "## [2026-11-09] 題", "## 2026-11-09T08:00:00+09:00 — 題",
        "##\u30002026-11-09: 題", "##2026-11-09 題",
        "### 2026.11.09 8:00 題", "## **2026-11-09** - **題**",
        "  ## 2026-11-09 | 題 ##", "## Nov 9, 2026 - 題",
        "## 2026-11-09 08:00 (JST) - 題", "## 2026-11-09 8時30分 題", "## **2026-11-09 - 題**",
    ],
)  # fmt: skip
def test_every_style_of_heading_gives_the_same_record(empty, heading):
    found = listed(empty, f"{heading}\n本文\n", "memory/working-memory.md", "date", "title", "status")
    assert found == [("2026-11-09", "題", "open")]


@pytest.mark.parametrize(
    ("tail", "status"),
    [
        (" [完了 2026-11-10]", "done"),
        ("【完了 2026/11/10】", "done"), (" ［完了　２０２６-１１-１０］", "done"),
        (" [done 2026-11-10]", "done"), (" [DONE]", "done"), ("（完了）", "done"), (" ✅", "done"),
        (" `[完了 2026-05-29, commits abc]`", "done"), (" [完了: 再現せず]", "done"),
        (" [未完了]", "open"), (" [Stage 1 完了 / 継続中]", "open"), (" [完了予定 2026-12-01]", "open"),
        (" [完了条件]", "open"), (" 完了の定義", "open"), (" [完了 2026-11-10 予定]", "open"),
        (" [done](http://example.com)", "open"), (" [[done]]", "open"), (" [not done]", "open"),
        (" 実装済み・テスト未検証", "open"), (" `[完了 YYYY-MM-DD]` の説明", "open"), (" 🔴", "open"),
    ],
)  # fmt: skip
def test_done_needs_a_whole_marker(empty, tail, status):
    assert listed(empty, entry("題", tail=tail), "memory/working-memory.md", "status") == [(status,)]


@pytest.mark.parametrize(
    "title",
    [
        "[完了]ボタンが押せない",
        "Handle [closed] sockets",
        "`[完了 2026-11-15]` タグの仕様",
        "画面の【完了】表示がずれる",
    ],
)
def test_a_bracket_word_in_a_title_is_part_of_it(empty, title):
    assert listed(empty, entry(title)) == [(title, "open")]


@pytest.mark.parametrize(
    "title",
    ["[完了] 題", "【完了】題", "[完了 2026-11-15]題", "題 [完了 2026-11-15] #shop", "題 [done] (ok)"],
)
def test_a_tag_at_either_end_of_a_title_closes_it(empty, title):
    assert listed(empty, entry(title), "memory/working-memory.md", "status") == [("done",)]


def test_a_files_footer_is_not_its_last_entrys(empty):
    footer = "---\n\n[ref]: https://example.com\n<!-- end -->\n最終更新: 2026-11-16\n"
    empty.write(empty.memory, entry("a") + entry("題", day="2026-10-01") + footer)
    assert empty.json("show", "題")["flags"] == ["stale"]
    empty.ok("done", "題")
    empty.ok("compact")
    assert empty.read(empty.memory) == entry("a") + footer


SHAPES = {
    "fences, comments and front matter hold nothing": (
        "---\nname: x\n# 2026-01-01 a\n---\n## 2026-11-01 real\n~~~\n## 2026-11-02 b\n- [ ] c\n~~~\n"
        "<!--\n## 2026-11-03 d\n-->\n- x\n  ```\n  - [ ] e\n  ```\n",
        [("real", "open")],
    ),
    "a leading rule is not front matter": ("---\n\n## 2026-11-01 a\n\n---\n", [("a", "open")]),
    "a date above a rule is not a heading": ("## 2026-11-01 a\n2026-11-02\n---\n", [("a", "open")]),
    "a completion record is done": (entry("a", kind="完了記録"), [("a", "done")]),
    "a kind that only starts like one is not": (entry("a", kind="完了記録の整理"), [("a", "open")]),
    "a nested status is not the entry's": ("## 2026-11-01 a\n- 背景:\n  - 状態: 完了\n", [("a", "open")]),
    "an entry one level too deep is its own": (
        entry("a", tail=" [完了 2026-11-15]") + "#" + entry("b"),
        [("a", "done"), ("b", "open")],
    ),
    "sub-headings belong to their entry": (
        entry("a") + "### 調査 ✅\nx\n### 次のステップ\n- y\n",
        [("a", "open")],
    ),
    "a bare date gathers tasks": ("## 2026-11-01\n- [ ] a\n- [x] b\n", [("a", "open"), ("b", "done")]),
    "a heading keeps its own status, and an unticked box under a done one is open": (
        "### a `[完了 2026-11-01]`\n- [ ] x\n### b `[未着手]`\n- [x] y\n",
        [("a", "done"), ("x", "open"), ("b", "open")],
    ),
    "bullets take their section's status": (
        "## 未完了\n- a\n  - more\n## 進行中\n- なし\n## 完了\n- b\n## 更新履歴\n- c\n",
        [("a", "open"), ("進行中", "none"), ("b", "done"), ("更新履歴", "none")],
    ),
    "dated entries under a log are no tasks": ("## Session Log\n### 2026-11-01 - a\nx\n", [("a", "none")]),
    "an unfenced template is no entry": (
        "## 書き方\n- 次アクション: 書く\n## YYYY-MM-DD - 題\n- 種別: 未完了タスク\n",
        [("書き方", "none"), ("YYYY-MM-DD - 題", "none")],
    ),
    "repeated headings are read as rounds": (
        "### Decision\nA\n### Why\nx\n" + "### Decision\nB\n### Why\ny\n" * 2,
        [("A", "none"), ("B", "none"), ("B", "none")],
    ),
    "a decision record is one entry": (
        "# Use X\n## Status\nAccepted\n## Context\n- a\n",
        [("Use X", "none")],
    ),
    "a box needs only something after it": ("- [ ] 🎂\n- [x] a\n", [("🎂", "open"), ("a", "done")]),
    "a plain list is its items": ("# Lessons\n- a\n- b\n", [("a", "none"), ("b", "none")]),
    "text with no heading is still shown": ("just words\n", [("working-memory", "none")]),
    "line separators do not shift lines": ("## 2026-11-01 a\u2028b\x0c\n", [("a\u2028b", "open")]),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes(empty, shape):
    text, expected = SHAPES[shape]
    assert listed(empty, text) == expected


def test_a_dated_heading_is_a_task_only_in_a_memory_file(empty):
    assert listed(empty, "## 2026-11-01 shipped\nx\n", "log.md") == [("shipped", "none")]


@pytest.mark.parametrize("name", ["WORKING_MEMORY.md", "docs/Working-Memory.md", ".claude/working_memory.md"])
def test_the_memory_file_is_found_under_its_other_names(empty, name, monkeypatch):
    empty.write(name, entry("a"))
    monkeypatch.chdir(empty.write("src/深い フォルダ/x", "").parent)
    assert [row["file"] for row in empty.json("list")] == [name]


def test_ledgers_are_found_and_archives_are_not_live(empty):
    live = ["06-todo/ledger.md", "06-todo/team/a.md", "docs/task-ledger.md", "tasks/todo.md"]
    for name in [*live, "06-todo/archive/2026-10.md", "memory/working-memory-archive-2026-10.md"]:
        empty.write(name, "- [ ] pay\n")
    assert [case["file"] for case in empty.json("case", "list")] == live
    assert empty.json("list") == []
    assert sum(row["archived"] for row in empty.json("search", "PAY")) == 2


def test_english_labels(empty):
    empty.write(
        empty.memory,
        "## 2026-11-15 - a\n- Kind: Lesson\n- Background: b\n- Next action: c\n- Promote to: d\n",
    )
    empty.write(
        empty.ledger,
        "## 20261115_x\nStatus: Waiting\nNext step: n\nHuman gate: approval\nUpdated: 2026-11-16\n",
    )
    [row], [case] = empty.json("list"), empty.json("case", "list")
    assert (row["kind"], row["next"], row["promote_to"], row["flags"]) == ("Lesson", "c", "d", [])
    assert (case["state"], case["next"], case["flags"]) == ("waiting", "n", ["gate"])


@pytest.mark.parametrize("locale", ["C", "POSIX", "ja_JP.eucJP"])
def test_any_locale_and_folder_name_gives_the_same_json(vault, monkeypatch, locale):
    clean = vault.json("list")
    moved = vault.root.rename(vault.root.with_name("作業 [メモ] $x"))
    monkeypatch.chdir(moved.parent)
    monkeypatch.setenv("LC_ALL", locale)
    assert vault.spawn("-C", moved, "list", "--json").json == clean


def test_the_next_version_reads_only_the_entries_that_changed(empty, monkeypatch):
    blocks, workspace = [entry(f"項目{number}") for number in range(50)], empty.workspace()
    workspace.parse(empty.memory, "".join(blocks).encode())
    read, real = [], memo.read_headline
    monkeypatch.setattr(memo, "read_headline", lambda line: read.append(line[-3:]) or real(line))
    blocks[5], blocks[40] = entry("新しい"), entry("別の題")
    del blocks[20]
    document = workspace.parse(empty.memory, "".join(blocks).encode())
    assert read == ["新しい", "別の題"] and len(document.entries) == 49
