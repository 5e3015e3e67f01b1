"""What a newcomer meets: the help, an empty folder, the mouse, a tiny pane."""

import pytest

from driver import desk
from tasuki.demo.stage import staged
from tasuki.store.settings import UserConfig
from tasuki.store.workspace import Workspace
from tasuki.ui.drawing.lines import safe_text


def row_of(ui, words):
    return next(y for y, line in enumerate(ui.lines) if words in line)


async def test_the_help_groups_the_keys_by_purpose(vault):
    async with desk(vault.workspace(), (100, 90)) as ui:
        await ui.press("?")
        order = ["Start here", "Mark done", "Badges", "Views", "The desk", "Cases in the ledger", "Moving"]
        assert sorted(order, key=lambda words: row_of(ui, words)) == order


async def test_reasons_line_up_with_the_fields(vault):
    async with desk(vault.workspace(), (70, 40)) as ui:
        await ui.press("j")
        reason, kind = (ui.lines[row_of(ui, words)] for words in ("start on 2026", " Kind "))
        assert reason.index("it could") == kind.index("未完了タスク")


async def test_an_empty_folder_says_what_to_do_next(empty):
    async with desk(empty.workspace()) as ui:
        await ui.press("o")
        assert ui.shows("a adds one")
        await ui.press("1")
        assert ui.shows("This is the desk.")
        await ui.press("i")
        assert ui.shows("tasuki connect claude") and ui.shows("Working memory")
        assert "*" not in ui.text


async def test_a_click_on_a_field_or_its_label_moves_there(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("a")
        for label, below in (("Background", 0), ("Title", 1)):
            await ui.pilot.click(offset=(20, row_of(ui, f" {label}") + below))
            await ui.settle()
            assert f"▸{label}" in ui.lines
            await ui.type(label.lower())
        await ui.press("ctrl+s")
    assert "- title\n" in vault.read(vault.memory) and "背景: background\n" in vault.read(vault.memory)


async def test_a_click_on_the_detail_or_its_title_reads_it(vault):
    async with desk(vault.workspace()) as ui:
        for below in (0, 2):
            await ui.pilot.click(offset=(20, row_of(ui, "Detail") + below))
            assert ui.app.desk.is_reading
            await ui.press("escape")


async def test_a_tiny_pane_drops_whole_counts(vault):
    async with desk(vault.workspace(), (30, 12)) as ui:
        assert " Memory  3 open, 2 done" in ui.lines
        assert any(line.startswith(" Ledger") and "⋯" not in line for line in ui.lines)


def test_a_sign_that_terminals_measure_differently_is_shown_plain():
    assert safe_text("\u26a0\ufe0f urgent") == "\u26a0 urgent"


async def test_in_the_demo_a_resume_finds_a_newer_commit():
    with staged() as workspace:
        async with desk(workspace) as ui:
            await ui.until("2 due")
            await ui.press("tab", "j", "r")
            await ui.until("The files are newer")
            await ui.press("escape", "j", "r")
            await ui.until("The ledger is newer")


def test_the_demo_runs_without_git(home):
    (home / "bin/git").unlink()
    with staged() as workspace:
        assert not (workspace.root / ".git").exists()


@pytest.mark.parametrize("theme", ["ai", "terminal", "NO_COLOR"])
async def test_the_desk_stays_in_view_behind_a_short_dialog(vault, monkeypatch, theme):
    if theme == "NO_COLOR":
        monkeypatch.setenv("NO_COLOR", "1")
    async with desk(Workspace(vault.root, UserConfig(theme=theme if theme.islower() else "ai"))) as ui:
        await ui.press("z")
        assert ui.shows("Next Monday") and ui.shows("旧証明書の削除予約")
