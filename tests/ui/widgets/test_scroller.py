"""The scrollbar, the wheel, and selecting with the mouse."""

import sys

from textual import events
from textual.strip import Strip

from driver import desk
from samples import entry
from tasuki.ui.widgets.scroller import Scroller

LONG = "".join(entry(f"項目{number}") for number in range(100))


async def mouse(ui, *steps):
    for kind, x, y in steps:
        ui.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
        await ui.settle()


async def drag(ui, start, end):
    await mouse(ui, (events.MouseDown, *start), (events.MouseMove, *end), (events.MouseUp, *end))


async def test_a_list_has_a_scrollbar_only_while_it_overflows_and_follows_it(empty):
    empty.write(empty.memory, LONG)
    async with desk(empty.workspace()) as ui:
        pane = ui.app.desk.memory
        await ui.until(lambda: pane.show_vertical_scrollbar)
        await ui.press("end")
        await ui.until(lambda: pane.scroll_y == pane.max_scroll_y > 80)
        await drag(ui, (43, pane.region.bottom - 1), (43, 0))
        await ui.until(lambda: pane.top.block == 0 and pane.index < pane.size.height)
        assert "項目" in ui.cursor
        await ui.press("/", *"項目77")
        await ui.until(lambda: not pane.show_vertical_scrollbar)


async def test_the_wheel_scrolls_a_text_to_its_end_and_back(empty):
    empty.write(empty.memory, entry("題") + "".join(f"行{number}。\n" for number in range(30)))
    async with desk(empty.workspace()) as ui:
        await ui.until(lambda: ui.app.desk.detail.show_vertical_scrollbar)
        await mouse(ui, *[(events.MouseScrollDown, 9, 20)] * 12)
        assert ui.shows("working-memory.md:1") and not ui.shows("行0。")
        await mouse(ui, *[(events.MouseScrollUp, 9, 20)] * 12)
        assert ui.shows("行0。") and ui.app.desk.detail.top == (0, 0)


async def test_a_drag_copies_the_text_unwrapped_and_masked(empty):
    words = "週次のクローラが止まったので、鍵 {} を替えて再起動する and then check every log twice"
    empty.write(empty.memory, entry("題") + words.format("ghp_" + "a1" * 18) + "\n")
    async with desk(empty.workspace()) as ui:
        await ui.until("! notices")  # The notice of the secret moves every line down.
        await ui.settle()
        first, last = (
            next(y for y, line in enumerate(ui.lines) if word in line) for word in ("週次", "twice")
        )
        await drag(ui, (1, first), (42, last))
        assert last > first and ui.app.clipboard == words.format("[masked]")
        await ui.press("ctrl+c")
        assert ui.app.return_code is None and not ui.app.desk.selections


async def test_the_cursor_stays_on_its_entry_when_its_list_gets_more_room(empty):
    empty.write(empty.memory, "".join(entry(f"項目{number}") for number in range(25)))
    async with desk(empty.workspace()) as ui:
        pane = ui.app.desk.memory
        await ui.press("end", "k", "enter")
        await ui.until(lambda: pane.scroll_y == 23)
        await ui.press("escape")
        await ui.until(lambda: 0 < pane.scroll_y < 23)
        await ui.settle()
        assert pane.index == 23
        await ui.pilot.resize_terminal(120, 40)
        await ui.until(lambda: pane.scroll_y == 0)
        await ui.settle()
        assert pane.index == 23 and pane.top.block == 0


async def test_painting_only_the_changed_lines_gives_what_painting_all_would(empty):
    def painted():
        return [one.render_lines(one.outer_size.region) for one in ui.app.desk.query(Scroller)]

    empty.write(empty.memory, LONG)
    async with desk(empty.workspace()) as ui:
        for keys in ("j", ["end"], "k", "/77", ["escape"], ["space"], ["enter"], ["escape"], "d"):
            await ui.press(*keys)
            in_part = painted()
            for one in ui.app.desk.query(Scroller):
                one.refresh()
            assert in_part == painted(), keys


def test_a_painted_line_does_not_hold_itself():
    """The desk collects old cycles only while the person is away."""
    strip = Strip.blank(5)
    held = sys.getrefcount(strip)
    assert [len(strip.divide(cuts)) for cuts in ([5, 9], [2, 5])] == [1, 2]
    assert sys.getrefcount(strip) == held


async def test_copying_from_the_detail_leaves_the_list_in_view(empty):
    empty.write(empty.memory, entry("題"))
    async with desk(empty.workspace()) as ui:
        y = next(y for y, line in enumerate(ui.lines) if "working-memory.md" in line)
        await drag(ui, (1, y), (6, y))
        await ui.until(lambda: ui.app.clipboard == "memory")
        assert not ui.app.desk.is_reading
