"""Rewriting the records that release 0.1.0 left, since they hold the words of neighbouring entries."""

import os
from contextlib import suppress

from tasuki.base.errors import Refusal
from tasuki.base.secrets import mask
from tasuki.store.journal.history import events
from tasuki.store.journal.records import Journal, NewerFormat, number_of


def needs_upgrade(journal: Journal) -> bool:
    """The newest record is rewritten last, so it speaks for all."""
    return any(not journal.header(name).is_current for name in journal.names()[-1:])


def upgrade(journal: Journal) -> None:
    """Call under the lock. Cut short at any point, it leaves the same history."""
    history = list(events(journal))
    reversed_by = {event.reversed_by: number_of(event.name) for event in history}
    for name in (event.name for event in reversed(history)):
        if journal.header(name).is_current:
            continue
        try:
            journal.rewrite(name, journal.read(name)._replace(reverses=reversed_by.get(name)))
        except NewerFormat:
            continue
        except Refusal:  # A damaged record keeps its place, so that `undo --skip` still means the same.
            with suppress(OSError):
                text = (journal.folder / name).read_text("utf-8", errors="replace")
                if mask(text) != text and not (journal.folder / name).is_symlink():
                    os.truncate(journal.folder / name, 0)
