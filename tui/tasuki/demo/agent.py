"""A simulated agent. Like a real one, it writes without tasuki's lock or journal."""

import re
from contextlib import suppress
from pathlib import Path
from threading import Event

from tasuki.base import clock
from tasuki.demo.sessions import record_scene
from tasuki.demo.workspace import TO_COME, DemoEntry, entry_text
from tasuki.store.layout import DEFAULT_MEMORY
from tasuki.system.atomic_write import replacing

FIRST_AFTER = 6
THEN_EVERY = 30
_FIRST_ENTRY = re.compile(rb"^(?=## \d{4}-)|\Z", re.MULTILINE)


def add_entry(root: Path, scene: DemoEntry) -> None:
    path = root / DEFAULT_MEMORY
    text = (entry_text(scene, clock.now()) + "\n").encode()
    record_scene(root, scene, clock.now())
    with replacing(path) as file:
        file.write(_FIRST_ENTRY.sub(lambda _: text, path.read_bytes(), count=1))


def work(root: Path, stop: Event) -> None:
    for number, scene in enumerate(TO_COME):
        if stop.wait(THEN_EVERY if number else FIRST_AFTER):
            return
        with suppress(OSError):  # The person may have moved the file.
            add_entry(root, scene)
