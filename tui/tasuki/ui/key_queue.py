"""Keys take effect one at a time and in order, but slow work does not hold up those that only look.

Keys typed ahead must land where they would with a quick disk. So a key passes slow work only if no
key behind it depends on the outcome, or if the screen already shows that outcome.
"""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any, Literal, NamedTuple, TypeVar

Result = TypeVar("Result")
Pace = Literal["looks", "leaves", "chains", "waits"]
"""A key only moves or types; only changes the screen; may follow a foreseen outcome; or none of these."""

PATIENCE = 0.045
"""Seconds until work counts as slow. A third of that, if a key is waiting."""


class Press:
    def __init__(self, pace: Callable[[], Pace], run: Callable[[], Awaitable[object]]) -> None:
        self.pace = pace
        """Asked late, since the keys before it may change the screen."""
        self.run = run
        self.is_overtaken = False


class _Slow(NamedTuple):
    """A press that has given up its turn until `work` is done."""

    press: Press
    work: asyncio.Future[Any]
    owner: object
    is_foreseen: bool
    turn: asyncio.Future[None]


_press: ContextVar[Press | None] = ContextVar("press", default=None)


class KeyQueue:
    def __init__(self, failed: Callable[[Exception], None]) -> None:
        self._failed = failed
        self.last_pressed = time.monotonic()
        self._is_closed = False
        self._waiting: deque[Press] = deque()
        self._current: Press | None = None
        self._slow: list[_Slow] = []
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def is_idle(self) -> bool:
        return not (self._waiting or self._tasks)

    @property
    def is_overtaken(self) -> bool:
        """Whether the person has gone on since the key that the caller serves."""
        press = _press.get()
        return press is not None and press is self._current and press.is_overtaken

    def add(self, pace: Callable[[], Pace], run: Callable[[], Awaitable[object]]) -> None:
        self.last_pressed = time.monotonic()
        if not self._is_closed:
            self._waiting.append(Press(pace, run))
            self._advance()

    def drop_waiting(self) -> None:
        self._waiting.clear()

    def close(self, last: Callable[[], Awaitable[object]] | None = None) -> None:
        """No key that has not begun will. `last` runs once those that have are over."""
        if self._is_closed:
            return
        self.drop_waiting()
        if last:
            self.add(lambda: "waits", last)
        self._is_closed = True

    async def behind(
        self,
        work: Awaitable[Result],
        meanwhile: Callable[[], Awaitable[object]] | None = None,
        *,
        owner: object = None,
        foreseen: bool = False,
    ) -> Result:
        """Await `work`. If it is slow, call `meanwhile` and let keys by until it is done.

        With `foreseen`, `meanwhile` shows the outcome. `abandon(owner)` ends the key's action here.
        """
        press, task = _press.get(), asyncio.ensure_future(work)
        try:
            await asyncio.wait([task], timeout=0 if self._slow else PATIENCE / 3)
            if not (self._slow or self._waiting or task.done()):
                await asyncio.wait([task], timeout=PATIENCE * 2 / 3)
            if press and press is self._current and not task.done():
                if meanwhile:
                    await meanwhile()
                slow = _Slow(press, task, owner, foreseen, asyncio.get_running_loop().create_future())
                self._slow.append(slow)
                self._current = None
                task.add_done_callback(lambda _: self._advance())
                self._advance()
                await slow.turn
            return await task
        finally:
            task.cancel()

    def abandon(self, owner: object) -> None:
        for slow in [slow for slow in self._slow if slow.owner is owner]:
            self._slow.remove(slow)
            slow.turn.cancel()

    def stop(self) -> None:
        self.close()
        self._slow.clear()
        for task in self._tasks:
            task.cancel()

    def _advance(self) -> None:
        if self._current:
            return
        if ready := next((slow for slow in self._slow if slow.work.done()), None):
            self._slow.remove(ready)
            self._current = ready.press
            ready.turn.set_result(None)
        elif self._waiting and self._may_go():
            for slow in self._slow:
                slow.press.is_overtaken = True
            self._current = self._waiting.popleft()
            # Textual makes `create_task` eager from Python 3.12, and a long run of keys would then nest.
            task = asyncio.Task(self._serve(self._current))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    def _may_go(self) -> bool:
        if not self._slow:
            return True
        if all(slow.is_foreseen for slow in self._slow):
            return self._waiting[0].pace() != "waits"
        # What a key does on the next screen cannot be told yet.
        *earlier, last = self._waiting
        return last.pace() in ("looks", "leaves") and all(press.pace() == "looks" for press in earlier)

    async def _serve(self, press: Press) -> None:
        _press.set(press)
        try:
            await press.run()
        except Exception as error:
            self._failed(error)
        finally:
            if press is self._current:
                self._current = None
                self._advance()
