import io
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editing import FORMS, rewrite
from samples import LEDGER, MEMORY, case, entry
from tasuki.git_merge.files import merge_file
from tasuki.git_merge.options import Options

TOP = "## 2026-11-16 09:58"
NEWER, NEWEST = entry("新しい方", "2026-11-17"), entry("一番新しい", "2026-11-18")


def merged(base, ours, theirs, name="memory/working-memory.md"):
    result = merge_file(Path(name), base.encode(), ours.encode(), theirs.encode())
    assert result.clashes == result.data.count(b"<<<<<<< ours\n")
    return result.data.decode()


def edited(text, *pairs):
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new, 1)
    return text


LIST = "# Plan\n\n## TODO\n\n- [ ] a\n- [ ] b\n- [ ] c\n\n## Done\n\n- [x] z\n"
CLOSE = ("削除予約\n", "削除予約 [完了 2026-11-16]\n")
INDEPENDENT = [
    (MEMORY, [CLOSE], [("予備として", "念のため")]),
    (MEMORY, [("予備として", "念のため")], [("2本とも消す", "1本消す")]),
    (MEMORY, [("旧証明書の削除予約", "証明書の整理")], [("予備として", "念のため")]),
    (MEMORY, [("候補: PJメモ\n", "候補: PJメモ\n- 完了: 済\n")], [("候補: PJメモ", "候補: PJメモ / ADR")]),
    (MEMORY, [("やり残し", "残り")], [(TOP, NEWER + TOP)]),
    (LEDGER, [("比較表を直す", "公開する")], [("承認が出たら", "明日")]),
    (LIST, [("[ ] a", "[x] a")], [("[ ] b", "[x] b")]),
    (
        LIST,
        [("- [ ] c\n", ""), ("- [ ] a", "- [ ] c\n- [ ] a")],
        [("- [ ] c\n", ""), ("z\n", "z\n- [ ] c\n")],
    ),
    (LIST, [("- [ ] a\n", ""), ("z\n", "z\n- [x] a\n")], [("- [ ] b\n", "- [ ] new\n- [ ] b\n")]),
    (LIST, [("\n## Done", "\n## Later\n\n- [ ] later\n\n## Done")], [("c\n", "c\n- [ ] d\n")]),
    (LIST, [("b\n", "b\n- [ ] same\n")], [("z\n", "z\n- [ ] same\n")]),
    ("# M\n\n" + entry("同じ", action="一") + entry("同じ", action="二"), [("一", "壱")], [("二", "弐")]),
]


@pytest.mark.parametrize(("base", "ours", "theirs"), INDEPENDENT)
def test_independent_edits_both_hold_either_way_round(base, ours, theirs):
    one, other, both = edited(base, *ours), edited(base, *theirs), edited(base, *ours, *theirs)
    assert merged(base, one, other) == merged(base, other, one) == both


@pytest.mark.parametrize("form", FORMS)
def test_additions_at_the_top_stay_in_date_order_in_any_form(form):
    base, one, other, both = (
        FORMS[form](MEMORY.replace(TOP, new + TOP)) for new in ("", NEWER, NEWEST, NEWEST + NEWER)
    )
    path = Path("working-memory.md")
    assert merge_file(path, base, one, other) == merge_file(path, base, other, one) == (both, 0)


def test_files_that_both_sides_created_become_one():
    assert merged("", "# M\n\n" + NEWER, "# M\n\n" + NEWEST) == "# M\n\n" + NEWEST + NEWER


def test_done_on_both_sides_keeps_the_earlier_day():
    first = edited(MEMORY, CLOSE)
    later = first.replace("[完了 2026-11-16]", "[完了 2026-11-18]")
    assert merged(MEMORY, first, later) == merged(MEMORY, later, first) == first


def test_a_case_takes_the_later_update_time():
    base = case("案件")
    ours, theirs = (
        case("案件", "完了", updated="2026-11-17 09:00"),
        case("案件", step="次", updated="2026-11-18 09:00"),
    )
    assert merged(base, ours, theirs, "ledger.md") == case(
        "案件", "完了", step="次", updated="2026-11-18 09:00"
    )


def test_archived_holds_against_done_but_clashes_with_an_edit():
    base, done, changed = (
        "# M\n\n" + text + NEWER
        for text in (entry("件"), entry("件", tail=" [完了 2026-11-16]"), entry("件", action="別"))
    )
    assert merged(base, "# M\n\n" + NEWER, done) == "# M\n\n" + NEWER
    clash = f"<<<<<<< ours\n=======\n{entry('件', action='別').strip()}\n>>>>>>> theirs\n\n"
    assert merged(base, "# M\n\n" + NEWER, changed) == "# M\n\n" + clash + NEWER


def test_a_heading_that_was_cleared_away_stays_for_a_new_item():
    ours = "# Plan\n\n## Done\n\n- [x] z\n"
    assert merged(LIST, ours, edited(LIST, ("c\n", "c\n- [ ] d\n"))) == edited(
        ours, ("## Done", "## TODO\n\n- [ ] d\n\n## Done")
    )


NOTED = "- [ ] a\n  - one\n  - two\n  - three\n"
WAITING = case("件", "人間ゲート待ち", "承認待ち（金額）")
CLASHES = [
    (LIST, edited(LIST, ("] a", "] a, today")), edited(LIST, ("[ ] a", "[x] a"))),
    (LIST, edited(LIST, ("] a", "] one")), edited(LIST, ("] a", "] other"))),
    (LIST, edited(LIST, ("[ ] a", "a")), edited(LIST, ("[ ] a", "[x] a"))),
    (LIST, edited(LIST, ("TODO", "Today")), edited(LIST, ("TODO", "Soon"))),
    (
        LIST,
        edited(LIST, ("- [x] z\n", "")),
        edited(LIST, ("- [x] z\n", ""), ("c\n", "c\n- [x] z\n"), ("[x]", "[ ]")),
    ),
    ("# M\n\n", "# M\n\n" + entry("件"), "# M\n\n" + entry("件", tail=" [完了 2026-11-16]")),
    (entry("件"), entry("件", tail=" [完了 2026-11-16]"), entry("件", tail=" [完了 2026-11-17, 中止]")),
    (NOTED, NOTED + "  - new\n", edited(NOTED, ("  - one", "  - new\n  - one"))),
    (case("件"), case("件", gate="法務"), case("件", "完了")),
    (WAITING, edited(WAITING, ("続き", "送付")), case("件")),
    (WAITING, "", edited(WAITING, ("人間ゲート待ち", "完了"))),
]


@pytest.mark.parametrize(("base", "ours", "theirs"), CLASHES)
def test_what_cannot_hold_together_is_a_conflict(base, ours, theirs):
    assert "<<<<<<<" in merged(base, ours, theirs) and "<<<<<<<" in merged(base, theirs, ours)


@pytest.mark.parametrize("ours", ["", case("件", "完了")])
def test_a_favoured_side_does_not_remove_a_gate(ours):
    versions = (text.encode() for text in (case("件"), ours, WAITING))
    result = merge_file(Path("ledger.md"), *versions, Options(favour="ours"))
    assert result.clashes == 1 and WAITING.strip() in result.data.decode()


def test_twins_keep_a_tick_each():
    twins = "## TODO\n- [{}] a\n- [{}] a\n".format
    assert merged(twins(" ", " "), twins("x", " "), twins(" ", "x")) == twins("x", "x")


def test_two_snoozes_clash():
    base = entry("件").strip() + "\n"
    assert "<<<<<<<" in merged(base, base + "- 再確認: 2026-12-01\n", base + "- 再確認: 2026-12-02\n")


LINES = [
    "# T\n",
    "## TODO\n",
    "\n",
    " \n",
    "- [ ] a\n",
    "- [x] a\n",
    "- [ ] b\n",
    "  more\n",
    "prose\n",
    "---\n",
    NEWER,
    NEWEST,
]
texts = st.lists(st.sampled_from(LINES), max_size=8).map("".join)


@given(texts, texts)
def test_if_only_one_side_changed_the_result_is_that_side(base, side):
    assert merged(base, side, base) == merged(base, base, side) == merged(base, side, side) == side


@given(st.lists(st.sampled_from(LINES), max_size=8), st.data())
def test_no_line_that_a_side_added_is_lost(base, data):
    sides = []
    for name in ("ours", "theirs"):
        lines = [line for line in base if data.draw(st.integers(0, 4))]
        for shape in data.draw(
            st.lists(st.sampled_from(["- [ ] {}\n", "{}\n", "## {}\n", entry("{0}")]), max_size=3)
        ):
            lines.insert(data.draw(st.integers(0, len(lines))), shape.format(f"{name}{len(lines)}"))
        sides.append("".join(lines))
    result = merged("".join(base), *sides).split("\n")
    added = [line for side in sides for line in side.split("\n") if "ours" in line or "theirs" in line]
    assert [line for line in added if line not in result] == []


@pytest.fixture
def clone(vault):
    vault.git("init", "-q", "-b", "main")
    vault.git("add", ".")
    vault.git("commit", "-qm", "start")
    vault.ok("connect", "git", "--yes")
    return vault


def on_two_branches(clone, ours, theirs):
    for start, work in ((["-b", "side"], theirs), (["main"], ours)):
        clone.git("checkout", "-q", *start)
        work()
        clone.git("add", ".")
        clone.git("commit", "-qm", "work")


@pytest.mark.parametrize("verb", ["merge", "rebase"])
def test_git_joins_additions_completions_and_archives(clone, verb):
    def ours():
        clone.ok("add", "こちらの件")
        clone.ok("done", "旧証明書")
        clone.ok("compact")

    def theirs():
        clone.ok("add", "あちらの件")
        clone.ok("done", "キャッシュ", "料金ページ")
        clone.ok("compact")

    on_two_branches(clone, ours, theirs)
    clone.git(verb, "side")
    assert {row["title"] for row in clone.json("list")} == {
        "こちらの件",
        "あちらの件",
        "夜間バッチの認証エラー",
    }
    assert [row["id"] for row in clone.json("case", "list")] == ["20261112_見積書の送付"]
    everything = b"".join(clone.files().values()).decode()
    headings = [
        line.partition(" [")[0] for line in (MEMORY + LEDGER).splitlines() if line.startswith("## 2026")
    ]
    assert [everything.count(heading) for heading in headings] == [1] * len(headings)
    assert clone.git("status", "--porcelain") == ""
    clone.ok("check")


def test_a_true_clash_keeps_both_versions_between_markers(clone):
    on_two_branches(
        clone,
        lambda: rewrite(clone.memory, "2本とも消す", "1本消す"),
        lambda: (rewrite(clone.memory, "2本とも消す", "残す"), clone.ok("add", "別件")),
    )
    with pytest.raises(subprocess.CalledProcessError):
        clone.git("merge", "side")
    old = MEMORY[MEMORY.index("## 2026-11-09") : MEMORY.index("\n## 2026-10-28")]
    ours, theirs = old.replace("2本とも消す", "1本消す"), old.replace("2本とも消す", "残す")
    assert f"\n<<<<<<< ours\n{ours}=======\n{theirs}>>>>>>> theirs\n" in clone.read(clone.memory)
    assert "別件" in clone.read(clone.memory)
    assert clone.git("status", "--porcelain") == "UU memory/working-memory.md\n"
    assert clone.run("check").code == 1


@pytest.mark.parametrize("trouble", ["tasuki is gone", "unclosed fence"])
def test_git_merges_by_line_when_tasuki_cannot(clone, trouble):
    tail = "```\n" if trouble == "unclosed fence" else ""
    if not tail:
        rewrite(clone.root / ".git/config", "-m tasuki", "-m uninstalled")
    ours, theirs = ("やり残し", "残り"), ("30日にする\n", f"60日にする\n{tail}")
    on_two_branches(clone, lambda: rewrite(clone.memory, *ours), lambda: rewrite(clone.memory, *theirs))
    clone.git("merge", "side")
    assert clone.read(clone.memory) == edited(MEMORY, ours, theirs)


def test_the_driver_imports_nothing_from_the_repository(clone):
    for name in ("tasuki.py", "click.py"):
        clone.write(name, "open('ran', 'w')\n")
    on_two_branches(clone, lambda: clone.ok("add", "一"), lambda: clone.ok("add", "二"))
    clone.git("merge", "side")
    assert not (clone.root / "ran").exists()


def clash(clone):
    """The sides change one line differently, and each changes another line of that entry."""

    def ours():
        rewrite(clone.memory, "2本とも消す", "1本消す")
        rewrite(clone.memory, "（要削除）", "（至急）")

    def theirs():
        rewrite(clone.memory, "2本とも消す", "残す")
        rewrite(clone.memory, "予備として", "念のため")

    on_two_branches(clone, ours, theirs)


@pytest.mark.parametrize(
    ("command", "winner"),
    [
        ("merge -X ours side", "1本消す"),
        ("merge -Xours -Xtheirs side", "残す"),
        ("merge -m -Xours --strategy-option=theirs -m -Xours side", "残す"),
        ("-c branch.main.mergeOptions=-Xtheirs merge side", "残す"),
        ("pull --no-rebase -X theirs . side", "残す"),
        ("rebase -X theirs side", "1本消す"),
        ("cherry-pick --strategy-option theirs side", "残す"),
    ],
)
def test_a_favoured_side_wins_only_the_lines_that_clash(clone, command, winner):
    clash(clone)
    clone.git(*command.split())
    changes = ("2本とも消す", winner), ("（要削除）", "（至急）"), ("予備として", "念のため")
    assert clone.read(clone.memory) == edited(MEMORY, *changes)


def test_a_rebase_that_is_continued_keeps_its_favoured_side(clone):
    clash(clone)
    clone.git("-c", "sequence.editor=sh -c 'echo \"break\n$(cat $0)\" >$0'", "rebase", "-i", "-Xours", "side")
    clone.git("rebase", "--continue")
    assert "残す" in clone.read(clone.memory) and "（至急）" in clone.read(clone.memory)


@pytest.mark.parametrize("style", ["diff3", "zdiff3"])
def test_the_conflict_style_shows_the_base(clone, style):
    clash(clone)
    with pytest.raises(subprocess.CalledProcessError):
        clone.git("-c", f"merge.conflictStyle={style}", "merge", "side")
    old = MEMORY[MEMORY.index("## 2026-11-09") : MEMORY.index("\n## 2026-10-28")]
    assert f"\n||||||| base\n{old}=======\n" in clone.read(clone.memory)
    assert clone.run("check").code == 1


def test_connect_asks_repeats_harmlessly_and_removes_only_its_own(vault, monkeypatch):
    assert "not in a git repository" in vault.run("connect", "git", "--yes").err
    vault.git("init", "-q")
    attributes, config = vault.write(".git/info/attributes", "*.png binary\n"), vault.root / ".git/config"
    before = vault.read(config)
    assert "merge=tasuki" in vault.ok("connect", "git", "--dry-run").out
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    assert (vault.run("connect", "git").code, vault.read(config)) == (1, before)
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    assert vault.ok("connect", "git").out == "Connected to git.\n"
    assert vault.json("connect", "git", "--yes")["files"] == []
    vault.git("config", "pull.rebase", "true")
    vault.ok("connect", "git", "--remove", "--yes")
    assert (vault.read(attributes), vault.read(config)) == (
        "*.png binary\n",
        before + "[pull]\n\trebase = true\n",
    )


def test_a_workspace_in_an_oddly_named_subfolder(empty):
    empty.git("init", "-q")
    folder = '私の "メモ" [1]'
    empty.write(f"{folder}/docs/WORKING_MEMORY.md", MEMORY)
    empty.ok("-C", folder, "connect", "git", "--yes")
    ours = ["docs/WORKING_MEMORY.md", "docs/working-memory-archive-2026-11.md", "06-todo/a/b.md"]
    names = [f"{folder}/{name}" for name in (*ours, "README.md")]
    values = empty.git("check-attr", "-z", "merge", *names).split("\0")[2::3]
    assert values == ["tasuki"] * 3 + ["unspecified"]


def test_the_connection_is_removed_from_files_that_were_saved_with_crlf(vault):
    vault.git("init", "-q")
    vault.ok("connect", "git", "--yes")
    names = (".git/config", ".git/info/attributes")
    for name in names:
        vault.write(name, vault.read(name).replace("\n", "\r\n"))
    vault.ok("connect", "git", "--remove", "--yes")
    assert not any("tasuki" in vault.read(name) for name in names)
