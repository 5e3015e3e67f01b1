"""Reading the keyboard on POSIX.

Textual's own loop wakes ten times a second, and only then takes a lone escape byte for the key. So `esc`
would lag by 100 ms and swallow a key pressed in that time.
"""

import os
from codecs import getincrementaldecoder
from itertools import chain
from select import select
from threading import Event
from typing import Any

from textual._xterm_parser import XTermParser
from textual.constants import ESCAPE_DELAY
from textual.drivers.linux_driver import LinuxDriver


class _Alarm(Event):
    """An event that `select` can wait for."""

    def __init__(self) -> None:
        super().__init__()
        self._reading, self._writing = os.pipe()

    def fileno(self) -> int:
        return self._reading

    def set(self) -> None:
        super().set()
        os.write(self._writing, b"!")


class PromptDriver(LinuxDriver):
    exit_event: _Alarm

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.exit_event = _Alarm()

    def run_input_thread(self) -> None:
        parser, decode = XTermParser(), getincrementaldecoder("utf-8")("replace").decode
        text = ""
        while not self.exit_event.is_set():
            ready = select([self.fileno, self.exit_event.fileno()], [], [], ESCAPE_DELAY if text else None)[0]
            if self.exit_event.fileno() in ready:
                os.read(self.exit_event.fileno(), 16)
                continue
            text = decode(os.read(self.fileno, 4096)) if ready else ""
            for message in chain(parser.feed(text) if text else (), parser.tick()):
                self.process_message(message)
