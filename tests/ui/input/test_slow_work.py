"""Keys while a write is slow. The disk is held by the test, so no clock decides anything."""

import asyncio
import random
import shutil
from threading import Event

import pytest

from driver import desk
from samples import entry
from tasuki.desk_state import drafts
from tasuki.store.atomic import swap
from tasuki.system.folders import state_folder

FIVE = "".join(entry(title) for title in "甲乙丙丁戊")


@pytest.fixture
def disk(monkeypatch):
    """Writes wait until this is set."""
    go, real = Event(), swap.replace

    def waiting(*arguments, **options):
        assert go.wait(30)
        return real(*arguments, **options)

    monkeypatch.setattr(swap, "replace", waiting)
    yield go
    go.set()


def titles(workspace):
    return "".join(row["title"] for row in workspace.json("list"))


async def test_keys_wait_in_order_while_progress_is_shown(empty, disk):
    empty.write(empty.memory, FIVE)
    async with desk(empty.workspace()) as ui:
        await ui.send("d", "j", "d", "j")
        await ui.until("Working.")
        assert "甲" in ui.cursor and not ui.shows("Done:") and empty.read(empty.memory) == FIVE
        disk.set()
        await ui.settle()
        assert "戊" in ui.cursor and not ui.shows("Working.")
    assert titles(empty) == "乙丁戊"


async def test_a_refusal_outlasts_the_keys_that_waited_for_it(empty, disk):
    empty.write(empty.memory, FIVE)
    edited = FIVE.replace(entry("甲"), entry("甲", action="別のこと"))
    async with desk(empty.workspace()) as ui:
        await ui.send("d", "j")
        await ui.until(lambda: any((empty.root / ".tasuki/journal").glob("*.pending")))
        empty.write(empty.memory, edited)
        disk.set()
        await ui.settle()
        assert "乙" in ui.cursor and ui.lines[1].startswith(" !  Not written: ")
        assert "has changed since you saw it" in ui.app.exit_messages[0]
    assert empty.read(empty.memory) == edited


async def test_quitting_waits_for_every_write(empty, disk):
    empty.write(empty.memory, FIVE)
    async with desk(empty.workspace()) as ui:
        await ui.send("d", "d", "d", "q", "d", "u")
        await ui.until("Working.")
        assert ui.app.return_code is None
        disk.set()
        await ui.until(lambda: ui.app.return_code == 0)
    assert titles(empty) == "丁戊"


async def test_a_signal_waits_for_the_write_that_has_begun_and_no_other(empty, disk):
    empty.write(empty.memory, FIVE)
    async with desk(empty.workspace()) as ui:
        await ui.send("d", "d")
        await ui.until("Working.")
        ui.app.shut_down()
        disk.set()
        await ui.until(lambda: ui.app.return_code == 0)
    assert titles(empty) == "乙丙丁戊"


async def test_a_long_run_of_keys_may_wait_behind_a_write(empty, disk):
    empty.write(empty.memory, FIVE)
    async with desk(empty.workspace()) as ui:
        await ui.send("d", *["f9"] * 1000, "j")
        disk.set()
        await ui.settle()
        assert "丙" in ui.cursor


KEYS = [*"jjjkdddupczthw/?13n", "enter", "enter", "enter", "escape", "escape", "space", "tab", "ctrl+r"]


async def outcome(workspace, bursts):
    async with desk(workspace.workspace()) as ui:
        await ui.until("1 due")
        for keys in bursts:
            await ui.press(*keys)
        assert not ui.app.crash
        front = type(ui.app.front), ui.app.desk.entry and ui.app.desk.entry.title
    return front, {path: path.read_bytes() for path in workspace.root.rglob("*.md")}


@pytest.mark.parametrize("seed", [0, 1, 2, 29])
async def test_keys_typed_ahead_do_the_same_as_keys_typed_one_by_one(vault, tmp_path, seed):
    # The review and view 3 take keys before their rows are there, and say so.
    keys = random.Random(seed).choices([key for key in KEYS if key not in "w3"], k=14)
    shutil.copytree(vault.root, tmp_path / "copy")
    at_once = await outcome(vault, [keys])
    shutil.rmtree(vault.root)
    shutil.rmtree(state_folder(), ignore_errors=True)
    drafts._in_memory.clear()
    shutil.copytree(tmp_path / "copy", vault.root)
    assert await outcome(vault, [[key] for key in keys]) == at_once, keys


@pytest.mark.parametrize("seed", range(3))
async def test_any_key_may_come_in_the_middle_of_any_work(vault, seed):
    async with desk(vault.workspace()) as ui:
        for key in random.Random(seed).choices(KEYS, k=60):
            await ui.send(key)
            await asyncio.sleep(0.004)
        await ui.press(*["escape"] * 5)
        assert not ui.app.crash and ui.app.front is ui.app.desk
