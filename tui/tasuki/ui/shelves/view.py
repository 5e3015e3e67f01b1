"""What these views share: reading behind the screen, and the keys that mean the same in each."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any, Generic, TypeVar

from rich.cells import cell_len

from tasuki.base.errors import Refusal, file_refusal
from tasuki.base.messages import t
from tasuki.base.progress import Cancelled
from tasuki.markdown.entry import Entry
from tasuki.store.plan import Plan
from tasuki.store.transactions import reverse
from tasuki.store.workspace import Workspace
from tasuki.ui.actions import Action
from tasuki.ui.dialogs.browser import VIEW_KEYS, Browser
from tasuki.ui.dialogs.menu import Choice, Picker, Value
from tasuki.ui.flows.committing import carry_out
from tasuki.ui.flows.handing_over import edit_file
from tasuki.ui.flows.history import undo_last
from tasuki.ui.flows.source import open_source
from tasuki.ui.lines import Line, brief, padded, wrap
from tasuki.ui.screen import ActionScreen

Found = TypeVar("Found")

_WORTH_WAITING = 0.25


class View(Browser[Value], Generic[Value, Found]):
    """Subclasses give `read`, which runs in a thread, `rows`, `place_of` and `detail`."""

    WHEN_EMPTY = "desk.no_match"

    def __init__(self, heading: str, workspace: Workspace, actions: Sequence[Action[Any]]) -> None:
        self.workspace = workspace
        self.found: Found | None = None
        self.closed = Event()
        self._reading = asyncio.Lock()
        self._has_read = asyncio.Event()
        shared: list[Action[Any]] = [
            Action("keys.edit", "e", View.edit, lambda _: self.menu.current),
            Action("keys.undo", "u", lambda _: undo_last(self, self.catch_up)),
            Action("keys.redo", "ctrl+r", View.redo),
            Action("lessons.key_filter", "/", View.find, lambda _: len(self.menu.choices) > 12),
            *VIEW_KEYS,
        ]
        super().__init__(heading, [*actions, *shared])
        self.menu.when_empty = t("lessons.reading")

    def read(self) -> Found:
        raise NotImplementedError

    def rows(self, found: Found) -> list[Choice[Value]]:
        raise NotImplementedError

    def place_of(self, value: Value) -> tuple[Path, int]:
        raise NotImplementedError

    async def open_over(self, screen: ActionScreen) -> None:
        """Keys typed ahead wait for the rows, unless the read is a long one."""
        await screen.tasuki.open(self)
        self.run_worker(self.reload())
        with suppress(TimeoutError):
            await asyncio.wait_for(self._has_read.wait(), _WORTH_WAITING)

    async def reload(self) -> None:
        def read() -> tuple[Found, list[Choice[Value]]]:
            try:
                found = self.read()
            except OSError as error:
                raise file_refusal(error.filename or ".", error) from None
            return found, self.rows(found)

        async with self._reading:
            try:
                self.found, rows = await asyncio.to_thread(read)
            except Cancelled:
                return None
            except Refusal as refusal:
                self.menu.when_empty = t("lessons.unread")
                self.say(str(refusal), "danger")
                return self.repaint()
            self.menu.when_empty = t(self.WHEN_EMPTY)
            self.show(rows)
            self._has_read.set()

    async def catch_up(self, _plan: Plan | None = None) -> None:
        """`reload`, for a key: those after it should find the new rows."""
        await self.reload()

    def on_unmount(self) -> None:
        self.closed.set()

    async def edit(self) -> None:
        await edit_file(self, *self.place_of(self.menu.chosen()))
        self.run_worker(self.reload())

    async def redo(self) -> None:
        await carry_out(self, partial(reverse, self.workspace, "redo"), "did.redo", None, self.catch_up)

    async def find(self) -> None:
        async def jump(identity: str) -> None:
            self.menu.go_to([identity])

        rows = [
            Choice(row.identity, row.label, row.hint, row.badge, indent=row.indent)
            for row in self.menu.choices
        ]
        await self.tasuki.open(Picker(self.heading, rows, jump))


async def open_origin(
    screen: ActionScreen, workspace: Workspace, path: Path, entry: Entry | None = None
) -> None:
    """The session that wrote a note, or an entry in it."""
    entries = [entry] if entry else workspace.read(path).entries
    if not entries:
        raise Refusal("lessons.no_session")
    await open_source(screen, entries[0], workspace)


def facts(pairs: Sequence[tuple[str, str]], width: int) -> Iterator[Line]:
    """Values under their labels' catalogue keys, in a column. A label is not repeated."""
    column, previous = max(cell_len(t(label)) for label, _ in pairs) + 1, ""
    for label, value in pairs:
        if value:
            lead = padded("" if label == previous else t(label), column)
            yield from wrap([(brief(value), "")], width - 1, [(f" {lead}", "accent")])
            previous = label


def bar(part: int, whole: int, width: int, roles: str) -> Line:
    """Anything above nothing shows."""
    filled = max(bool(part), round(width * part / whole)) if whole and width > 0 else 0
    return [("▬" * filled, roles), ("⋅" * (width - filled), "muted")]
