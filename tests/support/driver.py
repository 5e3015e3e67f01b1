"""Drives the app as a person would: press keys, read the screen."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual._context import visible_screen_stack

from tasuki.ui.app import TasukiApp


class Driver:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    async def press(self, *keys):
        """All at once, with no pause for the screen to catch up."""
        await self.send(*keys)
        await self.settle()

    async def send(self, *keys):
        """The same, without waiting for their effect."""
        for key in keys:
            self.app.post_message(events.Key(key, " " if key == "space" else None))
        await self.arrive()

    async def type(self, text):
        await self.press(*text)

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def settle(self):
        await self.arrive()
        async with asyncio.timeout(30):
            while not self.app.keys.is_idle:
                await asyncio.sleep(0.001)
        await self.pilot.pause()
        await self.lay_out()

    async def lay_out(self):
        """A new height takes a few messages to reach the screen. Counting rounds needs no clock."""
        for _ in range(3):
            await self.pilot.pause(0)
            for screen in self.app._background_screens:
                screen._on_timer_update()

    async def arrive(self):
        """Until the app has the keys that were sent."""
        handled = asyncio.Event()
        if self.app.call_later(handled.set):
            await asyncio.wait_for(handled.wait(), 30)

    @property
    def strips(self):
        visible_screen_stack.set(self.app._background_screens)  # Or what is behind a dialog is blank.
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text.rstrip() for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    def shows(self, words):
        """Whether the words are on the screen, wherever the lines break."""
        return "".join(words.split()) in "".join(self.text.split())

    @property
    def cursor(self):
        return next((line for line in self.lines if line.startswith("▸")), "")

    async def until(self, condition):
        """For what follows an outside edit: words on the screen, or any test."""
        for _ in range(1500):
            if self.shows(condition) if isinstance(condition, str) else condition():
                return await self.lay_out()
            await asyncio.sleep(0.01)
        raise AssertionError(f"never saw {condition!r} in:\n{self.text}")


@asynccontextmanager
async def desk(workspace, size=(44, 30)):
    """The app once it has started. What a test writes from then on is a change."""
    app = TasukiApp(workspace)
    async with app.run_test(size=size) as pilot:
        driver = Driver(app, pilot)
        # The other files, the notices and the changes follow the first paint, and move its lines.
        await driver.until(lambda: app.findings.alerts is not None)
        await driver.settle()
        yield driver
