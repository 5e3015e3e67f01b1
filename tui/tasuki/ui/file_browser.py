"""What the lessons, concepts, handoffs and library share: rows read from files, and the keys for them."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Generic

from tasuki.base.errors import Refusal
from tasuki.base.messages import MessageKey, t
from tasuki.store.workspace import Workspace
from tasuki.ui.desk.screen import desk_of
from tasuki.ui.input.actions import Action, ActionId
from tasuki.ui.widgets.browser import Browser
from tasuki.ui.widgets.dialog import Dialog
from tasuki.ui.widgets.loader import Loaded, Loader
from tasuki.ui.widgets.menu import Choice, Chosen
from tasuki.ui.widgets.picker import Picker
from tasuki.ui.widgets.screen import VIEWS, ActionScreen
from tasuki.ui.writing import history

_WORTH_WAITING = 0.25


async def _switch_view(view: ActionId, screen: Dialog) -> None:
    desk = desk_of(screen)
    await screen.tasuki.close(screen.app.screen_stack[1])
    if view != ActionId.DESK:
        await desk.perform(next(action for action in desk.actions if action.id == view))


class FileBrowser(Browser[Chosen], Generic[Chosen, Loaded]):
    """Subclasses give `read`, which runs in a thread, `rows`, `place_of` and `detail`."""

    WHEN_EMPTY = MessageKey("desk.no_match")

    def __init__(self, heading: str, workspace: Workspace, actions: Sequence[Action[Any]]) -> None:
        self.workspace = workspace
        self.found: Loaded | None = None
        self.loader = Loader(self, self._read_rows, self._show_rows, self._show_refusal)
        self._has_read = asyncio.Event()
        shared: list[Action[Any]] = [
            Action(ActionId.EDIT, "e", FileBrowser.edit, lambda _: self.menu.current),
            Action(ActionId.UNDO, "u", lambda _: history.undo(self, self.loader.load)),
            Action(ActionId.REDO, "ctrl+r", lambda _: history.redo(self, self.loader.load)),
            Action(ActionId.LESSONS_FILTER, "/", FileBrowser.find, lambda _: len(self.menu.choices) > 12),
            *(Action(view, key, partial(_switch_view, view)) for key, view in VIEWS.items()),
        ]
        super().__init__(heading, [*actions, *shared])
        self.menu.when_empty = t("lessons.reading")

    def read(self) -> Loaded:
        raise NotImplementedError

    def rows(self, found: Loaded) -> list[Choice[Chosen]]:
        raise NotImplementedError

    def place_of(self, value: Chosen) -> tuple[Path, int]:
        raise NotImplementedError

    async def open_over(self, screen: ActionScreen) -> None:
        """Keys typed ahead wait for the rows, unless the read is a long one."""
        await screen.tasuki.open(self)
        self.loader.request()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._has_read.wait(), _WORTH_WAITING)

    def _read_rows(self) -> tuple[Loaded, list[Choice[Chosen]]]:
        found = self.read()
        return found, self.rows(found)

    def _show_rows(self, result: tuple[Loaded, list[Choice[Chosen]]]) -> None:
        self.found, rows = result
        self.menu.when_empty = t(self.WHEN_EMPTY)
        self.menu.show(rows)
        self._has_read.set()

    def _show_refusal(self, refusal: Refusal) -> None:
        self.menu.when_empty = t("lessons.unread")
        self.say(str(refusal), "danger")

    async def edit(self) -> None:
        await self.tasuki.edit_file(*self.place_of(self.menu.chosen()))
        self.loader.request()

    async def find(self) -> None:
        async def jump(identity: str) -> None:
            self.menu.go_to([identity])

        rows = [Choice(row.identity, *row[1:]) for row in self.menu.choices]
        await self.tasuki.open(Picker(self.heading, rows, jump))
