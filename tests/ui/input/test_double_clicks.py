import asyncio

from textual import events

from driver import desk
from samples import entry
from tasuki.ui.input import key_queue


def place_of(ui, hint):
    y = max(y for y, line in enumerate(ui.lines) if hint in line)
    return ui.lines[y].index(hint), y


async def test_a_double_click_on_a_busy_desk_leaves_no_notice(vault):
    async with desk(vault.workspace(), (120, 40)) as ui:
        busy = asyncio.Event()
        ui.app.keys.add(busy.wait)
        await ui.pilot.click(offset=place_of(ui, "d done"), times=2)
        busy.set()
        await ui.settle()
        assert ui.shows("Done:") and not ui.shows("Not written") and ui.app.exit_messages == []


async def test_a_double_click_skips_one_card(empty):
    empty.write(empty.memory, "".join(entry(title, "2026-09-01") for title in ("鍵", "屋根", "井戸")))
    async with desk(empty.workspace(), (120, 40)) as ui:
        await ui.press("t")
        await ui.pilot.click(offset=place_of(ui, "s skip"), times=2)
        await ui.settle()
        assert ui.shows("Triage 2 of")


async def test_the_second_click_does_not_land_on_the_dialog_that_the_first_opened(vault):
    async with desk(vault.workspace(), (120, 40)) as ui:
        x, y = place_of(ui, "z snooze")
        await ui.pilot.click(offset=(x, y))
        await ui.settle()
        menu = ui.app.screen.menu
        menu.post_message(events.Click(menu, x, y - menu.region.y, 0, 0, 1, False, False, False, chain=2))
        await ui.pilot.pause()
        await ui.settle()
        assert ui.shows("▸ Tomorrow")


async def test_a_double_click_chooses_a_row_even_if_both_clicks_arrive_together(vault, monkeypatch):
    monkeypatch.setattr(key_queue, "_SLOW_SECONDS", 600)  # The line that says "working" moves the rows.
    async with desk(vault.workspace(), (120, 40)) as ui:
        await ui.press("z")
        busy = asyncio.Event()
        ui.app.keys.add(busy.wait)
        await ui.pilot.click(offset=place_of(ui, "In two weeks"), times=2)
        busy.set()
        await ui.settle()
        assert ui.shows("Snoozed:") and ui.shows("2026-11-30")
