"""View 3: batons, stashes and other handoff files."""

import asyncio
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from tasuki.base.errors import Refusal
from tasuki.base.messages import MessageKey, t
from tasuki.base.secrets import safe
from tasuki.desk_state.handoffs import (
    HandoffItem,
    HandoffList,
    handoff_signature,
    read_handoffs,
    whole_workspace,
)
from tasuki.handoff.batons import baton_of
from tasuki.store.workspace import Workspace
from tasuki.ui.drawing.lines import StyledLine, paragraphs
from tasuki.ui.file_browser import FileBrowser
from tasuki.ui.handoff.brief import show_brief
from tasuki.ui.handoff.rows import choices_of, item_lines
from tasuki.ui.input.actions import Action, ActionId, always
from tasuki.ui.transcript.opening import open_source
from tasuki.ui.widgets.dialog import TextDialog
from tasuki.ui.widgets.menu import Choice
from tasuki.ui.widgets.screen import ActionScreen
from tasuki.workflows.handoff import selection
from tasuki.workflows.handoff.prompts import resume_prompt


async def show_handoffs(screen: ActionScreen) -> None:
    await HandoffScreen(whole_workspace(screen.tasuki.workspace)).open_over(screen)


class HandoffScreen(FileBrowser[HandoffItem, HandoffList]):
    VIEW = ActionId.HANDOFF_VIEW
    WHEN_EMPTY = MessageKey("handoff.empty")

    def __init__(self, workspace: Workspace) -> None:
        def has_rows(_: object) -> object:
            return self.menu.current

        actions: list[Action[HandoffScreen]] = [
            Action(ActionId.HANDOFF_COPY, "y", self.copy, has_rows),
            Action(ActionId.HANDOFF_READ, "enter", HandoffScreen.open_page, has_rows),
            Action(
                ActionId.HANDOFF_EARLIER,
                "v",
                HandoffScreen.step_back,
                lambda _: has_rows(_) and self.item.kept,
            ),
            Action(
                ActionId.VIEWER_OPEN,
                "o",
                lambda _: open_source(self, self.item.note.as_entry, workspace),
                has_rows,
            ),
            Action(ActionId.BRIEF_VIEW, "b", show_brief, always),
        ]
        super().__init__(t("handoff.title"), workspace, actions)
        self._older: HandoffItem | None = None

    @property
    def item(self) -> HandoffItem:
        """The row under the cursor, in the version that is shown."""
        if self.menu.current is None:
            raise Refusal("handoff.empty")
        item = self.menu.current.value
        return self._older if self._older and self._older.path == item.path else item

    def on_mount(self) -> None:
        self.loader.poll(partial(handoff_signature, self.workspace), 1)

    def files_changed(self) -> None:
        self.loader.request()

    def read(self) -> HandoffList:
        return read_handoffs(self.workspace)

    def rows(self, found: HandoffList) -> list[Choice[HandoffItem]]:
        return choices_of(found.items)

    def place_of(self, value: HandoffItem) -> tuple[Path, int]:
        return self.item.note.document.path, 1  # Of the version that is shown.

    def repaint(self) -> None:
        if self.menu.current is None or self.item is not self._older:
            self._older = None
        super().repaint()

    def summary(self, width: int) -> Iterable[StyledLine]:
        for problem in self.found.problems if self.found else ():
            yield from paragraphs(problem, width, "danger")
        if self.found and not self.found.items:
            yield from paragraphs(t("handoff.how"), width, "muted")

    def detail(self, value: HandoffItem, width: int) -> Iterable[StyledLine]:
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
        copy: Action[TextDialog] = Action(ActionId.HANDOFF_COPY, "y", self.copy, always)
        await self.tasuki.open(
            TextDialog(self.item.path.stem, partial(item_lines, self.item), copy, full=True)
        )

    async def copy(self, screen: ActionScreen) -> None:
        note = self.item.note
        if self.item.kind == "stash":
            return await screen.copy_text(safe(note.body))
        await screen.copy_text(await asyncio.to_thread(resume_prompt, self.workspace, baton_of(note)))
