import pytest

from driver import Driver
from tasuki.base import clock
from tasuki.demo.workspace import write_workspace
from tasuki.ui.app import TasukiApp

SCREENS = {"desk": ["j"], "promote": ["p"], "add": ["a"]}


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("size", [(44, 30), (120, 40)], ids=["44", "120"])
@pytest.mark.parametrize("language", ["ja", "en"])
def test_screen(snap_compare, empty, monkeypatch, language, size, screen):
    monkeypatch.setenv("TASUKI_LANG", language)
    write_workspace(empty.root, clock.now())

    async def open_screen(pilot):
        while not pilot.app.findings.badges:
            await pilot.pause(0.01)
        await Driver(pilot.app, pilot).press(*SCREENS[screen])

    assert snap_compare(TasukiApp(empty.workspace()), terminal_size=size, run_before=open_screen)
