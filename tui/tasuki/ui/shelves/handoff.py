"""View 3: batons, stashes and other handoff files."""

import asyncio
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.messages import t
from tasuki.base.secrets import safe
from tasuki.handoff.batons import baton_of
from tasuki.store.workspace import Workspace
from tasuki.ui.actions import Action, always, flow
from tasuki.ui.dialogs.dialog import Page
from tasuki.ui.dialogs.menu import Choice
from tasuki.ui.flows.handoff import watch_handoffs
from tasuki.ui.flows.source import open_source
from tasuki.ui.lines import Line, paragraphs
from tasuki.ui.screen import ActionScreen
from tasuki.ui.shelves.handoff_rows import Found, Item, choices_of, item_lines, read_items
from tasuki.ui.shelves.view import View
from tasuki.workflows.handoff import selection
from tasuki.workflows.handoff.prompts import resume_prompt


class HandoffView(View[Item, Found]):
    WHEN_EMPTY = "handoff.empty"

    def __init__(self, workspace: Workspace) -> None:
        def has_rows(_: object) -> object:
            return self.menu.current

        actions: list[Action[HandoffView]] = [
            Action("handoff.key_copy", "y", self.copy, has_rows),
            Action("handoff.key_read", "enter", HandoffView.open_page, has_rows),
            Action(
                "handoff.key_earlier", "v", HandoffView.step_back, lambda _: has_rows(_) and self.item.kept
            ),
            Action(
                "viewer.open", "o", lambda _: open_source(self, self.item.note.as_entry, workspace), has_rows
            ),
            Action("brief.key_view", "b", flow("briefing.show"), always),
        ]
        super().__init__(t("handoff.title"), workspace, actions)
        self._older: Item | None = None

    @property
    def item(self) -> Item:
        """The row under the cursor, in the version that is shown."""
        if self.menu.current is None:
            raise Refusal("handoff.empty")
        item = self.menu.current.value
        return self._older if self._older and self._older.path == item.path else item

    def on_mount(self) -> None:
        watch_handoffs(self)

    def files_changed(self) -> None:
        self.run_worker(self.reload())

    def read(self) -> Found:
        return read_items(self.workspace)

    def rows(self, found: Found) -> list[Choice[Item]]:
        return choices_of(found.items)

    def place_of(self, value: Item) -> tuple[Path, int]:
        return value.path, 1

    def repaint(self) -> None:
        if self.menu.current is None or self.item is not self._older:
            self._older = None
        super().repaint()

    def summary(self, width: int) -> Iterable[Line]:
        for problem in self.found.problems if self.found else ():
            yield from paragraphs(problem, width, "danger")
        if self.found and not self.found.items:
            yield from paragraphs(t("handoff.how"), width, "muted")

    def detail(self, value: Item, width: int) -> Iterable[Line]:
        return item_lines(self.item, width)

    def step_back(self) -> None:
        """After the oldest comes the present one again."""
        shown, present = self.item, self.menu.chosen()
        if not present.kept:
            raise Refusal("handoff.no_earlier")
        back = (shown.back + 1) % (present.kept + 1)
        note = selection.earlier(self.workspace, present.note, back)
        self._older = present._replace(note=note, back=back) if back else None

    async def open_page(self) -> None:
        copy: Action[Page] = Action("handoff.key_copy", "y", self.copy, always)
        await self.tasuki.open(
            Page(self.item.path.stem, partial(item_lines, self.item), copy).add_class("-full")
        )

    async def copy(self, screen: ActionScreen) -> None:
        note = self.item.note
        if self.item.kind == "stash":
            return await screen.copy_text(safe(note.body))
        await screen.copy_text(await asyncio.to_thread(resume_prompt, self.workspace, baton_of(note)))
