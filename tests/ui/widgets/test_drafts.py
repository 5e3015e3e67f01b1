"""Typed text is never lost, and one click never writes."""

import pytest

from driver import desk
from samples import MEMORY
from tasuki.desk_state import drafts
from tasuki.system.folders import state_folder

PLACES = ["a", "a tab tab", "A", "tab j n", "tab g 1", "z", "p e", "p f", "2 a"]


def stored():
    return "".join(path.read_text() for path in state_folder().rglob("drafts.json"))


@pytest.mark.parametrize("keys", PLACES)
async def test_text_comes_back_after_esc_a_click_outside_and_a_restart(vault, keys):
    opening = keys.split()
    async with desk(vault.workspace()) as ui:
        await ui.press(*opening, *"書きかけ")
        await ui.pilot.click(offset=(5, 0))
        await ui.press("escape", "escape", "escape")
        assert not ui.shows("書きかけ")
        ui.app.desk.start_over()
        await ui.press(*opening, *"の続き")
        assert ui.shows("書きかけ") and ui.shows("の続き")
        await ui.send("ctrl+c")
        await ui.until(lambda: ui.app.return_code == 0)
    drafts._in_memory.clear()
    async with desk(vault.workspace()) as ui:
        await ui.press(*opening)
        assert ui.shows("書きかけ") and ui.shows("の続き")
    assert vault.read(vault.memory) == MEMORY


@pytest.mark.parametrize(("keys", "saving"), [("a", "ctrl+s"), ("z", "enter"), ("p e", "escape enter")])
async def test_a_draft_is_dropped_once_written(vault, keys, saving):
    async with desk(vault.workspace()) as ui:
        await ui.press(*keys.split(), *"17d", "escape", "escape")
        assert "17d" in stored()
        await ui.press(*keys.split(), *saving.split())
        assert vault.read(vault.memory) != MEMORY and "17d" not in stored()
        await ui.press("u", *keys.split())
        assert not ui.shows("17d")


async def test_a_draft_belongs_to_its_entry_and_can_be_discarded(vault):
    async with desk(vault.workspace()) as ui:
        await ui.press("p", "e", *"下書き", "escape", "escape", "j", "p")
        assert not ui.shows("下書き")
        await ui.press("escape", "k", "p")
        assert ui.shows("下書き") and ui.shows("Your draft is back.")
        await ui.press("ctrl+l", "escape", "a", *"下書き", "ctrl+l", "escape", "p")
        assert not ui.shows("下書き") and stored() == "{}"


async def test_a_refused_form_keeps_its_text_and_no_secret_is_stored(vault):
    token = "ghp_" + "a1" * 18
    async with desk(vault.workspace()) as ui:
        await ui.press("a")
        await ui.paste(f"key {token}")
        await ui.press("ctrl+s", "escape", "a")
        assert ui.app.front.boxes[0].value == f"key {token}"
    assert "key [masked]" in stored() and token not in stored() and vault.read(vault.memory) == MEMORY


@pytest.mark.parametrize("keys", ["", "p", "z", "c", "t", "a x"])
async def test_one_click_never_writes_and_a_double_click_does(vault, keys):
    async with desk(vault.workspace()) as ui:
        await ui.press(*keys.split())
        if keys in ("p", "z"):
            await ui.pilot.click(offset=(9, ui.lines.index(ui.cursor)))
            await ui.settle()
        hint = {"": "d done", "t": "d done", "z": "enter choose", "a x": "ctrl+s"}.get(keys, "enter apply")
        place = next((line.index(hint), y) for y, line in enumerate(ui.lines) if hint in line)
        before = vault.files()
        await ui.pilot.click(offset=place)
        await ui.settle()
        assert ui.shows("double-click") and vault.files() == before
        await ui.pilot.click(offset=place, times=2)
        await ui.settle()
        assert vault.files() != before
