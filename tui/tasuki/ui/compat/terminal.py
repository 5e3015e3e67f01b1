"""The terminal on POSIX: a prompt `esc`, and a clean end when it closes.

Textual's own input loop wakes ten times a second, and only then takes a lone escape byte for the key.
So `esc` would lag by 100 ms and swallow a key pressed in that time.
"""

import os
from codecs import getincrementaldecoder
from itertools import chain
from select import select
from threading import Event
from typing import Any, cast

from textual._xterm_parser import XTermParser
from textual.constants import ESCAPE_DELAY
from textual.drivers.linux_driver import LinuxDriver

from tasuki.ui.compat.app import PatchedApp


class _SelectableEvent(Event):
    """An event that `select` can wait for."""

    def __init__(self) -> None:
        super().__init__()
        self._reading, self._writing = os.pipe()

    def fileno(self) -> int:
        return self._reading

    def set(self) -> None:
        if not self.is_set():
            super().set()
            os.write(self._writing, b"!")

    def clear(self) -> None:
        if self.is_set():
            os.read(self._reading, 1)
            super().clear()


class FastEscapeDriver(LinuxDriver):
    exit_event: _SelectableEvent

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.exit_event = _SelectableEvent()
        self._is_suspended = False

    def write(self, data: str) -> None:
        # The writer dies with the terminal. Its queue would then fill, and block the way out.
        if self._writer_thread and self._writer_thread.is_alive():
            super().write(data)

    def suspend_application_mode(self) -> None:
        self._is_suspended = True
        super().suspend_application_mode()

    def resume_application_mode(self) -> None:
        """SIGCONT also comes when the terminal closes, and must not start a second reader."""
        if self._is_suspended:
            self._is_suspended = False
            super().resume_application_mode()

    def run_input_thread(self) -> None:
        parser, decode = XTermParser(), getincrementaldecoder("utf-8")("replace").decode
        data = b""
        while True:
            ready = select([self.fileno, self.exit_event.fileno()], [], [], ESCAPE_DELAY if data else None)[0]
            if self.exit_event.is_set():
                return
            data = self._read() if ready else b""
            if ready and not data:  # The terminal is gone, and no signal may say so.
                self._loop.call_soon_threadsafe(cast(PatchedApp, self._app).shut_down)
                return
            text = decode(data)
            for message in chain(parser.feed(text) if text else (), parser.tick()):
                self.process_message(message)

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""
