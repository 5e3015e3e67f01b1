"""Keys while a write or a preview is slow. The disk is held by the test, so no clock decides anything."""

import asyncio
import random
import shutil
from threading import Event

import pytest

from driver import desk
from samples import MEMORY, entry
from tasuki.store import swap
from tasuki.ui import key_queue
from tasuki.ui.dialogs import preview

FIVE = "".join(entry(title) for title in "甲乙丙丁戊")


def held(monkeypatch, module, name):
    """Make a function wait until the event is set."""
    go, real = Event(), getattr(module, name)

    def waiting(*arguments):
        assert go.wait(30)
        return real(*arguments)

    monkeypatch.setattr(module, name, waiting)
    return go


@pytest.fixture
def disk(monkeypatch):
    go = held(monkeypatch, swap, "replace")
    yield go
    go.set()


@pytest.fixture
def planning(monkeypatch):
    go = held(monkeypatch, preview, "make_plan")
    yield go
    go.set()


def titles(workspace):
    return "".join(row["title"] for row in workspace.json("list"))


async def test_done_shows_at_once_and_is_claimed_only_when_written(empty, disk):
    empty.write(empty.memory, FIVE)
    async with desk(empty.workspace()) as ui:
        await ui.send("d", "j", "d", "j")
        await ui.until(lambda: "戊" in ui.cursor and ui.shows("Working."))
        assert (
            not (ui.shows("甲") or ui.shows("丙") or ui.shows("Done:")) and empty.read(empty.memory) == FIVE
        )
        disk.set()
        await ui.settle()
        assert "戊" in ui.cursor and ui.shows("Done: 丙") and not ui.shows("Working.")
    assert titles(empty) == "乙丁戊"


async def test_a_refused_row_comes_back_and_the_next_key_leaves_the_reason(empty, disk):
    empty.write(empty.memory, FIVE)
    edited = FIVE.replace(entry("甲"), entry("甲", action="別のこと"))
    async with desk(empty.workspace()) as ui:
        await ui.send("d", "j")
        await ui.until(lambda: "丙" in ui.cursor and any((empty.root / ".tasuki/journal").glob("*.pending")))
        empty.write(empty.memory, edited)
        disk.set()
        await ui.settle()
        ui.app.desk._kept_until += 60  # However slow this machine is.
        await ui.press("j")
        assert "丁" in ui.cursor and ui.shows("has changed since you saw it")
        assert ui.lines[1].startswith(" !  Not marked done: 甲") and len(ui.app.last_words) == 1
        assert any(line.startswith(" ") and "甲" in line and "*" in line for line in ui.lines)
    assert empty.read(empty.memory) == edited


async def test_quitting_waits_for_every_write(empty, disk):
    empty.write(empty.memory, FIVE)
    async with desk(empty.workspace()) as ui:
        await ui.send("d", "d", "d", "q", "d", "u")
        await ui.until(lambda: "丁" in ui.cursor)
        assert ui.app.return_code is None
        disk.set()
        await ui.until(lambda: ui.app.return_code == 0)
    assert titles(empty) == "丁戊"


async def test_a_signal_waits_for_the_rows_that_have_gone(empty, disk):
    empty.write(empty.memory, FIVE)
    async with desk(empty.workspace()) as ui:
        await ui.send("d", "d", "u")
        await ui.until(lambda: "丙" in ui.cursor)
        ui.app.wind_up()
        disk.set()
        await ui.until(lambda: ui.app.return_code == 0)
    assert titles(empty) == "丙丁戊"


@pytest.mark.parametrize("keys", ["j", "jd"])
async def test_moving_passes_an_undo_unless_a_later_key_depends_on_it(empty, disk, keys):
    empty.write(empty.memory, FIVE)
    async with desk(empty.workspace()) as ui:
        disk.set()
        await ui.press("d")
        disk.clear()
        await ui.send("u", *keys)
        await ui.until("Working.")
        assert ("丙" if keys == "j" else "乙") in ui.cursor
        disk.set()
        await ui.settle()
        assert "丙" in ui.cursor
    assert titles(empty) == ("甲乙丙丁戊" if keys == "j" else "甲丙丁戊")


async def test_a_form_steps_aside_and_returns_with_its_text_if_refused(empty, disk):
    empty.write(empty.memory, FIVE)
    async with desk(empty.workspace()) as ui:
        await ui.send("a", *"書きかけ", "ctrl+s", "j")
        await ui.until(lambda: "乙" in ui.cursor and any((empty.root / ".tasuki/journal").glob("*.pending")))
        assert not ui.shows("書きかけ")
        empty.memory.unlink()
        empty.memory.mkdir()
        disk.set()
        await ui.settle()
        assert ui.shows("書きかけ") and ui.shows("memory/working-memory.md")
        empty.memory.rmdir()
        await ui.press(*"の続き", "ctrl+s")
        assert ui.app.front is ui.app.desk
    assert titles(empty) == "書きかけの続き"


@pytest.mark.parametrize("key", "pc")
async def test_a_slow_preview_can_be_called_off(vault, planning, key):
    async with desk(vault.workspace()) as ui:
        await ui.send(key, "enter")
        await ui.until("esc cancel")
        await ui.press("escape")
        await ui.press("j")
        assert ui.app.front is ui.app.desk and "旧証明書" in ui.cursor
        planning.set()
        await ui.press("k")
        assert ui.app.front is ui.app.desk and not ui.shows("Working.")
    assert vault.read(vault.memory) == MEMORY


async def test_a_long_run_of_keys_may_wait_behind_a_write(empty, disk):
    empty.write(empty.memory, FIVE)
    async with desk(empty.workspace()) as ui:
        await ui.send("d", *["f9"] * 1000, "j")
        disk.set()
        await ui.settle()
        assert "丙" in ui.cursor


KEYS = [*"jjjkdddupczthw/?13n", "enter", "enter", "enter", "escape", "escape", "space", "tab", "ctrl+r"]


async def outcome(workspace, keys, monkeypatch, patience):
    monkeypatch.setattr(key_queue, "PATIENCE", patience)
    async with desk(workspace.workspace()) as ui:
        await ui.until("1 due")
        # The last key depends on all before it.
        await ui.press(*keys, "f9")
        assert not ui.app.crash
        front = type(ui.app.front), ui.app.desk.entry and ui.app.desk.entry.title
    return front, {path: path.read_bytes() for path in workspace.root.rglob("*.md")}


@pytest.mark.parametrize("seed", [*range(7), 29])
async def test_keys_typed_ahead_do_the_same_however_slow_the_work_is(vault, monkeypatch, tmp_path, seed):
    # The review and view 3 take keys before their rows are there, and say so.
    keys = random.Random(seed).choices([key for key in KEYS if key not in "w3"], k=14)
    shutil.copytree(vault.root, tmp_path / "copy")
    quick = await outcome(vault, keys, monkeypatch, 30)
    shutil.rmtree(vault.root)
    shutil.copytree(tmp_path / "copy", vault.root)
    assert await outcome(vault, keys, monkeypatch, 0) == quick, keys


@pytest.mark.parametrize("seed", range(4))
async def test_any_key_may_come_in_the_middle_of_any_work(vault, monkeypatch, seed):
    monkeypatch.setattr(key_queue, "PATIENCE", 0)
    async with desk(vault.workspace()) as ui:
        for key in random.Random(seed).choices(KEYS, k=60):
            await ui.send(key)
            await asyncio.sleep(0.004)
        await ui.press(*["escape"] * 5)
        assert not ui.app.crash and ui.app.front is ui.app.desk
        assert not (ui.app.desk.leaving or ui.app.slow_actions or ui.app._installed_screens)
