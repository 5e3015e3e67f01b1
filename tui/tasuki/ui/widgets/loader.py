"""Reading behind a screen, and reading again when something may have changed."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar

from tasuki.base.errors import Refusal, file_refusal
from tasuki.base.progress import Cancelled
from tasuki.ui.widgets.screen import ActionScreen

Loaded = TypeVar("Loaded")

_PROGRESS_SECONDS = 0.1


class Loader(Generic[Loaded]):
    def __init__(
        self,
        screen: ActionScreen,
        read: Callable[[], Loaded],
        show: Callable[[Loaded], object],
        refused: Callable[[Refusal], object],
    ) -> None:
        """`read` runs in a thread, one at a time. The screen is repainted meanwhile, and afterwards."""
        self._screen, self._read, self._show, self._refused = screen, read, show, refused
        self.is_requested = False
        """Whether another read is to come."""
        self._turn = asyncio.Lock()
        self._signature: Callable[[], object] = lambda: None
        self._last_signature: object = None

    def request(self) -> None:
        """Read soon. Requests that come before the read begins are one."""
        if not self.is_requested:
            self.is_requested = True
            self._screen.run_worker(self.load())

    def poll(self, signature: Callable[[], object], seconds: float) -> None:
        """Read again when `signature` changes: for what lies outside the files that the app watches."""

        async def look() -> None:
            if not self._turn.locked() and await asyncio.to_thread(signature) != self._last_signature:
                self.request()

        self._signature = signature
        self._screen.set_interval(seconds, look)

    async def load(self, _cause: object = None) -> None:
        """Read now: for a key, so that those after it find the new rows."""
        async with self._turn:
            self.is_requested = False
            reading = asyncio.ensure_future(asyncio.to_thread(self._read_or_fail))
            while not reading.done():
                await asyncio.wait([reading], timeout=_PROGRESS_SECONDS)
                if not reading.done():
                    self._screen.repaint()
            result = reading.result()
            if isinstance(result, Refusal):
                self._refused(result)
            elif not isinstance(result, Cancelled):
                self._show(result)
            self._screen.repaint()

    def _read_or_fail(self) -> Loaded | Refusal | Cancelled:
        try:
            self._last_signature = self._signature()
            return self._read()
        except OSError as error:
            return file_refusal(error.filename or ".", error)
        except (Refusal, Cancelled) as failure:
            return failure
