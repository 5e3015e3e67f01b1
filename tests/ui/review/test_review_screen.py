from contextlib import nullcontext
from threading import Event

import pytest

from driver import desk
from samples import case, entry
from tasuki.base.errors import Refusal
from tasuki.system.repository import Repository
from tasuki.ui.review.fixes import FIXES
from workday import commit_all, open_rows, script, with_a_second_workspace

DONE = " [完了 2026-11-16]"


def due(title, **options):
    return entry(title, action="11/17 までに出す", **options)


async def test_each_row_is_fixed_in_place_and_the_day_ends_clear(empty):
    start = entry("着手", action="11/16 以降")
    empty.write(
        empty.memory, due("提出") + start + entry("済", tail=" [完了 2026-11-15]") + entry("了", tail=DONE)
    )
    empty.write(
        empty.ledger,
        case("見積", "人間ゲート待ち", "承認待ち（額）") + case("改訂", updated="2026-11-13 09:00"),
    )
    empty.write("tasuki.toml", 'compact_above = 1\n[jobs]\npatrol = "1d"')
    commit_all(empty.root)
    empty.write("draft.md", "1")
    assert {fix for row in empty.json("review")["rows"] for fix in row["fixes"]} <= set(FIXES)
    async with desk(empty.workspace()) as ui:
        await ui.press("w")
        await ui.until("7 rows to deal with")
        assert "提出" in ui.cursor
        await ui.press("g")
        assert ui.shows("does not apply")
        await ui.press("d", "z", "enter", "g", "1", *"送る", "enter", "n", *"公開", "enter", "c", "enter")
        await ui.until(lambda: "1 file" in ui.cursor and ui.shows("draft.md") and not ui.shows("checking"))
        await ui.press("x")
        assert "patrol" in ui.cursor and ui.shows("1 row to deal with") and not ui.shows("All clear")
        await ui.press("x")
        await ui.until("All clear")
        assert "First steps on 11-17" in ui.cursor and ui.shows("見積 › 送る")
        await ui.press("enter")
        assert ui.shows("+ - 改訂: 公開") and "daily/2026-11-16.md" not in empty.files()
        await ui.press("enter", "w")
        assert ui.shows("has these steps already")
    assert open_rows(empty) == []
    assert empty.read(empty.memory) == start[:-1] + "- 再確認: 2026-11-17\n\n"
    assert empty.read("daily/2026-11-16.md").splitlines()[3:-1] == [
        "- 見積: 送る",
        "- 改訂: 公開",
        "- 着手: 11/16 以降",
    ]


async def test_u_takes_back_fixes_and_acknowledgements_and_not_an_agents_change(empty):
    empty.write(empty.memory, text := due("甲") + due("乙"))
    async with desk(empty.workspace()) as ui:
        await ui.press("w")
        await ui.until("2 rows")
        await ui.press("d", "x")
        empty.ok("case", "start", "別件", "--next", "続き")
        await ui.until("All clear")
        await ui.press("u", "u", "u")
        assert ui.shows("Nothing was done") and "甲" in ui.cursor
    assert empty.read(empty.memory) == text and "別件" in empty.read(empty.ledger)
    assert open_rows(empty) == [("due", "甲"), ("due", "乙")]


async def test_a_row_that_vanishes_does_not_hand_its_key_to_the_next(empty):
    empty.write(empty.memory, due("甲") + due("乙"))
    async with desk(empty.workspace()) as ui:
        await ui.press("w")
        await ui.until("2 rows")
        empty.write(empty.memory, text := due("甲", tail=DONE) + due("乙"))
        await ui.until("1 row to")
        await ui.press("d")
        assert ui.shows("have just changed") and empty.read(empty.memory) == text


async def test_a_slow_check_holds_no_key_and_a_failed_one_is_not_clear(empty, monkeypatch):
    empty.write(empty.memory, entry("平穏"))
    commit_all(empty.root)
    released = Event()

    def uncommitted(_):
        released.wait(30)
        raise Refusal("file.missing", file="git")

    monkeypatch.setattr(Repository, "uncommitted", uncommitted)
    async with desk(empty.workspace()) as ui:
        try:
            await ui.press("w", "x", "d", "enter")
            await ui.until(lambda: ui.shows("checking") and "/" in ui.lines[1])
            assert not ui.shows("All clear")
            await ui.press("escape")
            assert "平穏" in ui.cursor
        finally:
            released.set()
        await ui.press("w")
        await ui.until("1 row to deal with")
        assert ui.shows("Checks that failed to run")


async def test_git_is_asked_again_before_the_day_is_clear_and_on_r(empty):
    empty.write(empty.memory, entry("平穏"))
    commit_all(empty.root)
    empty.write("draft.md", "1")
    async with desk(empty.workspace()) as ui:
        await ui.press("w")
        await ui.until("1 row to")
        empty.write("another.md", "1")
        await ui.press("x")
        assert not ui.shows("All clear")
        await ui.until("2 files")
        assert ui.shows("1 row to")
        commit_all(empty.root)
        await ui.press("R")
        await ui.until("All clear")


async def test_rows_of_another_workspace_are_fixed_and_jumped_to(empty, home):
    empty.write(empty.memory, entry("平穏"))
    workspace, memory = with_a_second_workspace(empty, home, entry("他") + due("甲") + due("乙"))
    async with desk(workspace) as ui:
        await ui.press("w")
        await ui.until("甲 (shop)")
        await ui.press("d", "enter")
        assert ui.app.front is ui.app.desk and "shop" in ui.lines[0] and "乙" in ui.cursor
    assert memory.read_text() == entry("他") + due("甲", tail=DONE) + due("乙")
    assert not (empty.root / ".tasuki").exists()


@pytest.mark.parametrize("size", [(30, 12), (120, 40)])
async def test_todays_changes_unfold_and_lead_even_to_the_archive(empty, size):
    empty.write(empty.ledger, case("甲") + case("乙"))
    empty.ok("case", "done", "乙")
    async with desk(empty.workspace(), size) as ui:
        await ui.press("w")
        await ui.until("All clear")
        await ui.press("home", "enter", "j", "j", "x")
        assert ui.shows("needs no action")
        await ui.press("enter")
        assert "archive 乙" in ui.cursor


async def test_a_damaged_file_is_a_row_that_opens_the_editor_at_its_line(empty, home, monkeypatch):
    empty.write(empty.memory, entry("平穏") + "```\n")
    pen = script(home / "bin/vi", 'echo "$1" > "$HOME/line"; for last; do :; done; echo \'```\' >> "$last"')
    monkeypatch.setenv("EDITOR", str(pen))
    async with desk(empty.workspace()) as ui:
        monkeypatch.setattr(ui.app, "suspend", nullcontext)
        await ui.press("w")
        await ui.until("Problems in files")
        await ui.press("e")
        await ui.until("All clear")
    assert (home / "line").read_text() == "+8\n"


@pytest.mark.parametrize("language", ["ja", "en"])
async def test_every_screen_masks_secrets_and_shows_markup_as_text(empty, monkeypatch, language):
    monkeypatch.setenv("TASUKI_LANG", language)
    token = "ghp_" + "aB3dE5gH7j" * 3 + "K9mN1p"
    odd = f"[b]x[/] {{n}} \x1b[2J {token}"
    empty.write(empty.ledger, case(odd, "人間ゲート待ち", f"承認待ち（{odd}）", step=odd))
    async with desk(empty.workspace(), (120, 40)) as ui:
        await ui.press("w")
        await ui.until("[b]x[/]")
        for keys in ("home", "end", "w", "escape escape t", "g", "1", "escape r"):
            await ui.press(*keys.split())
            await ui.until("[b]x[/] {n}")
            assert not ui.shows(token[:12]) and "\x1b" not in ui.text


async def test_the_first_steps_are_chosen_and_ordered(empty):
    empty.write(empty.memory, due("甲") + due("乙") + entry("丙"))
    async with desk(empty.workspace()) as ui:
        await ui.press("w")
        await ui.until("2 rows")
        await ui.press("s", "space", "G", "space", "k", "K", "enter", "w", "enter")
    lines = empty.read("daily/2026-11-16.md").splitlines()[3:-1]
    assert [line[:3] for line in lines] == ["- 丙", "- 乙"]


async def test_saving_the_suggested_steps_is_a_choice_too(empty):
    empty.write(empty.memory, due("甲"))
    async with desk(empty.workspace()) as ui:
        await ui.press("w")
        await ui.until("1 row")
        await ui.press("s", "enter")
    assert "## First steps" in empty.ok("brief").out


async def test_the_review_looks_again_by_itself(empty, monkeypatch):
    monkeypatch.setattr("tasuki.ui.review.screen._RECHECK_SECONDS", 0.2)
    empty.write(empty.memory, entry("平穏"))
    commit_all(empty.root)
    empty.write("src/a.py", "1")
    async with desk(empty.workspace()) as ui:
        await ui.press("w")
        await ui.until("1 row to")
        empty.write("src/b.py", "1")
        await ui.until("2 files")
