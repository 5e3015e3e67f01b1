"""A look elsewhere does not cost the person their place in a long list."""

import pytest

from driver import desk
from samples import case, entry

sizes = pytest.mark.parametrize("size", [(44, 30), (120, 40)], ids=["44", "120"])
TO_THE_MIDDLE = [*"j" * 50, *"k" * 4]


@pytest.fixture
def long_lists(empty):
    empty.write(empty.memory, "".join(entry(f"項目{number}") for number in range(100)))
    empty.write(empty.ledger, "".join(case(f"案件{number}") for number in range(70)))
    return empty.workspace()


@sizes
@pytest.mark.parametrize("to_pane", [[], ["tab"]], ids=["memory", "ledger"])
@pytest.mark.parametrize(
    "detour",
    ["/ z z z escape", "/ 7 backspace escape", "/ 7 z escape", "enter escape", "tab shift+tab"],
)
async def test_the_screen_is_as_it_was(long_lists, size, to_pane, detour):
    async with desk(long_lists, size) as ui:
        await ui.press(*TO_THE_MIDDLE, *to_pane, *(TO_THE_MIDDLE if to_pane else []))
        before = ui.lines
        for key in detour.split():
            await ui.press(key)
        assert ui.lines == before


async def test_a_search_leads_to_its_hit_and_leaves_the_other_pane_alone(long_lists):
    async with desk(long_lists) as ui:
        await ui.press("tab", *TO_THE_MIDDLE, "/", *"項目77", "escape")
        assert "項目77" in ui.cursor
        await ui.press("tab")
        assert "案件46" in ui.cursor


async def test_the_place_follows_its_entry_through_an_edit_during_the_search(empty, long_lists):
    async with desk(long_lists) as ui:
        await ui.press(*TO_THE_MIDDLE, "/", *"割り込み")
        empty.write(empty.memory, entry("割り込み") + empty.read(empty.memory))
        await ui.until(lambda: "割り込み" in ui.cursor)
        await ui.press("z", "escape")
        assert "項目46" in ui.cursor


async def test_a_filter_leaves_the_other_pane_alone(empty, long_lists):
    empty.write(empty.memory, entry("古い", "2026-01-05") + empty.read(empty.memory))
    async with desk(long_lists) as ui:
        await ui.press("tab", *TO_THE_MIDDLE, "f", *"stale", "enter")
        assert "古い" in ui.cursor and not ui.shows("案件")
        await ui.press("escape", "tab")
        assert "案件46" in ui.cursor
