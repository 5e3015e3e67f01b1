"""Keys take effect one at a time and in order, so those typed ahead land where they would if typed slowly."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable

KeyHandler = Callable[[], Awaitable[object]]

_SLOW_SECONDS = 0.1


class KeyQueue:
    def __init__(self, show_progress: Callable[[], None], failed: Callable[[Exception], None]) -> None:
        self._show_progress, self._failed = show_progress, failed
        self.last_pressed = time.monotonic()
        self.waiting: deque[KeyHandler] = deque()
        self.is_slow = False
        """Whether the present key has taken long enough to show progress."""
        self._is_closed = False
        self._task: asyncio.Task[None] | None = None

    @property
    def is_idle(self) -> bool:
        return self._task is None or self._task.done()

    def add(self, handler: KeyHandler) -> None:
        self.last_pressed = time.monotonic()
        if not self._is_closed:
            self.waiting.append(handler)
            if self.is_idle:
                # Textual makes `create_task` eager from Python 3.12, which would start it before it is noted.
                self._task = asyncio.Task(self._serve())

    def close(self, last: KeyHandler | None = None) -> None:
        """No key that has not begun will. `last` runs once the present one is over."""
        if not self._is_closed:
            self.waiting.clear()
            if last:
                self.add(last)
            self._is_closed = True

    def stop(self) -> None:
        self.close()
        if self._task:
            self._task.cancel()

    def _set_slow(self, is_slow: bool) -> None:
        if is_slow != self.is_slow:
            self.is_slow = is_slow
            self._show_progress()

    async def _serve(self) -> None:
        while self.waiting:
            progress = asyncio.get_running_loop().call_later(_SLOW_SECONDS, self._set_slow, True)
            try:
                await self.waiting.popleft()()
            except Exception as error:
                self._failed(error)
            finally:
                progress.cancel()
            self._set_slow(False)
            await asyncio.sleep(0)  # A long run of keys must not starve the screen.
