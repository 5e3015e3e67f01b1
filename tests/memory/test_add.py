import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samples import MEMORY, entry

FIELDS = ["--kind", "調査保留", "--background", "遅い", "--next", "測る", "--promote-to", "ADR"]


def test_add_goes_on_top_in_the_neighbours_style(vault):
    result = vault.json("add", "新しい題", *FIELDS)
    added = (
        "## 2026-11-16 10:00 JST - 新しい題\n\n- 種別: 調査保留\n"
        "- 背景: 遅い\n- 次アクション: 測る\n- 昇格先候補: ADR\n\n"
    )
    assert vault.read(vault.memory) == MEMORY.replace("## 2026-11-16 09:58", added + "## 2026-11-16 09:58")
    assert vault.json("list")[0]["id"] == result["id"]


NEIGHBOURS = {
    "oldest first, bold, slashes, CRLF": (
        "### [2026/11/01] a\r\n**Kind**: x\r\n\r\n### [2026/11/02] b\r\n**Kind**: y\r\n",
        "\r\n### [2026/11/16] 題\r\n**Kind**: 調査保留\r\n**Background**: 遅い\r\n**Next action**: 測る\r\n"
        "**Promote to**: ADR\r\n",
    ),
    "another zone, another order of fields, rules": (
        "## 2026-11-01 09:00 UTC - a\n背景：x\n種別：x\n昇格先候補：x\n次のアクション：x\n\n---\n\n"
        "## 2026-11-02 09:00 UTC - b\n背景：x\n種別：x\n昇格先候補：x\n次のアクション：x\n\n---\n",
        "\n## 2026-11-16 01:00 UTC - 題\n背景：遅い\n"
        "種別：調査保留\n昇格先候補：ADR\n次のアクション：測る\n\n---\n",
    ),
    "a checklist": (
        "# やること\n1. [x] a\n2. [ ] b",
        "\n3. [ ] 題\n   - 種別: 調査保留\n   - 背景: 遅い\n   - 次アクション: 測る\n   - 昇格先候補: ADR\n",
    ),
}


@pytest.mark.parametrize("style", NEIGHBOURS)
def test_add_copies_the_files_ways(empty, style):
    before, added = NEIGHBOURS[style]
    empty.write(empty.memory, before)
    empty.ok("add", "題", *FIELDS)
    assert empty.read(empty.memory) == before + added


def test_add_creates_the_file_and_undo_takes_it_away(empty):
    empty.ok("add", "題", *FIELDS)
    assert [row["flags"] for row in empty.json("list")] == [[]]
    empty.ok("undo")
    assert empty.files() == {}


def test_dry_run_prints_the_diff_and_writes_nothing(vault):
    assert "\n+## 2026-11-16 10:00 JST - 題\n" in vault.ok("add", "題", "--dry-run").out
    assert vault.read(vault.memory) == MEMORY and not (vault.root / ".tasuki").exists()


PIECES = [
    "a", "題", " ", "\n", "\r", "\n\n",
    "## 2026-11-01 x", "[完了 2026-11-01]", "[done]", "（完了）", "✅", "~~x~~", "```",
    "<!--", "- [ ] y", "- 種別: 完了記録", "状態: 完了", "---",
    "<<<<<<< a", " #", "`cc:完了`", "【完了】", "\u2028", "[x] ",
]  # fmt: skip
hostile = st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join)


@pytest.mark.parametrize("before", [entry("old"), "- [ ] old\n", "## Next steps\n- old\n"])
@given(title=hostile, value=hostile)
def test_text_stays_in_its_field(empty, before, title, value):
    shutil.rmtree(empty.root / ".tasuki", ignore_errors=True)
    empty.write(empty.memory, before)
    result = empty.run("add", "--background", value, "--next", value, "--", "t" + title)
    rows = empty.json("list", "--all")
    assert result.code == 0 and [row["status"] for row in rows] == ["open", "open"]
    assert {"old", "t" + "".join(title.split())} == {"".join(row["title"].split()) for row in rows}
    assert empty.run("check").code == 0


def test_init_never_overwrites(empty):
    empty.write("docs/WORKING_MEMORY.md", "mine")
    assert empty.json("init")["files"] == ["06-todo/ledger.md"]
    before = empty.files()
    assert empty.json("init")["files"] == [] and empty.files() == before


@pytest.mark.parametrize("language", ["ja", "en"])
def test_what_init_writes_holds_no_entry_and_no_problem(empty, monkeypatch, language):
    monkeypatch.setenv("TASUKI_LANG", language)
    empty.ok("init")
    assert empty.json("list") == empty.json("case", "list", "--all") == [] and empty.run("check").code == 0


def test_add_stays_out_of_a_merge_conflict(empty):
    conflict = f"<<<<<<< HEAD\n{entry('a')}=======\n{entry('b')}>>>>>>> topic\n"
    empty.write(empty.memory, conflict)
    empty.ok("add", "題", *FIELDS)
    assert empty.read(empty.memory).endswith(f"ADR\n\n{conflict}")
